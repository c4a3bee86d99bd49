//go:build !unix && !windows

package commands

import "time"

// cpuTimes is zero in a browser, which does not tell.
func cpuTimes() (system, user time.Duration) { return 0, 0 }
