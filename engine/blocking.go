package engine

import "time"

// A wait is a blocking command that found nothing. It runs again, from the
// start, when one of its keys holds a list.
type wait struct {
	keys    []string
	request backlog
}

const forever = 0

func (c *Client) blocked() bool { return len(c.wait.keys) > 0 }

// block puts the client at the back of each key's line.
func (c *Client) block(keys [][]byte, deadline int64) {
	db := c.db
	if db.waiters == nil {
		db.waiters = map[string][]*Client{}
	}
	c.wait.request.clear()
	for _, name := range keys {
		key := string(name)
		if line := db.waiters[key]; len(line) == 0 || line[len(line)-1] != c {
			db.waiters[key], c.wait.keys = append(line, c), append(c.wait.keys, key)
		}
	}
	if deadline != forever {
		c.engine.timeouts.set(c, deadline)
		c.engine.clock.expect(deadline)
	}
	c.pause = true
}

func (c *Client) unblock() {
	for _, key := range c.wait.keys {
		c.leave(c.db.waiters, key)
	}
	c.wait.keys = c.wait.keys[:0]
	c.engine.timeouts.remove(c)
}

func (c *Client) timeOut() {
	c.unblock()
	c.deliver(c.out.NullArray)
}

// serveWaiters runs after a whole command or EXEC, under the pusher's lock, so
// that waiters never race. Serving a BLMOVE may make more keys ready.
func (e *Engine) serveWaiters() {
	for i := 0; i < len(e.ready); i++ { //nolint:intrange // e.ready grows meanwhile
		db, key := e.ready[i].db, e.ready[i].key
		for len(db.waiters[key]) > 0 && db.holdsList(key) {
			db.waiters[key][0].serve()
		}
	}
	e.ready = e.ready[:0]
}

func (db *database) holdsList(key string) bool {
	place := db.placeOf([]byte(key))
	return place >= 0 && db.kindAt(place) == listKind
}

func (c *Client) serve() {
	c.unblock()
	if c.peer.Gone != nil && c.peer.Gone() {
		c.kill()
		return
	}
	c.deliver(func() {
		for cmd, request := range c.wait.request.all() {
			c.invoke(cmd, request)
		}
	})
}

// Timeout is how much longer a blocked client will wait. ok is false if there is no limit.
func (c *Client) Timeout() (left time.Duration, ok bool) {
	const century = 100 * 365 * 24 * 3_600_000 // keeps the Duration from overflowing
	c.engine.lock()
	defer c.engine.unlock()
	deadline, ok := c.engine.timeouts.get(c)
	return time.Duration(min(max(deadline-c.engine.clock.now, 0), century)) * time.Millisecond, ok || !c.blocked()
}
