//go:build compat

package compat

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

// A stage is a server with named clients. After each step it lets everything
// settle, so that what happened does not depend on timing.
type stage struct {
	t        *testing.T
	server   harness.Server
	observer *wire
	clients  map[string]*actor
}

type actor struct {
	*wire
	id      string
	waiting bool
}

func newStage(t *testing.T, server harness.Server) *stage {
	return &stage{t, server, dialEmpty(t, server), map[string]*actor{}}
}

func (s *stage) actor(name string) *actor {
	if s.clients[name] == nil {
		w := dial(s.t, s.server)
		s.clients[name] = &actor{wire: w, id: w.text("CLIENT ID")}
	}
	return s.clients[name]
}

var mention = regexp.MustCompile(`@\w+`)

// step plays one line, in which @name stands for a client's id, and tells who got what.
func (s *stage) step(name, line string) (events string) {
	switch a := s.actor(name); line {
	case "hang up":
		s.hangUp(name)
	case "wait for k to expire":
		eventually(s.t, "k expires", func() bool { return s.observer.text("EXISTS k") == "0" })
	default:
		a.send(mention.ReplaceAllStringFunc(line, func(at string) string { return s.actor(at[1:]).id }))
		a.waiting = true
		events = s.settle(name)
	}
	for _, other := range slices.Sorted(maps.Keys(s.clients)) {
		if other != name && s.clients[other].waiting {
			events += s.settle(other)
		}
	}
	return events
}

// Redis also blocks a client for a moment in FLUSHDB.
var blockedInPop = regexp.MustCompile(` flags=b.* cmd=b`)

// settle waits until a client has its reply, or the server says that it is blocked.
func (s *stage) settle(name string) (event string) {
	a := s.clients[name]
	eventually(s.t, name+" is answered or blocked", func() bool {
		reply, arrived := a.readWithin(100 * time.Microsecond)
		if arrived {
			a.waiting, event = false, fmt.Sprintf("%s gets %s. ", name, flatten(helloDetail.ReplaceAllString(reply, "")))
			return true
		}
		event = name + " waits. "
		return blockedInPop.MatchString(s.observer.text("CLIENT LIST ID " + a.id))
	})
	return event
}

func (s *stage) hangUp(name string) {
	a := s.clients[name]
	a.conn.Close()
	delete(s.clients, name)
	eventually(s.t, name+" is gone", func() bool { return s.observer.text("CLIENT LIST ID "+a.id) == "" })
}

func (s *stage) clear() {
	for name := range s.clients {
		s.hangUp(name)
	}
	s.observer.ask("FLUSHALL", "+OK")
}

// Each line of a scenario is "client: command". A blank line starts afresh.
func TestScenariosOfSeveralClients(t *testing.T) {
	ours, theirs := newStage(t, harness.Prevlen(t)), newStage(t, startRedis(t))
	for file, scenarios := range paragraphsIn(t, "testdata/clients/*.txt") {
		for i, lines := range scenarios {
			for _, line := range lines {
				name, command, _ := strings.Cut(line, ": ")
				equal(t, fmt.Sprintf("%s, scenario %d, %s", file, i+1, line), ours.step(name, command), theirs.step(name, command))
			}
			ours.clear()
			theirs.clear()
		}
	}
}

var queueRules = []rule{
	{12, "LPUSH|RPUSH queue short short? short?", exact},
	{20, "BLPOP|BRPOP queue queue? 0", exact},
	{8, "BLMOVE queue queue LEFT|RIGHT LEFT|RIGHT 0", exact},
	{2, "BRPOPLPUSH queue queue 0", exact},
	{4, "BLMPOP 0 2 queue queue LEFT|RIGHT COUNT,2?", exact},
	{3, "LPOP,queue|LMOVE,queue,queue,LEFT,RIGHT|LRANGE,queue,0,-1", exact},
	{3, "LTRIM,queue,0,0|LREM,queue,0,short|LSET,queue,0,short|LINSERT,queue,AFTER,short,short", exact},
	{3, "DEL queue", exact},
	{1, "SET queue short", exact},
	{3, "RENAME,queue,queue|COPY,queue,queue,REPLACE|SORT,queue,STORE,queue", exact},
	{3, "SELECT,0|SELECT,0|SELECT,1|MOVE,queue,0|COPY,queue,queue,DB,1|SWAPDB,0,1|FLUSHDB", exact},
	{1, "EXPIRE,queue,0|EXPIRE,queue,100000|PERSIST,queue", exact},
	{4, "WATCH queue", exact},
	{4, "MULTI", exact},
	{8, "EXEC", exact},
}

func TestRandomStepsOfSeveralClients(t *testing.T) {
	t.Parallel()
	ours, theirs := newStage(t, harness.Prevlen(t)), newStage(t, startRedis(t))
	g := newGenerator(1000, queueRules)
	g.words["queue"] = func() string { return pick(g, []string{"q", "r", "s"}) }
	var history []string
	woken := 0
	for range 6000 {
		name, line := pick(g, []string{"a", "b", "c", "d", "e"}), strings.Join(g.expand(pick(g, g.rules).template), " ")
		if theirs.actor(name).waiting {
			if g.IntN(4) > 0 {
				continue
			}
			line = "hang up"
		}
		got, want := ours.step(name, line), theirs.step(name, line)
		if history = append(history, name+": "+line+"  # "+want); got != want {
			t.Fatalf("seed %d:\n%s\nbut in prevlen: %s", *seed, strings.Join(history[max(len(history)-30, 0):], "\n"), got)
		}
		woken += max(strings.Count(want, " gets ")-1, 0)
	}
	if t.Logf("%d steps woke %d waiters", len(history), woken); woken < 100 {
		t.Error("too few")
	}
}

func TestPipelineAroundAWait(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		worker, boss := dial(t, server), dial(t, server)
		worker.send("PING", "BLPOP q 0", "BLPOP q 0", "LLEN q")
		worker.expect("+PONG")
		awaitBlocked(boss, 1)
		worker.send("BLPOP none 0.01", "PING")
		boss.ask("RPUSH q 1 2 3", ":3")
		worker.expect("*2 $1 q $1 1", "*2 $1 q $1 2", ":1", "*-1", "+PONG")
	})
}

func awaitBlocked(observer *wire, clients int) {
	eventually(observer.t, "clients are blocked", func() bool {
		return strings.Contains(observer.text("INFO clients"), fmt.Sprintf("blocked_clients:%d\r", clients))
	})
}
