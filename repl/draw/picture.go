package draw

import (
	"strings"

	"prevlen/repl/palette"
)

// A Picture is rows of cells, each with an ink. The zero Picture is empty.
type Picture struct {
	rows  [][]span
	style Style
}

func (c *canvas) picture() Picture {
	p := Picture{style: c.Style}
	var open []ink // a wrapped sentence carries its ink to the next line
	for _, line := range c.lines {
		var row []span
		row, open = spans(line, open)
		p.rows = append(p.rows, trimmed(row))
	}
	return p
}

// trimmed returns a row without spaces at its end.
func trimmed(row []span) []span {
	for ; len(row) > 0; row = row[:len(row)-1] {
		last := &row[len(row)-1]
		last.text = strings.TrimRight(last.text, " ")
		if last.text != "" {
			break
		}
	}
	return row
}

// Text renders the picture for a terminal, as whole lines.
func (p Picture) Text() string {
	colors := palette.New(p.style.Color)
	byInk := [inkCount]palette.Color{
		faint: colors.Dim, strong: colors.Bold, keyInk: colors.Bold, valueInk: colors.String, gaugeInk: colors.String,
		headerInk: colors.Header, backInk: colors.Back, forthInk: colors.Forward,
		newInk: colors.New, newValueInk: colors.New, changedInk: colors.Changed, warningInk: colors.Warning, goneInk: colors.Warning,
	}
	var out []byte
	for _, row := range p.rows {
		for _, span := range row {
			if p.style.ASCII && !span.ink.isUsers() {
				span.text = strings.Map(toASCII, span.text)
			}
			out = byInk[span.ink].Append(out, span.text)
		}
		out = append(out, '\n')
	}
	return string(out)
}

// toASCII replaces a character of the drawing with one as wide.
func toASCII(r rune) rune {
	const drawn, ascii = "─│━┊┄►◄▼█░■", "-|=:.><v#.o"
	if at := strings.IndexRune(drawn, r); at >= 0 {
		return rune(ascii[at/len("─")])
	}
	switch arms := armsOf(r); {
	case arms == "":
		return r
	case strings.Contains(arms, "2"):
		return '#'
	}
	return '+'
}

// armsOf describes a box-drawing character by its arms: up, right, down and
// left. Each is 0 for none, 1 for light or 2 for heavy. Other characters have "".
func armsOf(r rune) string {
	const table = "─0101 │1010 ┌0110 ┐0011 └1100 ┘1001 ├1110 ┤1011 ┬0111 ┴1101 ┼1111 " +
		"━0202 ┃2020 ┏0220 ┓0022 ┗2200 ┛2002 ┣2220 ┫2022 ┳0222 ┻2202 ┲0221 ┱0122 ┺2201 ┹2102"
	if r < '─' {
		return ""
	}
	_, rest, _ := strings.Cut(table, string(r))
	return rest[:min(len(rest), 4)]
}
