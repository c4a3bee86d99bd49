package draw

import (
	"fmt"
	"slices"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// Compare sets one list side by side as each generation of Redis stores it.
func Compare(key string, generations []layout.Generation, style Style) Picture {
	if len(generations) == 0 {
		return Picture{}
	}
	c := newCanvas(style, layout.Value{})
	c.paragraph("", lang.Sprintf("%s, a list of %s, in each generation of Redis", c.key(key), members(layout.List, generations[0].Value.Len)))
	labels := []string{
		"", lang.Text("encoding"), lang.Text("shape"), lang.Text("memory"),
		" " + lang.Text("values"), " " + lang.Text("overhead"), " " + lang.Text("nodes"),
		"LPUSH", "LINDEX", "LINSERT", lang.Text("cascade"),
	}
	const minColumn = 21
	labelWidth := widest(labels...) + 2
	across := min(max((c.Width-labelWidth)/minColumn, 1), len(generations))
	width := min((c.Width-labelWidth)/across, 26)

	var largest int64
	var unknown layout.Unknown
	for _, g := range generations {
		largest, unknown = max(largest, g.Value.Memory.Total()), unknown|g.Value.Unknown
	}
	for group := range slices.Chunk(generations, across) {
		var columns [][]panel
		for _, g := range group {
			columns = append(columns, c.generation(g, largest, width-2))
		}
		for row, label := range labels {
			cells := []panel{{wrap.Pad(faint.of(label), labelWidth)}}
			for _, column := range columns {
				cell := slices.Clone(column[row])
				for i := range cell {
					cell[i] = wrap.Pad(c.clip(cell[i], width-1), width)
				}
				cells = append(cells, cell)
			}
			c.line(beside(cells...)...)
		}
	}
	c.note(lang.Text("LINDEX and LINSERT are at the middle. LINSERT must first search for its pivot."))
	c.unknown(unknown)
	return c.picture()
}

// generation returns a cell for each row of a comparison.
func (c *canvas) generation(g layout.Generation, largest int64, width int) []panel {
	v, m := g.Value, g.Value.Memory
	heading := unmarked(redis(v))
	if g.Current {
		heading = lang.Sprintf("%s (in use)", heading)
	}
	each := fmt.Sprintf("%.1f B", float64(m.Total())/float64(max(v.Len, 1)))
	if m.Total() >= 100*int64(v.Len) {
		each = size(m.Total() / int64(max(v.Len, 1)))
	}
	bar := gaugeInk.of(repeat("█", max(int(m.Total()*int64(width)/max(largest, 1)), 1)))
	shape, parts, cascade := c.shape(v, width)
	freePush := []string{lang.Text("moves nothing")}
	if v.Chain != nil {
		freePush = wrap.Lines(lang.Sprintf("opens a node, or else moves up to %s", amount(v.Chain.MaxSize)), width)
	}
	return []panel{
		{strong.of(heading) + " " + faint.of(repeat("─", width-1-wrap.Width(heading)))},
		{string(v.Encoding)},
		{shape, parts},
		{lang.Sprintf("%s, %s each", strong.of(sizeBeside(m.Total(), largest)), each), bar},
		{sizeBeside(m.Values, largest)},
		{sizeBeside(m.Overhead, largest)},
		{sizeBeside(m.Nodes, largest)},
		cost(g.Push, freePush...),
		cost(g.Index, lang.Text("goes straight there")),
		cost(g.Insert, lang.Text("moves nothing")),
		{cascade},
	}
}

// shape sketches a list, counts its parts, and says how far a cascade can run in it.
func (c *canvas) shape(v layout.Value, width int) (sketch, parts, cascade string) {
	block := func(elements, room int) string {
		return headerInk.of("[") + gaugeInk.of(repeat("■", min(elements, room))) + headerInk.of("]")
	}
	linked := func(count, fitting int, node func(i int) string) string {
		var drawn []string
		for i := range min(count, fitting) {
			drawn = append(drawn, node(i))
		}
		if count > fitting {
			drawn[fitting-1] = faint.of(c.ellipsis)
		}
		return strings.Join(drawn, forthInk.of("◄►"))
	}
	cascade = lang.Text("never")
	switch {
	case v.Block != nil:
		if v.Encoding == layout.Ziplist {
			cascade = warningInk.of(lang.Text("through the list"))
		}
		return block(v.Len, width-2), lang.Sprintf("1 block of %s", size(v.Block.Size)), cascade
	case v.Chain != nil:
		q := v.Chain
		parts = lang.Plural(q.Len, "%d listpack node", "%d listpack nodes", q.Len)
		if blockEncoding(q) == layout.Ziplist {
			parts, cascade = lang.Plural(q.Len, "%d ziplist node", "%d ziplist nodes", q.Len), warningInk.of(lang.Text("within a node"))
		}
		fitting := max((width+2)/len("[##]<>"), 1)
		room := (width+2)/max(min(q.Len, fitting), 1) - len("[]<>")
		return linked(q.Len, fitting, func(i int) string {
			if i < len(q.Nodes) {
				return block(q.Nodes[i].Count, room)
			}
			return block(v.Len, room)
		}), parts, cascade
	}
	return linked(v.Len, max((width+2)/len("#<>"), 1), func(int) string { return gaugeInk.of("■") }), nodes(v.Len), cascade
}

// cost tells the work of a command, a line for each kind.
func cost(c layout.Cost, free ...string) (lines panel) {
	if c.Nodes > 0 {
		lines = append(lines, lang.Sprintf("passes %s", nodes(c.Nodes)))
	}
	if c.Entries > 0 {
		lines = append(lines, lang.Sprintf("passes %s", entries(c.Entries)))
	}
	if c.Moved > 0 {
		lines = append(lines, lang.Sprintf("moves %s", size(c.Moved)))
	}
	if c.Decompressed > 0 {
		lines = append(lines, lang.Sprintf("unpacks %s", size(c.Decompressed)))
	}
	if lines == nil {
		return free
	}
	return lines
}
