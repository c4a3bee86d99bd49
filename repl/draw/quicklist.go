package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// quicklist draws a chain of closed nodes, each with its count, fill and compression.
func (c *canvas) quicklist(v layout.Value, bands int) {
	q := v.Chain
	boxes := func(shown []item) (boxes []box) {
		withValues, withLZF := true, false
		for _, it := range shown {
			withValues = withValues && q.Nodes[it.at].Count <= layout.KeptAtEachEnd
			withLZF = withLZF || q.Nodes[it.at].Compressed > 0
		}
		for _, it := range shown {
			node := q.Nodes[it.at]
			lines := []string{contents(node), fillGauge(q, node), size(node.Size)}
			if withValues {
				lines = slices.Insert(lines, 0, c.preview(node, max(c.Width/len(shown)-8, 11)))
			}
			if node.Compressed > 0 {
				lines = append(lines, headerInk.of("LZF "+size(node.Compressed)))
			} else if withLZF {
				lines = append(lines, faint.of(lang.Text("no LZF")))
			}
			boxes = append(boxes, box{faint.of(nodeName(node.Index)), cmp.Or(tag(it.change), indexes(node)), lines})
		}
		return boxes
	}
	chain{c, q.Len, false, boxes}.draw(nodeItems(q), bands)
}

func nodeItems(q *layout.Chain) (items []item) {
	for at, node := range q.Nodes {
		change := node.Change
		for _, e := range node.Elements() {
			change |= e.Change & layout.Visited
			if e.Change&layout.Written != 0 {
				change |= layout.Edited
			}
		}
		items = append(items, item{at: at, index: node.Index, change: change})
	}
	return items
}

func nodeName(index int) string { return lang.Sprintf("node %s", strconv.Itoa(index)) }

// indexes gives the part of the list that a node holds, as :show takes a range.
func indexes(node layout.Node) string {
	span := fmt.Sprint(node.First, "..", node.First+node.Count-1)
	if node.Count == 1 {
		span = strconv.Itoa(node.First)
	} else if len(span) > len("000 entries") {
		span = fmt.Sprint(node.First, "..")
	}
	return faint.of(span)
}

func contents(node layout.Node) string {
	if node.Plain != nil {
		return lang.Text("1 value")
	}
	return entries(node.Count)
}

// fill is how near a node is to its limits, in percent. It is 100 only at one.
func fill(q *layout.Chain, node layout.Node) int {
	percent := 100 * node.Size / max(q.MaxSize, 1)
	if q.MaxCount > 0 {
		percent = max(percent, 100*node.Count/q.MaxCount)
	}
	return max(percent, 1)
}

func fillGauge(q *layout.Chain, node layout.Node) string {
	if node.Plain != nil {
		return warningInk.of(lang.Text("plain"))
	}
	percent := fill(q, node)
	return gauge(int64(percent), 100, 6) + fmt.Sprintf(" %3d%%", percent)
}

// preview lists a node's values, or as many as fit round the first that changed.
func (c *canvas) preview(node layout.Node, width int) string {
	known, cut := node.Elements(), faint.of(c.ellipsis)
	all := itemsOf(known)
	for count := len(all); count > 0; count-- {
		var words []string
		items := withGaps(choose(all, count), node.First, node.Count)
		room := width
		if count == 1 {
			room -= (len(items) - 1) * (1 + wrap.Width(cut))
		}
		for _, it := range items {
			if it.omitted > 0 {
				words = append(words, cut)
			} else {
				words = append(words, highlighted(c.word(known[it.at].Value, room), it.change))
			}
		}
		if line := strings.Join(words, " "); wrap.Width(line) <= width {
			return line
		}
	}
	return cut
}

// openNodes draws the nodes of a range down to their bytes.
func (c *canvas) openNodes(v layout.Value) {
	q := v.Chain
	all := slices.DeleteFunc(nodeItems(q), func(it item) bool { return q.Nodes[it.at].Elements() == nil })
	if len(all) == 1 && q.Nodes[all[0].at].Block != nil {
		node := q.Nodes[all[0].at]
		c.paragraph("", caption(q, node))
		c.fit(min(len(node.Block.Entries), 4), len(node.Block.Entries), func(c *canvas, count int) {
			c.memoryMap(v.Type, node.Block, chooseEntries(v.Type, node.Block, count), node.First)
			c.note(legend(node.Block.Encoding))
		})
		return
	}
	// Entries give way down to three in each node, and then nodes do, down to two.
	const fewEntries, fewNodes = 3, 2
	extraNodes := max(min(len(all), screenHeight/4)-fewNodes, 0)
	c.fit(1, fewEntries+extraNodes+layout.KeptAtEachEnd, func(c *canvas, amount int) {
		nodes := fewNodes + min(max(amount-fewEntries, 0), extraNodes)
		c.nodeStack(q, choose(all, nodes), amount-(nodes-fewNodes))
	})
}

func caption(q *layout.Chain, node layout.Node) string {
	name := strong.of(nodeName(node.Index))
	switch {
	case node.Plain != nil && node.Compressed > 0:
		return lang.Sprintf("%s: plain, %s, held as LZF in %s", name, size(node.Size), size(node.Compressed))
	case node.Plain != nil:
		return lang.Sprintf("%s: plain, %s", name, size(node.Size))
	case node.Compressed > 0:
		return lang.Sprintf("%s: %s, %s, %d%% full, held as LZF in %s", name, entries(node.Count), size(node.Size), fill(q, node), size(node.Compressed))
	}
	return lang.Sprintf("%s: %s, %s, %d%% full", name, entries(node.Count), size(node.Size), fill(q, node))
}

// nodeStack draws nodes from top to bottom, with up to perNode entries of each.
// They share their columns, which have one heading and no walls between them.
func (c *canvas) nodeStack(q *layout.Chain, shown []item, perNode int) {
	var rows []entryRow
	chosen, largest, width := map[int][]item{}, 0, 0
	for _, it := range shown {
		node := q.Nodes[it.at]
		largest, width = max(largest, node.Size), max(width, wrap.Width(caption(q, node))+2)
		if node.Block != nil {
			chosen[it.at] = chooseEntries(layout.List, node.Block, perNode)
			rows = append(rows, rowsOf(node.Block, chosen[it.at])...)
		}
	}
	m := c.newMap(layout.List, largest, nil, rows, false)
	joined := func(cells []string) (line string) {
		for i, cell := range cells {
			line += wrap.Pad(c.clip(cell, m.widths[i]), m.widths[i]+2*m.padding+1)
		}
		return strings.TrimRight(line, " ")
	}
	if len(rows) > 0 {
		width = max(width, m.span(0, 1))
	}
	room := c.Width - m.gutter - 3 - m.padding*(3+len(strconv.Itoa(q.Nodes[shown[len(shown)-1].at].First+layout.KeptAtEachEnd)))
	t := &table{canvas: c, gutter: m.gutter, padding: m.padding, widths: []int{min(max(width, narrowWidth-10), room)}}
	t.framed(m.heading(lang.Text("offset")), wrap.Pad(spaces(1+t.padding)+joined(names(m.columns)), t.widths[0]+2+2*t.padding), m.heading(m.marginHeading()))

	first := shown[0].index
	for _, it := range withGaps(shown, first, shown[len(shown)-1].index+1-first) {
		if it.omitted > 0 {
			t.framed("", "  "+faint.of("┊ "+lang.Plural(it.omitted, "%d more node", "%d more nodes", it.omitted)), "")
			continue
		}
		node := q.Nodes[it.at]
		t.rule("", "", caption(q, node))
		if node.Plain != nil {
			t.row(faint.of("0"), m.heading(strconv.Itoa(node.First)), c.hexAndValue(*node.Plain, t.widths[0]))
		} else {
			m.nodeRows(t, node, chosen[it.at], joined)
		}
		t.rule("", "")
	}
}

// nodeRows draws a packed node's bytes into t, with joined to set out the columns.
func (m *memoryMap) nodeRows(t *table, node layout.Node, shown []item, joined func(cells []string) string) {
	b := node.Block
	t.row(faint.of("0"), "", m.hex(field{bytes: whole(b.Header), ink: headerInk}, unbounded)+"  "+lang.Text("header"))
	for _, it := range withGaps(shown, node.First, node.Count) {
		if it.omitted > 0 {
			t.row("", "", joined(m.gap(it.omitted)))
			continue
		}
		e := &b.Entries[it.at]
		offset, index, fields := faint.of(strconv.Itoa(e.Offset)), m.heading(strconv.Itoa(e.Index)), entryFields(b, e)
		if m.stacked {
			hex, meanings := m.stack(fields)
			t.row(offset, index, joined(hex))
			t.row("", "", joined(meanings))
		} else {
			t.row(offset, index, joined(m.inline(fields)))
		}
	}
	t.row(faint.of(strconv.Itoa(b.Size-1)), "", endMark())
}
