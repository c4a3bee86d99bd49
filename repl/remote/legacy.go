package remote

import (
	"context"

	"prevlen/repl/backend"
)

// Addr is State().Addr.
func (c *Conn) Addr() string { return c.addr }

// DB is State().DB.
func (c *Conn) DB() int { return c.login.db }

// InMulti is State().InMulti.
func (c *Conn) InMulti() bool { return c.tx.open }

// Streaming is State().Streaming.
func (c *Conn) Streaming() bool { return c.streaming }

// Receive waits for the next reply of a stream.
func (c *Conn) Receive(ctx context.Context) ([]byte, error) {
	if err := c.Wait(ctx); err != nil {
		return nil, err
	}
	events := c.Events()
	return events[len(events)-1].Reply, nil
}

func (c *Conn) tellLegacy(event backend.Event) {
	switch {
	case c.legacy.Notify == nil:
	case event.Kind == backend.Notice:
		c.legacy.Notify(event.Text)
	case !c.streaming:
		c.legacy.OnPush(event.Reply)
	}
}
