package old

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"prevlen/engine/resp"

	"prevlen/engine/commands"
)

// stillShell has a frozen clock, and gathers what it prints on stderr.
func stillShell() (*Shell, *bytes.Buffer) {
	var stderr bytes.Buffer
	return new(Shell).scratch(io.Discard, &stderr), &stderr
}

func typeLine(t *testing.T, s *Shell, line string) {
	t.Helper()
	if err := s.runTyped(t.Context(), line); err != nil || s.flush() != nil {
		t.Fatal(err)
	}
}

func do(s *Shell, words ...string) []byte {
	args := make([][]byte, len(words))
	for i, word := range words {
		args[i] = []byte(word)
	}
	return s.current.client.Do(args)
}

// contents reads everything back through commands, so that it does not depend on the export.
func contents(s *Shell) map[string]string {
	found := map[string]string{"settings": string(do(s, "CONFIG", "GET", "*"))}
	for db := range 16 {
		do(s, "SELECT", strconv.Itoa(db))
		for _, keys := resp.Next(do(s, "KEYS", "*")); len(keys) > 0; {
			var value resp.Value
			value, keys = resp.Next(keys)
			key := string(value.Text)
			found[strconv.Itoa(db)+":"+key] = string(do(s, "GET", key)) + string(do(s, "LRANGE", key, "0", "-1")) + string(do(s, "PTTL", key))
		}
	}
	return found
}

func TestSaveAndLoadGiveTheSameData(t *testing.T) {
	awkward := []string{"", "#", "// a", "a;", "“a b”", "\u00a0", "\ufeff", "redis> ", "'", `"`, `\`, "\r\n", "007", "队列", strings.Repeat("x", 5000)}
	value := rapid.OneOf(rapid.SampledFrom(awkward), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	path := strconv.Quote(filepath.ToSlash(filepath.Join(t.TempDir(), "saved data.redis")))
	for seed := range 60 {
		saved, _ := stillShell()
		for i, words := range rapid.SliceOfN(rapid.SliceOfN(value, 2, 8), 0, 12).Example(seed) {
			do(saved, "SELECT", strconv.Itoa(i*seed%16))
			if i%3 == 0 {
				do(saved, "SET", words[0], words[1])
			} else {
				do(saved, append([]string{"RPUSH"}, words...)...)
			}
			if i%4 == 1 {
				do(saved, "PEXPIRE", words[0], strconv.Itoa(1+seed*1000))
				do(saved, "CONFIG", "SET", "list-max-ziplist-entries", strconv.Itoa(i))
			}
		}
		typeLine(t, saved, ":save --force "+path)
		loaded, stderr := stillShell()
		typeLine(t, loaded, ":load "+path)
		typeLine(t, loaded, ":load "+path) // loading twice must not double the lists
		want, got := contents(saved), contents(loaded)
		for key := range want {
			if got[key] != want[key] || len(got) != len(want) || stderr.Len() > 0 {
				t.Fatalf("seed %d, key %q: got %q, want %q; stderr %q", seed, key, got[key], want[key], stderr)
			}
		}
	}
}

func TestSaveReplacesOnlyWithForce(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old", []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, stderr := stillShell()
	typeLine(t, s, ":save old")
	if kept, _ := os.ReadFile("old"); string(kept) != "precious" || !strings.Contains(stderr.String(), "--force") {
		t.Errorf("the file holds %q after %q", kept, stderr)
	}
}

// The file is what the first release saved. Every later one must load it whole.
func TestTheFirstSaveFormatStillLoads(t *testing.T) {
	s, stderr := stillShell()
	typeLine(t, s, ":load testdata/saved-v1.redis")

	keys, err := commands.Export(s.engine, io.Discard)
	if keys != 3 || err != nil || stderr.Len() > 0 {
		t.Fatalf("%d keys, %v, %q", keys, err, stderr)
	}
	if got, want := string(do(s, "LRANGE", "jobs", "0", "-1"))+string(do(s, "PTTL", "lock")), "*2\r\n$6\r\n队列\r\n$2\r\n\x00\xff\r\n:5000\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
