package olddraw

import (
	"strconv"

	"prevlen/engine/list"
)

// box is a cell of a strip.
type box struct {
	label, hex, meaning, tag text
	isNew                    bool
}

func (b box) width() int { return widest(b.label, b.hex, b.meaning, b.tag) + 2 }

// strip draws a ziplist from left to right in four lines, with as many of the
// entries in view as fit.
func (c *canvas) strip(v list.View) {
	const fewest = 2 // for these, the header and zlend make way
	shown := choose(v.Elements, max(c.Width/len("| 02 f1 "), fewest))
	lines := stripLines(c.boxes(v, shown, true))
	for lines[0].width() > c.Width && len(shown) > fewest {
		shown = dropOne(shown)
		lines = stripLines(c.boxes(v, shown, true))
	}
	for ; lines[0].width() > c.Width && len(shown) > 0; shown = dropOne(shown) {
		lines = stripLines(c.boxes(v, shown, false))
	}
	for _, line := range lines {
		c.line(line)
	}
}

func (c *canvas) boxes(v list.View, shown []list.Element, withEnds bool) (boxes []box) {
	items := itemize(shown, v.Len)
	for i, it := range items {
		switch {
		case it.Element != nil:
			boxes = append(boxes, c.entryBox(it.Element))
		case withEnds || 0 < i && i < len(items)-1:
			boxes = append(boxes, box{hex: faint.of(number(it.omitted)), meaning: faint.of("more")})
		}
	}
	if !withEnds {
		return boxes
	}
	end := box{hex: c.hex(field{bytes: whole([]byte{v.Zlend}), ink: headerInk}, 2)}
	return append(append([]box{{hex: headerInk.of("header")}}, boxes...), end)
}

func (c *canvas) entryBox(e *list.Element) box {
	payloadWidth := len("00 00 00 00 00 00")
	if e.Payload.Len > 6 {
		payloadWidth = len("00 00 ..") // the start of a long one says as much
	}
	fields := c.entryFields(e, 0)
	b := box{label: faint.of(strconv.Itoa(e.Index)), tag: changeTag(e.Change), isNew: e.Change&list.Written != 0}
	if e.Change&list.PrevWritten != 0 && !b.isNew {
		fields[0].ink, b.tag = changedInk, changedInk.of("^prevlen")
	}
	b.hex = join(c.hex(fields[0], unbounded), spaces(1), c.hex(fields[1], unbounded), spaces(1), c.hex(fields[2], payloadWidth)).trimmed()
	b.meaning = c.value(e, max(b.hex.width(), minValueWidth))
	return b
}

// stripLines joins boxes wall to wall. A new entry has heavy walls.
func stripLines(boxes []box) (lines [4]text) {
	wall := func(top, side, bottom string, ink ink) {
		for i, s := range []string{top, side, side, bottom} {
			lines[i] = join(lines[i], ink.of(s))
		}
	}
	for i, b := range boxes {
		afterNew := i > 0 && boxes[i-1].isNew
		switch {
		case i == 0 && b.isNew:
			wall("┏", "┃", "┗", newInk)
		case i == 0:
			wall("┌", "│", "└", faint)
		case afterNew && b.isNew:
			wall("┳", "┃", "┻", newInk)
		case afterNew:
			wall("┱", "┃", "┹", newInk)
		case b.isNew:
			wall("┲", "┃", "┺", newInk)
		default:
			wall("┬", "│", "┴", faint)
		}
		for i, line := range b.lines() {
			lines[i] = join(lines[i], line)
		}
	}
	if boxes[len(boxes)-1].isNew {
		wall("┓", "┃", "┛", newInk)
	} else {
		wall("┐", "│", "┘", faint)
	}
	return lines
}

func (b box) lines() [4]text {
	width, ink, stroke := b.width(), faint, "─"
	if b.isNew {
		ink, stroke = newInk, "━"
	}
	return [4]text{
		border(b.label, width, ink, stroke),
		join(spaces(1), b.hex).padded(width),
		join(spaces(1), b.meaning).padded(width),
		border(b.tag, width, ink, stroke),
	}
}
