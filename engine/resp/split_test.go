package resp

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var lines = map[string]string{
	"":                        "",
	" \t\v\f\r":               "",
	"  a \t b  ":              `["a" "b"]`,
	`a\n #b`:                  `["a\\n" "#b"]`,
	`"" ''`:                   `["" ""]`,
	`"a\x41\n\r\t\b\a\"\\\q"`: `["aA\n\r\t\b\a\"\\q"]`,
	`"\x4" "\xZZ"`:            `["x4" "xZZ"]`,
	`'it\'s \n "x"'`:          `["it's \\n \"x\""]`,
	`key"a b" c`:              `["keya b" "c"]`,
	"a\vb":                    `["a\vb"]`,
	`a "open`:                 "unclosed at 2",
	`a "b\"`:                  "unclosed at 2",
	`it's`:                    "unclosed at 2",
	`{"id":1}`:                "joined at 5",
}

func split(line []byte) string {
	var batch Batch
	switch fault := batch.Split(line); {
	case fault == nil || batch.Len() > 0:
		return show(&batch)
	case fault.Unclosed:
		return fmt.Sprint("unclosed at ", fault.Offset)
	default:
		return fmt.Sprint("joined at ", fault.Offset)
	}
}

func TestSplit(t *testing.T) {
	for line, want := range lines {
		if got := split([]byte(line)); got != want {
			t.Errorf("%s splits into %s, want %s", line, got, want)
		}
	}
}

func TestQuoting(t *testing.T) {
	for _, want := range []struct{ value, word, text, strict string }{
		{"a", "a", "a", `"a"`},
		{"", `""`, "", `""`},
		{"a b", `"a b"`, "a b", `"a b"`},
		{"#go", `"#go"`, "#go", `"#go"`},
		{`\"`, `"\\\""`, `\"`, `"\\\""`},
		{"队", "队", "队", `"\xe9\x98\x9f"`},
		{"\x1b\n\xff", `"\x1b\n\xff"`, `\x1b\n\xff`, `"\x1b\n\xff"`},
		{"\u202e\u009b", `"\xe2\x80\xae\xc2\x9b"`, `\xe2\x80\xae\xc2\x9b`, `"\xe2\x80\xae\xc2\x9b"`},
	} {
		got, value := want, []byte(want.value)
		got.word, got.text, got.strict = string(AppendWord(nil, value)), Text(want.value), string(AppendQuoted(nil, value, false))
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	for line := range lines {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		words, fault := Words(line)
		var values [][]byte
		for _, word := range words {
			values = append(values, word.Value)
			if alone := split(line[word.Start:word.End]); fault == nil && alone != fmt.Sprintf("[%q]", word.Value) {
				t.Fatalf("the place of %q holds %s", word.Value, alone)
			}
		}
		if got := split(line); fault == nil && len(values) > 0 && got != fmt.Sprintf("%q", values) {
			t.Fatalf("Split gives %s, and Words %q", got, values)
		} else if fault != nil && !strings.HasSuffix(got, fmt.Sprint(" at ", fault.Offset)) {
			t.Fatalf("Split gives %s, and Words %+v", got, fault)
		}
	})
}

func FuzzQuoteThenSplit(f *testing.F) {
	for line := range lines {
		f.Add([]byte(line), []byte("队\u202e\xff\x00"))
	}
	f.Fuzz(func(t *testing.T, a, b []byte) {
		line := AppendLine(nil, [][]byte{a, b})
		line = AppendQuoted(append(line, ' '), a, true)
		line = AppendQuoted(append(line, ' '), b, false)
		if got, want := split(line), fmt.Sprintf("%q", [][]byte{a, b, a, b}); got != want {
			t.Fatalf("%s splits into %s, want %s", line, got, want)
		}
		if shown := AppendText(line, a); !utf8.Valid(shown) || strings.ContainsFunc(string(shown), func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Fatalf("%q is not printable", shown)
		}
	})
}
