package ziplist

import "slices"

// Redis allocates a ziplist at its exact size, so an edit moves every byte
// after it. Here the ziplist floats in a larger buffer, and an edit moves
// whichever side is shorter. At either end, that is no entry at all.
//
//	|  slack  | header | entries | zlend |  slack  |
//	0         start                      len(buf)  cap(buf)
const (
	tightSize  = 128  // up to here, no slack is asked for: short lists are many
	keptSize   = 1024 // Reset keeps a buffer of up to this size
	shrinkSize = 8192 // a larger buffer shrinks when it is three quarters slack
)

// Held returns the size of the buffer, slack included.
func (z *Ziplist) Held() int {
	if len(z.buf) == 0 {
		return 0
	}
	return cap(z.buf)
}

// Reset empties the ziplist. It keeps a small buffer for the next edit, and
// Held leaves that out until then.
func (z *Ziplist) Reset() {
	if cap(z.buf) > keptSize {
		z.buf = nil
	}
	z.buf, z.start, z.count = z.buf[:0], 0, 0
}

// init gives the zero value its bytes.
func (z *Ziplist) init() {
	if len(z.buf) == 0 {
		z.buf = append(slices.Grow(z.buf, 32), z.Bytes()...)
	}
}

// resize replaces the bytes from offset from up to offset to by size bytes of
// no particular value. It returns how many bytes of entries it moved, and
// leaves the header to the caller.
func (z *Ziplist) resize(from, to, size int) (moved int) {
	b, growth := z.bytes(), size-(to-from)
	before, after := b[HeaderSize:from], b[to:len(b)-1]
	atFront := len(before) < len(after)
	switch start := int(z.start); {
	case growth == 0:
		return 0
	case oversized(cap(z.buf), len(b)+growth):
	case atFront && growth <= start:
		z.start = uint32(start - growth)
		return copy(z.bytes()[HeaderSize:], before)
	case !atFront && growth <= cap(b)-len(b):
		z.buf = z.buf[:len(z.buf)+growth]
		return copy(z.bytes()[from+size:], b[to:]) - 1
	}
	z.relocate(from, to, size, atFront)
	return len(before) + len(after)
}

func oversized(capacity, size int) bool { return capacity > shrinkSize && size < capacity/4 }

// relocate is resize by moving the whole ziplist, to a new buffer if this one
// is too small or too large. Most of the slack goes to the side being edited.
// Slack in proportion to the size makes this rare: constant time per edit.
func (z *Ziplist) relocate(from, to, size int, atFront bool) {
	front, back := z.bytes()[:from], z.bytes()[to:]
	total, wanted := len(front)+size+len(back), 0
	if total > tightSize {
		wanted = total / 2
	}
	buf := z.buf[:cap(z.buf)]
	if len(buf) < total+wanted/4 || oversized(len(buf), total) {
		buf = slices.Grow([]byte(nil), total+wanted) // rounds up to what the allocator gives
	}
	slack := cap(buf) - total
	start := slack / 8
	if atFront {
		start = slack - start
	}
	buf = buf[:start+total]
	// In the same buffer, neither half may land on the other before it has moved.
	if start < int(z.start) {
		copy(buf[start:], front)
		copy(buf[start+from+size:], back)
	} else {
		copy(buf[start+from+size:], back)
		copy(buf[start:], front)
	}
	z.buf, z.start = buf, uint32(start)
}
