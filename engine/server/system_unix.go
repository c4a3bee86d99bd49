//go:build unix

package server

import "syscall"

const errAddressInUse = syscall.EADDRINUSE

func fileLimit() uint64 {
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // cannot fail for a known resource
	return limit.Cur
}
