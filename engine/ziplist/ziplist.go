// Package ziplist is Redis's ziplist, byte for byte: a whole list in one run
// of memory, with no pointers.
//
//	+---------+--------+-------+-------+-----+-------+-------+
//	| zlbytes | zltail | zllen | entry | ... | entry | zlend |
//	+---------+--------+-------+-------+-----+-------+-------+
//	    u32      u32      u16                            FF
//
//	zlbytes  the size of the whole ziplist
//	zltail   the offset of the last entry, or of zlend if there is none
//	zllen    the number of entries; it sticks at 65535
//
// The three are little-endian. An entry knows its own size, which leads to
// the next entry, and the size of the entry before, which leads back:
//
//	+---------+----------+---------+
//	| prevlen | encoding | payload |
//	+---------+----------+---------+
//
// Read entry.go for those fields, walk.go for moving between entries, and
// edit.go for changing them. slack.go is the one departure from Redis, and
// changes none of the bytes.
package ziplist

import (
	"encoding/binary"
	"math"
	"slices"
)

const (
	// HeaderSize is the size of zlbytes, zltail and zllen, and so the offset
	// of the first entry.
	HeaderSize = 10
	// EmptySize is the size of a ziplist without entries.
	EmptySize = HeaderSize + 1

	zlend    = 0xFF
	maxZllen = math.MaxUint16
)

// Ziplist is a list of byte strings. The zero value is empty. Entries are
// named by their offsets, which any edit makes stale.
type Ziplist struct {
	buf   []byte // the ziplist is buf[start:]; empty until the first edit
	start uint32
	count uint32 // zllen without its ceiling
}

// Len returns the number of entries, in constant time.
func (z *Ziplist) Len() int { return int(z.count) }

// Bytes returns the ziplist itself, which is valid until the next edit.
func (z *Ziplist) Bytes() []byte {
	if len(z.buf) == 0 {
		return []byte{EmptySize, 0, 0, 0, HeaderSize, 0, 0, 0, 0, 0, zlend}
	}
	return z.bytes()
}

func (z *Ziplist) bytes() []byte { return z.buf[z.start:] }

// Size returns zlbytes.
func (z *Ziplist) Size() int { return max(len(z.buf)-int(z.start), EmptySize) }

// Tail returns zltail.
func (z *Ziplist) Tail() int {
	if z.count == 0 {
		return HeaderSize
	}
	return int(binary.LittleEndian.Uint32(z.buf[z.start+4:]))
}

// End returns the offset of zlend. To insert there is to append.
func (z *Ziplist) End() int { return z.Size() - 1 }

// Clone returns a copy that shares no memory with z.
func (z *Ziplist) Clone() Ziplist {
	return Ziplist{buf: slices.Clone(z.bytes()), count: z.count}
}

// Load makes z a copy of a ziplist of fewer than 65535 entries.
func (z *Ziplist) Load(b []byte) {
	z.buf, z.start, z.count = append(z.buf[:0], b...), 0, uint32(binary.LittleEndian.Uint16(b[8:]))
}

// writeHeader ends every edit. lastSize is the size of the last entry.
func (z *Ziplist) writeHeader(lastSize int) {
	b := z.bytes()
	header := (*[HeaderSize]byte)(b)
	binary.LittleEndian.PutUint32(header[0:], uint32(len(b)))
	binary.LittleEndian.PutUint32(header[4:], uint32(len(b)-1-lastSize))
	binary.LittleEndian.PutUint16(header[8:], uint16(min(z.count, maxZllen)))
}

// lastSize returns the size of the last entry, or 0 if there is none.
func lastSize(b []byte) int { return len(b) - 1 - int(binary.LittleEndian.Uint32(b[4:8])) }
