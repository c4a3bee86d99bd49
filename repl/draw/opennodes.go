package draw

import (
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// openNodes draws the nodes of a range down to their bytes.
func (c *canvas) openNodes(v layout.Value) {
	q := v.Chain
	nodes := slices.DeleteFunc(slices.Clone(q.Nodes), func(node layout.Node) bool { return node.Elements() == nil })
	if len(nodes) == 1 && nodes[0].Block != nil {
		c.paragraph("", caption(q, nodes[0]))
		c.block(v.Type, nodes[0].Block, nodes[0].First)
		return
	}
	all := itemsOf(v.Elements())
	c.fit(min(len(all), 2), len(all), func(c *canvas, count int) { c.nodeStack(q, openedAt(nodes, choose(all, count))) })
}

func caption(q *layout.Chain, node layout.Node) string {
	name := strong.of(nodeName(node.Index))
	switch {
	case node.Plain != nil && node.Compressed > 0:
		return lang.Sprintf("%s: plain, %s, held as LZF in %s", name, amount(node.Size), amount(node.Compressed))
	case node.Plain != nil:
		return lang.Sprintf("%s: plain, %s", name, amount(node.Size))
	case node.Compressed > 0:
		return lang.Sprintf("%s: %s, %s, %d%% full, held as LZF in %s", name, entries(node.Count), amount(node.Size), fill(q, node), amount(node.Compressed))
	}
	return lang.Sprintf("%s: %s, %s, %d%% full", name, entries(node.Count), amount(node.Size), fill(q, node))
}

// openNode is a node with the elements to draw of it.
type openNode struct {
	layout.Node
	shown []item
}

// openedAt returns the nodes that hold any of the elements shown.
func openedAt(nodes []layout.Node, shown []item) (opened []openNode) {
	for _, node := range nodes {
		own := slices.DeleteFunc(itemsOf(node.Elements()), func(it item) bool {
			return !slices.ContainsFunc(shown, func(other item) bool { return other.index == it.index })
		})
		if len(own) > 0 {
			opened = append(opened, openNode{node, own})
		}
	}
	return opened
}

// nodeStack draws nodes from top to bottom. They share their columns, which
// have one heading and no walls between them.
func (c *canvas) nodeStack(q *layout.Chain, nodes []openNode) {
	if len(nodes) == 0 {
		return
	}
	var rows []entryRow
	largest, width := 0, 0
	for _, node := range nodes {
		largest, width = max(largest, node.Size), max(width, wrap.Width(caption(q, node.Node))+2)
		if node.Block != nil {
			rows = append(rows, rowsOf(node.Block, node.shown)...)
		}
	}
	m := c.newMap(layout.List, largest, nil, rows, false)
	if len(rows) > 0 {
		width = max(width, m.span(0, 1))
	}
	last := nodes[len(nodes)-1]
	margin := max(len(strconv.Itoa(last.First+last.Count-1)), wrap.Width(m.marginHeading()))
	room := c.Width - m.gutter - 3 - m.padding*(3+margin)
	t := &table{canvas: c, gutter: m.gutter, padding: m.padding, widths: []int{min(width, room)}}
	headings := wrap.Pad(spaces(1+t.padding)+m.unwalled(names(m.columns)), t.widths[0]+2+2*t.padding)
	t.framed(m.heading(lang.Text("offset")), headings, m.heading(m.marginHeading()))

	next := nodes[0].Index
	for _, node := range nodes {
		if skipped := node.Index - next; skipped > 0 {
			t.rule("", "")
			t.framed("", "  "+faint.of("┊ "+lang.Plural(skipped, "%d more node", "%d more nodes", skipped)), "")
		}
		lines := wrap.Lines(caption(q, node.Node), t.widths[0]+2*t.padding-2)
		t.rule("", "", lines[0])
		for _, line := range lines[1:] {
			t.row("", "", line)
		}
		if node.Plain != nil {
			t.row(faint.of("0"), m.heading(strconv.Itoa(node.First)), c.hexAndValue(*node.Plain, t.widths[0]))
		} else {
			m.nodeRows(t, node)
		}
		next = node.Index + 1
	}
	t.rule("", "")
}

// unwalled sets cells in the map's columns, with spaces for walls.
func (m *memoryMap) unwalled(cells []string) (line string) {
	for i, cell := range cells {
		line += wrap.Pad(m.clip(cell, m.widths[i]), m.widths[i]+2*m.padding+1)
	}
	return strings.TrimRight(line, " ")
}

// nodeRows draws a packed node's bytes into t.
func (m *memoryMap) nodeRows(t *table, node openNode) {
	b := node.Block
	t.row(faint.of("0"), "", m.hex(field{bytes: whole(b.Header), ink: headerInk}, unbounded)+"  "+lang.Text("header"))
	for _, it := range withGaps(node.shown, node.First, node.Count) {
		if it.omitted > 0 {
			t.row("", "", m.unwalled(m.gap(it.omitted)))
			continue
		}
		e := &b.Entries[it.at]
		offset, index, fields := faint.of(strconv.Itoa(e.Offset)), m.heading(strconv.Itoa(e.Index)), entryFields(b, e)
		if m.stacked {
			hex, meanings := m.stack(fields)
			t.row(offset, index, m.unwalled(hex))
			t.row("", "", m.unwalled(meanings))
		} else {
			t.row(offset, index, m.unwalled(m.inline(fields)))
		}
	}
	t.row(faint.of(strconv.Itoa(b.Size-1)), "", endMark())
}
