//go:build !linux

package process

import "github.com/KimMachineGun/automemlimit/memlimit"

// fromUlimit finds no limit, since only Linux enforces one on memory.
func fromUlimit() (uint64, error) { return 0, memlimit.ErrNoLimit }
