package commands

import (
	"slices"
	"strings"
	"testing"

	"prevlen/engine"
)

func TestScriptIsStopped(t *testing.T) {
	const forever = `EVAL "redis.call('INCR', 'runs') while true do end" 0`
	interrupted := false
	c := stillEngine().NewClient(engine.Peer{Interrupted: func() bool { return interrupted }})
	for _, row := range []struct {
		setting, script, reply string
		interrupted            bool
	}{
		{"lua-time-limit 10", forever, "-ERR Script stopped: it ran for more than 10ms", false},
		{"busy-reply-threshold 0", forever, "-ERR Script stopped: it was interrupted.", true},
		{"maxmemory 1mb", `EVAL "return #('x'):rep(5e7)" 0`, "-OOM Script stopped", false},
	} {
		expect(t, c, "CONFIG SET "+row.setting, "+OK")
		interrupted = row.interrupted
		if got := do(c, row.script); !strings.HasPrefix(got, row.reply) {
			t.Errorf("with %s: %q", row.setting, got)
		}
	}
	expect(t, c, "GET runs", "$1 2")
}

func TestScriptsListCommandsAreTraced(t *testing.T) {
	e := stillEngine()
	e.Observe(engine.ObserveEverything, func() {})
	expect(t, e.NewClient(engine.Peer{}), `EVAL "redis.call('RPUSH', 'k', 'a', 'b') return redis.call('LPOP', 'k')" 0`, "$1 a")
	events, _ := e.Events()
	var traced []string
	for _, event := range events {
		traced = append(traced, event.Command)
	}
	if want := []string{"RPUSH k a b", "LPOP k"}; !slices.Equal(traced, want) {
		t.Errorf("got %q, want %q", traced, want)
	}
}
