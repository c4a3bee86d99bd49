package script

import (
	"slices"
	"strings"
	"testing"
)

func TestPasted(t *testing.T) {
	o := Options{IsCommand: func(name []byte) bool {
		return slices.Contains([]string{"RPUSH", "LLEN", "PING", "TYPE", "SET"}, strings.ToUpper(string(name)))
	}}
	for name, test := range map[string]struct{ pasted, want string }{
		"a script":             {"RPUSH k a\n\n# note\nLLEN k", "RPUSH k a\n\n# note\nLLEN k"},
		"one line":             {"redis> PING\n", "redis> PING\n"},
		"a transcript":         {"redis> RPUSH k a\n(integer) 1\n127.0.0.1:6379> TYPE s\nset\n", "RPUSH k a\nTYPE s\n"},
		"ending in a reply":    {"redis> PING\nPONG", "PING\n"},
		"ending in a command":  {"redis> PING\nPONG\nredis> LLEN k", "PING\nLLEN k"},
		"prose and fences":     {"Set it up:\n```\n> RPUSH k a # one\n(integer) 1\n```\nThat is all.\n", "RPUSH k a # one\n"},
		"colour":               {"\x1b[31mredis>\x1b[0m PING\nPONG\n", "PING\n"},
		"another client":       {"redis> PING\nPONG\nbob@redis> PING\nPONG\n", "PING\n:client bob\nPING\n"},
		"a script with prompt": {"RPUSH k a\nRPUSH k b\nredis> LLEN k\n(integer) 2\n", "RPUSH k a\nRPUSH k b\nLLEN k\n"},
		"a forgotten prompt":   {"redis> PING\nPONG\nredis> PING\nPONG\nLLEN k", "PING\nPING\n# not run, since it has no prompt: LLEN k\n"},
	} {
		if got := Pasted(test.pasted, o); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
