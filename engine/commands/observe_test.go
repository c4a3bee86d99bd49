package commands

import (
	"fmt"
	"strings"
	"testing"

	"prevlen/engine"
)

// summary gives each event's key, with its conversion or else its number of steps.
func summary(e *engine.Engine) string {
	var parts []string
	events, _ := e.Events()
	for _, event := range events {
		if event.Conversion != nil {
			parts = append(parts, fmt.Sprint(event.Key, ": ", event.Conversion.From, " to ", event.Conversion.To))
		} else {
			parts = append(parts, event.Key+": traced")
		}
	}
	return strings.Join(parts, ", ")
}

func TestOnlyTrueConversionsAreAnnounced(t *testing.T) {
	e := stillEngine()
	c := e.NewClient(engine.Peer{})
	e.Observe(engine.ObserveConversions, func() {})
	for _, step := range [][2]string{
		{"CONFIG SET encodings 8 list-max-listpack-size 2 hash-max-listpack-entries 1", ""},
		{"RPUSH a 1 2", ""},
		{"RPUSH a 3", "a: listpack to quicklist"},
		{"COPY a copy", ""},
		{"RENAME copy b", ""},
		{"LPOP b 2", "b: quicklist to listpack"},
		{"RPUSH b 4", ""},
		{"LPOP a", ""},
		{"LMOVE a b LEFT LEFT", "a: quicklist to listpack, b: listpack to quicklist"},
		{"SET b string", ""},
		{"HSET h f 1", ""},
		{"HSET h g 2", "h: listpack to hashtable"},
		{"SADD words a", ""},
		{"SADD s 1", ""},
		{"SADD s a", "s: intset to listpack"},
		{"CONFIG SET encodings 3.0", ""},
	} {
		do(c, step[0])
		if got := summary(e); got != step[1] {
			t.Errorf("%s gives %q, want %q", step[0], got, step[1])
		}
	}
}

func TestATraceFollowsListsButNotAHiddenClient(t *testing.T) {
	e := stillEngine()
	c, hidden := e.NewClient(engine.Peer{}), e.NewClient(engine.Peer{Hidden: true})
	e.Observe(engine.ObserveEverything, func() {})
	do(hidden, "RPUSH a 1")
	for _, step := range [][2]string{
		{"LLEN a", ""},
		{"RPOPLPUSH a b", "a: traced, b: traced"},
		{"CONFIG SET encodings 6.2", ""},
		{`EVAL "return redis.call('LPOP', 'b')" 0`, "b: traced"},
	} {
		do(c, step[0])
		if got := summary(e); got != step[1] {
			t.Errorf("%s gives %q, want %q", step[0], got, step[1])
		}
	}
}
