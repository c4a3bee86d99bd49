package engine

import "prevlen/engine/resp"

// A Peer describes whoever is behind a client. The engine calls its functions
// with the lock held, so they must return at once. All fields are optional.
type Peer struct {
	Name            string
	Addr, LocalAddr string // set for a network client, which must know the password
	Hidden          bool   // it has no id, and MONITOR, traces, CLIENT LIST and INFO leave it out

	Wake        func()      // there is something for Collect
	Disconnect  func()      // the client has been closed, so stop waiting to write to it
	Gone        func() bool // it has hung up, so a job handed to it would be lost
	Interrupted func() bool // the script that it is running should stop
}

// State is what the owner of a client needs to know between commands.
type State struct {
	DB         int
	InMulti    bool
	Blocked    bool // its reply will come through Collect
	Monitoring bool // so will other clients' commands
	NeedsAuth  bool
	Closed     bool // by QUIT or CLIENT KILL
}

// A Client is one connection's view of the engine. One goroutine owns it.
type Client struct {
	// StopOnError ends a Run after the first command that fails.
	StopOnError bool

	engine *Engine
	call   Call
	last   *Command
	pause  bool  // Run should return after this command
	seen   State // as of the last Run or Collect

	needsAuth, closed, monitoring, loading bool

	tx     transaction
	wait   wait
	script script
	budget budget
	inbox  []byte // replies that were written while the owner was away

	peer                Peer
	id                  int64
	created, lastActive int64
}

// flushSize is how many bytes of replies end a Run early.
const flushSize = 64 << 10

// NewClient connects a client to database 0.
func (e *Engine) NewClient(peer Peer) *Client {
	e.lock()
	defer e.unlock()
	c := &Client{engine: e, peer: peer, created: e.clock.now, lastActive: e.clock.now}
	c.call = Call{Out: resp.Writer{Grow: c.growReply}, DB: &e.dbs[0], Engine: e, Name: peer.Name, client: c}
	c.needsAuth = c.needsPassword()
	c.seen = c.state()
	if !peer.Hidden {
		e.lastClientID++
		e.Stats.Connections++
		c.id = e.lastClientID
		e.clients[c.id] = c
	}
	return c
}

// Run executes the commands from..to-1 of batch, appends their replies to dst,
// and tells how many it ran. It returns early when the replies grow large,
// the client's State changes, a waiter is served or an Event is queued. A
// command that blocks is counted, but has no reply yet. A client that is
// Blocked or Closed runs nothing.
func (c *Client) Run(dst []byte, batch *resp.Batch, from, to int) (replies []byte, n int) {
	e, out := c.engine, &c.call.Out
	if c.peer.Addr != "" {
		e.gate.RLock()
		defer e.gate.RUnlock()
	}
	e.lock()
	defer e.unlock()
	if c.peer.Hidden {
		defer c.hide()()
	}
	// A wait that has just ended counts until its reply has been collected.
	waiting := c.blocked() || c.seen.Blocked && len(c.inbox) > 0
	if waiting {
		return dst, 0
	}
	out.Buf, c.pause, c.lastActive = dst, c.closed, e.clock.now
	for enough := len(dst) + flushSize; from+n < to && !c.pause && len(out.Buf) < enough; n++ {
		c.call.DB.keys.Expect(batch, from+n, to)
		c.dispatch(batch.Command(from + n))
		if len(e.ready) > 0 {
			e.serveWaiters()
			c.pause = true
		}
	}
	replies, out.Buf, c.seen = out.Buf, nil, c.state()
	return replies, n
}

// hide turns off everything that would notice the client, and returns the undo.
func (c *Client) hide() (restore func()) {
	e := c.engine
	stats, level := e.Stats, e.observer.level
	e.setLevel(ObserveNothing)
	return func() {
		e.Stats = stats
		e.setLevel(level)
	}
}

// Do runs one command and returns its reply, which is empty if it blocks.
func (c *Client) Do(args [][]byte) []byte {
	var batch resp.Batch
	batch.Add(args...)
	reply, n := c.Run(nil, &batch, 0, 1)
	if n == 0 && c.seen.Blocked {
		var w resp.Writer
		w.Error(errStillBlocked.Error())
		return w.Buf
	}
	return reply
}

// Collect appends the replies that came while the client was Blocked or Monitoring.
func (c *Client) Collect(dst []byte) []byte {
	c.engine.lock()
	defer c.engine.unlock()
	if len(dst) == 0 && len(c.inbox) > flushSize {
		dst = c.inbox // too large to copy, or to keep
	} else {
		dst = append(dst, c.inbox...)
	}
	c.inbox, c.seen = recycle(c.inbox), c.state()
	return dst
}

// State is the client's state as of the last Run or Collect.
func (c *Client) State() State { return c.seen }

// ID is the client's number, as CLIENT ID gives it.
func (c *Client) ID() int64 { return c.id }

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

// kill closes a client without its owner asking.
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
		DB: c.call.DB.index, InMulti: c.tx.open, Blocked: c.blocked(),
		Monitoring: c.monitoring, NeedsAuth: c.needsAuth, Closed: c.closed,
	}
}

func (c *Client) needsPassword() bool { return c.peer.Addr != "" && c.engine.HasPassword() }

func (c *Client) wake() {
	if c.peer.Wake != nil {
		c.peer.Wake()
	}
}

// deliver runs write with the inbox as the client's output, then wakes its owner.
func (c *Client) deliver(write func(*resp.Writer)) {
	out := &c.call.Out
	direct := out.Buf
	out.Buf = c.inbox
	write(out)
	c.inbox, out.Buf = out.Buf, direct
	c.wake()
}

// recycle empties a buffer, and lets go of one that has grown large.
func recycle(buffer []byte) []byte {
	if cap(buffer) > flushSize {
		return nil
	}
	return buffer[:0]
}
