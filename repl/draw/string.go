package draw

import (
	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// stringBytes draws a string, and says what its encoding means.
func (c *canvas) stringBytes(v layout.Value) {
	room := c.Width - len("|  | ") - wrap.Width(tag(v.Change))
	line := c.hexAndValue(layout.Element{Value: v.Bytes}, room)
	note := lang.Text("The text has an allocation of its own, apart from the object that points to it.")
	switch v.Encoding {
	case layout.Int:
		line, note = c.word(v.Bytes, room), lang.Text("The object holds the number in place of a pointer, so there is no text.")
	case layout.Embstr:
		note = lang.Text("The text is short, so it shares one allocation with its object.")
	}
	t := table{canvas: c, padding: 1, widths: []int{widest(line, string(v.Encoding))}}
	t.rule("", "", headerInk.of(string(v.Encoding)))
	t.row("", tag(v.Change), line)
	t.rule("", "")
	c.note(note)
}
