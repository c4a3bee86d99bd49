package ziplist

import (
	"encoding/binary"
	"math"
)

// Find yields the index and offset of each entry that equals value, among the
// first count entries in that direction, until yield returns false.
func (z *Ziplist) Find(value []byte, dir Direction, count int, yield func(index, at int) bool) {
	want, b := newPattern(value), z.bytes()
	index, at := z.first(dir)
	for count > 0 {
		var skipped int
		if at, skipped = want.scan(b, at, count, dir); skipped == count {
			return
		}
		index += skipped * int(dir)
		if !yield(index, at) {
			return
		}
		if index, count = index+int(dir), count-skipped-1; dir == Forward {
			at = next(b, at)
		} else {
			at -= readPrevlen(b, at)
		}
	}
}

// first returns the index and offset at which a walk in that direction starts.
func (z *Ziplist) first(dir Direction) (index, at int) {
	if dir == Forward {
		return 0, HeaderSize
	}
	return z.Len() - 1, z.Tail()
}

// pattern is a value to search for. Equal values have equal bodies, so a
// search decodes nothing. Values in a list tend to start alike, so it looks at
// the last 8 bytes of each entry first, as one word.
type pattern struct {
	body
	ending, mask uint64 // the mask leaves out what comes before a short body
}

func newPattern(value []byte) pattern {
	var p pattern
	p.encode(value)
	p.shiftIn(p.code)
	for i := range p.extra {
		p.shiftIn(byte(p.bits >> (8 * i)))
	}
	for _, c := range p.text[max(len(p.text)-8, 0):] {
		p.shiftIn(c)
	}
	return p
}

func (p *pattern) shiftIn(c byte) {
	p.ending, p.mask = p.ending>>8|uint64(c)<<56, p.mask>>8|math.MaxUint8<<56
}

// scan looks for p among count entries, starting at offset at. It returns the
// offset of the first match and the number of entries before it, which is
// count if none matches.
func (p *pattern) scan(b []byte, at, count int, dir Direction) (found, skipped int) {
	for skipped := range count {
		encoding := at + widthAt(b, at)
		_, end := payloadAt(b, encoding)
		if binary.LittleEndian.Uint64(b[end-8:end])&p.mask == p.ending && p.is(b[encoding:end]) {
			return at, skipped
		}
		if dir == Forward {
			at = end
		} else {
			at -= readPrevlen(b, at)
		}
	}
	return 0, count
}

// is finishes the comparison of a body that has the right ending, which covers
// all of an integer's payload.
func (p *pattern) is(body []byte) bool {
	return len(body) == p.size() && body[0] == p.code && string(body[1+p.extra:]) == string(p.text)
}
