package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestOnlyOrdinaryCommandsSharePipelines(t *testing.T) {
	c := startFake(t, nil).dial(t, Options{})
	expect(t, c, "A,B,blpop q 0,C,D,E,SELECT 2,MULTI,F,G", "+OK +OK | +OK | +OK +OK +OK | +OK | +OK | +OK +OK | ")
	if c.DB() != 2 || !c.InMulti() {
		t.Errorf("database %d, in MULTI: %v", c.DB(), c.InMulti())
	}
}

func TestLargePipelineDoesNotDeadlock(t *testing.T) {
	value := strings.Repeat("x", 8<<20)
	f := startFake(t, map[string]string{"GET k": fmt.Sprintf("$%d\r\n%s\r\n", len(value), value)})
	c := f.dial(t, Options{})
	replies, n, err := c.Run(t.Context(), batchOf("GET k", "GET k", "SET k "+value, "PING"), 0, 4)
	if n != 3 || err != nil || len(replies) < 2*len(value) || c.window != 1 {
		t.Errorf("%d replies of %d bytes, %v; then a window of %d", n, len(replies), err, c.window)
	}
}

func TestReconnectRestoresTheLoginAndResendsNothing(t *testing.T) {
	f := startFake(t, map[string]string{"B": "$5\r\nha" + hangUp, "SELECT 99": "-ERR\r\n", "AUTH wrong": "-WRONGPASS\r\n"})
	var notes []string
	c := f.dial(t, Options{Password: "old", DB: 1, Notify: func(text string) { notes = append(notes, text) }})
	expect(t, c, "HELLO 3 SETNAME auth AUTH me new,SELECT 7,SELECT 99,AUTH wrong")
	f.expectHeard(t, "|, AUTH old, SELECT 1, HELLO 3 SETNAME auth AUTH me new, SELECT 7, SELECT 99, AUTH wrong")
	expect(t, c, "A,B,C", "+OK lost the connection", "the server closed it; this command and the 1 after it may or may not have run")
	expect(t, c, "D,RESET,QUIT,E", "+OK | +OK | +OK | +OK | ")
	f.expectHeard(t, "A, B, |, AUTH me new, HELLO 3, SELECT 7, D, RESET, QUIT, |, E")
	if want := []string{"reconnected to " + c.Addr()}; !slices.Equal(notes, want) {
		t.Errorf("notes %q, want %q", notes, want)
	}
}

func TestIdleHangUpCostsNoCommand(t *testing.T) {
	f := startFake(t, nil)
	c := f.dial(t, Options{})
	expect(t, c, "A", "+OK")
	c.link.used = time.Time{}
	expect(t, c, "B", "+OK")
	f.dropAll()
	time.Sleep(2 * idleAfter)
	expect(t, c, "C", "+OK")
	f.expectHeard(t, "|, A, B, |, C")
}

func TestBrokenTransactionsRunNothing(t *testing.T) {
	for _, opening := range []string{"MULTI,LOSE", "WATCH k,LOSE", "WATCH lose", "multi", "MULTI,SUBSCRIBE c"} {
		t.Run(opening, func(t *testing.T) {
			f := startFake(t, map[string]string{"LOSE": hangUp, "WATCH lose": hangUp, "multi": hangUp})
			c := f.dial(t, Options{})
			expect(t, c, opening)
			if !c.InMulti() {
				expect(t, c, "MULTI", "-ERR the WATCH was lost")
			}
			expect(t, c, "DEL k,EXEC,MULTI,DISCARD", "-ERR not sent", "-EXECABORT", "+OK | +OK | ")
			sent := strings.TrimSuffix(opening, ",SUBSCRIBE c")
			f.expectHeard(t, "|, "+strings.ReplaceAll(sent, ",", ", ")+", |, MULTI, DISCARD")
		})
	}
}

func TestQueuedSelectCountsOnlyIfItRuns(t *testing.T) {
	const queued = "+QUEUED\r\n"
	for exec, want := range map[string]int{"*3\r\n*1\r\n-ERR\r\n+OK\r\n-ERR\r\n": 3, "*-1\r\n": 0, "-EXECABORT\r\n": 0} {
		c := startFake(t, map[string]string{"A": queued, "SELECT 3": queued, "SELECT 99": queued, "EXEC": exec}).dial(t, Options{})
		expect(t, c, "MULTI,A,SELECT 3,SELECT 99,EXEC")
		if c.DB() != want || c.InMulti() {
			t.Errorf("after %q: database %d, in MULTI: %v", exec, c.DB(), c.InMulti())
		}
	}
}

func TestCommandsWithoutOneReply(t *testing.T) {
	const confirmation = ">1\r\n+unsubscribe\r\n"
	f := startFake(t, map[string]string{"A": "|0\r\n>1\r\n+news\r\n:1\r\n", "UNSUBSCRIBE a b": confirmation + confirmation, "SHUTDOWN": hangUp})
	pushes := 0
	c := f.dial(t, Options{OnPush: func([]byte) { pushes++ }})
	expect(t, c, "A,UNSUBSCRIBE a b,CLIENT REPLY off,SYNC,SHUTDOWN", ":1 | >1 +unsubscribe | -ERR not sent", "-ERR not sent", "+OK | ")
	if f.expectHeard(t, "|, A, UNSUBSCRIBE a b, SHUTDOWN"); pushes != 2 {
		t.Errorf("%d pushes, want 2", pushes)
	}
}

func cancelSoon(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	return ctx
}

func TestCancelLeavesTheConnUsable(t *testing.T) {
	c := startFake(t, map[string]string{"BLPOP q 0": silence, "MONITOR": "+OK\r\n+one\r\n"}).dial(t, Options{})
	if got := play(cancelSoon(t), c, "BLPOP q 0"); got != context.Canceled.Error() {
		t.Errorf("a cancelled wait gives %q", got)
	}
	expect(t, c, "MONITOR", "+OK")
	if reply, err := c.Receive(t.Context()); string(reply) != "+one\r\n" || !c.Streaming() {
		t.Errorf("got %q, %v", reply, err)
	}
	if _, err := c.Receive(cancelSoon(t)); !errors.Is(err, context.Canceled) || c.Streaming() {
		t.Errorf("a cancelled stream gives %v", err)
	}
	expect(t, c, "PING", "+OK | ")
}

func TestCancelKeepsAReplyOnItsWay(t *testing.T) {
	c := startFake(t, map[string]string{"BLPOP q 0": onceHungUp + "+job\r\n"}).dial(t, Options{})
	if got := play(cancelSoon(t), c, "BLPOP q 0"); got != "+job | " {
		t.Errorf("got %q", got)
	}
	expect(t, c, "PING", "+OK | ")
}

func TestFailedLoginNamesTheCauseButNotThePassword(t *testing.T) {
	f := startFake(t, map[string]string{"AUTH secret": "-ERR unknown command 'AUTH'\x1b, with args beginning with: 'secret'\r\n"})
	_, err := Dial(t.Context(), Options{Port: f.port, Password: "secret"})
	if want := "could not connect to 127.0.0.1:" + f.port + `: AUTH failed: ERR unknown command 'AUTH'\x1b`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestRepliesThatAreNotRESP(t *testing.T) {
	c := startFake(t, map[string]string{"A": "HTTP/1.1 400\r\n", "B": strings.Repeat("*1\r\n", 1000)}).dial(t, Options{})
	expect(t, c, "A", `got "H" as reply type byte`)
	expect(t, c, "B", "nested too deeply")
	expect(t, c, "C", "+OK | ")
}

func TestRedirects(t *testing.T) {
	first, second := startFake(t, map[string]string{"GET lost": "-MOVED 3 ?:1\r\n"}), startFake(t, map[string]string{})
	first.answer("GET moved", "-MOVED 1 127.0.0.1:"+second.port+"\r\n")
	second.answer("GET asked", "-ASK 2 :"+first.port+"\r\n")
	c := first.dial(t, Options{Cluster: true, Password: "p"})
	expect(t, c, "GET moved,GET asked,GET lost,MULTI,GET moved,DISCARD,GET moved", "+OK | +OK | -MOVED 3 ?:1 | +OK | -MOVED", "+OK | +OK | ")
	first.expectHeard(t, "|, AUTH p, GET moved, ASKING, GET asked, GET lost, MULTI, GET moved, DISCARD, GET moved")
	second.expectHeard(t, "|, AUTH p, GET moved, GET asked, GET moved")

	second.answer("GET moved", "-MOVED 1 :"+first.port+"\r\n")
	expect(t, c, "GET moved", "-MOVED 1")
}
