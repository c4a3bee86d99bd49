//go:build compat

package compat

import (
	"os"
	"slices"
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
		g := newGenerator(uint64(protocol), allRules())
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

// luaGrammar makes programs that always end. $X stands for one of the lines of X.
var luaGrammar = map[byte][]string{
	'V': {"a", "b", "c", "u"},
	'P': {"$V", "$V", "$V", "t.x", "t[1]", "t[a and 2 or 3]"},
	'N': {"1", "2", "0.5", "n($E)", "n($V)", "#s($E)", "(- $N)", "($N + $N)", "($N - $N)", "($N * 2)", "($N % 3)", "select('#', $L)"},
	'E': {
		"$V", "$V", "$V", "$P", "$N", "nil", "true", "false", "'x'", "...", "two($E)", "(two($E))", "not $E", "({$L})[2]", "({1, k = $E})[2]", "({k = $E, [1] = $E}).k",
		"$E and $E", "$E or $E", "($E and $E or $E)", "($E == $E)", "($V ~= $V)", "($N < $N)", "($N >= $N)",
		"(s($E) .. $N):sub(-4)", "(function(...) $S return $L end)($L)",
	},
	'L': {"$E", "$E, $E", "$E, $E, $E"},
	'S': {
		"", "$P = $E;", "$V = $E;", "$V = $L;", "a, b = $L;", "c, t.x, u = $L;", "t[1], a = $L;", "local $V = $E;", "local b, c = $L;", "local $V;",
		"$S $S", "$S $S", "do $S end", "log($L);", "if $E then $S elseif $E then $S else $S end", "if $E then $S end",
		"for i = 1, '2' do $S if $E then break end $S end", "for _, a in ipairs({$L}) do $S end",
		"for _, b in next, {$E} do $S end", "for i = 1, 2 do if $E then $S break end end", "do local c = $E later[#later + 1] = function() return c end end",
		"do local i = 0 while i < 2 and ($E) do i = i + 1 $S end end", "do local i = 0 repeat i = i + 1 $S until i > 1 or $E end",
		"later[#later + 1] = function(...) $V = $E return $V end", "log(pcall(function(...) $S error('e', 0) end));",
	},
}

const luaProgram = `local seen, later, t, u = {}, {}, {}, 7
local function s(v) return tostring(v == 0 and 0 or v) end
local function n(v) return type(v) == 'number' and v or 1 end
local function two(v) return v, 2 end
local function log(...) for i = 1, select('#', ...) do seen[#seen + 1] = s((select(i, ...))) end end
local function main(a, b, ...) local c = 3 $S $S $S log(a, b, c) end
main(1, 'y', 4, nil)
for i = 1, #later do log(later[i]()) end
log(u, t.x, t[1], t[2], t[3])
return table.concat(seen, ' ')`

func expandLua(g *generator, template string, depth int) string {
	before, after, found := strings.Cut(template, "$")
	if !found {
		return template
	}
	choices := luaGrammar[after[0]]
	if depth == 0 {
		choices = choices[:1]
	}
	return before + expandLua(g, pick(g, choices), max(depth-1, 0)) + expandLua(g, after[1:], depth)
}

// gopher-lua's compiler has faults that engine/lua must steer round.
func TestRandomProgramsGiveTheSameResults(t *testing.T) {
	t.Parallel()
	g := newGenerator(0)
	trials := make([]trial, 2000)
	for i := range trials {
		trials[i].lines = []string{"EVAL " + string(resp.AppendQuoted(nil, []byte(expandLua(g, luaProgram, 4)), false)) + " 0"}
	}
	want := answered(dial(t, startRedis(t)), 2, trials)
	compare(t, trials, answered(dial(t, harness.Prevlen(t)), 2, trials), want, scalars)
	if slices.ContainsFunc(want, func(reply string) bool { return reply[0] == '-' }) {
		t.Error("the grammar makes programs that fail")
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
