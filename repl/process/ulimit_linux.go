package process

import (
	"fmt"
	"os"
	"syscall"
)

// fromUlimit is what ulimit -v and ulimit -d leave for the heap. Both count
// address space, of which the Go runtime has reserved much before it starts.
func fromUlimit() (uint64, error) {
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var total, data, other uint64
	if _, err := fmt.Sscan(string(statm), &total, &other, &other, &other, &other, &data); err != nil {
		return 0, err
	}
	return min(left(syscall.RLIMIT_AS, total), left(syscall.RLIMIT_DATA, data)), nil
}

func left(resource int, usedPages uint64) uint64 {
	const runtimeNeeds, least = 128 << 20, 4 << 20
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(resource, &limit) // it fails only for an unknown resource
	used := usedPages*uint64(os.Getpagesize()) + runtimeNeeds
	return max(limit.Cur, used+least) - used
}
