package check_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"prevlen/repl/check"
)

// unmark takes the marks off a tutorial, and returns the lines that had one.
func unmark(marked []byte) (text string, mistakes []int) {
	for i, line := range strings.Split(string(marked), "\n") {
		if strings.Contains(line, " ✗") {
			mistakes = append(mistakes, i+1)
		}
	}
	return strings.ReplaceAll(string(marked), " ✗", ""), mistakes
}

func wrongLines(all []record) (lines []int) {
	for _, rec := range all {
		if rec.Verdict == check.Wrong {
			lines = append(lines, rec.Line)
		}
	}
	return lines
}

func TestTutorialsRaiseNoFalseAlarm(t *testing.T) {
	var replies, unchecked, marked, found int
	for _, file := range archive(t, "tutorials.txtar") {
		text, mistakes := unmark(file.Data)
		marked += len(mistakes)
		for _, rec := range records(t, file.Name, text) {
			mistaken := slices.Contains(mistakes, rec.Line)
			switch {
			case rec.Verdict == "" || rec.Verdict == check.Missing:
				continue
			case rec.Verdict == check.Wrong && mistaken:
				found++
			case rec.Verdict == check.Wrong:
				t.Errorf("%s:%d: %s is said to give %q, not %q", file.Name, rec.Line, rec.Command, rec.Real, rec.Printed)
			case rec.Verdict == check.Unchecked:
				unchecked++
			}
			replies++
		}
	}
	t.Logf("%d replies, %d not checked; %d of %d mistakes found", replies, unchecked, found, marked)
	if 4*found < 3*marked {
		t.Errorf("only %d of %d mistakes are found", found, marked)
	}
}

// Each right reply in turn is made wrong.
func TestPlantedMistakesAreFound(t *testing.T) {
	var planted, found, others int
	for _, file := range archive(t, "tutorials.txtar") {
		text, _ := unmark(file.Data)
		all := records(t, file.Name, text)
		before := wrongLines(all)
		for _, rec := range all {
			lines := strings.Split(text, "\n")
			if rec.Verdict != check.Right || !plant(lines[rec.Line:], rec.Printed) {
				continue
			}
			planted++
			for _, line := range wrongLines(records(t, file.Name, strings.Join(lines, "\n"))) {
				if line == rec.Line {
					found++
				} else if !slices.Contains(before, line) {
					others++
					t.Logf("%s: a mistake at line %d is blamed on line %d", file.Name, rec.Line, line)
				}
			}
		}
	}
	t.Logf("%d of %d found; %d other replies blamed", found, planted, others)
	if 3*found < 2*planted || 50*others > planted {
		t.Error("that is too few found, or too many others blamed")
	}
}

// plant changes the first number or string of the reply that lines begin with.
func plant(lines, printed []string) bool {
	if len(printed) == 0 || !strings.Contains(lines[0], strings.TrimSpace(printed[0])) {
		return false
	}
	was := lines[0]
	lines[0] = value.ReplaceAllStringFunc(was, func(text string) string {
		label, digits, _ := strings.Cut(text, " ")
		if n, err := strconv.Atoi(digits); err == nil {
			return label + " " + strconv.Itoa(n+1)
		}
		return `"not ` + text[1:]
	})
	return lines[0] != was
}

var value = regexp.MustCompile(`\(integer\) \d+|"\w+"`)
