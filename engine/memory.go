package engine

import (
	"cmp"
	"math"

	"prevlen/engine/keyspace"
	"prevlen/engine/resp"
)

// maxmemory bounds the data, as in Redis, and is checked before each command.
// What a command needs while it runs has a budget too, so that the process
// stays within 2.5 times maxmemory plus 64 MB:
//
//	data, transactions, clients' buffers, replies and temporaries   2 × maxmemory + 24 MB
//	garbage and the runtime                                       0.5 × maxmemory + 40 MB
type memory struct {
	limit    int64 // maxmemory; 0 is none
	base     int64 // limit, or the data's size when a lower limit was set
	reserved int64 // by transactions
	buffers  int64 // claimed by network clients
	peak     int64
	growing  bool  // the command under way may add data
	unfreed  int64 // the peak since garbage was last reported
}

const (
	baseAllowance  = 24 << 20
	maxSpare       = 4 << 30  // for one command, even with no maxmemory
	maxReserved    = 1 << 30  // by all transactions together
	alwaysReserved = 64 << 10 // each client may have this much, whatever the others hold
)

// Memory is what INFO tells about memory, in bytes.
type Memory struct{ Used, Peak, Max int64 }

// Memory tells what the data takes, and may take.
func (c *Call) Memory() Memory {
	used, m := c.Engine.values.Bytes(), &c.Engine.memory
	return Memory{Used: used, Peak: max(m.peak, used), Max: m.limit}
}

// SetMaxMemory sets maxmemory. 0 is no limit.
func (c *Call) SetMaxMemory(bytes int64) { c.Engine.setMaxMemory(bytes) }

func (e *Engine) setMaxMemory(bytes int64) {
	const endless = math.MaxInt64 / 4 // keeps the sums from overflowing
	m := &e.memory
	bytes = cmp.Or(bytes, e.options.MemoryCeiling)
	m.limit, m.base = bytes, min(max(bytes, e.values.Bytes()), cmp.Or(e.options.MemoryCeiling, endless))
	process := m.base*2 + m.base/2 + 64<<20
	if bytes == 0 {
		m.base, process = endless, 0
	}
	if e.options.OnMemoryLimit != nil {
		e.options.OnMemoryLimit(process)
	}
}

// SetLoading lets the client's writes pass maxmemory, up to the engine's whole
// budget. Data that was saved at the limit may take a little more when it is loaded.
func (c *Client) SetLoading(loading bool) { c.loading = loading }

// outOfMemory reports whether the client may add no more data.
func (c *Client) outOfMemory() bool {
	e := c.engine
	return e.values.Bytes() > e.memory.limit && e.memory.limit > 0 && (!c.loading || e.exhausted())
}

// farOutOfMemory reports whether the data has used up half of what is spare at maxmemory.
func (c *Client) farOutOfMemory() bool {
	m := &c.engine.memory
	return c.outOfMemory() && c.engine.values.Bytes() > m.base+(m.base+baseAllowance)/2
}

func (e *Engine) spare() int64 {
	m := &e.memory
	free := 2*m.base + baseAllowance - e.values.Bytes() - m.reserved - m.buffers
	return min(free, m.base+baseAllowance, maxSpare)
}

func (e *Engine) exhausted() bool { return e.spare() <= 0 }

// mayWrite refuses to let one block grow so large, under raised limits, that there is no room to convert it.
func (e *Engine) mayWrite(entry *keyspace.Entry) bool {
	return !e.memory.growing || !isOneBlock(entry.Value) || e.Settings.conversionSize(entry) <= e.spare()
}

// requestSize is about what it takes to store a request's words.
func requestSize(request [][]byte) int64 {
	const wordSize = 32
	size := wordSize * len(request)
	for _, word := range request {
		size += len(word)
	}
	return int64(size)
}

// A budget is what one command has taken so far.
type budget struct {
	bounded  bool  // the reply may be refused, since the command changes nothing
	exceeded bool  // it has been
	spent    int64 // on temporaries
}

// replyRoom is how large the client's reply may grow. A transaction keeps half
// in reserve for the replies of its writes, which cannot be refused afterwards,
// and a script for its own values.
func (c *Client) replyRoom() int64 {
	room := c.engine.spare() - c.budget.spent
	if c.tx.running || c.script.running {
		return room / 2
	}
	return room
}

// Spare is how many more bytes the command may take, for its work and its reply.
func (c *Call) Spare() int64 {
	return c.Engine.spare() - c.client.budget.spent - int64(len(c.Out.Buf))
}

// Afford must precede any large allocation. It counts the bytes as spent until
// the command ends, or refuses them.
func (c *Call) Afford(bytes int64) error {
	const trifle = 64 << 10
	if bytes > trifle && bytes > c.Spare() {
		return ErrNoRoom
	}
	c.client.budget.spent += bytes
	c.Engine.willAllocate(bytes)
	return nil
}

func (e *Engine) willAllocate(bytes int64) {
	const large = 8 << 20
	if bytes >= large && e.options.OnLargeAllocation != nil {
		e.options.OnLargeAllocation(bytes)
	}
}

// Bounded runs write, and fails if the reply that it writes is too big. A
// ReadOnly command is bounded throughout. Others use this before they change anything.
func (c *Call) Bounded(write func()) error {
	limit := &c.client.budget
	before := limit.bounded
	limit.bounded = true
	write()
	limit.bounded = before
	if limit.exceeded {
		return ErrReplyTooBig
	}
	return nil
}

// Overflowed reports that the reply has been refused, so a long loop that writes it may as well stop.
func (c *Call) Overflowed() bool { return c.client.budget.exceeded }

// growReply is the client's resp.Writer.Grow. The sizes that it picks are the
// budget divided by powers of four, so all the outgrown buffers together are a
// third of the budget at most.
func (c *Client) growReply(n int) bool {
	out := &c.call.Out
	need, size := int64(len(out.Buf)+n), max(c.replyRoom(), 4*resp.LargeReply)
	switch {
	case c.budget.exceeded || need > size && c.budget.bounded:
		c.budget.exceeded = true
		return false
	case need > size:
		size = need + need/8
	case n > len(out.Buf):
		size = min(size, need+need/8) // one large string is usually the whole reply
	}
	for size/4 >= need {
		size /= 4
	}
	c.engine.willAllocate(size)
	out.Buf = append(make([]byte, 0, size), out.Buf...)
	return true
}

// reserve books memory that a client holds until its transaction ends.
func (c *Client) reserve(size int64) error {
	m := &c.engine.memory
	if c.tx.reserved+size > alwaysReserved && m.reserved+size > min(maxReserved, m.base/2) {
		return errTransactionTooBig
	}
	c.tx.reserved += size
	m.reserved += size
	return nil
}

// ResizeBuffer counts a network client's buffer against the engine's budget as
// it goes from one size to another. It refuses growth that does not fit, unless
// the buffer exists already.
func (e *Engine) ResizeBuffer(from, to int64, exists bool) bool {
	const maxOthers = 1 << 30
	e.lock()
	defer e.unlock()
	m := &e.memory
	crowded := m.buffers-from > min(maxOthers, m.base+baseAllowance)
	if to > from && (crowded || !exists && to > e.spare()) {
		return false
	}
	if !exists {
		e.willAllocate(to)
	}
	m.buffers += to - from
	return true
}

// trackMemory notices when most of the data, or most of the clients, have gone.
func (e *Engine) trackMemory() {
	const worthFreeing, clientSize = 2 << 20, 16 << 10
	m, used := &e.memory, e.values.Bytes()
	held := used + m.reserved + m.buffers + clientSize*int64(len(e.clients))
	switch {
	case held >= m.unfreed:
		m.unfreed, m.peak = held, max(m.peak, used)
	case m.unfreed-held >= max(worthFreeing, held):
		m.unfreed = held
		if e.options.OnGarbage != nil {
			e.options.OnGarbage()
		}
	}
}
