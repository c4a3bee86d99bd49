//go:build terminal

package terminal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const historyFile = ".local/state/prevlen/history"

func TestHistoryLastsAcrossRuns(t *testing.T) {
	term := prompt(t)
	term.answers("ECHO first", `"first"`)
	term.press("Up", "!", "Enter")
	term.ends(`"first!"`, "redis>")
	term.answers("PING", "PONG")
	term.exit()
	if got := term.read(historyFile); got != "ECHO first\nECHO first!\nPING\n" {
		t.Errorf("the file holds %q", got)
	}
	if info, err := os.Stat(filepath.Join(term.home, historyFile)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}

	term.start("prevlen")
	term.press("C-r", "F", "i")
	term.ends("redis> ECHO first!", "search history: Fi_")
	term.press("C-r", "Enter")
	term.ends("redis> ECHO first", `"first"`, "redis>")
	term.press("C-r", "z")
	term.ends("redis>", "search history (no match): z_")
	term.press("C-g", "Up", "Up")
	term.ends("redis> PING [message]")
}

func TestPasswordsAreNeverStored(t *testing.T) {
	term := prompt(t)
	term.enter(strings.Join([]string{
		"PING", "auth secret", "2 AUTH me secret", "redis> AUTH secret", "> AUTH secret", "HELLO 3 AUTH me secret",
		"CONFIG SET requirepass secret", "config set masterauth secret", "ACL SETUSER me >secret",
		"MIGRATE host 1 k 0 1 AUTH secret", `AUTH "secret`, "redis-cli -u redis://me:secret@host", "--requirepass secret",
		"redis-cli --pass=secret", "REDISCLI_AUTH=secret redis-cli", "ECHO done",
	}, "\r"))
	term.ends(`"done"`, "redis>")
	term.press("Up", "Up")
	term.ends("redis> PING [message]")
	if got := term.read(historyFile); got != "PING\nECHO done\n" {
		t.Errorf("the file holds %q", got)
	}
}

func TestTwoShellsShareTheHistory(t *testing.T) {
	term := prompt(t)
	term.answers("ECHO 1", `"1"`)
	term.tmux("new-window", "prevlen")
	term.ends("redis>")
	term.answers("ECHO 2", `"2"`)
	term.tmux("last-window")
	term.answers("ECHO 3", `"3"`)
	term.exit()
	if got := term.read(historyFile); got != "ECHO 1\nECHO 2\nECHO 3\n" {
		t.Errorf("the file holds %q", got)
	}
}

func TestAHomeThatCannotBeWritten(t *testing.T) {
	term := shell(t, 80, 24)
	term.start("HOME=/dev/null prevlen") // permissions would not stop root
	term.answers("ECHO a", `"a"`)
	term.press("Up")
	term.shows(`learning.\nredis> ECHO a\n"a"\nredis> ECHO a$`)
}
