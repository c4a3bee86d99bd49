package olddraw

import (
	"strconv"

	"prevlen/engine/list"
)

const (
	narrowWidth = 60 // below it, margins and padding give way to the bytes
	maxInline   = 10 // entries on a screen, at one line each
	maxStacked  = 5  // and at three
	minPayload  = 22 // columns that a payload needs for its hex beside its value
	unbounded   = 1 << 10
)

// memoryMap draws a ziplist from top to bottom. The header and each entry have
// three fields, so they share three columns.
func (c *canvas) memoryMap(v list.View) {
	m := c.layOut(v, false)
	if m.cramped && (len(v.Elements) <= maxStacked || m.widths[2] < minPayload) {
		m = c.layOut(v, true)
	}
	head := headerFields(v)
	m.rule(m.heading("offset"), "┌", "┬", "┐", nil, headerInk.of("zlbytes"), headerInk.of("zltail"), headerInk.of("zllen"))
	m.stackedRow("0", head, "")
	m.rule(nil, "├", "┼", "┤", m.heading("index"), backInk.of("prevlen"), forthInk.of("encoding"), valueInk.of("payload"))
	for i, item := range m.items {
		if m.stacked && i > 0 {
			m.rule(nil, "├", "┼", "┤", nil, nil, nil, nil)
		}
		m.item(item)
	}
	m.rule(nil, "├", "┴", "┤", nil, headerInk.of("zlend"), nil, nil)
	m.wideRow(strconv.Itoa(readHeader(v).zlbytes-1), join(c.hex(field{bytes: whole([]byte{v.Zlend}), ink: headerInk}, 2), plain.of("  the end")))
	m.rule(nil, "└", "─", "┘", nil, nil, nil, nil)
}

// memoryMap is the layout of a ziplist's picture.
type memoryMap struct {
	*canvas
	items     []item
	stacked   bool   // meanings go under their bytes, not beside them
	cramped   bool   // some payload is cut
	gutter    int    // for the offsets
	padding   int    // inside each cell
	widths    [3]int // of the cells
	hexWidths [3]int // of the bytes in them, unless stacked
}

func (c *canvas) layOut(v list.View, stacked bool) *memoryMap {
	m := &memoryMap{canvas: c, stacked: stacked, gutter: len(strconv.Itoa(readHeader(v).zlbytes - 1))}
	shown, indexes := choose(v.Elements, maxInline), 0
	if stacked {
		shown = choose(v.Elements, maxStacked)
	}
	if c.Width >= narrowWidth {
		m.padding, m.gutter = 1, max(m.gutter, len("offset"))
		indexes = 1 + max(len(strconv.Itoa(v.Len-1)), len("index"))
	}
	m.items = itemize(shown, v.Len)

	var meanings [3]int
	for _, e := range shown {
		for i, f := range c.entryFields(&e, unbounded) {
			m.hexWidths[i], meanings[i] = max(m.hexWidths[i], 3*f.bytes.Len-1), max(meanings[i], f.meaning.width())
		}
	}
	for i, f := range headerFields(v) {
		m.widths[i] = max(m.hexWidths[i], meanings[i], 3*f.bytes.Len-1, f.meaning.width())
		if !stacked {
			m.widths[i] = max(m.widths[i], m.hexWidths[i]+2+meanings[i])
		}
	}
	room := c.Width - (m.gutter + 1) - indexes - 4 - 6*m.padding - m.widths[0] - m.widths[1]
	if room < len("payload") { // better no offsets than no right wall
		room, m.gutter = room+m.gutter, 0
	}
	if m.cramped = m.widths[2] > room; m.cramped {
		m.widths[2] = max(room, len("payload"))
		hexRoom := m.widths[2] - 2 - min(meanings[2], m.widths[2]/2)
		m.hexWidths[2] = min(m.hexWidths[2], hexRoom-(hexRoom-ruler.StringWidth(c.ellipsis))%3) // whole bytes
	}
	return m
}

func (m *memoryMap) heading(s string) text {
	if m.Width < narrowWidth {
		return nil
	}
	return faint.of(s)
}

func (m *memoryMap) item(it item) {
	if it.Element == nil {
		m.row("", [3]text{faint.of("┊"), faint.of("┊"), faint.of(number(it.omitted) + " more")}, "")
		return
	}
	offset, index := strconv.Itoa(it.Offset), strconv.Itoa(it.Index)
	if m.stacked {
		m.stackedRow(offset, m.entryFields(it.Element, m.widths[2]), index)
		return
	}
	var cells [3]text
	for i, f := range m.entryFields(it.Element, m.widths[2]-2-m.hexWidths[2]) {
		cells[i] = join(m.hex(f, m.hexWidths[i]).padded(m.hexWidths[i]+2), f.meaning)
	}
	m.row(offset, cells, index)
}

func (m *memoryMap) stackedRow(offset string, fields [3]field, index string) {
	var hex, meanings [3]text
	for i, f := range fields {
		hex[i], meanings[i] = m.hex(f, m.widths[i]), f.meaning
	}
	m.row(offset, hex, index)
	m.row("", meanings, "")
}

func (m *memoryMap) row(offset string, cells [3]text, index string) {
	line := faint.of("│")
	for i, cell := range cells {
		line = join(line, m.cell(cell, m.widths[i]))
	}
	m.framed(faint.of(offset), line, m.heading(index))
}

func (m *memoryMap) wideRow(offset string, content text) {
	width := m.widths[0] + m.widths[1] + m.widths[2] + 2*(1+2*m.padding)
	m.framed(faint.of(offset), join(faint.of("│"), m.cell(content, width)), nil)
}

func (m *memoryMap) cell(content text, width int) text {
	return join(spaces(m.padding), m.clip(content, width).padded(width+m.padding), faint.of("│"))
}

// rule draws a border, with a label over each column.
func (m *memoryMap) rule(left text, start, junction, end string, right text, labels ...text) {
	line := faint.of(start)
	for i, label := range labels {
		if i == len(labels)-1 {
			junction = end
		}
		line = join(line, border(label, m.widths[i]+2*m.padding, faint, "─"), faint.of(junction))
	}
	m.framed(left, line, right)
}

func (m *memoryMap) framed(left, middle, right text) {
	if m.gutter == 0 {
		left = nil
	}
	m.line(left.flushRight(m.gutter), spaces(1), middle, spaces(1), right)
}

// border is a stretch of line with a label set into it.
func border(label text, width int, ink ink, stroke string) text {
	if label != nil && label.width()+2 <= width {
		label = join(spaces(1), label, spaces(1))
	}
	return join(label, ink.repeat(stroke, width-label.width()))
}
