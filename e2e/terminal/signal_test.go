//go:build terminal

package terminal

import (
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestCtrlCOnALine(t *testing.T) {
	term := prompt(t)
	term.write("SET k ")
	term.ends("redis> SET k value [NX | XX | IFEQ old | IFNE old] [GET] [EX seconds | PX milli")
	term.press("C-c")
	term.ends("redis> SET k ^C", "redis>")
	term.answers("EXISTS k", "(integer) 0")
}

func TestCtrlCOnABlockedCommand(t *testing.T) {
	term, client := listening(t)
	term.enter("BLPOP jobs 0")
	waitUntilBlocked(term, client)
	term.press("C-\\", "C-c")
	term.ends("redis> BLPOP jobs 0", "(cancelled)", "redis>")
	term.answers("RPUSH jobs a", "(integer) 1")
	term.answers("LLEN jobs", "(integer) 1")
}

func TestCtrlCOnAHugeRepeat(t *testing.T) {
	term := prompt(t)
	term.enter("1000000000 PING")
	term.shows("PONG\nPONG")
	term.press("C-c")
	term.shows(`\(cancelled\)\nredis>$`)
	term.answers("ECHO a", `"a"`)
}

func TestSuspending(t *testing.T) {
	term, client := listening(t)
	term.write("ECHO a")
	term.press("C-z")
	term.shows(`Stopped.*\n\$$`)
	term.enter("fg")
	term.shows(`fg\nprevlen.*\nredis> ECHO a$`)
	term.press("Left", "b", "Enter")
	term.ends("redis> ECHO ba", `"ba"`, "redis>")

	term.enter("BLPOP jobs 0")
	waitUntilBlocked(term, client)
	term.press("C-z")
	term.shows(`Stopped.*\n\$$`)
	term.enter("fg")
	term.shows(`fg\nprevlen.*$`)
	term.until("its own modes", func() bool { return strings.Contains(term.stty(), "-icanon") })
	term.press("C-c")
	term.ends("(cancelled)", "redis>")
}

func TestTheTerminalIsRestoredOnEveryWayOut(t *testing.T) {
	kill := func(signal syscall.Signal) func(terminal) {
		return func(term terminal) {
			pid, err := strconv.Atoi(strings.TrimSpace(term.read("pid")))
			if err != nil || syscall.Kill(pid, signal) != nil {
				term.Fatalf("cannot signal %q", term.read("pid"))
			}
		}
	}
	for name, leave := range map[string]func(terminal){
		"Ctrl-D":  func(term terminal) { term.press("C-d") },
		"exit":    func(term terminal) { term.enter("exit") },
		"quit":    func(term terminal) { term.enter("QUIT") },
		"SIGTERM": kill(syscall.SIGTERM),
		"SIGHUP":  kill(syscall.SIGHUP),
		"SIGQUIT": kill(syscall.SIGQUIT),
		"SIGTERM while blocked": func(term terminal) {
			term.enter("BLPOP jobs 0")
			term.ends("redis> BLPOP jobs 0")
			kill(syscall.SIGTERM)(term)
		},
	} {
		t.Run(name, func(t *testing.T) {
			term := shell(t, 80, 24)
			// Run from a script, since an interactive bash would mend the terminal itself.
			term.file("script", `stty -g > before
				sh -c 'echo $$ > pid; exec prevlen'
				stty -g > after; echo left; read line; echo "$line" > pasted`)
			term.start("sh script")
			leave(term)
			term.ends("left")
			if before, after := term.read("before"), term.read("after"); before == "" || before != after {
				t.Errorf("the modes were %sand are %s", before, after)
			}
			term.paste("text\n", true)
			term.until("a paste without marks", func() bool { return term.read("pasted") == "text\n" })
		})
	}
}
