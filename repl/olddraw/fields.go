package olddraw

import (
	"encoding/binary"
	"fmt"
	"math"

	"prevlen/engine/list"
)

// field is a run of a ziplist's bytes, and what they mean.
type field struct {
	bytes   list.Excerpt
	meaning text
	ink     ink
}

func whole(b []byte) list.Excerpt { return list.Excerpt{Bytes: b, Len: len(b)} }

type header struct{ zlbytes, zltail, zllen int }

func readHeader(v list.View) header {
	le := binary.LittleEndian
	return header{int(le.Uint32(v.Header)), int(le.Uint32(v.Header[4:])), int(le.Uint16(v.Header[8:]))}
}

func headerFields(v list.View) [3]field {
	h := readHeader(v)
	count := entries.count(h.zllen)
	if h.zllen == math.MaxUint16 {
		count = number(h.zllen) + " or more"
	}
	return [3]field{
		{whole(v.Header[:4]), plain.of(bytes.count(h.zlbytes)), headerInk},
		{whole(v.Header[4:8]), plain.of(fmt.Sprint("last at ", h.zltail)), headerInk},
		{whole(v.Header[8:]), plain.of(count), headerInk},
	}
}

// entryFields gives the value up to valueWidth columns.
func (c *canvas) entryFields(e *list.Element, valueWidth int) [3]field {
	prev := fmt.Sprintf("prev %d B", e.PrevSize)
	if e.Index == 0 {
		prev = "no prev"
	}
	kind, value := fmt.Sprintf("string %d B", e.Payload.Len), c.value(e, valueWidth)
	switch {
	case e.IsInt && e.Payload.Len == 0:
		kind = "integer " + string(e.Value.Bytes)
	case e.IsInt:
		kind = fmt.Sprintf("%d-bit int", 8*e.Payload.Len)
	}
	return [3]field{
		{whole(e.Prevlen), plain.of(prev), backInk},
		{whole(e.Encoding), plain.of(kind), forthInk},
		{e.Payload, value, valueInk},
	}
}

// hex shows as many whole bytes of a field as fit the width.
func (c *canvas) hex(f field, width int) text {
	b := f.bytes.Bytes
	if len(b) == f.bytes.Len && 3*len(b)-1 <= width {
		return f.ink.of(fmt.Sprintf("% x", b))
	}
	b = b[:min(max(width-ruler.StringWidth(c.ellipsis), 0)/3, len(b))]
	if len(b) == 0 {
		return faint.of(c.ellipsis)
	}
	return join(f.ink.of(fmt.Sprintf("% x ", b)), faint.of(c.ellipsis))
}
