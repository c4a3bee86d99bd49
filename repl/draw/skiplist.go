package draw

import (
	"cmp"
	"slices"
	"strconv"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// skiplist draws nodes as towers, with a line for each level. If they do not
// all fit, it draws the ends of the range and the tallest between them.
func (c *canvas) skiplist(v layout.Value) {
	ranked := rankTowers(v)
	if len(ranked) == 0 {
		return
	}
	below := c.scratch()
	below.note(lang.Text("Each level links about a quarter of the nodes below it; their count is at the left. A search starts at the top. A hashtable finds a member's score."))

	// The top levels give way to the labels and the note.
	const labelLines, narrowLabel = 3, 8
	levels := len(v.Levels.Counts)
	if room := max(c.spareLines()-labelLines-len(below.lines), 3); levels > room {
		levels = room - 1
		c.line(faint.of(lang.Sprintf("%d higher levels are left out", len(v.Levels.Counts)-levels)))
	}
	drawn := c.towers(v, ranked, levels, minValueWidth)
	for count := min(len(ranked), max(c.Width/4, 1)); drawn.width() > c.Width && count > 0; count-- {
		drawn = c.towers(v, ranked[:count], levels, narrowLabel)
	}
	c.line(drawn...)
	c.add(below)
}

// rankTowers returns the nodes of the range, with those that matter most first.
func rankTowers(v layout.Value) []layout.SkipNode {
	all := slices.Clone(v.Levels.Nodes)
	for _, node := range v.Levels.Tallest {
		if v.Range.Start <= node.Index && node.Index <= v.Range.Stop && !v.Range.Keeps(node.Index) {
			all = append(all, node)
		}
	}
	weight := func(node layout.SkipNode) int {
		const endWeight, newWeight = 100, 200 // above any height
		switch {
		case node.Index == v.Range.Start || node.Index == v.Range.Stop:
			return endWeight + newWeight*int(node.Change&layout.Written)
		case node.Change&layout.Written != 0:
			return newWeight
		}
		return node.Height
	}
	slices.SortStableFunc(all, func(a, b layout.SkipNode) int { return cmp.Compare(weight(b), weight(a)) })
	return all
}

// towers draws some nodes of a skiplist, from its header to its nils.
func (c *canvas) towers(v layout.Value, shown []layout.SkipNode, levels, labelWidth int) panel {
	shown = slices.SortedFunc(slices.Values(shown), func(a, b layout.SkipNode) int { return cmp.Compare(a.Index, b.Index) })
	counts := v.Levels.Counts
	hidden := slices.Clone(counts)
	for _, node := range shown {
		for level := range node.Height {
			hidden[level]--
		}
	}
	// Over a gap, a link is solid only if its level has no node left out.
	gap := byLevel(levels, func(level int) string {
		if hidden[level] > 0 {
			return faint.of("┄┄")
		}
		return forthInk.of("──")
	})
	names := byLevel(levels, func(level int) string { return faint.of("L" + strconv.Itoa(level+1) + " ") })
	tallies := byLevel(levels, func(level int) string { return flushRight(number(counts[level]), len(number(counts[0]))) + " " })
	parts := []panel{
		append(beside(names, tallies), faint.of(lang.Text("member")), faint.of(lang.Text("score")), faint.of(lang.Text("rank"))),
		slices.Repeat(panel{headerInk.of("■")}, levels),
	}
	next := 0
	for _, node := range shown {
		if node.Index > next {
			parts = append(parts, gap)
		}
		parts, next = append(parts, c.tower(node, levels, labelWidth)), node.Index+1
	}
	if next < v.Len {
		parts = append(parts, gap)
	}
	return beside(append(parts, slices.Repeat(panel{forthInk.of("►") + faint.of(" nil")}, levels))...)
}

// byLevel makes a line for each level, with the lowest at the bottom.
func byLevel(levels int, line func(level int) string) (lines panel) {
	for level := levels - 1; level >= 0; level-- {
		lines = append(lines, line(level))
	}
	return lines
}

// tower draws a node, with the links that reach it or pass over it.
func (c *canvas) tower(node layout.SkipNode, levels, labelWidth int) panel {
	labels := panel{
		highlighted(c.word(node.Value, labelWidth), node.Change),
		valueInk.of(rounded(node.Score, labelWidth)),
		faint.of(strconv.Itoa(node.Index)),
	}
	width := max(labels.width(), 3) + 1
	tower := byLevel(levels, func(level int) string {
		if level >= node.Height {
			return forthInk.of(repeat("─", width))
		}
		return forthInk.of(repeat("─", width/2-1)+"►") + gaugeInk.of("■") + forthInk.of(repeat("─", width-width/2-1))
	})
	for _, label := range labels {
		tower = append(tower, " "+centred(label, width-1))
	}
	return tower
}

// rounded shortens a score that is too wide, and marks it with a tilde.
func rounded(score string, width int) string {
	if wrap.Width(score) <= width {
		return score
	}
	exact, _ := strconv.ParseFloat(score, 64) // it was written as a float
	return "~" + strconv.FormatFloat(exact, 'g', width-len("~-."), 64)
}
