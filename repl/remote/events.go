package remote

import (
	"bytes"
	"context"

	"prevlen/engine/resp"
	"prevlen/repl/backend"
)

// Events implements backend.Backend.
func (c *Conn) Events() []backend.Event {
	events := c.events
	c.events = nil
	return events
}

// Ready implements backend.Backend. The link is read only by Run and Wait.
func (c *Conn) Ready() <-chan struct{} { return nil }

// Wait takes the next message of MONITOR or a subscription. Cancelling ends the stream.
func (c *Conn) Wait(ctx context.Context) error {
	if !c.streaming {
		return nil
	}
	link := c.link
	stop := context.AfterFunc(ctx, func() { link.socket.Close() })
	reply, err := link.replies.Read()
	if !stop() {
		err = ctx.Err()
	}
	switch {
	case err != nil:
		return c.lose(err, 0)
	case kindOf(reply) == resp.Push && topicOf(reply) == "invalidate":
		c.push(reply)
	default:
		c.late(reply)
	}
	return nil
}

// Cancel ends a stream, which takes a new connection.
func (c *Conn) Cancel() {
	if c.streaming {
		c.disconnect()
	}
}

func (c *Conn) notify(text string) {
	c.post(backend.Event{Kind: backend.Notice, Text: resp.Text(text)})
}

func (c *Conn) push(reply []byte) {
	c.post(backend.Event{Kind: backend.Push, Reply: bytes.Clone(reply)})
}

func (c *Conn) late(reply []byte) {
	c.post(backend.Event{Kind: backend.Late, Reply: bytes.Clone(reply)})
}

func (c *Conn) post(event backend.Event) {
	event.After = c.answered
	c.events = append(c.events, event)
}

// topicOf returns the word that a push or a subscription's message begins with.
func topicOf(reply []byte) string {
	header, items := resp.Next(reply)
	if header.Items == 0 {
		return ""
	}
	first, _ := resp.Next(items)
	return string(first.Text)
}
