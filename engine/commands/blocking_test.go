package commands

import (
	"runtime"
	"testing"
	"time"

	"prevlen/engine"
)

// waiter returns a new client that has blocked on line.
func waiter(t *testing.T, e *engine.Engine, line string) *engine.Client {
	t.Helper()
	c := e.NewClient(engine.Peer{})
	if expect(t, c, line, ""); !c.State().Blocked {
		t.Fatalf("%s did not block", line)
	}
	return c
}

func TestWaitersAreServedOldestFirstAfterTheWholeCommand(t *testing.T) {
	e := stillEngine()
	a, b, pusher := waiter(t, e, "BLPOP q q 0"), waiter(t, e, "BLPOP other q 0"), e.NewClient(engine.Peer{})
	expect(t, pusher, "LPUSH q x y z", ":3")
	expectLate(t, a, "*2 $1 q $1 z")
	expectLate(t, b, "*2 $1 q $1 y")
	expect(t, pusher, "RPUSH other kept", ":1")
	expect(t, pusher, "LLEN other", ":1")
}

func TestWhatWakesAWaiter(t *testing.T) {
	const served = "*2 $1 q $1 1"
	for name, test := range map[string]struct {
		lines []string
		want  string
	}{
		"push and DEL in one MULTI": {[]string{"MULTI", "RPUSH q 1", "DEL q", "EXEC"}, ""},
		"SET":                       {[]string{"SET q 1"}, ""},
		"another database":          {[]string{"SELECT 1", "RPUSH q 1"}, ""},
		"RENAME":                    {[]string{"RPUSH k 1", "RENAME k q"}, served},
		"COPY":                      {[]string{"RPUSH k 1", "COPY k q"}, served},
		"SORT STORE":                {[]string{"RPUSH k 1", "SORT k STORE q"}, served},
		"MOVE":                      {[]string{"SELECT 1", "RPUSH q 1", "MOVE q 0"}, served},
		"SWAPDB":                    {[]string{"SELECT 1", "RPUSH q 1", "SWAPDB 0 1"}, served},
		"CLIENT UNBLOCK":            {[]string{"CLIENT UNBLOCK 1"}, "*-1"},
		"CLIENT UNBLOCK ERROR":      {[]string{"CLIENT UNBLOCK 1 ERROR"}, "-UNBLOCKED client unblocked via CLIENT UNBLOCK"},
	} {
		t.Run(name, func(t *testing.T) {
			e := stillEngine()
			a, other := waiter(t, e, "BLPOP q 0"), e.NewClient(engine.Peer{})
			for _, line := range test.lines {
				do(other, line)
			}
			expectLate(t, a, test.want)
		})
	}
}

func TestAServedMoveWakesTheNextWaiter(t *testing.T) {
	e := stillEngine()
	last, mover := waiter(t, e, "BLMPOP 0 1 b LEFT"), waiter(t, e, "BLMOVE a b LEFT LEFT 0")
	expect(t, e.NewClient(engine.Peer{}), "RPUSH a x", ":1")
	expectLate(t, mover, "$1 x")
	expectLate(t, last, "*2 $1 b *1 $1 x")
}

func TestAMoveToTheWrongTypeLeavesTheJob(t *testing.T) {
	e := stillEngine()
	mover, pusher := waiter(t, e, "BRPOPLPUSH a s 0"), e.NewClient(engine.Peer{})
	do(pusher, "SET s v")
	do(pusher, "RPUSH a x")
	expectLate(t, mover, "-"+string(engine.ErrWrongType))
	expect(t, pusher, "LLEN a", ":1")
}

func TestAWaiterThatLeftTakesNoJob(t *testing.T) {
	e := stillEngine()
	waiter(t, e, "BLPOP q 0").Close()
	waiter(t, e, "BLPOP q 0").Cancel()
	do(e.NewClient(engine.Peer{Gone: func() bool { return true }}), "BLPOP q 0")
	timedOut, b, pusher := waiter(t, e, "BLPOP q 0.5"), waiter(t, e, "BLPOP q 0.501"), e.NewClient(engine.Peer{})
	e.Advance(500 * time.Millisecond)
	expect(t, pusher, "RPUSH q 1 2", ":2")
	b.Cancel() // too late
	expectLate(t, timedOut, "*-1")
	expectLate(t, b, "*2 $1 q $1 1")
	expect(t, pusher, "LRANGE q 0 -1", "*1 $1 2")
}

func TestExpiryTripsAWatch(t *testing.T) {
	e := stillEngine()
	c := e.NewClient(engine.Peer{})
	do(c, "SET k v PX 50")
	do(c, "WATCH k")
	e.Advance(49 * time.Millisecond)
	expect(t, c, "PTTL k", ":1")
	e.Advance(time.Millisecond)
	do(c, "MULTI")
	expect(t, c, "EXEC", "*-1")
}

func TestDeadlinesFireWithNoCommand(t *testing.T) {
	e := NewEngine(engine.Options{})
	woken, expired := make(chan struct{}, 1), make(chan struct{})
	c := e.NewClient(engine.Peer{Wake: func() { woken <- struct{}{} }})
	e.HoldClock()
	do(c, "SET k v PX 1")
	do(c, "BLPOP q 0.02")
	e.OnChange(func(int, []byte) { close(expired) })
	e.ReleaseClock()
	<-expired
	<-woken
	expectLate(t, c, "*-1")
}

func TestABlockedClientRunsNothing(t *testing.T) {
	e := stillEngine()
	c, other := waiter(t, e, "BLPOP q 0"), e.NewClient(engine.Peer{})
	expect(t, c, "RPUSH k v", "-ERR this client is still waiting for an earlier reply")
	expect(t, other, "RPUSH q a b", ":2")
	expectLate(t, c, "*2 $1 q $1 a")
	expect(t, c, "EXISTS k", ":0")
	expect(t, c, "LLEN q", ":1")
}

func TestAnEmptyRequestIsAnError(t *testing.T) {
	if got := flat(stillEngine().NewClient(engine.Peer{}).Do(nil)); got != "-ERR empty command" {
		t.Errorf("got %q", got)
	}
}

func TestAPauseHoldsUpOnlyNetworkClients(t *testing.T) {
	e := stillEngine()
	own, remote, reply := e.NewClient(engine.Peer{}), e.NewClient(engine.Peer{Addr: "127.0.0.1:1"}), make(chan string)
	resume := e.PauseNetwork()
	go func() { reply <- do(remote, "INCR n") }()
	for range 1000 {
		do(own, "INCR n")
		runtime.Gosched()
	}
	resume()
	if got := <-reply; got != ":1001" {
		t.Errorf("the network client was given %s", got)
	}
}
