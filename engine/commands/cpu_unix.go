//go:build unix

package commands

import (
	"syscall"
	"time"
)

func cpuTimes() (system, user time.Duration) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail on oneself
	return time.Duration(usage.Stime.Nano()), time.Duration(usage.Utime.Nano())
}
