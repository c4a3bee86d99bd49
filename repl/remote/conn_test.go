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
	if c.State().DB != 2 || !c.State().InMulti {
		t.Errorf("database %d, in MULTI: %v", c.State().DB, c.State().InMulti)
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
	c := f.dial(t, Options{Password: "old", DB: 1})
	expect(t, c, "HELLO 3 SETNAME auth AUTH me new,SELECT 7,SELECT 99,AUTH wrong")
	f.expectHeard(t, "|, AUTH old, SELECT 1, HELLO 3 SETNAME auth AUTH me new, SELECT 7, SELECT 99, AUTH wrong")
	expect(t, c, "A,B,C", "+OK lost the connection", "the server closed it; this command and the 1 after it may or may not have run")
	expect(t, c, "D,RESET,QUIT,E", "+OK | +OK | +OK | +OK | ")
	f.expectHeard(t, "A, B, |, AUTH me new, HELLO 3, SELECT 7, D, RESET, QUIT, |, E")
	expectEvents(t, c, "0: reconnected to "+c.State().Addr)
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
			if !c.State().InMulti {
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
		if c.State().DB != want || c.State().InMulti {
			t.Errorf("after %q: database %d, in MULTI: %v", exec, c.State().DB, c.State().InMulti)
		}
	}
}

func TestCommandsWithoutOneReply(t *testing.T) {
	const confirmation = ">1\r\n+unsubscribe\r\n"
	f := startFake(t, map[string]string{"A": "|0\r\n>1\r\n+invalidate\r\n:1\r\n", "UNSUBSCRIBE a b": confirmation + confirmation, "SHUTDOWN": hangUp})
	c := f.dial(t, Options{})
	expect(t, c, "A,UNSUBSCRIBE a b,CLIENT REPLY off,SYNC,SHUTDOWN", ":1 | >1 +unsubscribe | -ERR not sent", "-ERR not sent", "+OK | ")
	f.expectHeard(t, "|, A, UNSUBSCRIBE a b, SHUTDOWN")
	expectEvents(t, c, "0: |0 >1 +invalidate", "late: >1 +unsubscribe")
}

func TestPushesKeepTheirPlace(t *testing.T) {
	const push = ">1\r\n+invalidate\r\n"
	c := startFake(t, map[string]string{"B": "+OK\r\n" + push, "SUBSCRIBE c": push + "-NOPERM\r\n"}).dial(t, Options{})
	expect(t, c, "A,B,C", "+OK +OK +OK | ")
	expectEvents(t, c, "2: >1 +invalidate")
	expect(t, c, "SUBSCRIBE c", "-NOPERM")
	if expectEvents(t, c, "0: >1 +invalidate"); c.State().Streaming {
		t.Error("a refused SUBSCRIBE streams")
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
	expectEvents(t, c, "0: the server did not take CLIENT UNBLOCK")
	expect(t, c, "MONITOR", "+OK")
	if err := c.Wait(t.Context()); err != nil || !c.State().Streaming {
		t.Errorf("the stream ended: %v", err)
	}
	expectEvents(t, c, "late: +one")
	if err := c.Wait(cancelSoon(t)); !errors.Is(err, context.Canceled) || c.State().Streaming {
		t.Errorf("a cancelled stream gives %v", err)
	}
	expect(t, c, "PING", "+OK | ")
}

func TestRefusedLoginCanBeMendedAtThePrompt(t *testing.T) {
	f := startFake(t, map[string]string{"AUTH old": "-WRONGPASS\r\n", "SELECT 5": "-NOAUTH\r\n"})
	c, err := Dial(t.Context(), Options{Port: f.port, Password: "old", DB: 5})
	if !errors.Is(err, ErrLogin) {
		t.Fatal(err)
	}
	defer c.Close()
	expect(t, c, "DEL k,AUTH new", "-NOAUTH | +OK | ")
	f.answer("SELECT 5", "+OK\r\n")
	expect(t, c, "DEL k", "+OK | ")
	f.expectHeard(t, "|, AUTH old, SELECT 5, AUTH new, SELECT 5, DEL k")
}

func TestAskStaysOutOfTheTransaction(t *testing.T) {
	f := startFake(t, map[string]string{`SCAN 0 MATCH "a\\**" COUNT 1000`: "*2\r\n+0\r\n*2\r\n+a*1\r\n+a*2\r\n"})
	c := f.dial(t, Options{Password: "p", RESP3: true})
	expect(t, c, "MULTI")
	if keys, partial := c.Keys(t.Context(), "a*", 1); !slices.Equal(keys, []string{"a*1"}) || !partial {
		t.Errorf("keys %q, partial: %v", keys, partial)
	}
	f.expectHeard(t, `|, AUTH p, HELLO 3, MULTI, |, AUTH p, SCAN 0 MATCH "a\\**" COUNT 1000`)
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
	if want := `AUTH failed: ERR unknown command 'AUTH'\x1b`; err == nil || err.Error() != want {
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
