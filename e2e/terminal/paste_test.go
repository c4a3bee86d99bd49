//go:build terminal

package terminal

import (
	"fmt"
	"strings"
	"testing"
)

func eachKindOfPaste(t *testing.T, test func(t *testing.T, bracketed bool)) {
	t.Run("bracketed", func(t *testing.T) { test(t, true) })
	t.Run("unmarked", func(t *testing.T) { test(t, false) })
}

func TestALongLineIsPastedWhole(t *testing.T) {
	eachKindOfPaste(t, func(t *testing.T, bracketed bool) {
		term := prompt(t)
		term.paste("APPEND k "+strings.Repeat("a队", 25_000)+"\n", bracketed)
		term.ends("(integer) 100000", "redis>")
	})
}

func TestAThousandLinesArePastedWhole(t *testing.T) {
	eachKindOfPaste(t, func(t *testing.T, bracketed bool) {
		term := prompt(t)
		var lines strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&lines, "INCRBY n %d\r\n", i+1)
		}
		term.paste(lines.String(), bracketed)
		term.ends("(integer) 499500", "redis> INCRBY n 1000", "(integer) 500500", "redis>")
		term.never("> \n")
	})
}

func TestPastedTabsAreText(t *testing.T) {
	eachKindOfPaste(t, func(t *testing.T, bracketed bool) {
		term := prompt(t)
		term.paste("ECHO\t'a\tb'\r\nPING\r\n", bracketed)
		term.ends("redis> ECHO    'a    b'", `"a\tb"`, "redis> PING", "PONG", "redis>")
	})
}

func TestAPasteDuringACommandIsKept(t *testing.T) {
	eachKindOfPaste(t, func(t *testing.T, bracketed bool) {
		term, client := listening(t)
		term.enter("BLPOP jobs 0")
		waitUntilBlocked(term, client)
		term.paste("APPEND k "+strings.Repeat("x", 10_000)+"\n", bracketed)
		client.RPush(t.Context(), "jobs", "a")
		term.ends("(integer) 10000", "redis>")
	})
}

func TestPastedControlBytesAreShownAndKept(t *testing.T) {
	term := prompt(t)
	term.paste("ECHO \x1b[2J\x03\x04\xff\u202e", true)
	const escaped = `\x1b[2J\x03\x04\xff\xe2\x80\xae`
	term.ends("redis> ECHO " + escaped)
	term.press("Enter")
	term.ends("redis> ECHO "+escaped, `"`+escaped+`"`, "redis>")
	term.shows(`^\$ prevlen\n`)
}

func TestCtrlCDropsTheRestOfAPaste(t *testing.T) {
	term, client := listening(t)
	term.paste("BLPOP jobs 0\nSET k v\n", true)
	waitUntilBlocked(term, client)
	term.press("C-c")
	term.ends("(cancelled)", "redis>")
	term.answers("EXISTS k", "(integer) 0")
}

func TestAPastedTranscriptRunsOnlyItsCommands(t *testing.T) {
	eachKindOfPaste(t, func(t *testing.T, bracketed bool) {
		term := prompt(t)
		term.paste("Set up a queue:\n127.0.0.1:6379> RPUSH k job\n(integer) 1\n127.0.0.1:6379> LPOP k\n\"job\"\n\nThat is all.\n", bracketed)
		term.ends("redis> RPUSH k job", "(integer) 1", "redis> LPOP k", `"job"`, "redis>")
		term.never("Set up")
	})
}
