package engine

import (
	"slices"

	"prevlen/engine/resp"
)

// A Peer describes whoever is behind a client. The engine calls its functions
// with the lock held, so they must return at once. All fields are optional.
type Peer struct {
	Name            string
	Addr, LocalAddr string      // set for a network client, which must know the password
	Wake            func()      // there is news for Collect
	Disconnect      func()      // the client has been closed, so stop waiting to write to it
	Gone            func() bool // it has hung up, so a job handed to it would be lost
}

// State is what the owner of a client needs to know between commands.
type State struct {
	DB         int
	InMulti    bool
	Blocked    bool // its reply will come through Collect
	Monitoring bool // so will other clients' commands
	Guest      bool // it has yet to authenticate
	Closed     bool // by QUIT or CLIENT KILL
}

// A Client is one connection's view of the engine. One goroutine owns it.
type Client struct {
	// StopOnError ends a Run after the first command that fails.
	StopOnError bool

	engine *Engine
	db     *database
	out    resp.Writer
	last   *Command
	pause  bool  // Run should return after this command
	seen   State // as of the last Run or Collect

	prefetched                int // how many of the coming commands have been
	guest, closed, monitoring bool

	tx       transaction
	wait     wait
	inbox    []byte // replies that were written while the owner was away
	reserved int64

	peer                Peer
	id                  int64
	libName, libVersion string
	created, lastActive int64
}

// flushSize is how many bytes of replies end a Run early.
const flushSize = 64 << 10

// NewClient connects a client to database 0.
func (e *Engine) NewClient(peer Peer) *Client {
	e.lock()
	defer e.unlock()
	e.lastClientID++
	e.stats.connections++
	c := &Client{engine: e, db: &e.dbs[0], peer: peer, id: e.lastClientID, created: e.clock.now, lastActive: e.clock.now}
	c.guest = c.needsPassword()
	c.seen = c.state()
	e.clients[c.id] = c
	return c
}

// Run executes the commands from..to-1 of batch, appends their replies to dst,
// and tells how many it ran. It returns early when the replies grow large,
// the client's State changes, a waiter is served or an Event is queued. A
// command that blocks is counted, but has no reply yet; do not call Run again
// while the client is Blocked.
func (c *Client) Run(dst []byte, batch *resp.Batch, from, to int) (replies []byte, n int) {
	e := c.engine
	e.lock()
	defer e.unlock()
	c.out.Buf, c.pause, c.lastActive = dst, c.closed, e.clock.now
	for enough := len(dst) + flushSize; from+n < to && !c.pause && len(c.out.Buf) < enough; n++ {
		if c.db.len() >= prefetchFrom {
			c.lookAhead(batch, from+n, to)
		}
		c.dispatch(batch.Command(from + n))
		if len(e.ready) > 0 {
			e.serveWaiters()
			c.pause = true
		}
	}
	replies, c.out.Buf, c.seen = c.out.Buf, nil, c.state()
	return replies, n
}

// Do runs one command and returns its reply.
func (c *Client) Do(args [][]byte) []byte {
	var batch resp.Batch
	batch.Add(args...)
	reply, _ := c.Run(nil, &batch, 0, 1)
	return reply
}

// Collect appends the replies that came while the client was Blocked or Monitoring.
func (c *Client) Collect(dst []byte) []byte {
	c.engine.lock()
	defer c.engine.unlock()
	dst = append(dst, c.inbox...)
	c.inbox, c.seen = recycle(c.inbox), c.state()
	return dst
}

// State is the client's state as of the last Run or Collect.
func (c *Client) State() State { return c.seen }

// Cancel ends a wait or a MONITOR. A reply that won the race is still there to Collect.
func (c *Client) Cancel() {
	c.engine.lock()
	defer c.engine.unlock()
	c.unblock()
	c.stopMonitoring()
}

// Close disconnects the client. Any goroutine may call it.
func (c *Client) Close() {
	c.engine.lock()
	defer c.engine.unlock()
	c.kill()
}

// kill closes a client behind its owner's back.
func (c *Client) kill() {
	c.close()
	if c.peer.Disconnect != nil {
		c.peer.Disconnect()
	}
	c.wake()
}

func (c *Client) close() {
	c.unblock()
	c.stopMonitoring()
	c.endTransaction()
	c.closed, c.pause = true, true
	delete(c.engine.clients, c.id)
}

func (c *Client) state() State {
	return State{
		DB: c.db.index, InMulti: c.tx.open, Blocked: c.blocked(),
		Monitoring: c.monitoring, Guest: c.guest, Closed: c.closed,
	}
}

func (c *Client) needsPassword() bool { return c.peer.Addr != "" && c.engine.HasPassword() }

func (c *Client) wake() {
	if c.peer.Wake != nil {
		c.peer.Wake()
	}
}

// deliver runs write with the inbox as the client's output, then wakes its owner.
func (c *Client) deliver(write func()) {
	direct := c.out.Buf
	c.out.Buf = c.inbox
	write()
	c.inbox, c.out.Buf = c.out.Buf, direct
	c.wake()
}

// leave takes the client out of a key's line of watchers or waiters.
func (c *Client) leave(lines map[string][]*Client, key string) {
	switch line := lines[key]; {
	case len(line) == 1:
		delete(lines, key)
	case line[0] == c:
		line[0], lines[key] = nil, line[1:]
	default:
		at := slices.Index(line, c)
		lines[key] = slices.Delete(line, at, at+1)
	}
}

// recycle empties a buffer, and lets go of one that has grown large.
func recycle(buffer []byte) []byte {
	if cap(buffer) > flushSize {
		return nil
	}
	return buffer[:0]
}
