// Package block is the run of bytes under every packed encoding.
//
// Redis allocates such a block at its exact size, so an edit moves every byte
// after it. Here the block floats in a larger buffer, and an edit moves
// whichever side is shorter. The bytes are the same either way.
//
//	+------------+-----------------+------------+
//	| spare room |    the block    | spare room |
//	+------------+-----------------+------------+
//	0            start             len(buf)     cap(buf)
package block

import (
	"slices"

	"prevlen/engine/encoding"
)

// KeptSize is the largest buffer that Set reuses however little of it is needed.
const KeptSize = 1024

const (
	tightSize  = 128  // a block up to this size is edited as in Redis, with no spare room in front
	shrinkSize = 8192 // a larger buffer is replaced once it is three quarters spare
	endSize    = 16   // an edit this close to an end moves only a header or an end mark
)

// Block is a resizable run of bytes. The zero value is empty.
type Block struct {
	buf   []byte
	start int
}

// Bytes returns the block itself, which is valid until the next edit.
func (b *Block) Bytes() []byte { return b.buf[b.start:] }

// Size returns the number of bytes in the block.
func (b *Block) Size() int { return len(b.buf) - b.start }

// Held returns the size of the buffer, spare room included.
func (b *Block) Held() int { return cap(b.buf) }

// Splice replaces the bytes from offset from up to offset to by size bytes,
// which the caller must fill, and returns the whole block. At either end it
// takes amortized constant time.
func (b *Block) Splice(from, to, size int) []byte {
	buf, start, growth := b.buf, b.start, size-(to-from)
	from, to = start+from, start+to
	moveFront := from-start < len(buf)-to && len(buf) > tightSize
	switch {
	case growth == 0:
	case growth < 0 && oversized(cap(buf), len(buf)-start+growth):
		b.relocate(from-start, to-start, size)
	case moveFront && growth <= start:
		b.start -= growth
		copy(buf[start-growth:], buf[start:from])
	case !moveFront && growth <= cap(buf)-len(buf):
		b.buf = b.buf[:len(buf)+growth]
		copy(b.buf[from+size:], buf[to:])
	default:
		b.relocate(from-start, to-start, size)
	}
	return b.Bytes()
}

func oversized(capacity, size int) bool { return capacity > shrinkSize && size < capacity/4 }

// relocate is Splice by moving both sides, to a new buffer if this one is too
// small or too large. An edit near an end gets spare room there, in proportion
// to the size, so that the next relocation is far off. An edit in the middle
// has to move much of the block anyway, and asks for none.
func (b *Block) relocate(from, to, size int) {
	front, back := b.Bytes()[:from], b.Bytes()[to:]
	total, wanted := len(front)+size+len(back), 0
	if total > tightSize && min(len(front), len(back)) <= endSize+total/64 {
		wanted = total / 3
	}
	buf := b.buf[:cap(b.buf)]
	if len(buf) < total+wanted/4 || oversized(len(buf), total) {
		buf = allocate(total + wanted)
	}
	spare := cap(buf) - total
	start := spare / 8
	if total <= tightSize {
		start = 0
	} else if len(front) < len(back) {
		start = spare - start
	}
	buf = buf[:start+total]
	// In the same buffer, neither side may land on the other before that has moved.
	if start < b.start {
		copy(buf[start:], front)
		copy(buf[start+from+size:], back)
	} else {
		copy(buf[start+from+size:], back)
		copy(buf[start:], front)
	}
	b.buf, b.start = buf, start
}

// allocate returns an empty buffer with all the room that the allocator gives
// for size bytes.
func allocate(size int) []byte { return slices.Grow([]byte(nil), size) }

// Set makes the block a copy of bytes.
func (b *Block) Set(bytes []byte) { b.Overwrite(bytes, max(KeptSize, 2*len(bytes))) }

// Overwrite is Set in the present buffer, unless that is larger than maxHeld.
func (b *Block) Overwrite(bytes []byte, maxHeld int) {
	if cap(b.buf) < len(bytes) || cap(b.buf) > maxHeld {
		b.buf = nil
	}
	b.buf, b.start = append(b.buf[:0], bytes...), 0
}

// Reserve lets the block grow to size bytes in that direction without moving.
func (b *Block) Reserve(size int, dir encoding.Direction) {
	old, buf, start := b.Bytes(), b.buf, 0
	if cap(buf) < size {
		buf = allocate(size)
	}
	if dir == encoding.Backward {
		start = cap(buf) - len(old)
	}
	b.buf, b.start = buf[:start+len(old)], start
	copy(b.Bytes(), old)
}

// Clip gives the spare room back, if it is more than the allocator would
// round up by anyway.
func (b *Block) Clip() {
	if b.Size() < b.Held()-b.Held()/6 {
		b.buf, b.start = slices.Clone(b.Bytes()), 0
	}
}
