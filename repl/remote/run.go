package remote

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"prevlen/engine/resp"
)

// A pipeline grows while its replies are small, since all are held at once.
const (
	firstWindow = 16
	maxWindow   = 2048
	windowBytes = 1 << 20
	keptBytes   = 4 * windowBytes
)

// Run implements backend.Backend. A command that blocks, streams or changes
// the prompt goes alone.
func (c *Conn) Run(ctx context.Context, batch *resp.Batch, from, to int) (replies []byte, n int, err error) {
	if err := ctx.Err(); err != nil {
		return nil, 0, err
	}
	empty(&c.request)
	empty(&c.replies)
	c.answered = 0
	c.dropDeadLink()
	args := batch.Command(from)
	role := roleOf(args)
	if c.tx.standIn(role, &c.replies) || c.refuse(role) {
		return c.replies.Buf, 1, nil
	}
	err = c.connect(ctx)
	if err == nil && !c.link.prepared && !role.logsIn() {
		err = c.login.prepare(ctx, c.link) // or the command could run in the wrong database
		if refused, ok := errors.AsType[*refusal](err); ok {
			c.replies.Error(refused.reason)
			return c.replies.Buf, 1, nil
		}
	}
	if err == nil && role == ordinary && !c.cluster {
		err = c.pipeline(ctx, batch, from, to)
		return c.replies.Buf, c.answered, err
	}
	if err == nil {
		err = c.runAlone(ctx, role, args)
	}
	switch {
	case err != nil:
		c.disconnect()
		c.tx.interrupt(role)
		return nil, 0, err
	case ctx.Err() != nil && isUnblocked(c.replies.Buf):
		return nil, 0, ctx.Err()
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
	case !c.link.alive():
		c.disconnect()
		c.lost = true
	}
}

// refuse answers the commands after which replies could not be matched to commands.
func (c *Conn) refuse(role role) bool {
	switch {
	case role == unanswered:
		c.replies.Error("ERR not sent: the shell needs a reply to every command")
	case c.tx.open && (role == monitors || role == subscribes || role == unsubscribes):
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
func (c *Conn) pipeline(ctx context.Context, batch *resp.Batch, from, to int) error {
	c.window = cmp.Or(c.window, firstWindow)
	sent := 0
	for ; sent < min(to-from, c.window) && len(c.request.Buf) < windowBytes; sent++ {
		args := batch.Command(from + sent)
		if roleOf(args) != ordinary {
			break
		}
		c.request.Command(args)
	}
	err := c.link.exchange(ctx, c.request.Buf, c.link.giveUp, func() error {
		for ; c.answered < sent; c.answered++ {
			reply, err := c.link.answer()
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
		return c.lose(err, sent-c.answered)
	}
	if len(c.replies.Buf) > windowBytes {
		c.window = max(sent/2, 1)
	} else if sent == c.window {
		c.window = min(2*sent, maxWindow)
	}
	return nil
}

func (c *Conn) runAlone(ctx context.Context, role role, args [][]byte) error {
	c.request.Command(args)
	err := c.send(ctx, role, args)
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

// send sends the request, which is one command, and keeps its reply.
func (c *Conn) send(ctx context.Context, role role, args [][]byte) error {
	read := c.keepAnswer
	switch {
	case role == blocks && !c.tx.open:
		return c.block(ctx)
	case role == subscribes:
		read = func() error { return c.keepConfirmations(1) } // the others open the stream
	case role == unsubscribes:
		read = func() error { return c.keepConfirmations(max(len(args)-1, 1)) }
	}
	return c.link.exchange(ctx, c.request.Buf, c.link.giveUp, read)
}

func (c *Conn) keepAnswer() error {
	reply, err := c.link.answer()
	c.replies.Buf = append(c.replies.Buf[:0], reply...)
	return err
}

// keepConfirmations reads the replies to SUBSCRIBE or UNSUBSCRIBE, one for each
// channel. In RESP3 they are pushes, and other pushes may come before them.
func (c *Conn) keepConfirmations(channels int) error {
	for confirmed := 0; confirmed < channels; {
		reply, err := c.link.replies.Read()
		switch {
		case err != nil:
			return err
		case kindOf(reply) == resp.Push && !strings.HasSuffix(topicOf(reply), "subscribe"):
			c.push(reply)
			continue
		case confirmed > 0:
			c.late(reply)
		default:
			c.replies.Buf = append(c.replies.Buf[:0], reply...)
		}
		if resp.IsError(reply) {
			break
		}
		confirmed++
	}
	return nil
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
	case role == monitors, role == subscribes:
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
