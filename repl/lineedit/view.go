package lineedit

import (
	"fmt"
	"strings"

	"prevlen/engine/resp"
	"prevlen/repl/wrap"
)

const plain, reversed = "\x1b[0m", "\x1b[7m"

// visible spells out, in reverse video, what would not print as itself.
func visible(runes []rune) string {
	var text strings.Builder
	for i, r := range runes {
		switch {
		case ' ' <= r && r <= '~' || r == '\u200d': // the joiner belongs inside emoji
			text.WriteRune(r)
		case r == '\t':
			text.WriteString("    ")
		default:
			raw := fromRunes(runes[i : i+1])
			if safe := resp.Text(raw); safe != raw {
				raw = reversed + safe + plain
			}
			text.WriteString(raw)
		}
	}
	return text.String()
}

// A view is what should be on the screen, whatever its size.
type view struct {
	text   string // the prompt and the line, with colour codes
	cursor int    // the width of the text before it
	hint   string
	menu   *menu
}

// A layout is text broken into rows, as the terminal will wrap it.
type layout struct {
	rows      []string // each begins with the colour code then in force
	lastWidth int
	cursorRow int
	headWidth int // of the part of that row before the cursor
}

func layOut(text string, cursor, width int) (l layout) {
	var style, rowStyle string
	var rowStart, at, passed int
	for character, cells := range wrap.Characters(text + " ") { // the cursor needs a cell after the end
		if l.lastWidth+cells > width {
			l.rows = append(l.rows, rowStyle+text[rowStart:at])
			rowStart, rowStyle, l.lastWidth = at, style, 0
		}
		if passed <= cursor {
			l.cursorRow, l.headWidth = len(l.rows), l.lastWidth
		}
		if character[0] == escape[0] {
			style = character
		}
		at, passed, l.lastWidth = at+len(character), passed+cells, l.lastWidth+cells
	}
	l.rows, l.lastWidth = append(l.rows, rowStyle+text[rowStart:]), l.lastWidth-1
	return l
}

func clip(text string, width int) string { return wrap.Truncate(text, width) + plain }

// A frame is a view drawn for one size of screen. Its text starts at the left
// edge of an empty row, and leaves the cursor in place, cursorRow rows lower.
type frame struct {
	text             string
	cursorRow, width int
}

func (v view) draw(width, height int) frame {
	l := layOut(v.text, v.cursor, width)
	var footer []string
	if v.menu != nil {
		footer = v.menu.rows(width-1, max(height-len(l.rows), height/2))
	}
	// Rows that scroll off the top could never be redrawn, so a line taller
	// than the screen shows only the part around the cursor.
	room := max(1, height-len(footer))
	top := max(0, min(l.cursorRow-room/2, len(l.rows)-room))
	bottom := min(top+room, len(l.rows))
	text := strings.Join(l.rows[top:bottom], "") + plain
	if bottom == len(l.rows) && l.lastWidth == 0 {
		text += " \r" // a terminal wraps only when more text comes
	}
	text += clip(v.hint, width-1-l.lastWidth)
	for _, row := range footer {
		text += "\r\n" + clip(row, width-1)
	}
	// Terminals disagree on the width of some emoji. Writing the row again, up
	// to the cursor, finds the right column on all of them.
	return frame{text + up(bottom-1-l.cursorRow+len(footer)) + clip(l.rows[l.cursorRow], l.headWidth), l.cursorRow - top, width}
}

// up moves the cursor to the left edge, some rows higher.
func up(rows int) string {
	if rows == 0 {
		return "\r"
	}
	return fmt.Sprintf("\x1b[%dA\r", rows)
}
