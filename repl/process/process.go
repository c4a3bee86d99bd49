// Package process makes the choices that affect the whole process: the default
// memory limit, the garbage collector's target, and the number of cores.
package process

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"prevlen/engine"
	"prevlen/engine/commands"
)

// NewEngine returns the process's main engine. The garbage collector follows
// its maxmemory, and memory that it frees goes back to the system.
func NewEngine(options engine.Options) *engine.Engine {
	release := time.AfterFunc(time.Hour, freeMemory)
	release.Stop()
	// Left alone, an idle process would keep its garbage for minutes.
	options.OnGarbage = func() { release.Reset(time.Second) }
	outer := debug.SetMemoryLimit(-1) // GOMEMLIMIT, if it is set
	options.OnMemoryLimit = func(bytes int64) { debug.SetMemoryLimit(heapLimit(bytes, outer)) }
	options.OnLargeAllocation = makeRoom
	return commands.NewEngine(options)
}

// makeRoom collects garbage first if an allocation would pass the heap's limit.
// The runtime would allocate first and collect afterwards.
func makeRoom(bytes int64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	if held := int64(samples[0].Value.Uint64() - samples[1].Value.Uint64()); held > debug.SetMemoryLimit(-1)-bytes {
		freeMemory()
	}
}

func freeMemory() {
	runtime.GC() // it takes two collections to empty a sync.Pool
	debug.FreeOSMemory()
}

// heapLimit leaves room for the program's code, and for the collector to lag behind.
func heapLimit(process, outer int64) int64 {
	const code = 16 << 20
	if process == 0 {
		return outer
	}
	return min(process-process/10-code, outer)
}

// DefaultMaxMemory fits the machine, the container and the ulimit.
func DefaultMaxMemory() int64 { return shareOf(memlimit.FromSystem, memlimit.FromCgroup, fromUlimit) }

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

// ShareCores leaves half the cores to a server's clients, which are usually on
// this machine. Commands run one at a time, and given every core the runtime
// spends more on waking threads than they repay.
func ShareCores() { runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0)/2, 1)) }
