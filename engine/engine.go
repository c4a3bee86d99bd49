// Package engine runs commands: it holds sixteen databases, and the clients,
// dispatch, blocking, transactions and clock around them. The commands
// themselves come from a Table. Requests come in as parsed batches and replies
// go out as RESP bytes. It knows nothing of terminals or sockets.
//
// There are two sides to its API. The methods of Engine and Client are for
// their owners, and take the lock. Those of Call and DB are for handlers, which
// run with the lock held.
package engine

import (
	"math"
	"sync"
	"time"

	"prevlen/engine/deadline"
	"prevlen/engine/encoding"
	"prevlen/engine/keyspace"
	"prevlen/engine/lua"
)

// RedisVersion is the Redis whose replies the engine gives.
const RedisVersion = "8.8.0"

// Databases is how many databases there are.
const Databases = 16

// Options configure a new engine. The zero value is ready to use.
type Options struct {
	Clock         func() time.Time // time.Now unless set
	Password      string           // asked of network clients, if set
	Version       string           // of this program, for INFO
	MaxMemory     int64            // in bytes; 0 is no limit
	MemoryCeiling int64            // the most that CONFIG SET may make it; 0 is none
	Encodings     encoding.Version // whose storage is used at first

	// The engine leaves the process to its owner, and calls these if they are set.
	OnMemoryLimit     func(bytes int64) // the process should now stay within so many bytes; 0 is no limit
	OnGarbage         func()            // much memory has become garbage
	OnLargeAllocation func(bytes int64) // so many are about to be allocated
}

// An Engine is safe for concurrent use. One lock guards all of it, and is held
// for a bounded batch of commands at a time.
type Engine struct {
	// These are for handlers. Nothing else may touch them once there are clients.
	Settings Settings
	Stats    Stats
	Scripts  lua.VM

	mu      sync.Mutex
	gate    sync.RWMutex // network clients read-lock it to run commands
	table   *Table
	options Options
	network Network
	clock   clock
	memory  memory
	values  keyspace.Pool
	dbs     [Databases]DB

	clients      map[int64]*Client
	lastClientID int64
	monitors     []*Client
	timeouts     deadline.Queue[*Client]
	ready        []keyRef // changed keys that have waiters, in order of change

	observer observer
	onChange func(db int, key []byte)
}

// Stats are the counters that INFO reports.
type Stats struct {
	Connections, Commands, Errors, ExpiredKeys int64
}

// Network is what a server tells the engine about itself, for INFO and CONFIG.
type Network struct {
	Port, MaxClients int64
}

// New returns an empty engine that runs the commands of a table.
func New(table *Table, options Options) *Engine {
	if options.Clock == nil {
		options.Clock = time.Now
	}
	e := &Engine{Settings: DefaultSettings(options.Encodings), table: table, options: options, clients: map[int64]*Client{}}
	e.values.New, e.observer.settings = e.Settings.newValue, &e.Settings
	e.Scripts.RedisVersion = RedisVersion
	e.clock = clock{next: math.MaxInt64, armedFor: math.MaxInt64}
	e.readClock()
	e.clock.started = e.clock.now
	for i := range e.dbs {
		e.dbs[i] = DB{engine: e, index: i, keys: keyspace.New(&e.values)}
	}
	e.setMaxMemory(options.MaxMemory)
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

// PauseNetwork holds up the commands of network clients until resume is called,
// so that many commands of the shell's see the data of one instant.
func (e *Engine) PauseNetwork() (resume func()) {
	e.gate.Lock()
	return e.gate.Unlock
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
	e.armTimer()
	e.trackMemory()
	e.mu.Unlock()
}
