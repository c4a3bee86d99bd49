package lineedit

import (
	"regexp"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/mattn/go-runewidth"

	"prevlen/engine/resp"
)

const (
	plain    = "\x1b[0m"
	reversed = "\x1b[7m"
)

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// A cell is one character as it appears on the screen.
type cell struct {
	text    string // safe to send to a terminal
	style   string // the colour code in force
	width   int
	divides bool // text is ASCII that stands for the character, and may wrap anywhere
}

// colouredCells reads text in which colour codes are meant as colour. Each
// code ends the one before it.
func colouredCells(text string) []cell {
	cells, style, at := make([]cell, 0, len(text)), "", 0
	for _, code := range colourCode.FindAllStringIndex(text, -1) {
		cells = appendCells(cells, text[at:code[0]], style)
		style, at = text[code[0]:code[1]], code[1]
	}
	return appendCells(cells, text[at:], style)
}

func appendCells(cells []cell, text, style string) []cell {
	for characters := graphemes.FromString(text); characters.Next(); {
		cells = append(cells, newCell(characters.Value(), style))
	}
	return cells
}

func newCell(character, style string) cell {
	if len(character) == 1 && ' ' <= character[0] && character[0] <= '~' {
		return cell{text: character, style: style, width: 1}
	}
	if character == "\t" {
		return cell{text: "    ", style: style, width: 4, divides: true}
	}
	// Joiners are invisible alone, but belong inside an emoji.
	visible := strings.ReplaceAll(character, "\u200d", "")
	if width := runewidth.StringWidth(character); width > 0 && resp.Text(visible) == visible {
		return cell{text: character, style: style, width: width}
	}
	quoted := resp.AppendQuoted(nil, []byte(character), false)
	return cell{text: string(quoted[1 : len(quoted)-1]), style: reversed, width: len(quoted) - 2, divides: true}
}

func countCharacters(text string) (n int) {
	for characters := graphemes.FromString(text); characters.Next(); {
		n++
	}
	return n
}

func widthOf(cells []cell) (width int) {
	for _, c := range cells {
		width += c.width
	}
	return width
}

// clip is as many cells as fit in width.
func clip(cells []cell, width int) []cell {
	for i, c := range cells {
		if width -= c.width; width < 0 {
			return cells[:i]
		}
	}
	return cells
}

// paint appends cells with their colours, and leaves the terminal plain.
func paint(out []byte, cells []cell) []byte {
	style := ""
	for _, c := range cells {
		if c.style != style {
			if style != "" {
				out = append(out, plain...)
			}
			out, style = append(out, c.style...), c.style
		}
		out = append(out, c.text...)
	}
	if style != "" {
		out = append(out, plain...)
	}
	return out
}
