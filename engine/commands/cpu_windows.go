package commands

import (
	"syscall"
	"time"
)

func cpuTimes() (system, user time.Duration) {
	var usage syscall.Rusage
	self, _ := syscall.GetCurrentProcess() // neither call can fail on oneself
	_ = syscall.GetProcessTimes(self, &usage.CreationTime, &usage.ExitTime, &usage.KernelTime, &usage.UserTime)
	return ticks(usage.KernelTime), ticks(usage.UserTime)
}

func ticks(t syscall.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
}
