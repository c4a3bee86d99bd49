package draw

import (
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// plain draws the elements in a row, whatever their encoding: [ C ][ B ][ A ].
func (c *canvas) plain(key string, v layout.Value) {
	if v.Type == layout.String {
		c.paragraph("", lang.Sprintf("%s is %s of %s", c.key(key), typeName(v.Type), bytes(v.Bytes.Len)))
		c.line(faint.of("[ ") + highlighted(c.word(v.Bytes, c.Width-4), v.Change) + faint.of(" ]"))
		return
	}
	c.paragraph("", lang.Sprintf("%s is %s of %s", c.key(key), typeName(v.Type), members(v.Type, v.Len)))
	pairs := v.Pairs()
	var all []item
	for at, pair := range pairs {
		all = append(all, item{at: at, index: pair.Index, change: pair.Change & (layout.Written | layout.Visited)})
	}
	if len(all) == 0 {
		return
	}
	const maxBands = 3
	bands := c.plainBands(v, pairs, all)
	if len(bands) > maxBands || len(all) < v.Len && len(bands) > 1 {
		for count := min(len(all), max(c.Width/len("[ a ]"), 2)); len(bands) > 1 && count >= 2; count-- {
			bands = c.plainBands(v, pairs, chooseWithEnds(all, count))
		}
	}
	for i, band := range bands {
		if i > 0 && len(band) > 1 {
			c.line("")
		}
		c.line(band...)
	}
	c.gone(v.Gone)
}

// gone names the first few elements that have just left.
func (c *canvas) gone(pairs []layout.Pair) {
	if len(pairs) == 0 {
		return
	}
	const most = 4
	var cells []string
	for _, pair := range pairs[:min(len(pairs), most)] {
		cells = append(cells, wrap.Together("[ "+unmarked(c.word(pair.Value, minValueWidth))+" ]"))
	}
	if len(pairs) > most {
		cells = append(cells, c.ellipsis)
	}
	c.paragraph("", warningInk.of(lang.Sprintf("gone: %s", goneInk.of(strings.Join(cells, " ")))))
}

// plainBands breaks the row into bands of the canvas's width, without empty lines.
func (c *canvas) plainBands(v layout.Value, pairs []layout.Pair, shown []item) (bands []panel) {
	var band []panel
	used, width := 0, min(max(c.Width/min(len(shown), 3)-8, minValueWidth+2), c.Width-4)
	flush := func() {
		bands = append(bands, slices.DeleteFunc(beside(band...), func(line string) bool { return strings.TrimSpace(line) == "" }))
		band, used = nil, 0
	}
	for _, it := range withGaps(shown, 0, v.Len) {
		p := panel{1: faint.of(" "+c.ellipsis+" ") + more(it.omitted) + faint.of(" "+c.ellipsis+" ")}
		if it.omitted == 0 {
			p = c.plainCell(v, it, pairs[it.at], width)
		}
		if used > 0 && used+p.width() > c.Width {
			flush()
		}
		band, used = append(band, p), used+p.width()
	}
	flush()
	return bands
}

// plainCell draws an element under the name of its end, and over its index and its change.
func (c *canvas) plainCell(v layout.Value, it item, pair layout.Pair, width int) panel {
	text := c.word(pair.Value, width)
	if v.Type.Paired() {
		text += faint.of(": ") + c.word(pair.Mapped, width)
	}
	var end, index string
	if v.Type == layout.List || v.Type == layout.SortedSet {
		end, index = endName(v, it.index), faint.of(strconv.Itoa(it.index))
	}
	walls := faint
	if it.change&layout.Written != 0 {
		walls = newInk
	}
	inner := max(wrap.Width(text), widest(index, tag(it.change))-3)
	if v.Len > 1 { // the name of an end must not reach the next one
		inner = max(inner, wrap.Width(end)-4)
	}
	cell := walls.of("[ ") + centred(highlighted(text, it.change), inner) + walls.of(" ]")
	if it.index > 0 {
		end = flushRight(end, inner+4)
	}
	return panel{end, cell, centred(index, inner+4), centred(tag(it.change), inner+4)}
}

func endName(v layout.Value, index int) string {
	first, last := lang.Text("head"), lang.Text("tail")
	if v.Type == layout.SortedSet {
		first, last = lang.Text("lowest"), lang.Text("highest")
	}
	switch {
	case v.Len == 1:
		return headerInk.of(first + "=" + last)
	case index == 0:
		return headerInk.of(first)
	case index == v.Len-1:
		return headerInk.of(last)
	}
	return ""
}

// highlighted gives a new element's text the ink of what is new.
func highlighted(text string, change layout.Change) string {
	if change&layout.Written == 0 {
		return text
	}
	return newValueInk.of(unmarked(text))
}
