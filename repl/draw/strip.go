package draw

import (
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// changedBlock draws the part of a block that a command touched: in a strip,
// or in a table if a strip would hide whether it cascaded and there is room.
func (c *canvas) changedBlock(t layout.Type, b *layout.Block, first int) {
	all := itemsOf(b.Elements())
	isWideAndNew := func(e layout.Entry) bool { return e.Change&layout.Written != 0 && e.Value.Len >= wideLength }
	if hasCascade(b) || slices.ContainsFunc(b.Entries[:len(all)-1], isWideAndNew) {
		table := c.scratch()
		table.fit(min(len(all), 2), min(len(all), max(rewrites(b)+1, 4)), func(c *canvas, count int) {
			shown := choose(all, count)
			m := c.newMap(t, b.Size, nil, rowsOf(b, shown), false)
			m.entries(b, withGaps(shown, first, b.Len))
			m.rule("", "")
		})
		if table.spareLines() >= 0 {
			c.add(table)
			return
		}
	}
	c.strip(b, all, first)
}

// hasCascade reports whether a change of prevlen went on past one entry.
func hasCascade(b *layout.Block) bool { return rewrites(b) > 1 }

func rewrites(b *layout.Block) (count int) {
	for _, e := range b.Entries {
		if len(e.Prevlen) > 0 && rewritten(e.Change) {
			count++
		}
	}
	return count
}

// cell is a part of a strip.
type cell struct {
	label, hex, meaning, tag string
	isNew                    bool
}

// strip draws a block from left to right in four lines, with as many entries as fit.
func (c *canvas) strip(b *layout.Block, all []item, first int) {
	const fewest = 2 // for these, the header and the end mark make way
	all = choose(all, max(c.Width/len("| 02 f1 "), fewest))
	drawn := make([]cell, len(b.Entries))
	for _, it := range all {
		drawn[it.at] = c.entryCell(b, &b.Entries[it.at])
	}
	draw := func(count int, withEnds bool) []cell {
		var cells []cell
		items := withGaps(choose(all, count), first, b.Len)
		for i, it := range items {
			if it.omitted == 0 {
				cells = append(cells, drawn[it.at])
			} else if withEnds || 0 < i && i < len(items)-1 {
				upper, lower := moreInTwoLines(it.omitted)
				cells = append(cells, cell{hex: upper, meaning: lower})
			}
		}
		if withEnds {
			cells = slices.Insert(cells, 0, cell{hex: headerInk.of(lang.Text("header"))})
			cells = append(cells, cell{hex: headerInk.of("ff")})
		}
		return cells
	}
	cells := draw(len(all), true)
	for count := len(all) - 1; stripWidth(cells) > c.Width && count >= fewest; count-- {
		cells = draw(count, true)
	}
	for count := fewest; stripWidth(cells) > c.Width && count > 0; count-- {
		cells = draw(count, false)
	}
	c.line(stripLines(cells)...)
}

func (c *canvas) entryCell(b *layout.Block, e *layout.Entry) cell {
	drawn := cell{label: faint.of(strconv.Itoa(e.Index)), tag: tag(e.Change), isNew: e.Change&layout.Written != 0}
	var hex []string
	for _, f := range entryFields(b, e) {
		width := len("00 00 00 00 00 00")
		if f.bytes.Len > 6 {
			width = len("00 00 ..") // the start of a long one says as much
		}
		if f.bytes.Len > 0 {
			hex = append(hex, c.hex(f, width))
		}
		if f.ink == changedInk {
			drawn.tag = changedInk.of("^prevlen")
		}
	}
	drawn.hex = strings.Join(hex, " ")
	drawn.meaning = c.value(e.Element, max(wrap.Width(drawn.hex), minValueWidth))
	return drawn
}

func (c cell) width() int { return widest(c.label, c.hex, c.meaning, c.tag) + 2 }

func stripWidth(cells []cell) int {
	width := 1
	for _, c := range cells {
		width += c.width() + 1
	}
	return width
}

// stripLines joins cells wall to wall. A new entry has heavy walls.
func stripLines(cells []cell) panel {
	lines := make(panel, 4)
	wall := func(top, side, bottom string, ink ink) {
		for i, s := range []string{top, side, side, bottom} {
			lines[i] += ink.of(s)
		}
	}
	afterNew := false
	for i, c := range cells {
		switch {
		case i == 0 && c.isNew:
			wall("┏", "┃", "┗", newInk)
		case i == 0:
			wall("┌", "│", "└", faint)
		case afterNew && c.isNew:
			wall("┳", "┃", "┻", newInk)
		case afterNew:
			wall("┱", "┃", "┹", newInk)
		case c.isNew:
			wall("┲", "┃", "┺", newInk)
		default:
			wall("┬", "│", "┴", faint)
		}
		width, ink, stroke := c.width(), faint, "─"
		if c.isNew {
			ink, stroke = newInk, "━"
		}
		lines[0] += border(c.label, width, ink, stroke)
		lines[1] += wrap.Pad(" "+c.hex, width)
		lines[2] += wrap.Pad(" "+c.meaning, width)
		lines[3] += border(c.tag, width, ink, stroke)
		afterNew = c.isNew
	}
	if afterNew {
		wall("┓", "┃", "┛", newInk)
	} else {
		wall("┐", "│", "┘", faint)
	}
	return lines
}
