//go:build compat

package compat

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

// The files in testdata/same hold commands and no replies: the two servers
// must answer alike. A blank line starts afresh, on a new connection. Files
// named password* run on servers that require the password "sesame".
func TestWrittenCommandsGiveTheSameBytes(t *testing.T) {
	for name, paragraphs := range paragraphsIn(t, "testdata/same/*.redis") {
		t.Run(name, func(t *testing.T) {
			var args []string
			if strings.HasPrefix(name, "password") {
				args = []string{"--requirepass", "sesame"}
			}
			prevlen, redis := harness.Prevlen(t, args...), startRedis(t, args...)
			for _, lines := range paragraphs {
				sameReplies(t, prevlen, redis, lines)
				sameReplies(t, prevlen, redis, append([]string{"HELLO 3"}, lines...))
			}
		})
	}
}

// paragraphsIn reads files as runs of lines, without the comments.
func paragraphsIn(t *testing.T, pattern string) map[string][][]string {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatal("no files match ", pattern)
	}
	files := map[string][][]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		check(t, err)
		name, bare := filepath.Base(path), comment.ReplaceAllString(string(text), "")
		for paragraph := range strings.SplitSeq(strings.TrimSpace(bare), "\n\n") {
			files[name] = append(files[name], strings.Split(paragraph, "\n"))
		}
	}
	return files
}

var (
	comment = regexp.MustCompile(`(?m)^#.*\n`)

	// What HELLO tells of the particular server.
	helloDetail = regexp.MustCompile(`(?s)(version|id)\r\n(\$\d+\r\n8\.[\d.]+|:\d+)|(modules)\r\n.*`)
)

func sameReplies(t *testing.T, prevlen, redis harness.Server, lines []string) {
	t.Helper()
	ours, theirs := dialEmpty(t, prevlen), dialEmpty(t, redis)
	for _, line := range lines {
		got, want := helloDetail.ReplaceAllString(ours.do(line), "$1$3"), helloDetail.ReplaceAllString(theirs.do(line), "$1$3")
		if got != want {
			t.Errorf("%s\nprevlen %q\n  redis %q", line, got, want)
		}
	}
}

// dialEmpty deletes all keys, and returns a connection that has sent nothing.
func dialEmpty(t *testing.T, server harness.Server) *wire {
	cleaner := dial(t, server)
	cleaner.ask("AUTH default sesame", "+OK") // any password suits a server that has none
	cleaner.ask("FLUSHALL", "+OK")
	cleaner.ask("QUIT", "+OK")
	return dial(t, server)
}

// Each difference is deliberate. If Redis changes, the row can go.
func TestKnownDifferences(t *testing.T) {
	ours, theirs := dial(t, harness.Prevlen(t)), dial(t, startRedis(t))
	for _, row := range []struct{ line, prevlen, redis string }{
		{"RPUSH k a", ":1", ":1"},
		{"OBJECT ENCODING k", "$7 ziplist", "$8 listpack"},
		// Redis cuts this index to 32 bits, and overwrites element 0.
		{"LSET k 4294967296 b", "-ERR index out of range", "+OK"},
	} {
		ours.ask(row.line, row.prevlen)
		theirs.ask(row.line, row.redis)
	}
}
