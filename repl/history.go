package repl

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"prevlen/repl/shell"
	"prevlen/repl/statedir"
)

const (
	historyLines = 10_000
	historyBytes = 1 << 20  // how much of the file's end is read
	longestSaved = 16 << 10 // a longer line would crowd the rest out of that
)

// A history is a private file that grows by one write of one line, so shells
// can share it. Readline's own is public, and loses lines when it is trimmed.
type history struct{ path, last string }

// newHistory keeps no file if $PREVLEN_HISTORY is set but empty.
func newHistory() *history {
	path, set := os.LookupEnv("PREVLEN_HISTORY")
	if !set {
		path, _ = statedir.Path("history")
	}
	return &history{path: path}
}

// usable is false for a folder, a pipe or a device such as /dev/null.
func (h *history) usable() bool {
	info, err := os.Stat(h.path)
	return h.path != "" && (err != nil || info.Mode().IsRegular())
}

// load returns the whole lines at the file's end, oldest first.
func (h *history) load() (lines []string) {
	if !h.usable() {
		return nil
	}
	file, err := os.Open(h.path)
	if err != nil {
		return nil
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	end, _ := io.ReadAll(io.NewSectionReader(file, max(0, size-historyBytes), historyBytes))
	lines = strings.FieldsFunc(string(end), func(r rune) bool { return r == '\r' || r == '\n' })
	if size > historyBytes && len(lines) > 0 {
		lines = lines[1:]
	}
	if len(lines) > 0 {
		h.last = lines[len(lines)-1]
	}
	return lines[max(0, len(lines)-historyLines):]
}

// add reports whether line is worth recalling, even if it cannot be saved.
func (h *history) add(line string) bool {
	if strings.TrimSpace(line) == "" || line == h.last || shell.HoldsPassword(line) {
		return false
	}
	h.last = line
	if len(line) > longestSaved || !h.usable() {
		return true
	}
	_ = os.MkdirAll(filepath.Dir(h.path), 0o700) // if this fails, so does the next step
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		defer file.Close()
		if file.Chmod(0o600) == nil { // something else may have made the file
			_, _ = file.WriteString(line + "\n")
		}
	}
	return true
}
