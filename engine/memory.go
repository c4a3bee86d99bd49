package engine

import (
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// memory is a running tally of what the data holds. Unlike the runtime's
// figures it is cheap to read and the same on every run.
type memory struct {
	keys     int64 // keys, strings and deadlines; lists keep their own tally
	reserved int64 // by clients, for queued commands and watched keys
	limit    int64 // maxmemory; 0 is none
	peak     int64
	unfreed  int64 // the peak since memory last went back to the system
	release  *time.Timer
}

// What this engine's own structures take on a 64-bit machine.
const (
	tableCost  = 4 + 16 // a key's place in the row, and its share of the slots
	entrySize  = 96 + 8
	expiryCost = 32 + 8 + 24 // the deadline, its place in the heap, its share of the map
)

const (
	maxReserved    = 1 << 30  // by all clients together
	alwaysReserved = 64 << 10 // each client may have this much, whatever the others hold
	maxReply       = 1 << 30  // for commands that can repeat one value many times
)

// defaultMaxMemory leaves room for buffers and for the garbage collector.
var defaultMaxMemory = sync.OnceValue(func() int64 {
	return shareOf(memlimit.FromSystem, memlimit.FromCgroup)
})

// shareOf is a quarter of the lowest limit that is set, and 2 GB at most.
func shareOf(limits ...memlimit.Provider) int64 {
	share := uint64(2 << 30)
	for _, limit := range limits {
		if size, err := limit(); err == nil {
			share = min(share, size/4)
		}
	}
	return int64(share)
}

func entryCost(e *entry) int64   { return tableCost + entrySize + int64(len(e.key)+7)&^7 }
func shelvedCost(r record) int64 { return tableCost + int64(r.size()) }

func textCost(e *entry) int64 {
	if !e.isText() {
		return 0
	}
	return int64(cap(e.text))
}

func (e *Engine) usedMemory() int64 { return e.memory.keys + e.lists.Bytes }

// full reports whether the data is more than slack past maxmemory.
func (e *Engine) full(slack int64) bool {
	return e.usedMemory()-slack > e.memory.limit && e.memory.limit > 0
}

// reserve books memory that a client holds until its transaction ends.
func (c *Client) reserve(size int64) error {
	m := &c.engine.memory
	budget := int64(maxReserved)
	if m.limit > 0 {
		budget = min(budget, m.limit)
	}
	if c.reserved+size > alwaysReserved && m.reserved+size > budget {
		return errTransactionTooBig
	}
	c.reserved += size
	m.reserved += size
	return nil
}

// trackMemory notices when most of the data, or most of the clients, have gone.
func (e *Engine) trackMemory() {
	const worthFreeing, clientCost = 2 << 20, 16 << 10
	m := &e.memory
	held := e.usedMemory() + m.reserved + clientCost*int64(len(e.clients))
	switch {
	case held >= m.unfreed:
		m.unfreed, m.peak = held, max(m.peak, e.usedMemory())
	case m.unfreed-held >= max(worthFreeing, held):
		m.unfreed = held
		e.FreeSoon()
	}
}

// FreeSoon gives garbage back to the system once it has not been called for a
// second. Left alone, an idle process would keep it for minutes.
func (e *Engine) FreeSoon() { e.memory.release.Reset(time.Second) }

func newMemory() memory {
	m := memory{limit: defaultMaxMemory(), release: time.AfterFunc(time.Hour, func() {
		runtime.GC() // it takes two collections to empty a pool
		debug.FreeOSMemory()
	})}
	m.release.Stop()
	return m
}
