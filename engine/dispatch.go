package engine

import (
	"fmt"
	"strings"
)

// dispatch checks a request in the order that Redis does, then queues or runs it.
func (c *Client) dispatch(request [][]byte) {
	cmd, err := c.resolve(request)
	c.last = cmd
	switch {
	case err != nil:
	case c.needsAuth && cmd.Flags&NoAuth == 0:
		err = errNoAuth
	case cmd.Flags&DenyOOM != 0 && c.outOfMemory():
		err = ErrOOM
	case c.monitoring && cmd.Flags&(Write|ReadOnly) != 0:
		err = errMonitorReads
	case c.tx.open && cmd.Flags&Immediate == 0:
		err = c.enqueue(cmd, request)
	default:
		c.execute(cmd, request)
	}
	if err != nil {
		c.reject(cmd, err)
	}
}

// resolve finds a request's command or subcommand, and checks its arity.
func (c *Client) resolve(request [][]byte) (*Command, error) {
	if len(request) == 0 {
		return nil, errEmptyRequest
	}
	cmd := c.engine.table.Lookup(request[0])
	if cmd == nil {
		return nil, c.unknownCommand(request)
	}
	if cmd.Subcommands != nil && len(request) > 1 {
		sub := cmd.Subcommand(request[1])
		if sub == nil {
			return nil, unknownSubcommand(cmd, request[1])
		}
		cmd = sub
	}
	if len(request) != cmd.Arity && (cmd.Arity > 0 || len(request) < -cmd.Arity) {
		return cmd, WrongArity(cmd.ProtocolName())
	}
	return cmd, nil
}

// execute runs a command that has passed dispatch's checks.
func (c *Client) execute(cmd *Command, request [][]byte) {
	c.engine.Stats.Commands++
	// These commands run others, and MONITOR shows them first.
	first := cmd.Flags&SkipMonitor != 0
	if first && len(c.engine.monitors) > 0 {
		c.feedMonitors(cmd, request)
	}
	c.invoke(cmd, request)
	if !first && len(c.engine.monitors) > 0 {
		c.feedMonitors(cmd, request)
	}
}

// invoke is execute without the counting, which a woken waiter has already had.
func (c *Client) invoke(cmd *Command, request [][]byte) {
	call, start := &c.call, len(c.call.Out.Buf)
	c.budget = budget{bounded: cmd.Flags&ReadOnly != 0}
	err := c.admit(cmd, request)
	if err == nil {
		err = cmd.Run(call, request[cmd.words:])
	}
	if c.budget.exceeded {
		err = ErrReplyTooBig
	}
	c.budget = budget{}
	if c.script.db != nil && !c.script.running {
		c.script = script{}
	}
	if err != nil {
		call.Out.Buf = call.Out.Buf[:start]
		c.fail(err)
	} else if c.blocked() {
		c.wait.request.add(request)
	}
	if c.engine.observer.level != ObserveNothing {
		c.publish(request)
	}
	call.DB.keys.Release()
}

// admit refuses a command that would store more than the memory budget has left.
func (c *Client) admit(cmd *Command, request [][]byte) error {
	c.engine.memory.growing = cmd.Flags&DenyOOM != 0
	switch {
	case cmd.Flags&DenyOOM != 0:
		return c.call.Afford(requestSize(request))
	case cmd.Flags&MayGrow != 0 && c.farOutOfMemory():
		return ErrOOM
	}
	return nil
}

// reject answers a request that never ran, which aborts an open transaction.
func (c *Client) reject(cmd *Command, err error) {
	if cmd != nil && cmd.Name == "EXEC" {
		c.endTransaction()
		err = Error("EXECABORT Transaction discarded because of: " + strings.TrimPrefix(err.Error(), "ERR "))
	}
	c.tx.abort()
	c.fail(err)
}

func (c *Client) fail(err error) {
	c.engine.Stats.Errors++
	c.call.Out.Error(err.Error())
	c.pause = c.pause || c.StopOnError && !c.script.running
}

func (c *Client) unknownCommand(request [][]byte) error {
	message := fmt.Sprintf("ERR unknown command '%s'", Clip(request[0], MaxQuoted))
	if c.engine.table.lacks(request[0]) {
		return Error(message + ": a Redis command that this engine lacks; prevlen -u redis://HOST:PORT runs it on a real server")
	}
	var quoted string
	for _, arg := range request[1:] {
		if len(quoted) >= MaxQuoted {
			break
		}
		quoted += "'" + Clip(arg, MaxQuoted-len(quoted)) + "' "
	}
	if quoted != "" {
		message += ", with args beginning with: " + quoted
	}
	return Error(message)
}

func unknownSubcommand(parent *Command, name []byte) error {
	problem := "unknown subcommand"
	if parent.Name == "DEBUG" {
		problem += " or wrong number of arguments for"
	}
	return Error(fmt.Sprintf("ERR %s '%s'. Try %s HELP.", problem, Clip(name, MaxQuoted), parent.Name))
}
