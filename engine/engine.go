// Package engine is the in-memory store: sixteen databases, the command table
// and the clients that run it. Commands come in as parsed batches and replies
// go out as RESP bytes. It knows nothing of terminals or sockets.
package engine

import (
	"math"
	"sync"
	"time"

	"prevlen/engine/list"
)

// RedisVersion is the Redis whose replies the engine gives.
const RedisVersion = "8.8.0"

const databaseCount = 16

// Options configure a new engine. The zero value is ready to use.
type Options struct {
	Clock    func() time.Time // time.Now unless set
	Password string           // asked of network clients, if set
	Version  string           // of this program, for INFO
}

// An Engine is safe for concurrent use. One lock guards all of it, and is held
// for a bounded batch of commands at a time.
type Engine struct {
	mu      sync.Mutex
	options Options
	clock   clock
	memory  memory
	lists   list.Host
	dbs     [databaseCount]database

	clients      map[int64]*Client
	lastClientID int64
	monitors     []*Client
	timeouts     deadlines[*Client]
	ready        []keyRef // changed keys that have waiters, in order of change

	untidy    bool // entries have been opened since the last unlock
	openLimit int  // usuallyOpen, except in tests

	observer observer
	stats    stats
	network  Network
}

// Network is what a server tells the engine about itself, for INFO and CONFIG.
type Network struct {
	Port, MaxClients int64
}

// New returns an empty engine with Redis 3.0's conversion thresholds.
func New(options Options) *Engine {
	if options.Clock == nil {
		options.Clock = time.Now
	}
	e := &Engine{options: options, clients: map[int64]*Client{}, openLimit: usuallyOpen}
	e.lists = list.Host{MaxEntries: defaultMaxEntries, MaxValue: defaultMaxValue}
	e.memory = newMemory()
	e.clock = clock{next: math.MaxInt64, armedFor: math.MaxInt64}
	e.readClock()
	e.clock.started = e.clock.now
	for i := range e.dbs {
		e.dbs[i] = database{engine: e, index: i, keyspace: newKeyspace()}
	}
	return e
}

// HasPassword reports whether network clients must authenticate.
func (e *Engine) HasPassword() bool { return e.options.Password != "" }

// SetNetwork records where the engine is served.
func (e *Engine) SetNetwork(network Network) {
	e.lock()
	defer e.unlock()
	e.network = network
}

// lock also brings the engine up to the present, so that no command ever meets
// an expired key.
func (e *Engine) lock() {
	e.mu.Lock()
	if !e.clock.held {
		e.readClock()
	}
}

func (e *Engine) unlock() {
	if e.untidy {
		for i := range e.dbs {
			if db := &e.dbs[i]; db.sweeps > 0 {
				db.tidy()
			}
		}
		e.untidy = false
	}
	e.armTimer()
	e.trackMemory()
	e.mu.Unlock()
}
