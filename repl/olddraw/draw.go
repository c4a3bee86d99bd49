// Package olddraw turns copies of a list's memory into pictures for a terminal.
package olddraw

import (
	"fmt"

	"prevlen/engine/list"
)

// Style is what the terminal can show.
type Style struct {
	Width int // in columns; 80 if not positive
	Color bool
	ASCII bool // no other character, in the drawing or in the values
}

// List draws a list as it lies in memory, with the figures that explain its
// encoding. The result is whole lines, about a screen of them at most.
func List(key string, s list.Snapshot, style Style) string {
	c := newCanvas(style)
	c.paragraph(nil, c.title(key, s.View))
	if s.Linked {
		c.chain(s.View, maxBands)
		c.line(nil)
		c.linkedFacts(s)
	} else {
		c.memoryMap(s.View)
		c.paragraph(nil, faint.of("Bytes in hex, with their meaning. prevlen is the size of the entry before."))
		c.line(nil)
		c.ziplistFacts(s)
	}
	return c.String()
}

func (c *canvas) title(key string, v list.View) text {
	if v.Linked {
		return join(c.key(key), plain.of(" is a "), strong.of("linkedlist"), plain.of(" of "+nodes.count(v.Len)))
	}
	size := fmt.Sprintf(": %s in one block of %s", entries.count(v.Len), bytes.count(readHeader(v).zlbytes))
	return join(c.key(key), plain.of(" is a "), strong.of("ziplist"), plain.of(size))
}

func (c *canvas) key(key string) text {
	return strong.of(c.quote(list.Excerpt{Bytes: []byte(key), Len: len(key)}, c.Width/3))
}
