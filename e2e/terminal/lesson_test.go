//go:build terminal

package terminal

import "testing"

func TestALessonByKeys(t *testing.T) {
	term := shell(t, 80, 60)
	// step enters a line, and waits for a pattern and then the next offer.
	step := func(line, pattern, offer string) {
		t.Helper()
		term.enter(line)
		term.shows(`(?s)` + pattern + `.*\n` + offer + `$`)
	}
	step("prevlen learn walkthrough", "1 of 11", "Next: LPUSH mylist A B C\nredis>")
	step("", `redis> LPUSH mylist A B C\n\(integer\) 3\n.*\[ C \]\[ B \]\[ A \]`, "Next: RPUSH mylist D E F\nredis>")

	// The learner's own command sees the lesson's keys, and does not advance.
	term.completes("LLEN my", "redis> LLEN mylist")
	step("", `LLEN mylist\n\(integer\) 3`, "Next: RPUSH mylist D E F\nredis>")
	step("", `\(integer\) 6`, "Next: LRANGE mylist 0 -1\nyour guess>")
	step("C B A D E F", `Right\.`, "Next: LPOP mylist\nredis>")
	step("back", "3 of 11", "Next: LRANGE mylist 0 -1\nyour guess>")
	step("A B C", "Not quite", "Next: LPOP mylist\nredis>")
	step("", "5 of 11", "redis>")
	step("rpop mylist", "Goal reached", "Next: LLEN mylist\nredis>")
	step("skip", "7 of 11", "Next: LINSERT mylist BEFORE B X\nredis>")
	step("", "8 of 11", "your guess>")
	step("", "9 of 11", "your guess>")
	step("1", `\(integer\) 1\n.*10 of 11`, "redis>")
	step("", "11 of 11", "your guess>")
	step("B", `"B"\nRight\..*Score: 4 of 5`, `\$`)
	step("prevlen learn", `\[x\] walkthrough.*\[ \] ziplist`, `\$`)
}

func TestALessonLeavesTheSessionAlone(t *testing.T) {
	term := shell(t, 80, 60)
	term.start("prevlen")
	term.answers("RPUSH mylist mine", "(integer) 1")
	term.enter(":learn walkthrough\r")
	term.ends("Next: RPUSH mylist D E F", "redis>")
	term.enter("quit")
	term.answers("LRANGE mylist 0 -1", `1) "mine"`)
}

func TestALessonPausesAndResumesInChinese(t *testing.T) {
	term := shell(t, 80, 24)
	term.enter("prevlen learn cascade --lang zh")
	term.shows(`第 1 步`)
	term.enter("")
	term.shows(`你的答案>$`)
	term.enter("253字节")
	term.shows(`(?s)答对了.*zlbytes.*按回车继续$`)
	term.enter("：quit")
	term.shows(`\$$`)
	term.enter("prevlen learn cascade")
	term.shows(`(?s)where you left off.*3 of 5.*your guess>$`)
}
