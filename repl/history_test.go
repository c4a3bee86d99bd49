//go:build unix

package repl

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
	first, second := &history{path: path}, &history{path: path}
	first.add("a")
	if err := os.Chmod(path, 0o644); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"b", "b", " ", "redis> AUTH pw", "redis-cli --pass=pw", strings.Repeat("x", longestSaved+1)} {
		second.add(line)
	}
	first.add("c")
	if got := (&history{path: path}).load(); !slices.Equal(got, []string{"a", "b", "c"}) {
		t.Errorf("the file holds %.20q", got)
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestHistoryWithoutAUsableFile(t *testing.T) {
	for _, path := range []string{"", t.TempDir(), filepath.Join(os.DevNull, "history")} {
		if h := (&history{path: path}); h.load() != nil || !h.add("a") {
			t.Errorf("%q: lines were loaded, or a new one was refused", path)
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
	if lines := (&history{path: path}).load(); len(lines) != historyLines || lines[0] != "5" {
		t.Errorf("kept %d lines, from %q", len(lines), lines[0])
	}
}
