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

// Create streams into a temporary file, which takes the path only once it is
// whole. A file that it replaces keeps its mode, its owner and its links.
func (Files) Create(path string, replace bool, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // replace the file, not the link to it
	}
	old, _ := os.Lstat(path)
	if old != nil {
		if err := checkReplaceable(path, old, replace); err != nil {
			return err
		}
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".prevlen-")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	if err := cmp.Or(write(temp), temp.Sync()); err != nil {
		return err
	}
	if old != nil && !standsIn(temp, old) {
		return copyInto(path, temp)
	}
	if old != nil {
		err = temp.Chmod(old.Mode())
	}
	if err := cmp.Or(err, temp.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(temp.Name(), path)
}

func checkReplaceable(path string, old fs.FileInfo, replace bool) error {
	switch {
	case !old.Mode().IsRegular():
		return lang.Errorf("it is not a regular file")
	case !replace:
		return fs.ErrExist
	case old.Mode()&0o222 == 0: // root could write it all the same
		return lang.Errorf("it is read-only")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0) // a rename would ask only the folder
	if err != nil {
		return err
	}
	return file.Close()
}

// copyInto overwrites a file in place.
func copyInto(path string, from *os.File) error {
	size, err := from.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, io.NewSectionReader(from, 0, size))
	return cmp.Or(err, file.Truncate(size), file.Close())
}
