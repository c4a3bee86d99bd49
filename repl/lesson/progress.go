package lesson

import (
	"errors"
	"os"
	"path/filepath"

	"prevlen/repl/statedir"
)

// A finished lesson is an empty file of its name in one folder. There is no
// format to outgrow, and two shells cannot lose each other's marks.
func markPath(name string) (string, error) { return statedir.Path("finished", name) }

// IsFinished reports whether MarkFinished was called for a bundled lesson.
func IsFinished(name string) bool {
	path, pathErr := markPath(name)
	_, statErr := os.Stat(path)
	return errors.Join(pathErr, statErr) == nil
}

// MarkFinished records that the learner reached the end of a bundled lesson.
func MarkFinished(name string) error {
	path, err := markPath(name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, nil, 0o600)
}
