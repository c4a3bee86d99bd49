package draw

import (
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// steps tells up to count steps of a trace, and up to three of each cascade.
func (c *canvas) steps(t layout.Trace, count int) {
	steps := abridged(t.Steps, count)
	for i, s := range steps.Items {
		if i == len(steps.Items)-1 && steps.Omitted > 0 {
			c.say(faint.of(c.ellipsis + " " + lang.Plural(steps.Omitted, "%d step left out", "%d steps left out", steps.Omitted)))
		}
		s.Cascade = abridged(s.Cascade, min(count, 3))
		c.step(s, t.Outcome.Version)
	}
}

// abridged leaves out more of a sequence, down to count items.
func abridged[T any](a layout.Abridged[T], count int) layout.Abridged[T] {
	if extra := len(a.Items) - count; extra > 0 && extra+a.Omitted > 1 {
		a.Items, a.Omitted = append(a.Items[:count-1:count-1], a.Items[len(a.Items)-1]), a.Omitted+extra
	}
	return a
}

// say adds a step. Its verb, up to a tab, goes in a column of its own.
func (c *canvas) say(sentence string) { c.labelled(sentence, wrap.Width(lang.Text("cascade"))+1) }

func (c *canvas) step(s layout.Step, version string) {
	switch s.Action {
	case layout.Sought:
		c.walk(s)
	case layout.Searched:
		c.search(s)
	case layout.Read:
		c.say(reading(s))
	case layout.Converted:
		c.conversion(s.Conversion)
	case layout.Opened, layout.Split, layout.Merged, layout.Compressed, layout.Decompressed, layout.Dropped:
		c.say(nodeStep(s))
	default:
		c.say(c.edit(s))
		c.sideEffect(s)
		c.cascade(s, version)
	}
}

func nodeStep(s layout.Step) string {
	node, left, right := strconv.Itoa(s.Node), s.Parts[0], s.Parts[1]
	switch {
	case s.Action == layout.Split:
		return lang.Sprintf("split\tnode %s in two: %s (%s) and %s (%s)", node, entries(left.Count), amount(left.Size), entries(right.Count), amount(right.Size))
	case s.Action == layout.Merged:
		return lang.Sprintf("merge\tnode %s with the next: %d + %d entries fit one node of %s", node, left.Count, right.Count, amount(s.Size))
	case s.Action == layout.Compressed:
		return lang.Sprintf("LZF\tcompresses node %s from %s to %s", node, amount(s.Size), amount(s.Stored))
	case s.Action == layout.Decompressed && s.Count > 1:
		return lang.Sprintf("LZF\tdecompresses %d nodes on the way, from %s to %s in all", s.Count, amount(s.Stored), amount(s.Size))
	case s.Action == layout.Decompressed:
		return lang.Sprintf("LZF\tdecompresses node %s from %s to %s", node, amount(s.Stored), amount(s.Size))
	case s.Action == layout.Dropped && s.Count > 1:
		return lang.Sprintf("drop\t%d whole nodes, from node %s on", s.Count, node)
	case s.Action == layout.Dropped:
		return lang.Sprintf("drop\tnode %s, which has nothing left", node)
	case s.Cause == layout.Large:
		return lang.Sprintf("open\tnode %s, a plain one: a value of %s is over the %s that a node may hold", node, amount(s.Limit.Used), amount(s.Limit.Max))
	case s.Cause == layout.NoNode && s.Len == 0:
		return lang.Text("open\tnode 0, the first of a new list")
	case s.Cause == layout.Exceeded:
		return lang.Sprintf("open\tnode %s, since its neighbour is full: %s", node, excess(s.Limit))
	}
	return lang.Sprintf("open\tnode %s, since no node there can take the value", node)
}

func (c *canvas) conversion(conversion layout.Conversion) {
	from, to := encodingName(conversion.From), encodingName(conversion.To)
	c.say(lang.Sprintf("convert\tfrom %s to %s: %s", from, to, warningInk.of(c.cause(conversion))))
	switch {
	case conversion.Len == 0 || conversion.Cause == layout.Rebuilt:
	case conversion.To == layout.Quicklist:
		c.say(lang.Text("the listpack becomes the first node, and nothing is copied"))
	case conversion.From == layout.Quicklist:
		c.say(lang.Text("the one node gives up its listpack, and nothing is copied"))
	default:
		c.say(lang.Sprintf("this copies %s, one by one", members(conversion.Type, conversion.Len)))
	}
}

// units counts what a step walks over or changes.
func units(s layout.Step, count int) string {
	if s.Encoding == layout.Linkedlist {
		return nodes(count)
	}
	return entries(count)
}

// way names what a walk away from s.End follows.
func way(s layout.Step) string {
	switch {
	case s.Encoding == layout.Linkedlist:
		return byEnd(s.End, lang.Text("next links"), lang.Text("prev links"))
	case s.End == layout.Head:
		return lang.Text("entry sizes")
	case s.Encoding == layout.Ziplist:
		return "prevlen"
	}
	return "backlen"
}

func byEnd(end layout.End, atHead, atTail string) string {
	if end == layout.Head {
		return atHead
	}
	return atTail
}

func reading(s layout.Step) string {
	if s.Count == 1 {
		return lang.Sprintf("read\tthe value at index %s", strconv.Itoa(s.Index))
	}
	return lang.Sprintf("read\t%s from index %s, following %s", units(s, s.Count), strconv.Itoa(s.Index), way(s))
}

func (c *canvas) walk(s layout.Step) {
	index, walked := strconv.Itoa(s.Index), units(s, s.Walked)
	if s.Skipped > 0 {
		c.say(byEnd(s.End,
			lang.Sprintf("skip\t%s from the head, by count alone", nodes(s.Skipped)),
			lang.Sprintf("skip\t%s from the tail, by count alone", nodes(s.Skipped))))
	}
	switch {
	case s.Walked > 0 && s.Skipped > 0:
		c.say(lang.Sprintf("walk\t%s inside the node, to index %s", walked, index))
	case s.Walked > 0:
		c.say(byEnd(s.End,
			lang.Sprintf("walk\t%s from the head to index %s, following %s", walked, index, way(s)),
			lang.Sprintf("walk\t%s from the tail to index %s, following %s", walked, index, way(s))))
	case s.End == layout.Tail && s.Encoding == layout.Ziplist && s.Skipped == 0:
		c.say(lang.Text("jump\tto the last entry, whose offset is in zltail"))
	}
}

func (c *canvas) search(s layout.Step) {
	result := lang.Sprintf("it is there %d times", s.Count)
	switch s.Count {
	case 0:
		result = lang.Text("no match")
	case 1:
		result = lang.Sprintf("found at index %s", strconv.Itoa(s.Index))
	}
	value, walked := c.inSentence(s.Value), units(s, s.Walked)
	c.say(byEnd(s.End,
		lang.Sprintf("search\tfor %s in %s from the head: %s", value, walked, result),
		lang.Sprintf("search\tfor %s in %s from the tail: %s", value, walked, result)))
}

func (c *canvas) edit(s layout.Step) string {
	what := units(s, s.Count)
	if s.Count <= 1 && s.Action != layout.Trimmed && s.Action != layout.Removed {
		what = c.inSentence(s.Value)
	}
	switch s.Action {
	case layout.Pushed:
		return byEnd(s.End, lang.Sprintf("push\t%s at the head", what), lang.Sprintf("push\t%s at the tail", what))
	case layout.Popped:
		return byEnd(s.End, lang.Sprintf("pop\t%s from the head", what), lang.Sprintf("pop\t%s from the tail", what))
	case layout.Trimmed:
		return byEnd(s.End, lang.Sprintf("trim\t%s from the head", what), lang.Sprintf("trim\t%s from the tail", what))
	case layout.Inserted:
		return lang.Sprintf("insert\t%s at index %s", what, strconv.Itoa(s.Index))
	case layout.Replaced:
		return lang.Sprintf("replace\tindex %s with %s", strconv.Itoa(s.Index), what)
	}
	return lang.Sprintf("remove\t%s that matched", what)
}

// wideLength is the least value that would make a ziplist's next prevlen grow.
const wideLength = 251

// sideEffect tells what an edit did to the other elements.
func (c *canvas) sideEffect(s layout.Step) {
	switch {
	case s.Len == 0 || s.Action == layout.Pushed && s.Len == s.Count && s.Moved == 0: // there are no others
	case s.Encoding == layout.Linkedlist && s.Action == layout.Replaced:
		c.say(lang.Text("the node points to the new value"))
	case s.Encoding == layout.Linkedlist:
		c.say(lang.Text("links change, and nothing moves"))
	case s.Moved == 0:
		c.say(lang.Text("no other entry moves"))
	case s.Count > 1 && (s.Action == layout.Pushed || s.Action == layout.Removed):
		c.say(lang.Sprintf("move\tthe entries behind, once for each: %s in all", bytes(s.Moved)))
	case s.Action == layout.Pushed || s.Action == layout.Inserted:
		c.say(lang.Sprintf("move\tthe %s behind it, to make room", bytes(s.Moved)))
	case s.Action == layout.Replaced:
		c.say(lang.Sprintf("move\tthe entries behind it, to fit the new value: %s in all", bytes(s.Moved)))
	default:
		c.say(lang.Sprintf("move\tthe %s behind, to close the gap", bytes(s.Moved)))
	}
	if s.Encoding == layout.Listpack && s.Moved > 0 && s.Value.Len >= wideLength {
		c.say(faint.of(lang.Text("no cascade: they move unchanged, since none records a neighbour's size")))
	}
}

func (c *canvas) cascade(s layout.Step, version string) {
	label := lang.Text("cascade") + "\t"
	for i, r := range s.Cascade.Items {
		if i == len(s.Cascade.Items)-1 && s.Cascade.Omitted > 0 {
			c.say(faint.of(c.ellipsis + " " + lang.Sprintf("%d more like these", s.Cascade.Omitted)))
		}
		sentence := lang.Sprintf("prevlen %d needs 5 bytes, so entry %s grows from %d to %s", r.PrevSize, strconv.Itoa(r.Index), r.From, amount(r.To))
		if r.To < r.From {
			sentence = lang.Sprintf("prevlen %d fits 1 byte, so entry %s shrinks from %d to %s", r.PrevSize, strconv.Itoa(r.Index), r.From, amount(r.To))
		}
		c.say(label + warningInk.of(sentence))
		label = ""
	}
	switch {
	case s.CascadeMoved == 0:
	case strings.HasPrefix(version, "3."):
		c.say(lang.Sprintf("move\t%s more: each growth after the first shifts the rest again", bytes(s.CascadeMoved)))
	default:
		c.say(lang.Sprintf("move\t%s more, in one pass that makes room for them all", bytes(s.CascadeMoved)))
	}
}
