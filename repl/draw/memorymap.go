package draw

import (
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

const minPayload = 16 // columns that a payload needs for its hex beside its value

// block draws a block from top to bottom, an entry to a row, with its
// legend. Its first entry has that index.
func (c *canvas) block(t layout.Type, b *layout.Block, first int) {
	below := c.scratch()
	below.note(legend(b.Encoding))
	c.height -= len(below.lines)
	c.fit(min(len(b.Entries), 2), min(len(b.Entries), c.spareLines()), func(c *canvas, count int) {
		if b.Encoding == layout.Intset {
			c.intset(b, chooseEntries(t, b, count))
		} else {
			c.memoryMap(t, b, chooseEntries(t, b, count), first)
		}
	})
	c.height += len(below.lines)
	c.add(below)
}

// chooseEntries never parts a pair.
func chooseEntries(t layout.Type, b *layout.Block, count int) (chosen []item) {
	all := itemsOf(b.Elements())
	if !t.Paired() {
		return choose(all, count)
	}
	var pairs []item
	for pair := range slices.Chunk(all, 2) {
		pairs = append(pairs, item{at: pair[0].at, index: pair[0].index, change: pair[0].change | pair[len(pair)-1].change})
	}
	for _, pair := range choose(pairs, max(count/2, 1)) {
		chosen = append(chosen, all[pair.at:min(pair.at+2, len(all))]...)
	}
	return chosen
}

// memoryMap draws a block's header, the entries shown and its end. The first
// entry of the block has that index.
func (c *canvas) memoryMap(t layout.Type, b *layout.Block, shown []item, first int) {
	header := headerFields(b)
	m := c.newMap(t, b.Size, header, rowsOf(b, shown), false)
	// Two lines to an entry show more of each, if all of them still fit.
	if all := withGaps(itemsOf(b.Elements()), first, b.Len); m.cramped && c.spareLines() >= 3*len(all)+6 {
		m = c.newMap(t, b.Size, header, rowsOf(b, shown), true)
	}
	m.rule(m.heading(lang.Text("offset")), "", names(header)...)
	m.stackedRow("0", "", header)
	m.entries(b, withGaps(shown, first, b.Len))
	name := "end"
	if b.Encoding == layout.Ziplist {
		name = "zlend"
	}
	m.rule("", "", headerInk.of(name))
	m.row(faint.of(strconv.Itoa(b.Size-1)), "", endMark())
	m.rule("", "")
}

// entryRow is an entry with its fields.
type entryRow struct {
	*layout.Entry
	fields []field
}

func rowsOf(b *layout.Block, shown []item) (rows []entryRow) {
	for _, it := range shown {
		rows = append(rows, entryRow{&b.Entries[it.at], entryFields(b, &b.Entries[it.at])})
	}
	return rows
}

func names(fields []field) (labels []string) {
	for _, f := range fields {
		if f.ink == changedInk {
			f.ink = backInk
		}
		labels = append(labels, f.ink.of(f.name))
	}
	return labels
}

// memoryMap is a table with a column for each field of an entry.
type memoryMap struct {
	*table
	valueType layout.Type
	columns   []field           // of any entry, for their names
	payload   int               // the column that gives way
	stacked   bool              // meanings go under their bytes, not beside them
	cramped   bool              // some payload is cut
	hexWidths [entryColumns]int // of the bytes in each column, unless stacked
}

// entryColumns is the fields of an entry, and the most that a header has.
const entryColumns = 3

// newMap lays out columns for the rows, and for a header over them.
func (c *canvas) newMap(t layout.Type, blockSize int, header []field, rows []entryRow, stacked bool) *memoryMap {
	m := &memoryMap{table: c.offsetTable(blockSize), valueType: t, stacked: stacked}
	var meanings, least [entryColumns]int
	margin := wrap.Width(m.marginHeading())
	for _, row := range rows {
		m.columns, margin = row.fields, max(margin, wrap.Width(m.marginNote(row.Entry)))
		for i, f := range row.fields {
			m.hexWidths[i] = max(m.hexWidths[i], 3*f.bytes.Len-1)
			meanings[i] = max(meanings[i], wrap.Width(c.meaning(f, c.Width)))
			if f.element != nil {
				m.payload = i
			}
		}
	}
	room := c.Width - (m.gutter + 1) - m.padding*(1+margin) - 1
	for i := range entryColumns {
		least[i] = len("payload")
		if i < len(header) {
			least[i] = max(least[i], 3*header[i].bytes.Len-1, wrap.Width(header[i].meaning))
		}
		width := m.hexWidths[i] + 2 + meanings[i]
		if stacked {
			width = max(m.hexWidths[i], meanings[i])
		}
		m.widths = append(m.widths, max(least[i], width))
		room -= m.widths[i] + 2*m.padding + 1
	}
	if room >= 0 {
		return m
	}
	room += m.widths[m.payload]
	if !stacked && room < minPayload {
		return c.newMap(t, blockSize, header, rows, true)
	}
	if room < least[m.payload] { // better no offsets than no meanings
		room, m.gutter = room+m.gutter+1, 0
	}
	m.narrowPayload(max(room, len("payload")), meanings[m.payload])
	return m
}

// narrowPayload cuts the payload's column, where values get up to two thirds.
func (m *memoryMap) narrowPayload(width, widestValue int) {
	hexRoom := width - 2 - min(widestValue, width*2/3)
	wholeBytes := hexRoom - (hexRoom-wrap.Width(m.ellipsis))%3
	m.cramped, m.widths[m.payload], m.hexWidths[m.payload] = true, width, min(m.hexWidths[m.payload], wholeBytes)
}

func (m *memoryMap) marginHeading() string {
	if m.valueType != layout.List {
		return ""
	}
	return lang.Text("index")
}

// marginNote tells an entry's index or its part in a pair, and what happened to it.
func (m *memoryMap) marginNote(e *layout.Entry) string {
	var note string
	switch m.valueType {
	case layout.List:
		note = strconv.Itoa(e.Index)
	case layout.Hash:
		note = []string{lang.Text("field"), lang.Text("value")}[e.Index%2]
	case layout.SortedSet:
		note = []string{lang.Text("member"), lang.Text("score")}[e.Index%2]
	}
	change := e.Change
	if rewritten(change) {
		change = layout.Edited
	}
	return strings.TrimSpace(note + " " + tag(change))
}

// entries draws the items of a block, under the names of their fields.
func (m *memoryMap) entries(b *layout.Block, items []item) {
	labels := make([]string, len(m.widths))
	copy(labels, names(m.columns))
	left := ""
	if m.above == 0 {
		left = m.heading(lang.Text("offset"))
	}
	m.rule(left, m.heading(m.marginHeading()), labels...)
	for i, it := range items {
		if m.stacked && i > 0 {
			m.rule("", "", make([]string, len(labels))...)
		}
		if it.omitted > 0 {
			m.row("", "", m.gap(it.omitted)...)
			continue
		}
		e := &b.Entries[it.at]
		offset, note := faint.of(strconv.Itoa(e.Offset)), m.heading(m.marginNote(e))
		if m.stacked {
			m.stackedRow(offset, note, entryFields(b, e))
		} else {
			m.row(offset, note, m.inline(entryFields(b, e))...)
		}
	}
}

// gap returns the cells for entries that are left out.
func (m *memoryMap) gap(count int) []string {
	cells := slices.Repeat([]string{faint.of("┊")}, len(m.widths))
	column := m.payload
	if wrap.Width(more(count)) > m.widths[column] {
		column = slices.Index(m.widths, slices.Max(m.widths))
	}
	cells[column] = more(count)
	return cells
}

// inline returns a cell for each field, with its meaning beside its bytes.
func (m *memoryMap) inline(fields []field) (cells []string) {
	for i, f := range fields {
		hexWidth := m.hexWidths[i]
		cells = append(cells, wrap.Pad(m.hex(f, hexWidth), hexWidth+2)+m.meaning(f, m.widths[i]-2-hexWidth))
	}
	return cells
}

// stack returns two cells for each field: its bytes, and their meaning.
func (t *table) stack(fields []field) (hex, meanings []string) {
	for i, f := range fields {
		width := t.span(i, len(fields))
		hex, meanings = append(hex, t.hex(f, width)), append(meanings, t.meaning(f, width))
	}
	return hex, meanings
}

func (t *table) stackedRow(offset, note string, fields []field) {
	hex, meanings := t.stack(fields)
	t.row(faint.of(offset), note, hex...)
	t.row("", "", meanings...)
}
