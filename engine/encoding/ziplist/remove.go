package ziplist

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/block"
)

// Remove deletes the first limit entries that equal value, in that direction,
// and returns their number. The bytes are those of deleting one by one, but the
// time is linear however many match.
//
// The entries before a match are set aside, so that the match comes first and
// deleting it moves nothing. They are put back at the end.
func (z *Ziplist) Remove(value []byte, dir encoding.Direction, limit int) (removed int) {
	at, unseen := HeaderSize, z.Len()
	if dir == encoding.Backward {
		at = z.Last()
	}
	at, skipped, ok := z.Find(value, at, unseen, int(dir))
	if !ok {
		return 0
	}
	if limit == 1 {
		z.Delete(at, 1)
		return 1
	}

	aside := block.Scratch()
	defer aside.Release()
	z.setAside(aside, at)
	for ok {
		prevSize := z.sizeBefore(HeaderSize)
		z.Delete(HeaderSize, 1)
		removed, unseen = removed+1, unseen-skipped-1
		if removed == limit {
			break
		}
		if dir == encoding.Forward {
			at, skipped, ok = z.Find(value, HeaderSize, unseen, 1)
			z.setAside(aside, max(at, HeaderSize))
		} else {
			at, skipped, ok = find(aside.Bytes, value, len(aside.Bytes)-prevSize, unseen, -1)
			z.putBack(aside, at)
		}
	}
	z.putBack(aside, 0)
	return removed
}

// setAside moves the entries before offset at to the end of aside.
func (z *Ziplist) setAside(aside *block.Buffer, at int) {
	lastSize := z.lastSize()
	aside.Bytes = append(aside.Bytes, z.Bytes()[HeaderSize:at]...)
	z.writeHeader(z.Splice(HeaderSize, at, 0), lastSize)
}

// putBack moves the entries of aside from offset at on to the front.
func (z *Ziplist) putBack(aside *block.Buffer, at int) {
	lastSize := z.lastSize()
	b := z.Splice(HeaderSize, HeaderSize, len(aside.Bytes)-at)
	copy(b[HeaderSize:], aside.Bytes[at:])
	aside.Bytes = aside.Bytes[:at]
	z.writeHeader(b, lastSize)
}
