//go:build terminal

package terminal

import (
	"fmt"
	"strings"
	"testing"
)

// completes types text and Tab on an empty line, and expects rows.
func (t terminal) completes(text string, rows ...string) {
	t.Helper()
	t.press("C-u")
	t.write(text + "\t")
	t.ends(rows...)
}

func TestCompletion(t *testing.T) {
	term := prompt(t)
	term.file("my notes/first.redis", "ECHO loaded\n")
	term.answers(`MSET jobs 1 "my key" 2 队列 3 "b\x00\x1b" 4`, "OK")
	term.answers(":set hints off")
	for _, test := range [][2]string{
		{"linse", "LINSERT"},
		{"3 object en", "3 object ENCODING"},
		{"linsert k b", "linsert k BEFORE"},
		{"get j", "get jobs"},
		{"get m", `get "my key"`},
		{"get 'my ", `get "my key"`},
		{"lmove a 队", "lmove a 队列"},
		{"get b", `get "b\x00\x1b"`},
		{"redis> :show j", "redis> :show jobs"},
		{"config get list-max-ziplist-e", "config get list-max-ziplist-entries"},
		{"help enc", "help encodings"},
		{"help @li", "help @list"},
		{":tr", ":trace"},
		{":set output j", ":set output json"},
		{":client m", ":client main"},
		{":learn w", ":learn walkthrough"},
		{":load ~/m", `:load "~/my notes/`},
		{":load m", `:load "my notes/`},
	} {
		term.completes(test[0], "redis> "+test[1])
	}
	term.press("Tab")
	term.ends(`redis> :load "my notes/first.redis"`)
	term.press("Enter")
	term.ends(`"loaded"`, "redis>")
}

func TestChoicesAreListedAndSteppedThrough(t *testing.T) {
	term := prompt(t)
	term.completes("lpu", "redis> LPUSH", "LPUSH   LPUSHX")
	term.cursor(len("redis> LPUSH"), 1)
	term.press("Tab", "Tab")
	term.ends("redis> LPUSHX", "LPUSH   LPUSHX")
	term.press("C-k", "k") // stock readline panics here
	term.ends("redis> LPUSHX k element [element ...]")
}

func TestCompletionAmongAMillionKeys(t *testing.T) {
	term := shell(t, 80, 24)
	var script strings.Builder
	script.WriteString("MSET")
	for i := range 1_000_000 {
		if i > 0 && i%1000 == 0 {
			script.WriteString("\nMSET")
		}
		fmt.Fprintf(&script, " key:%d v", i)
	}
	term.file("keys.redis", script.String())
	term.start("prevlen --no-echo --load keys.redis")
	term.answers("DBSIZE", "(integer) 1000000")
	term.write("GET k\t")
	term.shows(`redis> GET k\n(key:.*\n)+\(and more.*\)$`)
	term.completes("DEL key:999999", "redis> DEL key:999999 [key ...]")
	term.cursor(len("redis> DEL key:999999 "), 0)
}
