package help

import (
	"strconv"
	"strings"
	"testing"

	"prevlen/engine"
	"prevlen/repl/palette"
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
		"set k v ex ":          "seconds [NX | XX | IFEQ old | IFNE old] [GET]",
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

// kindOf offers the name of each kind as its only value.
func kindOf(kind, prefix string, _ int) ([]string, bool) {
	return []string{prefix + "<" + kind + ">"}, false
}

func TestComplete(t *testing.T) {
	for head, want := range map[string]string{ // the head up to Start, and the choices
		"linse":                         "|LINSERT ",
		"5 lPush":                       "5 |LPUSH LPUSHX ",
		":s":                            "|:save :set ",
		"：sa":                           "|:save ",
		"object e":                      "object |ENCODING ",
		"linsert k ":                    "linsert k |AFTER BEFORE ",
		`lmove a "b `:                   `lmove a |"b <key>" `,
		"lmpop 1 k ":                    "lmpop 1 k |LEFT RIGHT <key> ",
		"sort k get a alpha s":          "sort k get a alpha |STORE ",
		"config set list-max-ziplist-v": "config set |list-max-ziplist-value ",
		"command info lre":              "command info |LREM ",
		"help qu":                       "help |QUIT quicklist quoting ",
		"help @l":                       "help |@list ",
		"help config r":                 "help config |RESETSTAT ",
		":save ":                        ":save |<file> ",
		":save f -":                     ":save f |--force ",
		":set ":                         ":set |color hints output ",
		`get "a"b`:                      `get "a"b|`,
		"get k ":                        "get k |",
		"nonsense and more nonsense":    "nonsense and more |",
	} {
		c := testGuide.Complete(head, kindOf)
		if got := head[:c.Start] + "|" + strings.Join(c.Choices, ""); got != want {
			t.Errorf("%q: got %q, want %q", head, got, want)
		}
	}
}

func TestWhatTabInserts(t *testing.T) {
	many := make([]string, mostChoices+1)
	for i := range many {
		many[i] = "job:" + strconv.Itoa(i)
	}
	for _, test := range []struct {
		head         string
		values       []string
		partial      bool
		insert, note string
	}{
		{"get j", []string{"jobs", "other"}, false, "jobs ", ""},
		{"get j", []string{"job:1", "job:2"}, false, "job:", ""},
		{"get ", []string{"队列", "队员"}, false, "队", ""},
		{"get a", []string{"a\x00", "a\x01"}, false, `"a`, ""},
		{"get j", []string{"jobs"}, true, "", "partial"},
		{"get j", nil, true, "", "partial"},
		{"get j", many, true, "", "and more"},
		{":save ", []string{".hidden", "bad\x1b", "my notes/"}, false, `"my notes/`, ""},
		{":save .", []string{".hidden"}, false, ".hidden ", ""},
	} {
		c := testGuide.Complete(test.head, func(string, string, int) ([]string, bool) { return test.values, test.partial })
		if c.Insert != test.insert || !strings.Contains(c.Note, test.note) || (c.Note == "") != (test.note == "") || len(c.Choices) > mostChoices {
			t.Errorf("%q among %.20q: inserts %q of %d choices, with the note %q", test.head, test.values, c.Insert, len(c.Choices), c.Note)
		}
	}
}

func TestHighlight(t *testing.T) {
	p := palette.New(true)
	for line, want := range map[string]string{
		`linsert before before "a b" c`: p.Command.Paint("linsert") + " before " + p.Keyword.Paint("before") + " " + p.String.Paint(`"a b"`) + " c",
		`2 config get 'x`:               "2 " + p.Command.Paint("config") + " " + p.Command.Paint("get") + " " + p.String.Paint("'x"),
		`xadd k {"a":1}`:                p.Command.Paint("xadd") + " k " + p.Error.Paint(`{"a"`) + ":1}",
		` nope nx `:                     ` nope nx `,
	} {
		if got := testGuide.Highlight(line, p); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestHoldsPassword(t *testing.T) {
	for want, lines := range map[bool][]string{
		true: {
			"AUTH pw", " auth user pw", `"AUTH" "pw`, "3 AUTH pw", "AUHT pw", "ＡＵＴＨ pw", `AUTH"pw"`, "# auth pw", "HELLO 3 AUTH user pw",
			"config set maxmemory 1 requirepass pw", `CONFIG SET a "b"c "masterauth" pw`, "CONFG SET requirepass pw",
			"ACL SETUSER u on >pw", "MIGRATE h 1 k 0 5 AUTH2 u pw", "SENTINEL SET m auth-pass pw",
			"redis-cli -u redis://u:pw@h", "$ redis-cli -u 'rediss://:p w/x@h:1'", "prevlen -u u:pw@h", "redis://pw@h",
			"redis-server --requirepass pw", "--requirepass pw", "redis-cli --pass=pw", "redis-cli --pass pw", "redis-cli -a pw", "redis-cli -apw",
			"REDISCLI_AUTH=pw redis-cli", "export VALKEYCLI_AUTH='p w'", "set REDISCLI_AUTH=pw", `$env:REDISCLI_AUTH = "pw"`,
			"time redis-cli -a pw ping", `echo "AUTH pw" | nc h 6379`, "SET url postgres://u:pw@h/db", `r = Redis(host="h",password="pw")`,
			"docker run -e REDIS_PASSWORD=pw redis", "requirepass pw",
		},
		false: {"", "3 ", "AUTH", "RPUSH auth x", "HSET auth f v", "CONFIG GET requirepass", "HELLO 3", ":show k",
			"SET mail a@b.c", "SET url https://h/a@b", "SET a b=c", "HSET user password x", "redis-cli -p 7000", "redis-cli -u redis://h:1/0", "LRANGE k -a -1"},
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
		g := Guide{Shell: []*engine.Command{{Name: "X", Syntax: syntax}}}
		for _, line := range []string{line, "x " + line} {
			g.Hint(line)
			HoldsPassword(line)
			if start := g.Complete(line, kindOf).Start; start < 0 || start > len(line) {
				t.Errorf("the word starts at %d", start)
			}
			if got := g.Highlight(line, palette.Palette{}); got != line {
				t.Errorf("highlighting made it %q", got)
			}
		}
	})
}
