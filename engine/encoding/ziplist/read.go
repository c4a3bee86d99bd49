package ziplist

import (
	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
)

// Len returns the number of entries, in constant time.
func (z *Ziplist) Len() int { return int(z.count) }

// Stats returns Len, Size and Held.
func (z *Ziplist) Stats() (length, size, held int) { return z.Len(), z.Size(), z.Held() }

// First returns the offset of the first entry, or End if there is none.
func (z *Ziplist) First() int { return HeaderSize }

// Last returns zltail: the offset of the last entry, or End if there is none.
func (z *Ziplist) Last() int { return z.End() - z.lastSize() }

// End returns the offset of zlend.
func (z *Ziplist) End() int { return z.Size() - 1 }

// Next returns the offset of the entry after the one at offset at, or End.
func (z *Ziplist) Next(at int) int { return next(z.Bytes(), at) }

// Prev returns the offset of the entry before offset at, which may be End but
// not First.
func (z *Ziplist) Prev(at int) int { return at - z.sizeBefore(at) }

// Seek returns the offset of the entry at index, or End if index is Len.
// Entries differ in size, so the only way there is to walk, from the nearer end.
func (z *Ziplist) Seek(index int) int {
	b, back := z.Bytes(), z.Len()-index
	if index < back {
		return skip(b, HeaderSize, index)
	}
	if back == 0 {
		return z.End()
	}
	return skipBack(b, z.Last(), back-1)
}

// Skip returns the offset that is count entries after offset at.
func (z *Ziplist) Skip(at, count int) int { return skip(z.Bytes(), at, count) }

// Value returns the value at offset at, and the offset after that entry. The
// value borrows the ziplist's bytes, or digits if it is an integer.
func (z *Ziplist) Value(at int, digits *encoding.Digits) (value []byte, next int) {
	b := z.Bytes()
	at += widthAt(b, at)
	from, to := payloadAt(b, at)
	if code := b[at]; code >= int16Code {
		return digits.Format(readInt(code, b[from:to])), to
	}
	return b[from:to], to
}

// Read puts count values into the batch, from offset at on. It returns the offset
// of the one that follows them in that direction, if there is one.
func (z *Ziplist) Read(at, count int, dir encoding.Direction, batch *encoding.Batch) int {
	b := z.Bytes()
	for i := range count {
		code := at + widthAt(b, at)
		from, to := payloadAt(b, code)
		if b[code] < int16Code {
			batch.Values[i] = b[from:to]
		} else {
			batch.Values[i] = batch.Digits[i].Format(readInt(b[code], b[from:to]))
		}
		if dir == encoding.Forward {
			at = to
		} else {
			at -= readPrevlen(b, at)
		}
	}
	return at
}

// Int returns the value at offset at, if it is stored as an integer.
func (z *Ziplist) Int(at int) (n int64, ok bool) {
	b := z.Bytes()
	at += widthAt(b, at)
	if b[at] < int16Code {
		return 0, false
	}
	from, to := payloadAt(b, at)
	return readInt(b[at], b[from:to]), true
}

// Find compares value with up to count entries: the one at offset at, and
// then those step places apart, where step is 1, 2 or -1. It returns the offset
// of the first match and the number of comparisons that failed before it.
func (z *Ziplist) Find(value []byte, at, count, step int) (found, skipped int, ok bool) {
	return find(z.Bytes(), value, at, count, step)
}

func find(b, value []byte, at, count, step int) (found, skipped int, ok bool) {
	n, isInt := decimal.Parse(value)
	pattern := encoding.NewPattern(value)
	for skipped := range count {
		code := at + widthAt(b, at)
		from, to := payloadAt(b, code)
		if b[code] >= int16Code {
			if isInt && readInt(b[code], b[from:to]) == n {
				return at, skipped, true
			}
		} else if pattern.Matches(b, from, to) {
			return at, skipped, true
		}
		switch step {
		case 1:
			at = to
		case 2:
			at = next(b, to)
		default:
			at -= readPrevlen(b, at)
		}
	}
	return 0, count, false
}
