package lesson

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode"
)

func TestParse(t *testing.T) {
	got, err := Parse([]byte(`#!/usr/bin/env prevlen
# Title

# One,
# 1.
#
#   two
# - a
#   b
:client ann
RPUSH k a  # aside
:show k
LLEN k
# @predict
LPOP k

-- @goal k "a b" c
-- @goal:hash h f v
-- @hint Push twice.
RPUSH k "a b"
RPUSH k c

:show k 0 1
# @entry "a k" -1 What's its size?
:show k
# @choose
# @wrong no
# @right yes
PING
#` + "\u00a0再\n# 见。\u200d"))
	want := &Lesson{Title: "Title", Draws: true, Closing: Narration{"再见。"}, Steps: []Step{
		{
			Narration: Narration{"One,", "1.", "", "  two", "- a", "  b"}, Setup: []Line{{10, ":client ann"}},
			Commands: []Line{{11, "RPUSH k a"}}, Pictures: []Line{{12, ":show k"}},
		},
		{Commands: []Line{{13, "LLEN k"}}},
		{Question: &Question{Number: 14, Subject: Reply, Text: "What will the reply be?"}, Commands: []Line{{15, "LPOP k"}}},
		{
			Goals: []Goal{{17, "list", "k", []string{"a b", "c"}}, {18, "hash", "h", []string{"f", "v"}}}, Hint: "Push twice.",
			Commands: []Line{{20, `RPUSH k "a b"`}, {21, "RPUSH k c"}}, Pictures: []Line{{23, ":show k 0 1"}},
		},
		{
			Question: &Question{Number: 24, Subject: EntrySize, Key: "a k", Index: -1, Text: "What's its size?"},
			Commands: []Line{{25, ":show k"}},
		},
		{
			Question: &Question{Number: 26, Subject: Choice, Text: "Which of these is right?", Choices: []Option{{"no", false}, {"yes", true}}},
			Commands: []Line{{29, "PING"}},
		},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"# only words":                  "no commands",
		"PING\n# @predict\n":            "line 2: a command must follow",
		"# @predict\n:sleep 1":          "line 2: @predict needs a Redis command",
		"# @goal\nPING":                 "line 1: write @goal KEY ELEMENT",
		"# @goal k 'a\nPING":            "line 1: write @goal KEY",
		"# @goal:hash k f\nPING":        "line 1: write @goal:hash KEY FIELD VALUE",
		"# @goal k\n# @predict\nPING":   "line 2: a step takes one",
		"# @bytes\nPING":                "line 1: write @bytes KEY",
		"# @entry k Size?\nPING":        "line 1: write @entry KEY INDEX",
		"# @right yes\nPING":            "line 1: write @right",
		"# @choose\n# @wrong no\nPING":  "line 3: @choose needs a @right",
		"# @hint Think.\nPING":          "line 2: @hint needs a question",
		"PING\n# \xc1\xd0\xb1\xed\nGET": "line 2 is not UTF-8",
	} {
		if _, err := Parse([]byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestMistypedDirective(t *testing.T) {
	for word, want := range map[string]string{
		"@predcit": "@predict", "@Predict": "@predict", "＠predict": "@predict", "@predict:": "@predict", "@predict猜猜看": "@predict",
		"@gaol": "@goal", "@goal:hsah": "@goal:hash", "@byte": "@bytes",
		"@alice": "", "@author": "", "@list": "", "predict": "",
	} {
		if got := mistypedDirective(word); got != want {
			t.Errorf("%s gave %q", word, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# Title\n\n# 一个列表，\n# - item\n# @predict\nLPOP k\n:show k\n# @goal k 'a b'\n# @hint \x1b\n:client ann\nRPUSH k a\n// End")
	f.Add("# @choose \a\n# @right a\n# @wrong b\nPING\n# @entry 'a b' 0\nPING")
	f.Fuzz(func(t *testing.T, text string) {
		lesson, err := Parse([]byte(text))
		if err != nil {
			return
		}
		said := lesson.Title + lesson.Closing.text()
		for _, step := range lesson.Steps {
			said += step.Narration.text() + step.Hint + fmt.Sprint(step.Goals, step.Commands[0].Number)
			if step.Question != nil {
				said += step.Question.narration().text()
			}
		}
		if strings.ContainsFunc(said, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Fatalf("not escaped: %q", said)
		}
	})
}
