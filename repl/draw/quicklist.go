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

// closedNodes draws a quicklist's chain. If there is room, it adds the bytes of
// a lone node, or else says how to see bytes.
func (c *canvas) closedNodes(v layout.Value, withHint bool) {
	c.fit(1, 2, func(c *canvas, bands int) { c.quicklist(v, bands) })
	below := c.scratch()
	if nodes := v.Chain.Nodes; v.Chain.Len == 1 && nodes[0].Block != nil {
		below.strip(nodes[0].Block, itemsOf(nodes[0].Elements()), 0)
	} else if withHint {
		below.note(lang.Text("Under each node are its indexes. Give them as a range to see its bytes."))
	}
	if below.spareLines() >= 0 {
		c.add(below)
	}
}

// quicklist draws a chain of closed nodes, each with its count, fill and compression.
func (c *canvas) quicklist(v layout.Value, bands int) {
	q := v.Chain
	boxes := func(shown []item) (boxes []box) {
		withValues, withLZF := q.Len > 1 || q.PlainNodes > 0, false // a lone block is drawn in full
		for _, it := range shown {
			withValues = withValues && q.Nodes[it.at].Count <= layout.KeptAtEachEnd
			withLZF = withLZF || q.Nodes[it.at].Compressed > 0
		}
		for _, it := range shown {
			node := q.Nodes[it.at]
			lines := []string{contents(node), fillGauge(q, node), size(node.Size)}
			if withValues {
				lines = slices.Insert(lines, 0, c.preview(node, max(c.Width/max(len(shown), 2)-8, 11)))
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
