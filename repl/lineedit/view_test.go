package lineedit

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestLayOut(t *testing.T) {
	for _, test := range []struct {
		head, tail        string
		rows              []string
		cursorRow, before int
	}{
		{"", "", []string{""}, 0, 0},
		{"abcde", "", []string{"abcde", ""}, 1, 0},
		{"ab", "cdefg", []string{"abcde", "fg"}, 0, 2},
		{"abcd", "队列", []string{"abcd", "队列"}, 1, 0},
		{"e\u0301👩‍💻", "x", []string{"e\u0301👩‍💻x"}, 0, 2},
		{"ab\x1b", "c", []string{`ab\x1`, "bc"}, 1, 1},
	} {
		l := view{cells: appendCells(nil, test.head+test.tail, ""), cursor: countCharacters(test.head)}.layOut(5)
		var rows []string
		for _, row := range l.rows {
			rows = append(rows, colourCode.ReplaceAllString(string(paint(nil, row)), ""))
		}
		if !slices.Equal(rows, test.rows) || l.cursorRow != test.cursorRow || l.before != test.before {
			t.Errorf("%q|%q: rows %q, cursor on row %d after %d cells", test.head, test.tail, rows, l.cursorRow, l.before)
		}
	}
}

func FuzzDrawing(f *testing.F) {
	f.Add("a\x1b]0;x\a\u202e\u009b\xff队\t", uint8(3), uint8(1), uint8(2))
	f.Fuzz(func(t *testing.T, line string, width, height, cursor uint8) {
		cells := appendCells(nil, line, "")
		for _, c := range cells {
			unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
			if !utf8.ValidString(c.text) || strings.ContainsFunc(c.text, unsafe) {
				t.Fatalf("%q would reach the terminal", c.text)
			}
		}
		m := &menu{Completion{Choices: []string{line, "b"}}, 0, 1}
		v := view{cells: cells, cursor: min(int(cursor), len(cells)), footer: m.footer}
		if drawn := v.draw(int(width)+1, int(height)+1); drawn.cursorRow > int(height) {
			t.Errorf("the cursor is on row %d, off the screen", drawn.cursorRow)
		}
	})
}
