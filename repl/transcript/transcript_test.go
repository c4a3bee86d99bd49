package transcript

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func isCommand(name []byte) bool { return strings.EqualFold(string(name), "llen") }

func parse(t *testing.T, text string) *Transcript {
	t.Helper()
	parsed, err := Parse([]byte(text), isCommand)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '|' })
}

func TestExchanges(t *testing.T) {
	for text, want := range map[string]string{
		"prose\nredis> A\n1\n2\n\nprose\nredis> B\nredis> C\n3":               "2 A [1 2]; 7 B []; 8 C [3]",
		"```\nredis> A\n1\n```\n[bob] (nil)":                                  "2 A [1]",
		"<pre>\nredis> A\n1\n</pre>":                                          "2 A [1]",
		"  redis> A\r\n  1\r  2":                                              "1 A [1 2]",
		"> redis> A\n> 1\n>\n> prose\n> redis> B\nprose":                      "1 A [1]; 5 B []",
		"> Quoted\n> llen k\n1\nredis>\n2":                                    "2 llen k [1]; 4  [2]",
		"\x1b[1mredis>\x1b[0m A\n\x1b[32m1\x1b[0m":                            "1 A [1]",
		"redis> help a\n  redis> A\n  1\nredis> B":                            "1 help a [  redis> A   1]; 4 B []",
		"redis> 2 A\n1\n┊ push\n2\n(\"k\" is now a linkedlist: why)":          "1 2 A [1 2]",
		"bob@redis> A\n1\n\n[ann] 1) \"q\"\n      2) \"x\"\n[see] the manual": `:client bob 1 A [1] ann[1) "q" 2) "x" [see] the manual]`,
	} {
		var got []string
		for e := range parse(t, text).Exchanges() {
			summary := strings.TrimSpace(fmt.Sprintf("%s %d %s %v", e.Implied, e.Number, e.Command, e.Reply.Lines))
			for _, late := range e.Late {
				summary += fmt.Sprintf(" %s%v", late.Client, late.Lines)
			}
			got = append(got, summary)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestOutput(t *testing.T) {
	reply, late := Output("[ann] (nil)\n 1) \"a\"\n\n[bob] 1) \"q\"\n      2) \"x\"\n")
	if got := fmt.Sprint(len(reply), late[0].Client, late[0].Lines, late[1].Client, late[1].Lines); got != `2ann[(nil)]bob[1) "q" 2) "x"]` {
		t.Error(got)
	}
}

func TestCompareAcceptsTheSameMeaning(t *testing.T) {
	for actual, spellings := range map[string][]string{
		"(integer) 4":          {"4", " (Integer)4 ", "(integer) 4  # the length", "4 //长度", "(integer) 4|So there are four."},
		`"a b"`:                {"a b", "'a b'", "“a b”", `"a\x20b"`, `"a b" <- the head`},
		`"队"`:                  {"队", `"\xe9\x98\x9f"`},
		`"{\"a\":1}"`:          {`{"a":1}`, `"{"a":1}"`},
		`"4"`:                  {"4"},
		`"a # b"`:              {"a # b", `"a # b" # c`},
		"OK":                   {`"OK"`, "OK|# next"},
		"(nil)":                {"nil", "(null)"},
		"(empty array)":        {"(empty list or set)", "[]"},
		"(error) ERR no (a) b": {"ERR no (a) b"},
		`1) "C"|2) "B"`:        {"1) C|2) B", `1)"C"|2)"B"`, `1. "C"|2. "B"`, "C|B", "C|B|That is the list."},
		`1) 1) "a"|   2) OK`:   {"1) 1) a|2) OK"},
		"# Server|a:1| |b:2":   {"# Server|a:1"},
	} {
		for _, printed := range spellings {
			if n, wrong := Compare(lines(printed), lines(actual)); wrong >= 0 || n == 0 {
				t.Errorf("%s is not taken for %s", printed, actual)
			}
		}
	}
}

func TestCompareFindsTheWrongLines(t *testing.T) {
	for _, test := range []struct {
		printed, actual string
		n, firstWrong   int
	}{
		{"", "OK", 0, -1},
		{"# only a comment", "OK", 0, -1},
		{"a remark", "", 0, -1},
		{`"x"`, "", 1, 0},
		{"5", "(integer) 4", 1, 0},
		{`"4"`, "(integer) 4", 1, 0},
		{"(integer) 4", `"4"`, 1, 0},
		{"(nil)", `"(nil)"`, 1, 0},
		{"(nil)", "(empty array)", 1, 0},
		{`"a"`, `"\"a\""`, 1, 0},
		{`"a"`, `1) "a"`, 1, 0},
		{"1) a", `"a"`, 1, 0},
		{"c", `"C"`, 1, 0},
		{"a #b", `"a"`, 1, 0},
		{"1) a|3) b", `1) "a"|2) "b"`, 2, 1},
		{"1) a", `1) "a"|2) "b"`, 1, 1},
		{"1) a|2) b|And so on.", `1) "a"`, 2, 1},
		{"a|b", `1) "a"`, 2, 1},
		{"(integer) 2|Two are gone.|1) first", "(integer) 1", 1, 0},
	} {
		if n, firstWrong := Compare(lines(test.printed), lines(test.actual)); n != test.n || firstWrong != test.firstWrong {
			t.Errorf("%s against %s: %d lines, wrong from %d", test.printed, test.actual, n, firstWrong)
		}
	}
}

// fixAll makes every printed reply the same two lines.
func fixAll(text *Transcript) (fixed []byte, wrong int, err error) {
	actual := []string{`1) "队"`, `2) "b"`}
	for e := range text.Exchanges() {
		for _, block := range append(e.Late, e.Reply) {
			if n, firstWrong := Compare(block.Lines, actual); firstWrong >= 0 {
				text.Replace(block, n, actual)
				wrong++
			}
		}
	}
	fixed, err = text.Rewritten()
	return fixed, wrong, err
}

func TestFixKeepsEverythingElse(t *testing.T) {
	const before = "😀 \n\t> redis> A\n\t> 7  # seven\n\t> Prose, right below.\n\nredis> B\n1) 队\n2) b\n[ann] (nil)\nredis> C\n1) x\n2) y\n3) z"
	const after = "😀 \n\t> redis> A\n\t> 1) \"队\"  # seven\n\t> 2) \"b\"\n\t> Prose, right below.\n\nredis> B\n1) 队\n2) b\n[ann] 1) \"队\"\n      2) \"b\"\nredis> C\n1) \"队\"\n2) \"b\""
	for name, save := range map[string]func(string) string{
		"LF":       func(text string) string { return text },
		"CRLF":     func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":       func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"Latin-1":  func(text string) string { return "caf\xe9\n" + text },
		"UTF-16LE": func(text string) string { return string(toUTF16(unicode.LittleEndian)([]byte(text))) },
		"UTF-16BE": func(text string) string { return string(toUTF16(unicode.BigEndian)([]byte(text))) },
	} {
		if fixed, _, err := fixAll(parse(t, save(before))); err != nil || string(fixed) != save(after) {
			t.Errorf("%s: %q, %v", name, fixed, err)
		}
	}
	if _, _, err := fixAll(parse(t, "\xff\xfe\x00\xd8a\x00")); err == nil {
		t.Error("a lone surrogate would have been rewritten")
	}
}

func FuzzFix(f *testing.F) {
	f.Add("a\r\n redis> A\r\n 1 # b\r\n[c] (nil)\n\n> llen k\n1) x\n```")
	f.Add("\xff\xfer\x00e\x00d\x00i\x00s\x00>\x00\n\x001\x00")
	commands := func(text *Transcript) (all []string) {
		for e := range text.Exchanges() {
			all = append(all, e.Command)
		}
		return all
	}
	f.Fuzz(func(t *testing.T, raw string) {
		text := parse(t, raw)
		fixed, wrong, err := fixAll(text)
		if err != nil {
			return
		}
		if wrong == 0 && !bytes.Equal(fixed, []byte(raw)) {
			t.Errorf("nothing was wrong, but it became %q", fixed)
		}
		if !slices.Equal(commands(parse(t, string(fixed))), commands(text)) {
			t.Errorf("the commands changed: %q", fixed)
		}
		if _, wrong, _ := fixAll(parse(t, string(fixed))); wrong > 0 {
			t.Errorf("%q is still wrong", fixed)
		}
	})
}
