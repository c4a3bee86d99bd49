//go:build compat

package compat

import (
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

// python runs a program with the interpreter that Debian's python3-redis is for.
func python(t *testing.T, program string, server harness.Server) string {
	return succeed(t, "", "/usr/bin/python3", program, "redis://"+server.Addr())
}

func TestRedisPy(t *testing.T) {
	got := python(t, "testdata/client.py", harness.Prevlen(t))
	equal(t, "output", got, python(t, "testdata/client.py", startRedis(t)))
	contains(t, got, "WatchError")
}

func TestRedisPyLock(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		equal(t, "output", python(t, "testdata/redis_py_lock.py", server), `acquired: True
rival acquired: False
seconds left once extended: 150
seconds left once replaced: 30
seconds left once reacquired: 100
held after release: False
rival acquired: True
a stale release fails: LockNotOwnedError
rival still holds it: True
`)
	})
}

func TestKombuQueue(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		equal(t, "output", python(t, "testdata/kombu_queue.py", server), `queued: 3
got: {'job': 0} unacknowledged: 1
acknowledged, leaving: 0
requeued: {'job': 1}
the rest: [1, 2]
empty
`)
	})
}

func TestLockHolds(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, server harness.Server) {
		output := python(t, "../../scripts/lock.py", server)
		contains(t, output, "8 clients made 200 updates and lost none")
		equal(t, "proofs", strings.Count(output, "\n"), 3)
		dial(t, server).ask("DBSIZE", ":0")
	})
}

func TestFlawedLockFailsAlike(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		equal(t, "output", python(t, "testdata/flawed_lock.py", server), `taken: True
lifetime if the holder died now: -1
lifetime once set: True 10
taken twice: False
owner recognized: False
still held: 1
rival's lock deleted: [1]
`)
	})
}
