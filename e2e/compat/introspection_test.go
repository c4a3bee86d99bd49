//go:build compat

package compat

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

func TestCommandInfoHasRedisArityFlagsAndKeys(t *testing.T) {
	ours, theirs := dial(t, harness.Prevlen(t)), dial(t, startRedis(t))
	infos := items(ours.do("COMMAND"))
	equal(t, "COMMAND COUNT", ours.text("COMMAND COUNT"), strconv.Itoa(len(infos)))
	for i := 0; i < len(infos); i++ {
		fields := items(infos[i])
		name := scalars(fields[0])[0]
		if name != "debug" { // whose subcommands Redis does not list
			infos = append(infos, items(fields[9])...)
		}
		want := items(items(theirs.do("COMMAND INFO " + name))[0])
		equal(t, name+": fields", len(fields), len(want))
		equal(t, name, flatten(strings.Join(fields[:6], "")), flatten(strings.Join(want[:6], "")))
	}
}

// infoNames lists the headings and fields of an INFO reply, each field after its heading.
func infoNames(report string) (names []string) {
	heading := ""
	for line := range strings.Lines(report) {
		if name, _, isField := strings.Cut(line, ":"); isField {
			names = append(names, heading+"/"+name)
		} else if strings.HasPrefix(line, "#") {
			heading = strings.TrimSpace(line)
			names = append(names, heading)
		}
	}
	return names
}

func TestInfoUsesRedisNames(t *testing.T) {
	own := []string{"# Server/prevlen_version", "# Server/goroutines", "# Stats/list_conversions"}
	known := append(infoNames(dial(t, startRedis(t)).text("INFO")), own...)
	names := infoNames(dial(t, harness.Prevlen(t)).text("INFO"))
	for _, name := range names {
		if !slices.Contains(known, name) {
			t.Errorf("Redis has no %s", name)
		}
	}
	contains(t, strings.Join(names, " "), "# Memory/used_memory ")
}

func TestInfoCounts(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		w, waiter := dial(t, server), dial(t, server)
		waiter.send("WATCH a b", "BLPOP q r 100")
		awaitBlocked(w, 1)
		w.send("RPUSH k a", "SET lasting v EX 100", "SET brief v PX 1", "LPUSH lasting a")
		w.expect(":1", "+OK", "+OK")
		w.read()
		eventually(t, "an unread key expires", func() bool { return strings.Contains(w.text("INFO stats"), "\nexpired_keys:1\r") })
		for _, field := range []string{
			"connected_clients:2\r", "watching_clients:1\r", "total_watched_keys:2\r", "total_blocking_keys:2\r",
			"clients_in_timeout_table:1\r", "total_error_replies:1\r", "tcp_port:" + server.Port + "\r", "db0:keys=2,expires=1,",
		} {
			contains(t, w.text("INFO"), "\n"+field)
		}
	})
}

func TestClientListDescribesAClient(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		w, other := dial(t, server), dial(t, server)
		id := other.text("CLIENT ID")
		describes := func(fields ...string) {
			t.Helper()
			for _, field := range fields {
				contains(t, " "+strings.ReplaceAll(w.text("CLIENT LIST ID "+id), "\n", " "), " "+field+" ")
			}
		}
		describes("id="+id, "addr="+other.conn.LocalAddr().String(), "laddr="+server.Addr(), "flags=N", "multi=-1", "cmd=client|id", "resp=2")
		for _, line := range []string{"HELLO 3 SETNAME me", "CLIENT SETINFO LIB-NAME lib", "SELECT 2", "WATCH k", "MULTI", "PING"} {
			other.do(line)
		}
		describes("name=me", "lib-name=lib", "db=2", "watch=1", "flags=x", "multi=1", "resp=3", "user=default")
		other.send("DISCARD", "BLPOP q 0")
		awaitBlocked(w, 1)
		describes("flags=b", "cmd=blpop")
		w.ask("CLIENT KILL "+other.conn.LocalAddr().String(), "+OK")
		other.expect("+OK", closed)
		w.ask("CLIENT KILL TYPE normal SKIPME no", ":1")
		w.expect(closed)
	})
}

var monitorDetail = regexp.MustCompile(`^\+\d{10}\.\d{6} (\[\d+) 127\.0\.0\.1:\d+`)

func TestMonitorShowsTheSameLines(t *testing.T) {
	watch := func(server harness.Server) (seen string) {
		monitor, w, waiter := dial(t, server), dial(t, server), dial(t, server)
		waiter.send("BLPOP q 0")
		awaitBlocked(w, 1)
		monitor.ask("MONITOR", "+OK")
		for _, line := range []string{
			`rpush k "a b" "\r\n\xff" 队列`, "RPUSH q job", "nosuch", "LPOP", "INCR k", "SELECT 1", "MULTI", "PING", "EXEC",
			"AUTH default secret", "HELLO 2 AUTH default secret SETNAME me", "CONFIG GET port", "CLIENT ID", "SET k v EX 100", "ECHO end",
		} {
			w.do(line)
		}
		for !strings.Contains(seen, `"end"`) {
			seen += monitorDetail.ReplaceAllString(monitor.read(), "$1")
		}
		monitor.ask("RESET", "+RESET")
		return seen
	}
	if got, want := watch(harness.Prevlen(t)), watch(startRedis(t)); got != want {
		t.Errorf("prevlen:\n%s\nredis:\n%s", got, want)
	}
}
