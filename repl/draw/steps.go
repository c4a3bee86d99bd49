package draw

import (
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// steps tells up to count steps of a trace, and as many of each cascade.
func (c *canvas) steps(t layout.Trace, count int) {
	steps := abridged(t.Steps, count)
	for i, s := range steps.Items {
		if i == len(steps.Items)-1 && steps.Omitted > 0 {
			c.say("", faint.of(c.ellipsis+" "+lang.Plural(steps.Omitted, "%d step left out", "%d steps left out", steps.Omitted)))
		}
		s.Cascade = abridged(s.Cascade, count)
		c.step(s, t.Outcome)
	}
}

// abridged leaves out more of a sequence, down to count items.
func abridged[T any](a layout.Abridged[T], count int) layout.Abridged[T] {
	if extra := len(a.Items) - count; extra > 0 {
		a.Items, a.Omitted = append(a.Items[:count-1:count-1], a.Items[len(a.Items)-1]), a.Omitted+extra
	}
	return a
}

// say adds a step under its verb.
func (c *canvas) say(verb, sentence string) {
	c.paragraph(wrap.Pad(strong.of(verb), len("cascade ")), sentence)
}

func (c *canvas) step(s layout.Step, outcome layout.Value) {
	node := nodeName(s.Node)
	switch s.Action {
	case layout.Sought:
		c.walk(s)
	case layout.Searched:
		c.search(s)
	case layout.Read:
		if s.Count == 1 {
			c.say(lang.Text("read"), lang.Sprintf("%s at index %s", units(s, 1), strconv.Itoa(s.Index)))
		} else {
			c.say(lang.Text("read"), lang.Sprintf("%s from index %s, following %s", units(s, s.Count), strconv.Itoa(s.Index), way(s)))
		}
	case layout.Converted:
		c.conversion(s.Conversion)
	case layout.Opened:
		c.say(lang.Text("open"), opening(s))
	case layout.Split:
		c.say(lang.Text("split"), lang.Sprintf("%s into %s and %s", node, part(s.Parts[0]), part(s.Parts[1])))
	case layout.Merged:
		c.say(lang.Text("merge"), lang.Sprintf("%s with the next: %s and %s fit one node of %s", node, entries(s.Parts[0].Count), entries(s.Parts[1].Count), amount(s.Size)))
	case layout.Compressed:
		c.say("LZF", lang.Sprintf("%s is compressed from %s to %s", node, amount(s.Size), amount(s.Stored)))
	case layout.Decompressed:
		c.say("LZF", lang.Sprintf("%s is decompressed from %s to %s", node, amount(s.Stored), amount(s.Size)))
	case layout.Dropped:
		if s.Count > 1 {
			c.say(lang.Text("drop"), lang.Sprintf("%s from %s on, whole", nodes(s.Count), node))
		} else {
			c.say(lang.Text("drop"), lang.Sprintf("%s, which has nothing left", node))
		}
	default:
		c.edit(s)
		c.cascade(s, outcome)
	}
}

func part(p layout.Part) string { return lang.Sprintf("%s (%s)", entries(p.Count), amount(p.Size)) }

func opening(s layout.Step) string {
	node := nodeName(s.Node)
	switch s.Cause {
	case layout.Large:
		return lang.Sprintf("%s, a plain one: a value of %s is over the %s that a node may hold", node, amount(s.Limit.Used), amount(s.Limit.Max))
	case layout.Exceeded:
		return lang.Sprintf("%s, since its neighbour is full: %s", node, excess(s.Limit))
	}
	return lang.Sprintf("%s, since no node there can take the value", node)
}

func (c *canvas) conversion(conversion layout.Conversion) {
	from, to := encodingName(conversion.From), encodingName(conversion.To)
	c.say(lang.Text("convert"), lang.Sprintf("from %s to %s: %s", from, to, warningInk.of(c.cause(conversion))))
	switch {
	case conversion.Len == 0 || conversion.Cause == layout.Rebuilt:
	case conversion.To == layout.Quicklist:
		c.say("", lang.Text("the listpack becomes the first node, and nothing is copied"))
	case conversion.From == layout.Quicklist:
		c.say("", lang.Text("the one node gives up its listpack, and nothing is copied"))
	default:
		c.say("", lang.Sprintf("this copies %s, one by one", members(conversion.Type, conversion.Len)))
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
	case s.Encoding == layout.Linkedlist && s.End == layout.Head:
		return lang.Text("next links")
	case s.Encoding == layout.Linkedlist:
		return lang.Text("prev links")
	case s.End == layout.Head:
		return lang.Text("entry sizes")
	case s.Encoding == layout.Ziplist:
		return "prevlen"
	}
	return "backlen"
}

func end(s layout.Step) string {
	if s.End == layout.Head {
		return lang.Text("the head")
	}
	return lang.Text("the tail")
}

func (c *canvas) walk(s layout.Step) {
	index := strconv.Itoa(s.Index)
	if s.Skipped > 0 {
		c.say(lang.Text("skip"), lang.Sprintf("%s from %s, by their counts alone", nodes(s.Skipped), end(s)))
	}
	switch {
	case s.Walked > 0 && s.Skipped > 0:
		c.say(lang.Text("walk"), lang.Sprintf("%s inside the node, to index %s", entries(s.Walked), index))
	case s.Walked > 0:
		c.say(lang.Text("walk"), lang.Sprintf("%s from %s to index %s, following %s", units(s, s.Walked), end(s), index, way(s)))
	case s.End == layout.Tail && s.Encoding == layout.Ziplist && s.Skipped == 0:
		c.say(lang.Text("jump"), lang.Text("to the last entry, whose offset is in zltail"))
	}
}

func (c *canvas) search(s layout.Step) {
	result := lang.Sprintf("%d matches", s.Count)
	switch s.Count {
	case 0:
		result = lang.Text("no match")
	case 1:
		result = lang.Sprintf("found at index %s", strconv.Itoa(s.Index))
	}
	c.say(lang.Text("search"), lang.Sprintf("for %s in %s from %s: %s", c.inSentence(s.Value), units(s, s.Walked), end(s), result))
}

func (c *canvas) edit(s layout.Step) {
	what := units(s, s.Count)
	if s.Count <= 1 && s.Action != layout.Trimmed && s.Action != layout.Removed {
		what = c.inSentence(s.Value)
	}
	verb, sentence := lang.Text("remove"), what
	switch s.Action {
	case layout.Pushed:
		verb, sentence = lang.Text("push"), lang.Sprintf("%s at %s", what, end(s))
	case layout.Popped:
		verb, sentence = lang.Text("pop"), lang.Sprintf("%s from %s", what, end(s))
	case layout.Trimmed:
		verb, sentence = lang.Text("trim"), lang.Sprintf("%s from %s", what, end(s))
	case layout.Inserted:
		verb, sentence = lang.Text("insert"), lang.Sprintf("%s at index %s", what, strconv.Itoa(s.Index))
	case layout.Replaced:
		verb, sentence = lang.Text("replace"), lang.Sprintf("index %s with %s", strconv.Itoa(s.Index), what)
	}
	if s.Len == 0 || s.Action == layout.Pushed && s.Len == s.Count && s.Moved == 0 { // there are no others to disturb
		c.say(verb, sentence)
		return
	}
	c.say(verb, lang.Sprintf("%s; %s", sentence, disturbance(s)))
	if s.Encoding == layout.Listpack && s.Moved > 0 && s.Value.Len > 250 {
		c.say("", faint.of(lang.Text("no cascade: they move unchanged, since none records a neighbour's size")))
	}
}

// disturbance tells what an edit did to the other elements.
func disturbance(s layout.Step) string {
	switch {
	case s.Encoding == layout.Linkedlist && s.Action == layout.Replaced:
		return lang.Text("the node points to the new value")
	case s.Encoding == layout.Linkedlist:
		return lang.Text("links change, nothing moves")
	case s.Moved == 0:
		return lang.Text("no other entry moves")
	case s.Count > 1 && s.Action != layout.Trimmed:
		return lang.Sprintf("the entries behind move, %s in all", bytes(s.Moved))
	}
	return lang.Sprintf("the %s behind it move", bytes(s.Moved))
}

func (c *canvas) cascade(s layout.Step, outcome layout.Value) {
	verb := lang.Text("cascade")
	for i, r := range s.Cascade.Items {
		if i == len(s.Cascade.Items)-1 && s.Cascade.Omitted > 0 {
			c.say("", faint.of(c.ellipsis+" "+lang.Sprintf("%d more like these", s.Cascade.Omitted)))
		}
		sentence := lang.Sprintf("prevlen %d needs 5 bytes, so entry %s grows from %d to %d B", r.PrevSize, strconv.Itoa(r.Index), r.From, r.To)
		if r.To < r.From {
			sentence = lang.Sprintf("prevlen %d fits 1 byte, so entry %s shrinks from %d to %d B", r.PrevSize, strconv.Itoa(r.Index), r.From, r.To)
		}
		c.say(verb, warningInk.of(sentence))
		verb = ""
	}
	switch {
	case s.CascadeMoved == 0:
	case strings.HasPrefix(outcome.Version, "3."):
		c.say("", lang.Sprintf("each entry that grows after the first moves the rest of the block again, which adds %s of moving", bytes(s.CascadeMoved)))
	default:
		c.say("", lang.Sprintf("one more pass makes room for them all, and moves %s again", bytes(s.CascadeMoved)))
	}
}
