package draw

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// field is a run of a block's bytes, and what they mean.
type field struct {
	name    string // as Redis's source has it
	bytes   layout.Excerpt
	meaning string
	ink     ink
	element *layout.Element // for a payload, whose meaning is its value at any width
}

func whole(b []byte) layout.Excerpt { return layout.Excerpt{Head: b, Len: len(b)} }

func headerFields(b *layout.Block) []field {
	le, h := binary.LittleEndian, b.Header
	of := func(name string, bytes []byte, meaning string) field {
		return field{name: name, bytes: whole(bytes), meaning: meaning, ink: headerInk}
	}
	first := int(le.Uint32(h))
	switch b.Encoding {
	case layout.Intset:
		return []field{
			of("encoding", h[:4], lang.Sprintf("%d bytes each", first)),
			of("length", h[4:], members(layout.Set, int(le.Uint32(h[4:])))),
		}
	case layout.Listpack:
		return []field{of("total bytes", h[:4], lang.Sprintf("%d bytes", first)), of("count", h[4:], storedCount(h[4:]))}
	}
	return []field{
		of("zlbytes", h[:4], lang.Sprintf("%d bytes", first)),
		of("zltail", h[4:8], lang.Sprintf("last at %s", strconv.Itoa(int(le.Uint32(h[4:]))))),
		of("zllen", h[8:], storedCount(h[8:])),
	}
}

// storedCount reads a count that stops at the most that two bytes hold.
func storedCount(b []byte) string {
	count := int(binary.LittleEndian.Uint16(b))
	if count == math.MaxUint16 {
		return lang.Text("too many to say")
	}
	return entries(count)
}

// entryFields returns the fields of a ziplist's or a listpack's entry, in the order of their bytes.
func entryFields(b *layout.Block, e *layout.Entry) []field {
	payload := field{name: "payload", bytes: e.Payload, ink: valueInk, element: &e.Element}
	encoding := field{name: "encoding", bytes: whole(e.Encoding), meaning: entryKind(e), ink: forthInk}
	if b.Encoding == layout.Listpack {
		backlen := field{name: "backlen", bytes: whole(e.Backlen), meaning: size(e.Size - len(e.Backlen)), ink: backInk}
		return []field{encoding, payload, backlen}
	}
	prevlen := field{name: "prevlen", bytes: whole(e.Prevlen), meaning: size(prevSize(e.Prevlen)), ink: backInk}
	if e.Offset == len(b.Header) {
		prevlen.meaning = lang.Text("first")
	}
	if rewritten(e.Change) {
		prevlen.ink = changedInk
	}
	return []field{prevlen, encoding, payload}
}

// rewritten reports whether an old entry has a new prevlen.
func rewritten(change layout.Change) bool {
	return change&layout.PrevWritten != 0 && change&layout.Written == 0
}

func prevSize(prevlen []byte) int {
	if len(prevlen) == 5 {
		return int(binary.LittleEndian.Uint32(prevlen[1:]))
	}
	return int(prevlen[0])
}

func entryKind(e *layout.Entry) string {
	switch {
	case !e.IsInt:
		return lang.Sprintf("string %s", size(e.Payload.Len))
	case e.Payload.Len == 0:
		return lang.Sprintf("integer %s", string(e.Value.Head))
	}
	return lang.Sprintf("%d-bit int", 8*e.Payload.Len)
}

// legend explains the field that sets an encoding apart.
func legend(encoding layout.Encoding) string {
	switch encoding {
	case layout.Intset:
		return lang.Text("Bytes in hex, low byte first. The members are in order, and all one width.")
	case layout.Listpack:
		return lang.Text("Bytes in hex, with their meaning. backlen is the size of its own entry so far.")
	}
	return lang.Text("Bytes in hex, with their meaning. prevlen is the size of the entry before.")
}

func (c *canvas) meaning(f field, width int) string {
	if f.element != nil {
		return c.value(*f.element, width)
	}
	return f.meaning
}

// hex shows as many whole bytes of a field as fit the width.
func (c *canvas) hex(f field, width int) string {
	b, ink := f.bytes.Head, f.ink
	if len(b) == f.bytes.Len && 3*len(b)-1 <= width {
		return ink.of(fmt.Sprintf("% x", b))
	}
	b = b[:min(max(width-wrap.Width(c.ellipsis), 0)/3, len(b))]
	if len(b) == 0 {
		return faint.of(c.ellipsis)
	}
	return ink.of(fmt.Sprintf("% x ", b)) + faint.of(c.ellipsis)
}

// hexAndValue shares a width between a string's bytes and its text.
func (c *canvas) hexAndValue(e layout.Element, width int) string {
	value := c.value(e, width/2)
	return c.hex(field{bytes: e.Value, ink: valueInk}, width-2-wrap.Width(value)) + "  " + value
}

func endMark() string { return headerInk.of("ff") + "  " + lang.Text("end mark") }
