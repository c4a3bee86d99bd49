// Package disk gives a shell the operating system's files.
package disk

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"prevlen/help/lang"
)

// Files implements shell.Files.
type Files struct{}

// Resolve finds a path from dir, or from home if it begins with ~/.
func (Files) Resolve(dir, path string) string {
	if rest, fromHome := strings.CutPrefix(path, "~/"); fromHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// Open opens a file for reading.
func (Files) Open(path string) (fs.File, error) { return os.Open(path) }

// Create streams into a temporary file, which takes the path only once it is whole.
func (Files) Create(path string, replace bool, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // replace the file, not the link to it
	}
	switch info, err := os.Lstat(path); {
	case err == nil && !info.Mode().IsRegular():
		return lang.Errorf("it is not a regular file")
	case err == nil && !replace:
		return fs.ErrExist
	}
	reader, writer := io.Pipe()
	stored := make(chan error)
	go func() {
		err := atomic.WriteFile(path, reader)
		reader.CloseWithError(err)
		stored <- err
	}()
	err := write(writer)
	writer.CloseWithError(err)
	return cmp.Or(err, <-stored)
}
