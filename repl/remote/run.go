package remote

import (
	"bytes"
	"context"
	"errors"
	"io"

	"prevlen/engine/resp"
)

// A pipeline grows while its replies are small, since all are held at once.
const (
	firstWindow = 16
	maxWindow   = 2048
	windowBytes = 1 << 20
	keptBytes   = 4 * windowBytes
)

// Run sends some of the commands from..to-1 of batch, and returns the replies
// of the first n, which are valid until the next call. A command that blocks,
// streams or changes the prompt goes alone.
//
// n is at least 1 unless there is an error. With an error, the n replies are
// still good, but any of the later commands may have run: do not pass them again.
func (c *Conn) Run(ctx context.Context, batch *resp.Batch, from, to int) (replies []byte, n int, err error) {
	if err := ctx.Err(); err != nil {
		return nil, 0, err
	}
	empty(&c.request)
	empty(&c.replies)
	c.dropDeadLink()
	args := batch.Command(from)
	role := roleOf(args)
	if c.tx.standIn(role, &c.replies) || c.refuse(role) {
		return c.replies.Buf, 1, nil
	}
	if err = c.connect(ctx); err == nil {
		if role == ordinary && !c.cluster {
			n, err = c.pipeline(ctx, batch, from, to)
			return c.replies.Buf, n, err
		}
		err = c.runAlone(ctx, role, args)
	}
	if err != nil {
		c.disconnect()
		c.tx.interrupt(role)
		return nil, 0, err
	}
	return c.replies.Buf, 1, nil
}

func empty(w *resp.Writer) {
	if w.Buf = w.Buf[:0]; cap(w.Buf) > keptBytes {
		w.Buf = nil
	}
}

// dropDeadLink lets go of a link that cannot carry a command.
func (c *Conn) dropDeadLink() {
	switch {
	case c.link == nil:
	case c.streaming || c.link.closed:
		c.disconnect()
	case !c.link.alive(c.onPush):
		c.disconnect()
		c.lost = true
	}
}

// refuse answers the commands after which replies could not be matched to commands.
func (c *Conn) refuse(role role) bool {
	switch {
	case role == unanswered:
		c.replies.Error("ERR not sent: the shell needs a reply to every command")
	case c.tx.open && (role == streams || role == unsubscribes):
		c.replies.Error("ERR not sent: the shell cannot follow a stream from inside a transaction")
	default:
		return false
	}
	if c.tx.open {
		c.disconnect() // EXEC must not run the others without this one
	}
	return true
}

// pipeline sends the ordinary commands that begin at from, all at once.
func (c *Conn) pipeline(ctx context.Context, batch *resp.Batch, from, to int) (answered int, err error) {
	sent := 0
	for ; sent < min(to-from, c.window) && len(c.request.Buf) < windowBytes; sent++ {
		args := batch.Command(from + sent)
		if roleOf(args) != ordinary {
			break
		}
		c.request.Command(args)
	}
	err = c.link.exchange(ctx, c.request.Buf, func() error {
		for ; answered < sent; answered++ {
			reply, err := c.link.answer(c.onPush)
			if err != nil {
				return err
			}
			c.replies.Buf = append(c.replies.Buf, reply...)
			if c.tx.open {
				c.track(ordinary, nil, reply)
			}
		}
		return nil
	})
	if err != nil {
		return answered, c.lose(err, sent-answered)
	}
	if len(c.replies.Buf) > windowBytes {
		c.window = max(sent/2, 1)
	} else if sent == c.window {
		c.window = min(2*sent, maxWindow)
	}
	return answered, nil
}

func (c *Conn) runAlone(ctx context.Context, role role, args [][]byte) error {
	c.request.Command(args)
	err := c.ask(ctx, role, args)
	switch {
	case role == shutsDown && errors.Is(err, io.EOF): // which is how it succeeds
		c.replies.OK()
	case err != nil:
		return c.lose(err, 1)
	case c.cluster && !c.tx.open:
		if err := c.followRedirects(ctx, role, args); err != nil {
			return err
		}
	}
	c.track(role, args, c.replies.Buf)
	return nil
}

// ask sends the request, which is one command, and keeps its reply.
func (c *Conn) ask(ctx context.Context, role role, args [][]byte) error {
	return c.link.exchange(ctx, c.request.Buf, func() (err error) {
		var reply []byte
		switch role {
		case streams:
			reply, err = c.link.replies.Read() // in RESP3, a push
		case unsubscribes:
			reply, err = c.lastConfirmation(len(args) - 1)
		default:
			reply, err = c.link.answer(c.onPush)
		}
		c.replies.Buf = append(c.replies.Buf[:0], reply...)
		return err
	})
}

// lastConfirmation reads the replies to an UNSUBSCRIBE, and passes on all but
// the last as pushes.
func (c *Conn) lastConfirmation(channels int) ([]byte, error) {
	for {
		reply, err := c.link.replies.Read()
		if err != nil || resp.IsError(reply) {
			return reply, err
		}
		if header, items := resp.Next(reply); header.Items > 0 {
			if event, _ := resp.Next(items); bytes.HasSuffix(event.Text, []byte("unsubscribe")) {
				if channels--; channels <= 0 {
					return reply, nil
				}
			}
		}
		c.onPush(reply)
	}
}

// track keeps our picture of the connection in step with the server's.
func (c *Conn) track(role role, args [][]byte, reply []byte) {
	before := c.login
	switch {
	case c.tx.open && string(reply) == "+QUEUED\r\n":
		c.tx.queue(role, args)
	case role == executes && c.tx.open: // even a failed EXEC ends the transaction
		c.tx.commit(reply, &c.login)
		c.tx = transaction{}
	case resp.IsError(reply):
	case role == begins:
		c.tx.open = true
	case role == watches:
		c.tx.watching = true
	case role == discards, role == unwatches, role == resets:
		c.tx = transaction{}
		c.login.follow(role, args)
	case role == streams:
		c.streaming = true
	case role == quits:
		c.disconnect()
	default:
		c.login.follow(role, args)
	}
	if c.login != before {
		c.closeSpares()
	}
}
