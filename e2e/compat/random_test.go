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

// Each pair of thresholds is tried, with the encodings that it must lead to.
var thresholds = []struct {
	entries, value int
	encodings      []string
}{
	{512, 64, []string{"ziplist", "linkedlist"}},
	{6, 300, []string{"ziplist", "linkedlist"}},
	{0, 0, []string{"linkedlist"}},
	{100_000, 100_000, []string{"ziplist"}},
}

const setThresholds = "CONFIG SET list-max-ziplist-entries %d list-max-ziplist-value %d"

func TestRandomCommandsPrintAsInRedisCLI(t *testing.T) {
	for i, limits := range thresholds {
		t.Run(fmt.Sprint(limits.entries, ",", limits.value), func(t *testing.T) {
			t.Parallel()
			g := newGenerator(uint64(i), listRules, stringRules, keyRules)
			trials := append(g.trials(30_000), g.scrawl(1000)...)
			want := printedByRedisCLI(t, trials, "--no-raw", "-p", startRedis(t).Port)
			setup := trial{lines: []string{fmt.Sprintf(setThresholds, limits.entries, limits.value)}}
			got := printed(t, append([]trial{setup}, trials...), harness.Binary(), "--strict")
			equal(t, "setting the thresholds", got[0], "OK\n")
			compare(t, trials, got[1:], want, printedTexts)
			for _, encoding := range limits.encodings {
				if !slices.Contains(got, `"`+encoding+"\"\n") {
					t.Errorf("no list was a %s", encoding)
				}
			}
		})
	}
}

func TestRandomCommandsGiveTheSameBytes(t *testing.T) {
	for i, limits := range thresholds {
		for _, protocol := range []int{2, 3} {
			t.Run(fmt.Sprint(limits.entries, ",", limits.value, "/RESP", protocol), func(t *testing.T) {
				t.Parallel()
				trials := newGenerator(uint64(100*protocol+i), listRules, stringRules, keyRules).trials(15_000)
				ours, theirs := dial(t, harness.Prevlen(t)), dial(t, startRedis(t))
				ours.ask(fmt.Sprintf(setThresholds, limits.entries, limits.value), "+OK")
				compare(t, trials, answered(ours, protocol, trials), answered(theirs, protocol, trials), scalars)
			})
		}
	}
}

// A comparison of errors and empty replies would prove little.
func TestRandomCommandsMostlyHitLiveData(t *testing.T) {
	trials := newGenerator(0, listRules, stringRules, keyRules).trials(30_000)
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
	elsewhere := strings.Fields("AUTH CLIENT COMMAND CONFIG DEBUG DISCARD EXEC HELLO INFO MONITOR QUIT RESET")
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
		if differences++; differences == 5 {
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
	case shaped:
		kind := replyType.FindString(got)
		return kind != "" && kind == replyType.FindString(want) && len(texts(got)) == len(texts(want))
	}
	return false
}
