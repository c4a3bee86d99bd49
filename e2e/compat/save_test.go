//go:build compat

package compat

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"prevlen/e2e/harness"
)

// contents gives the deadline of every key of a server, by its database, name and value.
func contents(w *wire) map[string]int {
	deadlines := map[string]int{}
	for db := range 16 {
		w.ask(fmt.Sprint("SELECT ", db), "+OK")
		for _, key := range items(w.do("KEYS *")) {
			ask := func(name string, rest ...string) string {
				w.write(fmt.Sprintf("*%d\r\n$%d\r\n%s\r\n%s%s", 2+len(rest), len(name), name, key, strings.Join(rest, "")))
				return w.read()
			}
			deadline, err := strconv.Atoi(scalars(ask("PEXPIRETIME"))[0])
			check(w.t, err)
			deadlines[fmt.Sprint(db, key, ask("GET"), ask("LRANGE", "$1\r\n0\r\n", "$2\r\n-1\r\n"))] = deadline
		}
	}
	return deadlines
}

func TestSavedDataLoadsIntoRedis(t *testing.T) {
	prevlen, path := harness.Server{Port: harness.FreePort(t)}, filepath.Join(t.TempDir(), "saved data.redis")
	term := openTerminal(t, harness.Binary(), "--listen", prevlen.Port)
	term.await("redis> ")
	ours := dial(t, prevlen)
	answered(ours, 2, newGenerator(2000, listRules, stringRules, keyRules).trials(1500))
	ours.ask("SELECT 15", "+OK")
	for b := range 256 {
		ours.do(fmt.Sprintf(`RPUSH "\x%02x" "\x%02[1]x" "a\x%02[1]x\x%02[1]x" ""`, b))
	}
	ours.do("RPUSH long" + strings.Repeat(" element", 5000))
	ours.ask("PEXPIREAT long 4102444800123", ":1")
	term.enter(":save '"+path+"'", "(saved ")

	script, err := os.ReadFile(path)
	check(t, err)
	redis := startRedis(t)
	if output := succeed(t, string(script), "redis-cli", "--no-raw", "-p", redis.Port); strings.Contains(output, "(error)") || strings.Contains(output, "Invalid") {
		t.Errorf("redis-cli complains:\n%.1000s", output)
	}
	got, want := contents(dial(t, redis)), contents(ours)
	if len(want) < 260 || len(got) != len(want) {
		t.Fatalf("%d keys of %d arrived", len(got), len(want))
	}
	for key, deadline := range want {
		// A script holds the time that was left, so deadlines move by as long as it lay on disk.
		moved, arrived := got[key]
		if late := moved - deadline; !arrived || late < -1 || late > int(patience.Milliseconds()) {
			t.Errorf("%.200q arrived: %v, with the deadline %d for %d", key, arrived, moved, deadline)
		}
	}
}

func TestSaveIsOfOneInstantWhileClientsWork(t *testing.T) {
	const jobs = 3000
	prevlen, path := harness.Server{Port: harness.FreePort(t)}, filepath.Join(t.TempDir(), "saved.redis")
	term := openTerminal(t, harness.Binary(), "--listen", prevlen.Port)
	term.await("redis> ")
	w := dial(t, prevlen)
	for i := range jobs {
		w.ask(fmt.Sprint("RPUSH q", i, " job"), ":1")
	}
	ctx, stop := context.WithCancel(t.Context())
	var worker sync.WaitGroup
	defer worker.Wait()
	defer stop()
	client := prevlen.Client(t)
	worker.Go(func() {
		for i := 0; ctx.Err() == nil; i++ {
			client.LMove(ctx, fmt.Sprint("q", i%jobs), fmt.Sprint("q", (i*7+jobs/2)%jobs), "LEFT", "RIGHT")
		}
	})
	term.enter(":save "+path, "(saved ")
	script, err := os.ReadFile(path)
	check(t, err)
	equal(t, "jobs", strings.Count(string(script), `"job"`), jobs)
}
