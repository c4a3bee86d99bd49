//go:build terminal

package terminal

import (
	"strings"
	"testing"
)

func TestKeysThatStockReadlineGetsWrong(t *testing.T) {
	term := prompt(t)
	term.press("DC", "C-Space")
	term.write("wrong CHO")
	term.press("M-b", "C-w", "Home", "E", "End", "C-Space", "Space", "a", "Enter")
	term.ends("redis> ECHO a", `"a"`, "redis>")
}

func TestWideCharacters(t *testing.T) {
	term := prompt(t)
	term.write("ECHO 队列😀e\u0301x")
	term.cursor(20, 0)
	term.press("Left", "Left", "Left")
	term.cursor(16, 0)
	term.press("BSpace", "DC", "任", "Enter")
	term.ends("redis> ECHO 队任e\u0301x", "\"队任e\u0301x\"", "redis>")
}

func TestWrappedLinesLeaveEarlierOutputAlone(t *testing.T) {
	term := prompt(t)
	term.answers("PING", "PONG")
	wide := func(n int) string { return strings.Repeat("队", n) }
	term.write("CHO " + wide(80))
	term.ends("PONG", "redis> CHO "+wide(34), wide(40), wide(6)) // the 35th does not fit its row
	term.press("Home", "E")
	term.ends("PONG", "redis> ECHO "+wide(34), wide(40), wide(6))
	term.cursor(8, 2)
	term.press("C-k")
	term.ends("PONG", "redis> E")
}

func TestALineThatExactlyFillsItsRow(t *testing.T) {
	term := prompt(t)
	term.answers("PING", "PONG")
	line := "ECHO " + strings.Repeat("x", 68)
	term.write(line)
	term.cursor(0, -1)
	term.press("BSpace")
	term.cursor(79, 0)
	term.press("x", "Enter")
	term.ends("PONG", "redis> "+line, `"`+line[5:]+`"`, "redis>")
}

func TestALineTallerThanTheScreen(t *testing.T) {
	term := shell(t, 40, 8)
	term.start("prevlen")
	term.write("PPEND k " + strings.Repeat("x", 1000) + "end")
	term.shows(`end$`)
	term.press("Home", "A")
	term.shows(`^redis> APPEND k x`)
	term.press("Enter")
	term.ends("(integer) 1003", "redis>")
	term.never("> PPEND")
}

func TestResizing(t *testing.T) {
	term := prompt(t)
	term.answers("PING", "PONG")
	line := "redis> ECHO " + strings.Repeat("x", 80)
	term.write(line[7:])
	term.ends("PONG", line[:80], line[80:])
	for _, width := range []int{30, 120} {
		term.resize(width)
		line += "y"
		term.write("y")
		term.until(line, func() bool { return strings.HasSuffix(term.screen("-J", "-S", "-"), "PONG\n"+line) })
	}
}

func TestATerminalWithNoSize(t *testing.T) {
	term := shell(t, 80, 24)
	term.start("stty cols 0 rows 0; prevlen")
	term.write("ECHO ac")
	term.press("Left", "b", "Enter")
	term.ends("redis> ECHO abc", `"abc"`, "redis>")
}

func TestNoEscapesWithoutACapableTerminal(t *testing.T) {
	term := shell(t, 80, 24)
	term.enter(`printf 'ECHO\ta\n' | prevlen`)
	term.ends(`"a"`, "$")

	term.start("prevlen > out")
	term.answers("PING")
	term.exit()
	if out := term.read("out"); out != "PONG\n" {
		t.Errorf("redirected output is %q", out)
	}

	term.tmux("pipe-pane", "cat > '"+term.home+"/raw'")
	term.start("TERM=dumb prevlen")
	term.answers("ECHO done", `"done"`)
	term.until("the recording", func() bool { return strings.Contains(term.read("raw"), `"done"`) })
	if _, raw, _ := strings.Cut(term.read("raw"), "walkthrough"); raw == "" || strings.Contains(raw, "\x1b") {
		t.Errorf("a dumb terminal was sent %q", raw)
	}
}

func TestWordKeysKnowChinese(t *testing.T) {
	term := prompt(t)
	term.write("ECHO 任务 队列")
	term.press("C-Left")
	term.cursor(17, 0)
	term.press("M-d", "BSpace", "M-b", "C-y", "M-f", "!", "Enter")
	term.ends(`"队列任务!"`, "redis>")
}

func TestGivingUpASearchBringsBackTheLine(t *testing.T) {
	term := prompt(t)
	term.enter("ECHO a\rECHO b")
	term.write("ECHO draft")
	term.press("C-r", "e", "C-r", "C-r", "C-g")
	term.ends("redis> ECHO draft")
}
