package engine

import (
	"slices"
	"time"

	"prevlen/engine/deadline"
	"prevlen/engine/keyspace"
	"prevlen/engine/resp"
)

// A wait is a blocking command that found nothing. It runs again, from the
// start, when one of its keys holds the kind of value that it wants.
type wait struct {
	keys    []string
	kind    keyspace.Kind
	timer   *deadline.Timer[*Client]
	request requestQueue
}

// Forever is the deadline of a wait with no timeout.
const Forever = 0

func (c *Client) blocked() bool { return len(c.wait.keys) > 0 }

// Block puts the client at the back of each key's line, and the handler then
// writes no reply. It reports false inside a transaction or a script, where
// nothing may wait.
func (c *Call) Block(kind keyspace.Kind, keys [][]byte, deadline int64) bool {
	client, db := c.client, c.DB
	if client.tx.running || client.script.running {
		return false
	}
	if db.waiters == nil {
		db.waiters = clientsByKey{}
	}
	w := &client.wait
	w.kind = kind
	w.request.clear()
	for _, name := range keys {
		key := string(name)
		if line := db.waiters[key]; len(line) == 0 || line[len(line)-1] != client {
			db.waiters[key], w.keys = append(line, client), append(w.keys, key)
		}
	}
	if deadline != Forever {
		w.timer = c.Engine.timeouts.Add(client, deadline)
		c.Engine.clock.expect(deadline)
	}
	client.pause = true
	return true
}

// Unblock ends another client's wait with an error, or if that is nil as a
// timeout. It reports whether there is such a client, and it was waiting.
func (c *Call) Unblock(id int64, err error) bool {
	other := c.Engine.clients[id]
	if other == nil || !other.blocked() {
		return false
	}
	if err == nil {
		other.timeOut()
	} else {
		other.unblock()
		other.deliver(func(out *resp.Writer) { out.Error(err.Error()) })
	}
	c.client.pause = true
	return true
}

func (c *Client) unblock() {
	for _, key := range c.wait.keys {
		c.call.DB.waiters.remove(key, c)
	}
	c.wait.keys = c.wait.keys[:0]
	if c.wait.timer != nil {
		c.engine.timeouts.Remove(c.wait.timer)
		c.wait.timer = nil
	}
}

func (c *Client) timeOut() {
	c.unblock()
	c.deliver((*resp.Writer).NullArray)
}

// serveWaiters runs after a whole command or EXEC, under the pusher's lock, so
// that waiters never race. Serving a BLMOVE may make more keys ready.
func (e *Engine) serveWaiters() {
	for i := 0; i < len(e.ready); i++ { //nolint:intrange // e.ready grows meanwhile
		db, key := e.ready[i].db, e.ready[i].key
		for waiter := db.nextWaiter(key); waiter != nil; waiter = db.nextWaiter(key) {
			waiter.serve()
		}
	}
	e.ready = e.ready[:0]
}

// nextWaiter returns the oldest client that waits for what the key now holds, or nil.
func (db *DB) nextWaiter(key string) *Client {
	line := db.waiters[key]
	if len(line) == 0 {
		return nil
	}
	kind, exists := db.KindOf([]byte(key))
	if !exists {
		return nil
	}
	if at := slices.IndexFunc(line, func(c *Client) bool { return c.wait.kind == kind }); at >= 0 {
		return line[at]
	}
	return nil
}

func (c *Client) serve() {
	c.unblock()
	if c.peer.Gone != nil && c.peer.Gone() {
		c.kill()
		return
	}
	c.deliver(func(*resp.Writer) {
		for request := range c.wait.request.all() {
			cmd, _ := c.resolve(request)
			c.invoke(cmd, request)
		}
	})
}

// Timeout is how much longer a blocked client will wait. ok is false if there is no limit.
func (c *Client) Timeout() (left time.Duration, ok bool) {
	const century = 100 * 365 * 24 * 3_600_000 // keeps the Duration from overflowing
	c.engine.lock()
	defer c.engine.unlock()
	if c.wait.timer == nil {
		return 0, !c.blocked()
	}
	return time.Duration(min(max(c.wait.timer.At-c.engine.clock.now, 0), century)) * time.Millisecond, true
}
