package lesson

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"prevlen/help/lang"
	"prevlen/repl/shell"
	"prevlen/scripts"
)

// Open reads a bundled lesson, a file, or for "-" the standard input. A bundled
// one comes first, since a file named lock or queue is rarely a lesson.
func Open(name string) (*Lesson, error) {
	if lesson := Bundled(name); lesson != nil {
		return lesson, nil
	}
	lesson, err := readFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = lang.Errorf("no such lesson or file; the lessons are %s", strings.Join(scripts.Lessons(), ", "))
	}
	if err != nil {
		return nil, shell.FileError(name, err)
	}
	return lesson, nil
}

func readFile(name string) (_ *Lesson, err error) {
	file := os.Stdin
	if name != "-" {
		file, err = os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}
