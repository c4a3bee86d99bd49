package lineedit

import "fmt"

// A view is what should be on the screen, whatever its size.
type view struct {
	cells  []cell // the prompt and the line
	cursor int    // an index into cells
	hint   []cell
	footer func(width, height int) [][]cell // rows to go below the line
}

// A frame is a view drawn for one size of screen. Its bytes start at the left
// edge of an empty row, and leave the cursor in place, cursorRow rows lower.
type frame struct {
	bytes     []byte
	cursorRow int
	width     int
}

// A layout is a line broken into rows, as the terminal will wrap it.
type layout struct {
	rows      [][]cell
	cursorRow int
	before    int // how many cells of that row come before the cursor
}

func (v view) layOut(width int) layout {
	cells, cursor := divide(v.cells, v.cursor)
	var l layout
	for start := 0; ; {
		row := clip(cells[start:], width)
		if len(row) == 0 && start < len(cells) {
			row = cells[start : start+1] // wider than the screen itself
		}
		if cursor >= start {
			l.cursorRow, l.before = len(l.rows), cursor-start
		}
		l.rows, start = append(l.rows, row), start+len(row)
		// After a full row, the cursor needs another to stand in.
		if start == len(cells) && widthOf(row) < width {
			return l
		}
	}
}

// divide splits the cells that may wrap anywhere into columns.
func divide(cells []cell, cursor int) (divided []cell, newCursor int) {
	divided = make([]cell, 0, len(cells))
	for i, c := range cells {
		if c.divides {
			divided = appendCells(divided, c.text, c.style)
		} else {
			divided = append(divided, c)
		}
		if i < cursor {
			newCursor = len(divided)
		}
	}
	return divided, newCursor
}

func (v view) draw(width, height int) frame {
	l := v.layOut(width)
	var footer [][]cell
	if v.footer != nil {
		footer = v.footer(width-1, max(height-len(l.rows), height/2))
	}
	// Rows that scroll off the top could never be redrawn, so a line taller
	// than the screen shows only the part around the cursor.
	room := max(1, height-len(footer))
	top := max(0, min(l.cursorRow-room/2, len(l.rows)-room))
	rows, cursorRow := l.rows[top:min(top+room, len(l.rows))], l.cursorRow-top

	var out []byte
	for _, row := range rows {
		out = paint(out, row)
	}
	last := rows[len(rows)-1]
	if len(last) == 0 {
		out = append(out, " \r"...) // a terminal wraps only when more text comes
	}
	out = paint(out, clip(v.hint, width-1-widthOf(last)))
	for _, row := range footer {
		out = paint(append(out, "\r\n"...), clip(row, width-1))
	}
	// Terminals disagree on the width of some emoji. Writing the row again, up
	// to the cursor, finds the right column on all of them.
	out = appendUp(out, len(rows)-1-cursorRow+len(footer))
	return frame{paint(out, rows[cursorRow][:l.before]), cursorRow, width}
}

// appendUp moves the cursor to the left edge, some rows up.
func appendUp(out []byte, rows int) []byte {
	if rows > 0 {
		out = fmt.Appendf(out, "\x1b[%dA", rows)
	}
	return append(out, '\r')
}
