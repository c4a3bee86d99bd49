//go:build compat

package compat

import (
	"strings"
	"testing"

	"prevlen/e2e/harness"
	"prevlen/repl/printer"
	"prevlen/repl/remote"
	sh "prevlen/repl/shell"
)

// A helpSession is a shell on a server, to ask for help in.
type helpSession struct {
	*testing.T
	shell *sh.Shell
}

func helpOn(t *testing.T, server harness.Server) helpSession {
	conn, err := remote.Dial(t.Context(), remote.Options{Host: "127.0.0.1", Port: server.Port})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return helpSession{t, sh.New(conn, sh.Options{})}
}

func (s helpSession) prints(line, want string) {
	s.Helper()
	result, err := s.shell.Eval(s.Context(), line)
	if got := printer.Render(result.Items, sh.Settings{}, 80); err != nil || !strings.Contains(got, want) {
		s.Errorf("%s: got %q, %v; want %q in it", line, got, err, want)
	}
}

func (s helpSession) hints(line, want string) {
	s.Helper()
	if got := s.shell.Completer(s.Context()).Hint(line); got != want {
		s.Errorf("%q: the hint is %q, want %q", line, got, want)
	}
}

func (s helpSession) offers(head, want string) {
	s.Helper()
	if got := strings.Join(s.shell.Completer(s.Context()).Complete(s.Context(), head, nil).Choices, ""); got != want {
		s.Errorf("%q: Tab offers %q, want %q", head, got, want)
	}
}

func TestHelpDescribesRedis8(t *testing.T) {
	s := helpOn(t, harness.Redis(t))
	s.prints("XADD events * a 1", "-0")
	s.hints("smove ", "source destination member")
	s.hints("xrange events ", "start end [COUNT count]")
	s.offers("xlen ev", "events ")
	s.offers("xinfo g", "GROUPS ")
	s.offers("config get list-", "list-compress-depth list-max-listpack-size list-max-ziplist-size ")
	s.prints("help object encoding", "listpack, quicklist")
	s.prints("help lindex", "Cost on listpack:")
	s.prints("help @stream", "XAUTOCLAIM key group consumer")
	s.prints("XLNE events", "did you mean XLEN?")
	s.prints("XLEN", "usage: XLEN key")
	s.prints("XINFO GRUOPS events", "did you mean XINFO GROUPS?")
}

func TestHelpDescribesRedis62(t *testing.T) {
	s := helpOn(t, harness.Redis62(t))
	s.prints("XADD events * a 1", "-0")
	s.hints("linsert k ", "BEFORE|AFTER pivot element")
	s.hints("xlen ", "key")
	s.offers("xlen ev", "events ")
	s.hints("expire k ", "seconds")
	s.hints("pfmerge ", "key [key ...]")
	s.hints("xinfo consumers ", "key groupname")
	s.prints("CONFIG REWRIT", "did you mean CONFIG REWRITE?")
	s.prints("help config rewrite", "configuration file")
	s.offers("lm", "LMOVE ")
	s.offers("config get list-", "list-compress-depth list-max-ziplist-size ")
	s.prints("help object encoding", "Redis 6.2")
	s.prints("help lmpop", "this server lacks")
	s.prints("XLNE events", "did you mean XLEN?")
}

func TestHelpFollowsTheEncodingsOfPrevlenServe(t *testing.T) {
	s := helpOn(t, harness.Prevlen(t))
	s.prints("help object encoding", "ziplist, linkedlist")
	s.prints("CONFIG SET encodings 8", "OK")
	s.offers("config get list-max-l", "list-max-listpack-size ")
	s.prints("help object encoding", "listpack, quicklist")
}
