// Package local makes the embedded engine the shell's back end.
package local

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/layout"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// A Backend is a set of named clients of one engine.
type Backend struct {
	engine  *engine.Engine
	clients []*client
	current *client
	replies []byte
	running context.Context // of the latest Run, which stops a Lua script

	clock     Clock
	idleSince time.Time // zero unless a Paused clock is running
	alarm     *time.Timer

	ready   chan struct{}
	mu      sync.Mutex // guards what the engine posts from other goroutines
	woken   []*client  // in the order they were served
	dirty   bool       // the engine has events
	changes []backend.Event
}

type client struct {
	*engine.Client
	name string
}

func (c *client) waiting() bool { return c.State().Blocked || c.State().Monitoring }

// New connects the client named main to an engine.
func New(e *engine.Engine, clock Clock) *Backend {
	b := &Backend{engine: e, clock: clock, ready: make(chan struct{}, 1)}
	if clock != Real {
		e.HoldClock()
	}
	b.use(backend.MainClient)
	return b
}

// Fresh returns an empty engine with a Frozen clock, so it always answers alike.
func Fresh() *Backend { return New(commands.NewEngine(engine.Options{}), Frozen) }

// Engine returns the engine behind the clients.
func (b *Backend) Engine() *engine.Engine { return b.engine }

// Close disconnects the clients.
func (b *Backend) Close() error {
	b.Idle(false)
	for _, c := range b.clients {
		c.Close()
	}
	return nil
}

// Run implements backend.Backend. A client that was closed connects again, as
// redis-cli would.
func (b *Backend) Run(ctx context.Context, batch *resp.Batch, from, to int) (replies []byte, n int, err error) {
	const mostKept = 8 << 20
	if b.current.State().Closed {
		b.reconnect(b.current)
	}
	if cap(b.replies) > mostKept {
		b.replies = nil
	}
	b.running = ctx
	b.replies, n = b.current.Run(b.replies[:0], batch, from, to)
	if n == 0 {
		err = lang.Errorf("the client was disconnected by CLIENT KILL")
	}
	return b.replies, n, err
}

// Ask implements backend.Backend.
func (b *Backend) Ask(ctx context.Context, db int, batch *resp.Batch) (replies []byte, err error) {
	b.catchUp()
	c := b.engine.NewClient(engine.Peer{Hidden: true, Interrupted: func() bool { return ctx.Err() != nil }})
	defer c.Close()
	selectDB(c, db)
	for at := 0; at < batch.Len(); {
		var n int
		replies, n = c.Run(replies, batch, at, batch.Len())
		if n == 0 || c.State().Blocked {
			return nil, backend.ErrForever
		}
		at += n
	}
	return replies, ctx.Err()
}

func selectDB(c *engine.Client, db int) {
	if db != 0 {
		c.Do([][]byte{[]byte("SELECT"), []byte(strconv.Itoa(db))})
	}
}

// Inspect implements backend.Backend.
func (b *Backend) Inspect(_ context.Context, key string, query backend.Query) (layout.Value, error) {
	b.catchUp()
	return b.current.Inspect([]byte(key), query.Start, query.Stop)
}

// Compare implements backend.Backend.
func (b *Backend) Compare(_ context.Context, key string, _ backend.Query) ([]layout.Generation, error) {
	b.catchUp()
	return b.current.Compare([]byte(key))
}

// Keys implements backend.Backend.
func (b *Backend) Keys(_ context.Context, prefix string, limit int) (keys []string, partial bool) {
	keys = b.current.KeysWithPrefix(prefix, limit+1)
	return keys[:min(len(keys), limit)], len(keys) > limit
}

// State implements backend.Backend.
func (b *Backend) State() backend.State {
	c := b.current
	now := c.State()
	state := backend.State{DB: now.DB, InMulti: now.InMulti, Waiting: c.waiting(), Streaming: now.Monitoring}
	if c.name != backend.MainClient {
		state.Client = c.name
	}
	if state.Waiting {
		left, limited := c.Timeout()
		state.Timeout, state.Forever = left, b.clock != Real && (!limited || now.Monitoring)
	}
	return state
}

// Loading implements backend.Backend.
func (b *Backend) Loading(loading bool) {
	for _, c := range b.clients {
		c.SetLoading(loading)
	}
}

// Use implements backend.Backend.
func (b *Backend) Use(name string) error {
	b.use(name)
	return nil
}

func (b *Backend) use(name string) {
	at := slices.IndexFunc(b.clients, func(c *client) bool { return c.name == name })
	if at < 0 {
		at = len(b.clients)
		b.clients = append(b.clients, &client{name: name})
		b.connect(b.clients[at])
	}
	b.current = b.clients[at]
}

func (b *Backend) connect(c *client) {
	peer := engine.Peer{Wake: func() { b.wake(c) }, Interrupted: func() bool { return b.running.Err() != nil }}
	if c.name != backend.MainClient {
		peer.Name = c.name
	}
	c.Client = b.engine.NewClient(peer)
	c.StopOnError = true
}

func (b *Backend) reconnect(c *client) {
	old := c.Client
	old.Close()
	b.connect(c)
	selectDB(c.Client, old.State().DB)
}

// Clients implements backend.Backend.
func (b *Backend) Clients() (clients []backend.Client, err error) {
	for _, info := range b.engine.Clients() {
		c := backend.Client{
			Name: strings.TrimSpace(info.Name + " " + info.Addr), Current: info.ID == b.current.ID(),
			DB: info.DB, InMulti: info.InMulti, Queued: info.Queued, Command: info.Command,
			Watches: info.Watches, Tripped: info.Tripped, Monitor: info.Monitoring,
		}
		for _, own := range b.clients {
			if own.ID() == info.ID {
				c.Name = own.name
			}
		}
		for _, place := range info.Waits {
			c.Waits = append(c.Waits, backend.Place(place))
		}
		clients = append(clients, c)
	}
	return clients, nil
}
