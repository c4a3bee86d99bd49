package remote

import (
	"bytes"
	"context"
	"time"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

const (
	unblockTimeout = 5 * time.Second // how long Ctrl-C waits for a busy server
	unblockRetry   = 20 * time.Millisecond
)

// block sends the request, a command that may block, and sits it out.
//
// Hanging up at Ctrl-C would lose an element that is popped at that moment. So
// a second client ends the wait, and the link gives either the element or an
// error that says it was unblocked.
func (c *Conn) block(ctx context.Context) error {
	link := c.link
	if link.id == "" {
		reply, err := link.call(ctx, "CLIENT", "ID")
		if err != nil {
			return err
		}
		link.id = "unknown"
		if id, _ := resp.Next(reply); id.Kind == resp.Integer {
			link.id = string(id.Text)
		}
	}
	answered, hungUp := make(chan struct{}), false
	interrupt := func() {
		if hungUp = !c.unblock(link.id, answered); hungUp {
			_ = link.socket.CloseWrite()
			link.giveUp()
		}
	}
	err := link.exchange(ctx, c.request.Buf, interrupt, func() error {
		defer close(answered)
		return c.keepAnswer()
	})
	if hungUp {
		link.close()
	}
	if hungUp && err != nil {
		c.notify(lang.Sprintf("the server did not take CLIENT UNBLOCK, so the connection was closed; an element popped at that moment may be lost"))
	}
	return err
}

// unblock reports whether it has made sure that the client id gets a reply.
func (c *Conn) unblock(id string, answered <-chan struct{}) bool {
	ctx, cancel := context.WithTimeout(context.Background(), unblockTimeout)
	defer cancel()
	for {
		reply, err := backend.Ask(ctx, c, "CLIENT", "UNBLOCK", id, "ERROR")
		if err != nil || kindOf(reply) != resp.Integer {
			return false
		}
		select {
		case <-answered:
			return true
		case <-time.After(unblockRetry): // the server may not have read the command yet
		}
	}
}

func isUnblocked(reply []byte) bool { return bytes.HasPrefix(reply, []byte("-UNBLOCKED")) }
