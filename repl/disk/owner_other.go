//go:build !unix

package disk

import (
	"io/fs"
	"os"
)

// standsIn has nothing to do here: a new file takes its rights from its folder.
func standsIn(*os.File, fs.FileInfo) bool { return true }
