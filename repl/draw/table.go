package draw

import (
	"strconv"

	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// table draws rows of cells inside walls, with a margin at either side. A row
// with fewer cells than there are columns runs its last one to the right wall.
type table struct {
	*canvas
	gutter  int   // the width of the left margin; 0 for none
	padding int   // inside each cell
	widths  []int // of the cells, without padding
	above   int   // the cells of the row before
}

// offsetTable starts a table with the offsets of a block in its left margin.
func (c *canvas) offsetTable(blockSize int) *table {
	t := &table{canvas: c, gutter: len(strconv.Itoa(blockSize - 1))}
	if c.Width >= narrowWidth {
		t.padding, t.gutter = 1, max(t.gutter, wrap.Width(lang.Text("offset")))
	}
	return t
}

// heading is text for a margin, which a narrow table goes without.
func (t *table) heading(s string) string {
	if t.Width < narrowWidth {
		return ""
	}
	return faint.of(s)
}

// span is the width of cell i in a row of count cells.
func (t *table) span(i, count int) int {
	width := t.widths[i]
	if i == count-1 {
		for _, next := range t.widths[count:] {
			width += 2*t.padding + 1 + next
		}
	}
	return width
}

func (t *table) row(left, right string, cells ...string) {
	line := faint.of("│")
	for i, cell := range cells {
		width := t.span(i, len(cells))
		line += spaces(t.padding) + wrap.Pad(t.clip(cell, width), width+t.padding) + faint.of("│")
	}
	t.framed(left, line, right)
}

// rule draws the border over a row of as many cells as there are labels. With
// none, it closes the table.
func (t *table) rule(left, right string, labels ...string) {
	corners := []string{"├", "┤"}
	if t.above == 0 {
		corners = []string{"┌", "┐"}
	} else if len(labels) == 0 {
		corners = []string{"└", "┘"}
	}
	line, count := faint.of(corners[0]), max(t.above, len(labels))
	for i := range count {
		label, junction, width := "", corners[1], t.span(i, count)+2*t.padding
		if i < len(labels) {
			label = t.clip(labels[i], width)
		}
		switch up, down := i+1 < t.above, i+1 < len(labels); {
		case up && down:
			junction = "┼"
		case up:
			junction = "┴"
		case down:
			junction = "┬"
		}
		line += border(label, width, faint, "─") + faint.of(junction)
	}
	t.framed(left, line, right)
	t.above = len(labels)
}

func (t *table) framed(left, middle, right string) {
	if t.gutter > 0 {
		middle = flushRight(left, t.gutter) + " " + middle
	}
	t.line(middle + " " + right)
}
