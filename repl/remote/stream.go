package remote

import (
	"context"
	"errors"
)

// Streaming reports whether the last command, a MONITOR or a SUBSCRIBE, has
// more replies for Receive. The next Run ends the stream.
func (c *Conn) Streaming() bool { return c.streaming }

// Receive waits for the next reply of a stream, which is valid until the next
// call. Cancelling ends the stream, and leaves the Conn ready for Run.
func (c *Conn) Receive(ctx context.Context) (reply []byte, err error) {
	if !c.streaming {
		return nil, errors.New("no stream to receive from")
	}
	stop := context.AfterFunc(ctx, c.link.hangUp)
	reply, err = c.link.replies.Read()
	if !stop() || ctx.Err() != nil {
		c.disconnect()
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, c.lose(err, 0)
	}
	return reply, nil
}
