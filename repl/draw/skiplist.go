package draw

import (
	"slices"
	"strconv"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// skiplist draws the first nodes of the range as towers, with a line for each level.
func (c *canvas) skiplist(v layout.Value) {
	counts, all := v.Levels.Counts, v.Levels.Nodes
	if len(all) == 0 {
		return
	}
	// The lowest levels are drawn, over three lines of labels and a legend.
	levels := len(counts)
	if room := max(c.spareLines()-6, 3); levels > room {
		levels = room - 1
	}
	names, tallies := make(panel, levels), make(panel, levels)
	for level := range levels {
		names[levels-1-level] = faint.of("L" + strconv.Itoa(level+1) + " ")
		tallies[levels-1-level] = flushRight(number(counts[level]), len(number(counts[0]))) + " "
	}
	left := beside(names, tallies)
	left = append(left, faint.of(lang.Text("member")+" "), faint.of(lang.Text("score")), faint.of(lang.Text("rank")))
	start := slices.Repeat(panel{headerInk.of("■")}, levels)
	if all[0].Index > 0 {
		start = append(slices.Repeat(panel{headerInk.of("■") + faint.of("┄┄")}, levels), faint.of(c.ellipsis))
	}

	parts, reached := []panel{left, start}, make([]int, levels)
	room := c.Width - left.width() - start.width() - max(wrap.Width(more(v.Len))+1, len("-> nil"))
	last := all[0].Index - 1
	for _, node := range all {
		tower := c.tower(node, levels)
		room -= tower.width()
		if node.Index != last+1 || room < 0 && len(parts) > 2 {
			break
		}
		parts, last = append(parts, tower), node.Index
		for level := range min(node.Height, levels) {
			reached[level]++
		}
	}
	end := make(panel, levels+1)
	for level := range levels {
		end[levels-1-level] = faint.of("┄┄┄")
		if last == v.Len-1 || reached[level] == counts[level] {
			end[levels-1-level] = forthInk.of("─►") + faint.of(" nil")
		}
	}
	if last < v.Len-1 {
		end[levels] = " " + more(v.Len-1-last)
	}
	if levels < len(counts) {
		c.line(faint.of(lang.Sprintf("%d higher levels are left out", len(counts)-levels)))
	}
	c.line(beside(append(parts, end)...)...)
	c.note(lang.Text("Each level links about a quarter of the nodes below it, and has their count at its left. A search starts at the top. A hashtable gives a member's score."))
}

// tower draws a node, with the links that reach it or pass over it.
func (c *canvas) tower(node layout.SkipNode, levels int) panel {
	labels := panel{
		highlighted(c.word(node.Value, minValueWidth), node.Change),
		c.clip(c.word(whole([]byte(node.Score)), unbounded), minValueWidth),
		faint.of(strconv.Itoa(node.Index)),
	}
	width := max(labels.width(), 3) + 1
	var tower panel
	for level := levels; level > 0; level-- {
		line := forthInk.of(repeat("─", width))
		if level <= node.Height {
			line = forthInk.of(repeat("─", width/2-1)+"►") + gaugeInk.of("■") + forthInk.of(repeat("─", width-width/2-1))
		}
		tower = append(tower, line)
	}
	for _, label := range labels {
		tower = append(tower, " "+centred(label, width-1))
	}
	return tower
}
