//go:build compat

package compat

import (
	"os"
	"strings"
	"testing"

	"prevlen/e2e/harness"
	"prevlen/engine/resp"
)

// The unit tests of engine/lua hold a recorded reply under each script. This asks a real server again.
func TestScriptsGiveTheSameBytes(t *testing.T) {
	recorded, err := os.ReadFile("../../engine/lua/testdata/scripts.txt")
	check(t, err)
	var lines []string
	for script := range strings.SplitSeq(string(recorded), "\n") {
		if script != "" && script[0] != '#' && script[0] != '\t' {
			lines = append(lines, "EVAL "+string(resp.AppendQuoted(nil, []byte(script), false))+" 1 key arg")
		}
	}
	prevlen, redis := harness.Prevlen(t), startRedis(t)
	sameReplies(t, prevlen, redis, lines)
	sameReplies(t, prevlen, redis, append([]string{"HELLO 3"}, lines...))
}

// Each random command goes through a script, so its reply becomes a Lua value and then a reply again.
func TestRandomCommandsInScripts(t *testing.T) {
	t.Parallel()
	scripts := []string{
		`EVAL "return redis.call(unpack(ARGV))" 0 `,
		`EVAL "return redis.pcall(unpack(ARGV))" 0 `,
		`EVAL "redis.setresp(3) return {redis.pcall(unpack(ARGV))}" 0 `,
		`EVAL_RO "return redis.pcall(unpack(ARGV))" 0 `,
	}
	for _, protocol := range []int{2, 3} {
		g := newGenerator(uint64(protocol), listRules, stringRules, keyRules)
		var trials []trial
		for _, trial := range g.trials(10_000) {
			if trial.slack == exact && len(trial.lines) == 1 {
				trial.lines[0] = pick(g, scripts) + trial.lines[0]
				trials = append(trials, trial)
			}
		}
		ours, theirs := dial(t, withEncodings(t, "8")), dial(t, startRedis(t))
		compare(t, trials, answered(ours, protocol, trials), answered(theirs, protocol, trials), scalars)
	}
}

func TestScriptWakesWaitersOnlyWhenItEnds(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		waiter, scripted := dial(t, server), dial(t, server)
		waiter.send("BLPOP q 0")
		eventually(t, "the waiter blocks", func() bool { return strings.Contains(scripted.do("INFO clients"), "blocked_clients:1") })
		scripted.ask(`EVAL "redis.call('RPUSH', 'q', 'a', 'b') return redis.call('LPOP', 'q')" 0`, "$1 a")
		waiter.expect("*2 $1 q $1 b")
	})
}
