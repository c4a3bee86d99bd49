//go:build compat

package compat

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"prevlen/e2e/harness"
	"prevlen/engine/resp"
)

// A storage is a version and its settings, with the list encodings that they must lead to.
type storage struct {
	version, settings string
	encodings         []string
}

const (
	smallZiplists  = "hash-max-ziplist-entries 4 zset-max-ziplist-entries 4 set-max-intset-entries 4"
	smallListpacks = smallZiplists + " set-max-listpack-entries 6"
)

var storages = []storage{
	{"3.0", "list-max-ziplist-entries 512 list-max-ziplist-value 64", []string{"ziplist", "linkedlist"}},
	{"3.0", "list-max-ziplist-entries 6 list-max-ziplist-value 300 " + smallZiplists, []string{"ziplist", "linkedlist"}},
	{"3.0", "list-max-ziplist-entries 0 list-max-ziplist-value 0", []string{"linkedlist"}},
	{"3.0", "list-max-ziplist-entries 100000 list-max-ziplist-value 100000", []string{"ziplist"}},
	{"6.2", "list-max-ziplist-size 3 list-compress-depth 1 " + smallZiplists, []string{"quicklist"}},
	{"8", "list-max-listpack-size -2", []string{"listpack"}},
	{"8", "list-max-listpack-size 4 list-compress-depth 1 " + smallListpacks, []string{"listpack", "quicklist"}},
}

func (s storage) setup() string { return "CONFIG SET encodings " + s.version + " " + s.settings }

// forEachStorage gives test a Redis 8, which under that version has the same settings.
func forEachStorage(t *testing.T, test func(t *testing.T, stream uint64, s storage, redis harness.Server)) {
	for i, s := range storages {
		t.Run(fmt.Sprint(i, "-", s.version), func(t *testing.T) {
			t.Parallel()
			redis := startRedis(t)
			if s.version == "8" {
				dial(t, redis).ask("CONFIG SET "+s.settings, "+OK")
			}
			test(t, uint64(i), s, redis)
		})
	}
}

// trials compares encodings exactly if the version is the real server's.
func (s storage) trials(g *generator, count int) []trial {
	trials := g.trials(count)
	for i := range trials {
		if trials[i].slack == stored && s.version == "8" {
			trials[i].slack = exact
		}
	}
	return trials
}

func TestRandomCommandsPrintAsInRedisCLI(t *testing.T) {
	forEachStorage(t, func(t *testing.T, stream uint64, s storage, redis harness.Server) {
		g := newGenerator(stream, allRules())
		trials := append(s.trials(g, 30_000), g.scrawl(1000)...)
		want := printedByRedisCLI(t, trials, "--no-raw", "-p", redis.Port)
		got := printed(t, append([]trial{{lines: []string{s.setup()}}}, trials...), harness.Binary(), "--strict")
		equal(t, "the settings", got[0], "OK\n")
		compare(t, trials, got[1:], want, printedTexts)
		for _, encoding := range s.encodings {
			if !slices.Contains(got, `"`+encoding+"\"\n") {
				t.Errorf("no list was a %s", encoding)
			}
		}
	})
}

func TestRandomCommandsGiveTheSameBytes(t *testing.T) {
	for _, protocol := range []int{2, 3} {
		t.Run(fmt.Sprint("RESP", protocol), func(t *testing.T) {
			forEachStorage(t, func(t *testing.T, stream uint64, s storage, redis harness.Server) {
				trials := s.trials(newGenerator(100*uint64(protocol)+stream, allRules()), 20_000)
				ours := dial(t, harness.Prevlen(t))
				ours.ask(s.setup(), "+OK")
				compare(t, trials, answered(ours, protocol, trials), answered(dial(t, redis), protocol, trials), scalars)
			})
		})
	}
}

// A comparison of errors and empty replies would prove little.
func TestRandomCommandsMostlyHitLiveData(t *testing.T) {
	trials := newGenerator(0, allRules()).trials(30_000)
	hits, succeeded := 0, map[string]bool{}
	for i, reply := range answered(dial(t, startRedis(t)), 3, trials) {
		if reply[0] == '-' {
			continue
		}
		words, _ := resp.Words([]byte(trials[i].lines[0]))
		succeeded[strings.ToUpper(string(words[0].Value))] = true
		if !slices.Contains([]string{"_", "*0", ":0", ":-1", ":-2"}, flatten(reply)) {
			hits++
		}
	}
	t.Logf("%d of %d replies are neither errors nor empty", hits, len(trials))
	if hits < len(trials)*55/100 {
		t.Error("too few")
	}
	// These have tests of their own.
	elsewhere := strings.Fields("AUTH CLIENT COMMAND CONFIG DEBUG DISCARD EXEC HELLO INFO MONITOR QUIT RESET " +
		"DUMP RESTORE EVAL EVAL_RO EVALSHA EVALSHA_RO SCRIPT")
	for _, info := range items(dial(t, harness.Prevlen(t)).do("COMMAND")) {
		if name := strings.ToUpper(scalars(info)[0]); !succeeded[name] && !slices.Contains(elsewhere, name) {
			t.Errorf("no random %s succeeds", name)
		}
	}
}

// answered pipelines the trials, and returns the replies to each.
func answered(w *wire, protocol int, trials []trial) (replies []string) {
	w.do(fmt.Sprint("HELLO ", protocol))
	for some := range slices.Chunk(trials, 50) {
		var lines []string
		for _, trial := range some {
			lines = append(lines, trial.lines...)
		}
		w.send(lines...)
		for _, trial := range some {
			var all string
			for range trial.lines {
				all += w.read()
			}
			replies = append(replies, all)
		}
	}
	return replies
}

// printed pipes the trials through a shell, and returns what it printed for each.
func printed(t *testing.T, trials []trial, shell string, args ...string) []string {
	const marker = "end-of-trial"
	var input strings.Builder
	for _, trial := range trials {
		input.WriteString(strings.Join(trial.lines, "\n") + "\nECHO " + marker + "\n")
	}
	result := run(t, input.String(), shell, args...)
	outputs := regexp.MustCompile(`"?`+marker+`"?\n`).Split(result.stdout, -1)
	if len(outputs) != len(trials)+1 {
		t.Fatalf("%s answered %d of %d trials, and ended with %q", shell, len(outputs)-1, len(trials), tail(result.stderr))
	}
	return outputs[:len(trials)]
}

var (
	slowNote  = regexp.MustCompile(`(?m)^\(\d+\.\d\ds\)\n`)
	errorLine = regexp.MustCompile(`(?m)^(?: *\d+\) )?\(error\) .*`)
)

// printedByRedisCLI drops the note that redis-cli adds to a slow command, and
// escapes the control bytes that it lets through in errors.
func printedByRedisCLI(t *testing.T, trials []trial, args ...string) []string {
	outputs := printed(t, trials, "redis-cli", args...)
	for i, output := range outputs {
		outputs[i] = errorLine.ReplaceAllStringFunc(slowNote.ReplaceAllString(output, ""), resp.Text)
	}
	return outputs
}

func tail(text string) string { return text[max(len(text)-300, 0):] }

var numbering = regexp.MustCompile(`(?m)^( *\d+\) )+|^\(integer\) `)

// printedTexts is scalars for redis-cli's format.
func printedTexts(output string) []string {
	return strings.Split(strings.TrimSuffix(numbering.ReplaceAllString(output, ""), "\n"), "\n")
}

// compare reports the first few differences, as later ones follow from them.
func compare(t *testing.T, trials []trial, got, want []string, texts func(string) []string) {
	t.Helper()
	differences := 0
	for i, trial := range trials {
		if got[i] == want[i] || trial.slack.allows(got[i], want[i], texts) {
			continue
		}
		t.Errorf("seed %d, trial %d: %.400q\nprevlen %.400q\n  redis %.400q", *seed, i, trial.lines, got[i], want[i])
		differences++
		if differences == 5 {
			t.FailNow()
		}
	}
}

// replyType matches what opens a reply that is no error, on the wire or in print.
var replyType = regexp.MustCompile(`^([$:*"1]|\(integer\))`)

func (s slack) allows(got, want string, texts func(string) []string) bool {
	switch s {
	case unordered:
		return len(got) == len(want) && slices.Equal(slices.Sorted(slices.Values(texts(got))), slices.Sorted(slices.Values(texts(want))))
	case timed:
		const tenMinutes = 600_000
		a, errA := strconv.Atoi(texts(got)[0])
		b, errB := strconv.Atoi(texts(want)[0])
		return errA == nil && errB == nil && min(a, b) > 0 && max(a-b, b-a) < min(tenMinutes, b/4)
	case shaped, stored:
		kind := replyType.FindString(got)
		return kind != "" && kind == replyType.FindString(want) && len(texts(got)) == len(texts(want))
	}
	return false
}
