package help

import (
	"strings"
	"testing"

	"prevlen/engine"
)

var testGuide = Guide{Shell: []*engine.Command{
	{Name: ":set", Syntax: "[(hints|color) on|off | output text|raw]", Summary: "Sets."},
	{Name: ":save", Syntax: "file [--force]", Summary: "Saves."},
	{Name: "help", Syntax: "[topic]", Summary: "Helps."},
}}

func TestHintsShrink(t *testing.T) {
	const expiry = "[EX seconds | PX milliseconds | EXAT unix-seconds | PXAT unix-milliseconds | KEEPTTL]"
	for line, want := range map[string]string{
		"":                     "",
		"lins":                 "",
		"linsert":              " key BEFORE|AFTER pivot element",
		"linsert k ":           "BEFORE|AFTER pivot element",
		"linsert k be":         " pivot element",
		"linsert k sideways ":  "",
		"linsert k after a b ": "",
		`linsert "a b" `:       "BEFORE|AFTER pivot element",
		`linsert "a `:          "",
		"3 rpush k a b ":       "[element ...]",
		"mset a 1 b ":          "value [key value ...]",
		"blpop a b ":           "[key ...] timeout",
		"blpop a 0.5 ":         "",
		"blpop 1 ":             "[key ...] timeout",
		"lmpop 2 a b left ":    "[COUNT count]",
		"set k v nx ":          "[GET] " + expiry,
		"set k v ex ":          "seconds [NX|XX] [GET]",
		"lpos k a maxlen 1 ":   "[RANK rank] [COUNT count]",
		"config ":              "GET|SET|RESETSTAT|HELP",
		"config se":            " setting value [setting value ...]",
		":set hints ":          "on|off",
		":set output ":         "text|raw",
	} {
		if got := testGuide.Hint(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestExpect(t *testing.T) {
	for head, want := range map[string]string{ // the head up to Start, the keywords, the placeholders
		"linse":                      "|LINSERT|",
		"5 lPush":                    "5 |LPUSH LPUSHX|",
		":s":                         "|:save :set|",
		"object e":                   "object |ENCODING|",
		"linsert k ":                 "linsert k |AFTER BEFORE|",
		`lmove a "b `:                "lmove a ||key",
		"lmpop 1 k ":                 "lmpop 1 k |LEFT RIGHT|key",
		"set k v ex 1 ":              "set k v ex 1 |GET NX XX|",
		"sort k get a alpha s":       "sort k get a alpha |STORE|",
		"config set list-max-z":      "config set |list-max-ziplist-entries list-max-ziplist-value|",
		"command info lre":           "command info |LREM|",
		"help qu":                    "help |QUIT quoting|",
		"help @l":                    "help |@list|",
		"help config r":              "help config |RESETSTAT|",
		":save ":                     ":save ||file",
		":save f -":                  ":save f |--force|",
		":set ":                      ":set |color hints output|",
		`get "a"b`:                   `get "a"b||`,
		"get k ":                     "get k ||",
		"nonsense and more nonsense": "nonsense and more ||",
	} {
		next := testGuide.Expect(head)
		got := head[:next.Start] + "|" + strings.Join(next.Keywords, " ") + "|" + strings.Join(next.Placeholders, " ")
		if got != want {
			t.Errorf("%q: got %q, want %q", head, got, want)
		}
	}
}

func TestSpans(t *testing.T) {
	for line, want := range map[string]string{
		`linsert before before "a b" c`: "NAME - KEYWORD QUOTED -",
		`2 config get 'x`:               "NAME NAME QUOTED",
		`hset k {"a":1}`:                "NAME - FAULTY",
		`nope nx`:                       "- -",
	} {
		var roles []string
		for _, span := range testGuide.Spans(line) {
			roles = append(roles, []string{"-", "NAME", "KEYWORD", "QUOTED", "FAULTY"}[span.Role])
		}
		if got := strings.Join(roles, " "); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestHoldsPassword(t *testing.T) {
	for want, lines := range map[bool][]string{
		true: {
			"AUTH pw", " auth user pw", `"AUTH" "pw`, "3 AUTH pw", "AUHT pw", "# auth pw", "HELLO 3 AUTH user pw",
			"config set maxmemory 1 requirepass pw", `CONFIG SET a "b"c "masterauth" pw`, "CONFG SET requirepass pw",
			"ACL SETUSER u on >pw", "MIGRATE h 1 k 0 5 AUTH2 u pw", "SENTINEL SET m auth-pass pw",
		},
		false: {"", "3 ", "AUTH", "RPUSH auth x", "HSET auth f v", "CONFIG GET requirepass", "HELLO 3", ":show k"},
	} {
		for _, line := range lines {
			if HoldsPassword(line) != want {
				t.Errorf("%q: want %v", line, want)
			}
		}
	}
}

func FuzzTyping(f *testing.F) {
	f.Add(`3 sort "k" get a li`, "key [(a|b) C ...] [X y | Z]")
	f.Fuzz(func(t *testing.T, line, syntax string) {
		g := Guide{Shell: testGuide.Shell, Server: []*engine.Command{{Name: "X", Syntax: syntax}}}
		for _, line := range []string{line, "x " + line} {
			g.Hint(line)
			HoldsPassword(line)
			if start := g.Expect(line).Start; start < 0 || start > len(line) {
				t.Errorf("the word starts at %d", start)
			}
			at := 0
			for _, span := range g.Spans(line) {
				if span.Start < at || span.End > len(line) {
					t.Errorf("%+v is out of order", span)
				}
				at = span.End
			}
		}
	})
}
