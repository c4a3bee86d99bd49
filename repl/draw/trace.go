package draw

import (
	"slices"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// Trace tells what a command did inside a value, step by step, and draws the
// place where it did so.
func Trace(key string, t layout.Trace, style Style) Picture {
	if t.Empty() {
		return Picture{}
	}
	c := newCanvas(style, t.Outcome)
	c.margin, c.Width = faint.of("┊ "), max(c.Width-2, 1)
	c.height-- // for the reply

	steps := c.scratch()
	steps.height -= outcomeHeight
	steps.fit(2, 8, func(c *canvas, count int) { c.steps(t, count) })
	c.add(steps)
	if t.Outcome.Len == 0 {
		c.paragraph("", lang.Sprintf("%s is empty, so Redis deletes the key", c.key(key)))
	} else {
		c.outcome(key, t.Outcome)
	}
	return c.picture()
}

// outcomeHeight is the lines that the steps leave for the title and the drawing.
const outcomeHeight = 9

func (c *canvas) outcome(key string, v layout.Value) {
	title := c.title(key, v)
	relinked := func(e layout.Element) bool { return e.Change&(layout.PrevWritten|layout.NextWritten) != 0 }
	if slices.ContainsFunc(v.Links, relinked) {
		title += "  " + faint.of(wrap.Together(lang.Sprintf("(%s is a changed link)", changedInk.of("━━►"))))
	}
	c.paragraph("", title)
	switch {
	case v.Chain != nil:
		c.changedNodes(v)
	case v.Block != nil && len(v.Block.Entries) > 0:
		c.changedBlock(v.Type, v.Block, 0)
	default:
		c.linkedlist(v, 1)
	}
}

// changedNodes draws a quicklist's chain, and the bytes of the one node that
// changed, as far as there is room. A cascade comes before the chain, and a
// lone node needs none.
func (c *canvas) changedNodes(v layout.Value) {
	lone := v.Chain.Len == 1
	edited := func(e layout.Entry) bool { return lone || e.Change&^layout.Visited != 0 }
	changed := slices.DeleteFunc(slices.Clone(v.Chain.Nodes), func(node layout.Node) bool {
		return node.Block == nil || !slices.ContainsFunc(node.Block.Entries, edited)
	})
	chain := c.scratch()
	chain.quicklist(v, 1)
	if len(changed) != 1 {
		c.add(chain)
		return
	}
	node, inside := changed[0], c.scratch()
	inside.paragraph("", caption(v.Chain, node))
	inside.changedBlock(v.Type, node.Block, node.First)
	both := !lone && len(chain.lines)+len(inside.lines) <= c.spareLines()
	switch {
	case both:
		c.add(chain)
		c.add(inside)
	case lone || hasCascade(node.Block):
		c.add(inside)
	default:
		c.add(chain)
	}
}
