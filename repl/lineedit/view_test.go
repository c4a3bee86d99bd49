package lineedit

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"prevlen/repl/wrap"
)

func withoutColor(text string) string {
	return strings.NewReplacer(plain, "", reversed, "").Replace(text)
}

func TestLayOut(t *testing.T) {
	for _, test := range []struct {
		head, tail        string
		rows              []string
		cursorRow, column int
	}{
		{"", "", []string{""}, 0, 0},
		{"abcde", "", []string{"abcde", ""}, 1, 0},
		{"ab", "cdefg", []string{"abcde", "fg"}, 0, 2},
		{"abcd", "队列", []string{"abcd", "队列"}, 1, 0},
		{"e\u0301👩‍💻", "x", []string{"e\u0301👩‍💻x"}, 0, 3},
		{"ab\x1b", "c", []string{`ab\x1`, "bc"}, 1, 1},
	} {
		l := layOut(visible(toRunes(test.head+test.tail)), wrap.Width(visible(toRunes(test.head))), 5)
		rows := strings.Split(withoutColor(strings.Join(l.rows, "\n")), "\n")
		if !slices.Equal(rows, test.rows) || l.cursorRow != test.cursorRow || l.headWidth != test.column {
			t.Errorf("%q|%q: rows %q, cursor on row %d in column %d", test.head, test.tail, rows, l.cursorRow, l.headWidth)
		}
	}
}

func FuzzDrawing(f *testing.F) {
	f.Add("a\x1b]0;x\a\u202e\u009b\xff队\t", uint8(3), uint8(1), uint8(2))
	f.Fuzz(func(t *testing.T, line string, width, height, cursor uint8) {
		text := visible(toRunes(line))
		unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if !utf8.ValidString(text) || strings.ContainsFunc(withoutColor(text), unsafe) {
			t.Fatalf("%q would reach the terminal", text)
		}
		m := &menu{choices: []string{text, "b"}, selected: 1}
		v := view{text: text, cursor: int(cursor), menu: m}
		if drawn := v.draw(int(width)+1, int(height)+1); drawn.cursorRow > int(height) {
			t.Errorf("the cursor is on row %d, off the screen", drawn.cursorRow)
		}
	})
}

func TestALongMenuShowsThePageOfTheSelectedChoice(t *testing.T) {
	m := &menu{choices: strings.Split("abcdefg", ""), selected: 4}
	want := []string{reversed + "e" + plain + "  f", "g", "(5-7 of 7: Tab goes on)"}
	if got := m.rows(4, 3); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
