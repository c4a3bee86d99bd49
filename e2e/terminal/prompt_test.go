//go:build terminal

package terminal

import (
	"strings"
	"testing"
)

func TestBanner(t *testing.T) {
	prompt(t).shows(`^\$ prevlen\nprevlen .*\n.*help.*:learn walkthrough.*\nredis>$`)
}

func TestHintsShrinkAndNeverStay(t *testing.T) {
	term := prompt(t)
	term.write("linsert ")
	term.ends("redis> linsert key BEFORE|AFTER pivot element")
	term.write("k ")
	term.ends("redis> linsert k BEFORE|AFTER pivot element")
	term.paints("BEFORE|AFTER", grey)
	term.cursor(len("redis> linsert k "), 0)
	term.press("Left")
	term.ends("redis> linsert k")
	term.press("End", "Enter")
	term.ends("redis> linsert k", "(error) ERR wrong number of arguments for 'linsert' command",
		"usage: LINSERT key BEFORE|AFTER pivot element", "redis>")
}

func TestALongHintIsClippedToItsRow(t *testing.T) {
	term := prompt(t)
	term.write("set k v ")
	term.ends("redis> set k v [NX | XX | IFEQ old | IFNE old] [GET] [EX seconds | PX milliseco")
	term.cursor(len("redis> set k v "), 0)
}

func TestColour(t *testing.T) {
	term := prompt(t)
	term.write(`linsert k before "a b" c # note`)
	term.paints(" # note", grey)
	term.paints("redis>", red)
	term.paints("linsert", cyan)
	term.paints("before", magenta)
	term.paints(`"a b"`, green)
}

func TestNoColor(t *testing.T) {
	term := shell(t, 80, 24)
	term.start("NO_COLOR=1 prevlen")
	term.answers(`echo "a"`, `"a"`)
	term.write("lpop ")
	term.ends("redis> lpop key [count]")
	term.never("\x1b")
}

func TestSet(t *testing.T) {
	term := prompt(t)
	term.answers(":set hints off")
	term.write("lpop k")
	term.ends("redis> lpop k")
	term.press("C-u")
	term.answers(":set output json")
	term.answers("LRANGE k 0 -1", "[]")
	term.answers(":set color off")
	term.answers("LLEN k", "0")
	if screen := term.screen("-e"); !strings.HasSuffix(screen, "redis> LLEN k\n0\nredis>") {
		t.Errorf("there is still colour: %q", screen)
	}
}

func TestThePromptShowsDatabaseAndTransaction(t *testing.T) {
	term := prompt(t)
	term.enter("SELECT 3\rMULTI\rPING\rEXEC")
	term.ends("redis[3]> MULTI", "OK", "redis[3](TX)> PING", "QUEUED", "redis[3](TX)> EXEC", "1) PONG", "redis[3]>")
}

func TestRepeatPrefixAndPastedPrompt(t *testing.T) {
	term := prompt(t)
	term.answers("3 RPUSH k x", "(integer) 1", "(integer) 2", "(integer) 3")
	term.answers("127.0.0.1:6379> LLEN k", "(integer) 3")
}

func TestAdviceAfterAnError(t *testing.T) {
	term := prompt(t)
	term.enter("LPSUH k a")
	term.paints("did you mean LPUSH?", grey)
	term.enter(`RPUSH q {"id":1}`)
	term.shows(`Invalid argument\(s\)\n(.*\n)?\s+\^`)
}

func TestClear(t *testing.T) {
	term := prompt(t)
	term.enter("clear")
	term.shows(`^redis>$`)
	term.answers("PING", "PONG")
	term.press("a", "b", "C-l")
	term.shows(`^redis> ab$`)
}

func TestAConversionIsAnnounced(t *testing.T) {
	term := prompt(t)
	term.answers("CONFIG SET list-max-ziplist-entries 1", "OK")
	term.enter("RPUSH k a b")
	term.shows(`\(integer\) 2\n.*linkedlist.*list-max-ziplist-entries 1.*\nredis>$`)
	term.paints(`("k" is now`, grey)
}

func TestOnlyTallHelpIsPaged(t *testing.T) {
	term := shell(t, 80, 24)
	term.start(`TO=paged PAGER='cat | cat > $TO; read key < /dev/tty; echo got $key' prevlen`)
	term.enter("help llen")
	term.shows(`(?s)LLEN key.*redis> LLEN k\n.*\nredis>$`)
	term.enter("help @list")
	term.until("the pager", func() bool { return strings.Contains(term.read("paged"), "SORT_RO") })
	term.enter("q")
	term.ends("redis> help @list", "q", "got q", "redis>")
	term.answers("PING", "PONG")
}

func TestHelpIsPrintedWhenThePagerIsMissing(t *testing.T) {
	term := shell(t, 80, 24)
	term.start("PAGER=./missing prevlen")
	term.enter("help @list")
	term.shows(`(?s)SORT_RO.*\nredis>$`)
}

func TestTheOverviewFitsOneScreen(t *testing.T) {
	term := prompt(t)
	term.enter("help")
	term.shows(`(?s)redis> help\n@list .*:show.*\nredis>$`)
}

func TestProgressBar(t *testing.T) {
	term := shell(t, 80, 24)
	term.file("big.redis", strings.Repeat("RPUSH k element\n", 200_000))
	// The reader holds the replay up for longer than a bar waits to appear, then
	// takes some replies, and the rest only when told to.
	term.enter(`clear; prevlen run big.redis | (head -c 1; sleep 1; head -c 2000000; read < /dev/tty; cat) > out`)
	term.shows(`\[#* +\] +\d+%  line \d+ of big.redis`)
	term.press("Enter")
	term.ends("$")
	if out := term.read("out"); !strings.HasSuffix(out, "(integer) 200000\n") || strings.Contains(out, "%") {
		t.Errorf("the replies end with %q", out[max(0, len(out)-100):])
	}
	term.enter(`clear; prevlen run big.redis > out; echo "status $?"`)
	term.shows(`^status 0\n\$$`)
}

func TestALongFileLoadsQuietly(t *testing.T) {
	term := shell(t, 80, 24)
	term.file("long.redis", "LPOP\n"+strings.Repeat("RPUSH k element\n", 10_000))
	term.file("short.redis", "LLEN k\n")
	term.start("prevlen --load long.redis --load short.redis")
	term.shows(`learning.\nlong.redis:1: ERR wrong.*\nusage: .*\n\(ran 10,001 commands from long.redis.*\)\nredis> LLEN k\n\(integer\) 10000\nredis>$`)

	term.file("repeat.redis", "5000 INCR n\n")
	term.enter(":load repeat.redis")
	term.shows(`\(integer\) 1000\n\(ran 5,000 commands from repeat.redis.*\)\nredis>$`)
}

func TestEveryTrailingCommentThatCouldBeDataGetsAHint(t *testing.T) {
	term := prompt(t)
	term.enter(strings.Repeat("RPUSH k a # b\r", 12) + "LLEN k # no data fits here")
	term.shows(`(?s)\(integer\) 12\nthe words from # on .*\nredis> LLEN k # no data fits here\n\(integer\) 12\nredis>$`)
}

func TestHelpInChinese(t *testing.T) {
	term := shell(t, 80, 24)
	term.start("prevlen --lang zh")
	term.enter("help llen")
	term.shows(`LLEN key\n +返回元素个数`)
	term.enter("help 连锁更新")
	term.shows(`(?s)prevlen.*253.*\nredis>$`)
}
