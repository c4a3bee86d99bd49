package olddraw

import (
	"fmt"

	"prevlen/engine/linkedlist"
	"prevlen/engine/list"
)

// Trace tells what a command did inside a list, step by step, and draws the
// place where it did so. The result is whole lines, and none for an empty report.
func Trace(key string, r list.Report, style Style) string {
	if r.Empty() {
		return ""
	}
	c := newCanvas(style)
	c.margin = faint.of("┊ ")
	c.Width = max(c.Width-c.margin.width(), 1)
	for i, step := range r.Steps.Items {
		if i == len(r.Steps.Items)-1 && r.Steps.Omitted > 0 {
			c.line(faint.of(c.ellipsis + " " + steps.count(r.Steps.Omitted) + " left out"))
		}
		c.step(step)
	}
	switch v := r.Outcome; {
	case v.Len == 0:
		c.paragraph(nil, join(c.key(key), plain.of(" is empty, and Redis keeps no empty list")))
	case len(v.Elements) == 0:
		c.paragraph(nil, c.title(key, v))
	case v.Linked:
		c.paragraph(nil, join(c.title(key, v), legend(v)))
		c.chain(v, 1)
	default:
		c.paragraph(nil, c.title(key, v))
		c.strip(v)
	}
	return c.String()
}

func legend(v list.View) text {
	for _, e := range v.Elements {
		if e.Change&(list.PrevWritten|list.NextWritten) != 0 {
			return join(plain.of("; "), changedInk.of("━━►"), faint.of(" is a changed link"))
		}
	}
	return nil
}

func (c *canvas) step(s list.Step) {
	switch s.Action {
	case list.Sought:
		c.walk(s)
	case list.Searched:
		c.search(s)
	case list.Read:
		c.say("read", plain.of(unit(s).count(s.Count)+readOrder(s)))
	case list.Converted:
		c.say("convert", warningInk.of(s.Cause.String()))
		if s.Count > 0 {
			c.say("", plain.of("copied "+entries.count(s.Count)+" from the ziplist into linked nodes"))
		}
	default:
		c.edit(s)
	}
}

// say adds a step under its verb.
func (c *canvas) say(verb string, body ...text) {
	c.paragraph(strong.of(verb).padded(len("cascade ")), join(body...))
}

func (c *canvas) shortCut(s string) { c.say("", faint.of("short cut: "+s)) }

func unit(s list.Step) noun {
	if s.Linked {
		return nodes
	}
	return entries
}

// way names what a walk away from s.End follows.
func way(s list.Step) string {
	switch {
	case s.Linked && s.End == list.Head:
		return "next links"
	case s.Linked:
		return "prev links"
	case s.End == list.Head:
		return "entry sizes"
	}
	return "prevlen"
}

func readOrder(s list.Step) string {
	if s.Count == 1 {
		return fmt.Sprint(" at index ", s.Index)
	}
	return fmt.Sprintf(" from index %d, following %s", s.Index, way(s))
}

func (c *canvas) walk(s list.Step) {
	switch {
	case s.FromMark:
		if s.Surveyed > 0 {
			c.say("walk", plain.of(fmt.Sprintf("%s, noting every %dth in a directory", nodes.count(s.Surveyed), linkedlist.Stride)))
		}
		c.say("walk", plain.of(fmt.Sprintf("%s to index %d, from the nearest in the directory", nodes.count(s.Walked), s.Index)))
		c.shortCut("without a directory, it is " + nodes.count(min(s.Index, s.Len-1-s.Index)) + " every time")
	case s.Walked > 0:
		c.say("walk", plain.of(fmt.Sprintf("%s from the %s to index %d, following %s", unit(s).count(s.Walked), s.End, s.Index, way(s))))
	case s.End == list.Tail && !s.Linked:
		c.say("jump", plain.of("to the last entry, whose offset is in zltail"))
	}
}

func (c *canvas) search(s list.Step) {
	result := matches.count(s.Count)
	switch s.Count {
	case 0:
		result = "no match"
	case 1:
		result = fmt.Sprint("found at index ", s.Index)
	}
	walked := fmt.Sprintf(" in %s from the %s: %s", unit(s).count(s.Walked), s.End, result)
	c.say("search", plain.of("for "), c.stepValue(s), plain.of(walked))
}

func (c *canvas) stepValue(s list.Step) text { return valueInk.of(c.quote(s.Value, 20)) }

func (c *canvas) edit(s list.Step) {
	what := plain.of(unit(s).count(s.Count))
	if s.Count == 1 && s.Action != list.Trimmed && s.Action != list.Removed {
		what = c.stepValue(s)
	}
	verb, where := "remove", ""
	switch s.Action {
	case list.Pushed:
		verb, where = "push", fmt.Sprint(" at the ", s.End)
	case list.Popped:
		verb, where = "pop", fmt.Sprint(" from the ", s.End)
	case list.Trimmed:
		verb, where = "trim", fmt.Sprint(" from the ", s.End)
	case list.Inserted:
		verb, where = "insert", fmt.Sprint(" at index ", s.Index)
	case list.Replaced:
		verb, where = "set", fmt.Sprint(" at index ", s.Index)
	}
	if s.Len == 0 || s.Action == list.Pushed && s.Len == s.Count { // there are no others to disturb
		c.say(verb, what, plain.of(where))
	} else {
		c.say(verb, what, plain.of(where+"; "+disturbance(s)))
		if s.Moved < s.Behind {
			c.shortCut("this buffer has spare room; Redis would move " + bytes.count(s.Behind))
		}
	}
	c.cascade(s.Cascade)
}

// disturbance tells what an edit did to the other elements.
func disturbance(s list.Step) string {
	switch {
	case s.InPlace:
		return "it fits the old node, so no link changed"
	case s.Linked:
		return "links changed, nothing moved"
	case s.Moved == 0:
		return "no other entry moved"
	case s.Action == list.Pushed && s.Cascade.Items == nil:
		return "no spare room there, so " + bytes.count(s.Moved) + " moved"
	}
	return bytes.count(s.Moved) + " of other entries moved"
}

func (c *canvas) cascade(resizes list.Abridged[list.Resize]) {
	verb := "cascade"
	for i, r := range resizes.Items {
		if i == len(resizes.Items)-1 && resizes.Omitted > 0 {
			c.say("", faint.of(c.ellipsis+" "+steps.count(resizes.Omitted)+" like these"))
		}
		format := "prevlen %d needs 5 bytes, so entry %d grows from %d to %d B"
		if r.To < r.From {
			format = "prevlen %d fits 1 byte, so entry %d shrinks from %d to %d B"
		}
		c.say(verb, warningInk.of(fmt.Sprintf(format, r.PrevSize, r.Index, r.From, r.To)))
		verb = ""
	}
}
