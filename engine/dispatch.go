package engine

import (
	"fmt"
	"strings"
)

// dispatch checks a request in the order that Redis does, then queues or runs it.
func (c *Client) dispatch(request [][]byte) {
	cmd, err := resolve(request)
	c.last = cmd
	switch {
	case err != nil:
	case c.guest && cmd.flags&noAuth == 0:
		err = errNoAuth
	case cmd.flags&denyOOM != 0 && c.engine.full(0):
		err = errOOM
	case c.monitoring && cmd.flags&(write|readOnly) != 0:
		err = errMonitorReads
	case c.tx.open && cmd.flags&immediate == 0:
		err = c.enqueue(cmd, request)
	default:
		c.call(cmd, request)
	}
	if err != nil {
		c.reject(cmd, err)
	}
}

// resolve finds a request's command or subcommand, and checks its arity.
func resolve(request [][]byte) (*Command, error) {
	cmd := Lookup(request[0])
	if cmd == nil {
		return nil, unknownCommand(request)
	}
	if cmd.Subcommands != nil && len(request) > 1 {
		sub := cmd.subcommand(request[1])
		if sub == nil {
			return nil, unknownSubcommand(cmd, request[1])
		}
		cmd = sub
	}
	if len(request) != cmd.Arity && (cmd.Arity > 0 || len(request) < -cmd.Arity) {
		return cmd, wrongArity(cmd.protocolName())
	}
	return cmd, nil
}

// call runs a command that has passed dispatch's checks.
func (c *Client) call(cmd *Command, request [][]byte) {
	c.engine.stats.commands++
	c.invoke(cmd, request)
	if len(c.engine.monitors) > 0 {
		c.feedMonitors(cmd, request)
	}
}

// invoke is call without the book-keeping, which a woken waiter has already had.
func (c *Client) invoke(cmd *Command, request [][]byte) {
	if err := cmd.run(c, request[cmd.words:]); err != nil {
		c.fail(err)
	} else if c.blocked() {
		c.wait.request.add(request)
	}
	if c.engine.observer.level != ObserveNothing {
		c.publish(request)
	}
}

// reject answers a request that never ran, which spoils an open transaction.
func (c *Client) reject(cmd *Command, err error) {
	if cmd != nil && cmd.Name == "EXEC" {
		c.endTransaction()
		err = replyError("EXECABORT Transaction discarded because of: " + strings.TrimPrefix(err.Error(), "ERR "))
	}
	c.tx.spoil()
	c.fail(err)
}

func (c *Client) fail(err error) {
	c.engine.stats.errors++
	c.out.Error(err.Error())
	c.pause = c.pause || c.StopOnError
}

// quotedLimit is how much of a client's own words an error repeats.
const quotedLimit = 128

func unknownCommand(request [][]byte) error {
	text := fmt.Sprintf("ERR unknown command '%s'", clip(request[0], quotedLimit))
	if Lacks(request[0]) {
		return replyError(text + ": a Redis command that this engine lacks; prevlen -u redis://HOST:PORT runs it on a real server")
	}
	var quoted string
	for _, arg := range request[1:] {
		if len(quoted) >= quotedLimit {
			break
		}
		quoted += "'" + clip(arg, quotedLimit-len(quoted)) + "' "
	}
	if quoted != "" {
		text += ", with args beginning with: " + quoted
	}
	return replyError(text)
}

func unknownSubcommand(parent *Command, name []byte) error {
	problem := "unknown subcommand"
	if parent.Name == "DEBUG" {
		problem += " or wrong number of arguments for"
	}
	return replyError(fmt.Sprintf("ERR %s '%s'. Try %s HELP.", problem, clip(name, quotedLimit), parent.Name))
}
