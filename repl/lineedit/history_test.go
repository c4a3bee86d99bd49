//go:build unix

package lineedit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestShellsShareOnePrivateFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "history")
	first, second := loadHistory(path), loadHistory(path)
	first.add("a")
	if err := os.Chmod(path, 0o644); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"b", "b", " ", strings.Repeat("x", longestSaved+1)} {
		second.add(line)
	}
	first.add("c")
	if got := loadHistory(path).lines; !slices.Equal(got, []string{"a", "b", "c"}) {
		t.Errorf("the file holds %.20q", got)
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestHistoryWithoutAUsableFile(t *testing.T) {
	for _, path := range []string{"", t.TempDir(), filepath.Join(os.DevNull, "history")} {
		if h := loadHistory(path); !h.add("a") || !slices.Equal(h.lines, []string{"a"}) {
			t.Errorf("%q: the history is %q", path, h.lines)
		}
	}
}

func TestOnlyTheEndOfAHugeFileIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var end []byte
	for i := range historyLines + 5 {
		end = fmt.Appendf(end, "\n%d", i)
	}
	if _, err := file.WriteAt(end, 8*historyBytes); err != nil {
		t.Fatal(err)
	}
	if got := readEnd(path); got != string(end[1:]) {
		t.Errorf("read %d bytes, want %d", len(got), len(end)-1)
	}
	if lines := loadHistory(path).lines; len(lines) != historyLines || lines[0] != "5" {
		t.Errorf("kept %d lines, from %q", len(lines), lines[0])
	}
}

func TestDefaultHistoryFile(t *testing.T) {
	t.Setenv("HOME", "/home")
	t.Setenv("XDG_STATE_HOME", "")
	t.Setenv("PREVLEN_HISTORY", "")
	os.Unsetenv("PREVLEN_HISTORY")
	for _, step := range [][3]string{
		{"XDG_STATE_HOME", "relative", "/home/.local/state/prevlen/history"},
		{"XDG_STATE_HOME", "/state", "/state/prevlen/history"},
		{"PREVLEN_HISTORY", "mine", "mine"},
		{"PREVLEN_HISTORY", "", ""},
	} {
		t.Setenv(step[0], step[1])
		if got := DefaultHistoryFile(); got != step[2] {
			t.Errorf("%s=%s: got %q, want %q", step[0], step[1], got, step[2])
		}
	}
}
