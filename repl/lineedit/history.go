package lineedit

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"prevlen/repl/statedir"
)

const (
	historyLines = 10_000
	historyBytes = 1 << 20  // how much of the file's end is read
	longestSaved = 16 << 10 // a longer line would crowd the rest out of that
)

// DefaultHistoryFile is where history belongs, or "" if there is no such place.
func DefaultHistoryFile() string {
	if path, set := os.LookupEnv("PREVLEN_HISTORY"); set {
		return path
	}
	path, _ := statedir.Path("history")
	return path
}

// A history is the lines entered so far, oldest first. Its file only ever grows
// by one write of one line, so shells can share it. Without a usable file, it
// lasts for this run alone.
type history struct {
	path  string
	lines []string
}

func loadHistory(path string) *history {
	h := &history{path: path}
	for line := range strings.Lines(readEnd(path)) {
		h.keep(strings.TrimRight(line, "\r\n"))
	}
	return h
}

// readEnd returns the whole lines among a file's last historyBytes.
func readEnd(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	start := max(0, info.Size()-historyBytes)
	end, _ := io.ReadAll(io.NewSectionReader(file, start, historyBytes))
	if start > 0 {
		_, whole, _ := strings.Cut(string(end), "\n")
		return whole
	}
	return string(end)
}

// add reports whether line was worth keeping.
func (h *history) add(line string) bool {
	kept := h.keep(line)
	if kept && h.path != "" && len(line) <= longestSaved {
		h.save(line)
	}
	return kept
}

func (h *history) keep(line string) bool {
	if strings.TrimSpace(line) == "" || len(h.lines) > 0 && line == h.lines[len(h.lines)-1] {
		return false
	}
	h.lines = append(h.lines[max(0, len(h.lines)+1-historyLines):], line)
	return true
}

func (h *history) save(line string) {
	_ = os.MkdirAll(filepath.Dir(h.path), 0o700) // if this fails, so does the next step
	if info, err := os.Stat(h.path); err == nil && !info.Mode().IsRegular() {
		return // such as /dev/null
	}
	file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	if file.Chmod(0o600) == nil { // something else may have made the file
		_, _ = file.WriteString(line + "\n")
	}
}
