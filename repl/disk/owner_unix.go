//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// standsIn gives a new file the owner of an old one. It reports false if that
// is not allowed, or if other names of the old file would not follow.
func standsIn(file *os.File, old fs.FileInfo) bool {
	stat := old.Sys().(*syscall.Stat_t)
	return stat.Nlink == 1 && file.Chown(int(stat.Uid), int(stat.Gid)) == nil
}
