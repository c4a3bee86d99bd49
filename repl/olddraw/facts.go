package olddraw

import (
	"fmt"
	"math"

	"prevlen/engine/linkedlist"
	"prevlen/engine/list"
)

func (c *canvas) fact(label string, body ...text) {
	c.paragraph(strong.of(label).padded(len("if ziplist ")), join(body...))
}

func (c *canvas) ziplistFacts(s list.Snapshot) {
	count := fmt.Sprintf("%s of %s", number(s.Len), number(s.MaxEntries))
	longest := fmt.Sprintf("%s of %s B", number(s.Longest), number(s.MaxValue))
	column := max(len(count), len(longest)) + 2
	c.fact("entries", gauge(s.Len, s.MaxEntries), plain.of(count).padded(column), faint.of("list-max-ziplist-entries"))
	c.fact("longest", gauge(s.Longest, s.MaxValue), plain.of(longest).padded(column), faint.of("list-max-ziplist-value"))
	c.fact("", faint.of("Going past either limit converts it to a linkedlist."))
	c.fact("memory", plain.of(memory(s.ZiplistSize)), faint.of(", as in Redis"+withRoom(s.ZiplistSize, s.Held)))
	c.fact("if linked", plain.of(memory(s.LinkedSize)), faint.of(" in this engine's nodes; Redis's C nodes are larger"))
}

func (c *canvas) linkedFacts(s list.Snapshot) {
	when := "It held " + elements.count(s.Cause.Len) + " then"
	if s.Cause.Len == 0 {
		when = "That was its first element"
	}
	c.fact("converted", warningInk.of(s.Cause.String()))
	c.fact("", faint.of(when+". It stays linked, however small it gets."))
	c.fact("memory", plain.of(memory(s.LinkedSize)), faint.of(" in this engine's nodes"+withRoom(s.LinkedSize, s.Held)))
	c.fact("", faint.of("Redis's C nodes are larger: 24 B of pointers, and a value object."))
	c.fact("if ziplist", plain.of(memory(s.ZiplistSize)), faint.of(", as in Redis"))
	if s.Len > 2*linkedlist.Stride {
		c.fact("short cut", faint.of(fmt.Sprintf("To reach an index, this engine remembers every %dth node.", linkedlist.Stride)))
	}
}

func withRoom(used, held int64) string {
	if memory(held) == memory(used) {
		return ""
	}
	return "; " + memory(held) + " with the spare room kept here"
}

// gauge is a bar that is empty only at zero, and full only at the limit.
func gauge(used int, limit int64) text {
	const size = 16
	filled, ink := size, warningInk
	if int64(used) < limit {
		filled, ink = int(math.Ceil((size-1)*float64(used)/float64(limit))), valueInk
	}
	return join(ink.repeat("█", filled), faint.repeat("░", size-filled), spaces(1))
}
