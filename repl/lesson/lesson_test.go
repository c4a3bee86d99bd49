package lesson

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode"
)

func read(text string) (*Lesson, error) {
	return Read(strings.NewReader(text), func([]byte) bool { return false })
}

func TestRead(t *testing.T) {
	got, err := read(`#!/usr/bin/env prevlen
# Title

# One.
#
//   two
:client ann
RPUSH k a  # aside
:show k
LLEN k
# @predict
LPOP k

-- @goal k "a b" c
RPUSH k "a b"
RPUSH k c

:show k 0 1
# Look.
:show k
#` + "\u00a0Bye.\u200d")
	want := &Lesson{Title: "Title", Draws: true, Closing: []string{"Bye."}, Steps: []Step{
		{Narration: []string{"One.", "", "  two"}, Setup: []Line{{7, ":client ann"}}, Commands: []Line{{8, "RPUSH k a"}}, Pictures: []Line{{9, ":show k"}}},
		{Commands: []Line{{10, "LLEN k"}}},
		{Question: "What will the reply be?", Commands: []Line{{12, "LPOP k"}}},
		{
			Goal:     &Goal{14, []byte("k"), [][]byte{[]byte("a b"), []byte("c")}},
			Commands: []Line{{15, `RPUSH k "a b"`}, {16, "RPUSH k c"}}, Pictures: []Line{{18, ":show k 0 1"}},
		},
		{Narration: []string{"Look."}, Commands: []Line{{20, ":show k"}}},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"# only words":                "no commands",
		"PING\n# @predict\n":          "line 2: a command must follow",
		"# @predict\n:sleep 1":        "line 2: @predict needs a Redis command",
		"# @goal\nPING":               "line 1: write @goal KEY",
		"# @goal k 'a\nPING":          "line 1: write @goal KEY",
		"# @goal k\n# @predict\nPING": "line 2: a step takes one",
	} {
		if _, err := read(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestWrap(t *testing.T) {
	for narration, want := range map[string]string{
		"one two|three four five":   "one two|three four|five",
		"|one|||  as   it is|two|":  "one||  as   it is|two",
		"a:|- b|c|1. d":             "a:|- b c|1. d",
		"unbreakable-word and more": "unbreakable-word|and more",
		"列表是双|向链表的一种，好":             "列表是双向|链表的一|种，好",
		"한국|말":                      "한국 말",
		"\x1b[2J":                   `\x1b[2J`,
	} {
		if got := strings.Join(Wrap(strings.Split(narration, "|"), 10), "|"); got != want {
			t.Errorf("%q gave %q", narration, got)
		}
	}
}

func TestIsRight(t *testing.T) {
	const list = "*2\r\n$1\r\nC\r\n$3\r\na b\r\n"
	for _, test := range []struct {
		reply        string
		right, wrong []string
	}{
		{":4\r\n", []string{"4", "(integer) 4"}, []string{"-4", "4 4", "44"}},
		{list, []string{"c a b", `C, "a b"`, `1) "C" 2) "a b"`, "[C,a b]"}, []string{"a b C", "C"}},
		{"$3\r\na\nb\r\n", []string{`"a\nb"`}, []string{"anb"}},
		{"$-1\r\n", []string{"nil", "(nil)"}, []string{"empty", "0"}},
		{"*0\r\n", []string{"(empty array)", "[]"}, []string{"nil"}},
		{"-WRONGTYPE Operation\r\n", []string{"an error", "wrongtype"}, []string{"Operation"}},
	} {
		for i, guess := range append(test.right, test.wrong...) {
			if IsRight(guess, []byte(test.reply)) != (i < len(test.right)) {
				t.Errorf("%s is misjudged for %q", guess, test.reply)
			}
		}
	}
}

func TestFinishedMarks(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("XDG_STATE_HOME", "relative/is/ignored")
	if IsFinished("lock") || MarkFinished("lock") != nil || !IsFinished("lock") || IsFinished("queue") {
		t.Error("the mark is not kept, or not alone")
	}
	// Later releases must find the marks of this one.
	if _, err := os.Stat(filepath.Join(home, ".local", "state", "prevlen", "finished", "lock")); err != nil {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("# Title\n\n# 一个列表，\n# - item\n# @predict\nLPOP k\n:show k\n# @goal k 'a b'\n:client ann\nRPUSH k a\n// End", uint8(9))
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		plan, err := read(text)
		if err != nil {
			return
		}
		for _, step := range plan.Steps {
			if len(step.Commands) == 0 {
				t.Fatal("a step has no command")
			}
			for _, line := range Wrap(step.Narration, int(width)) {
				if strings.ContainsFunc(line, unicode.IsControl) {
					t.Fatalf("narration is not escaped: %q", line)
				}
			}
		}
	})
}
