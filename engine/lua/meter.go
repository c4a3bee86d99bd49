package lua

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	glua "github.com/yuin/gopher-lua"
)

const (
	// One instruction can allocate 16 MB (see maxArray), so the clock is read often.
	ticksPerClock = 16
	// Allocating takes time, so the heap need only be measured when some has passed.
	checkInterval = 250 * time.Microsecond
	// Reservations add up to this much before the heap is measured.
	reserveBatch = 256 << 10

	// Metamethods, pcall and callbacks recurse on Go's stack, which is small in a browser.
	ticksPerDepth = 1024
	maxGoFrames   = 2500
)

// A meter stops a script that passes a limit. It works from inside the script's
// own goroutine, since under WebAssembly no other would get to run.
type meter struct {
	server Server
	limits Limits

	ticks     uint
	began     time.Time
	nextCheck time.Duration
	reserved  int // since the last measurement

	// Go cannot tell whose an allocation is, so a script is charged with the
	// growth of the heap, less that of the keys.
	measured     bool
	heap, stored int64 // at the first measurement
	collectAt    int64 // the charge at which to collect garbage and look again
	sample       [1]metrics.Sample
}

func (m *meter) start(server Server, limits Limits) {
	*m = meter{server: server, limits: limits, began: time.Now(), nextCheck: checkInterval, collectAt: limits.Memory}
}

// Done makes a meter the context that gopher-lua polls before each instruction.
func (m *meter) Done() <-chan struct{} {
	m.tick()
	return nil
}

func (*meter) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*meter) Err() error                  { return nil }
func (*meter) Value(any) any               { return nil }

// tick counts a small step of work.
func (m *meter) tick() {
	m.ticks++
	if m.ticks%ticksPerClock == 0 {
		m.check()
	}
}

func (m *meter) check() {
	if m.ticks%ticksPerDepth == 0 && runtime.Callers(maxGoFrames, make([]uintptr, 1)) > 0 {
		panic(&failure{value: glua.LString("C stack overflow")})
	}
	elapsed := time.Since(m.began)
	if elapsed < m.nextCheck {
		return
	}
	m.nextCheck = elapsed + checkInterval
	if m.server.Interrupted() {
		stop("ERR Script stopped: it was interrupted.")
	}
	if m.limits.Time > 0 && elapsed > m.limits.Time {
		stop(fmt.Sprintf("ERR Script stopped: it ran for more than %v, which is busy-reply-threshold.", m.limits.Time))
	}
	m.measure(0)
}

// reserve stops the script unless it has room for n more bytes.
func (m *meter) reserve(n int) {
	m.reserved += n
	if m.reserved >= reserveBatch {
		m.measure(int64(n))
	}
}

// grow makes room in buf for n more bytes.
func (m *meter) grow(buf []byte, n int) []byte {
	if n <= cap(buf)-len(buf) {
		return buf
	}
	size := max(len(buf)+n, cap(buf)+cap(buf)/2, 64)
	m.reserve(size)
	return append(make([]byte, 0, size), buf...)
}

// append is the built-in, within the limit.
func (m *meter) append(buf []byte, s string) []byte { return append(m.grow(buf, len(s)), s...) }

func (m *meter) measure(wanted int64) {
	m.reserved = 0
	if !m.measured {
		m.measured, m.heap, m.stored = true, m.readHeap(), m.server.Stored()
	}
	if m.charge()+wanted <= m.collectAt {
		return
	}
	runtime.GC()
	charge := m.charge() + wanted
	if charge > m.limits.Memory {
		stop(fmt.Sprintf("OOM Script stopped: it needs more than %d MB of memory.", m.limits.Memory>>20))
	}
	// A script just under the limit must not be collected at each check.
	m.collectAt = max(m.limits.Memory, charge+m.limits.Memory/4)
}

func (m *meter) charge() int64 {
	heap, stored := m.readHeap(), m.server.Stored()
	m.heap, m.stored = min(m.heap, heap), min(m.stored, stored) // what has been freed is no credit
	return (heap - m.heap) - (stored - m.stored)
}

func (m *meter) readHeap() int64 {
	m.sample[0].Name = "/memory/classes/heap/objects:bytes"
	metrics.Read(m.sample[:])
	return int64(m.sample[0].Value.Uint64())
}

func stop(reply string) { panic(&failure{value: errorTable(reply), stop: true}) }
