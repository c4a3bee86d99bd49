package listpack

import (
	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
)

// Len returns the number of entries, in constant time.
func (l *Listpack) Len() int { return l.count }

// Stats returns Len, Size and Held.
func (l *Listpack) Stats() (length, size, held int) { return l.count, l.Size(), l.Held() }

// First returns the offset of the first entry, or End if there is none.
func (l *Listpack) First() int { return HeaderSize }

// Last returns the offset of the last entry, or End if there is none.
func (l *Listpack) Last() int {
	if l.count == 0 {
		return HeaderSize
	}
	return prev(l.Bytes(), l.End())
}

// End returns the offset of the end mark.
func (l *Listpack) End() int { return l.Size() - 1 }

// Next returns the offset of the entry after the one at offset at, or End.
func (l *Listpack) Next(at int) int { return next(l.Bytes(), at) }

// Prev returns the offset of the entry before offset at, which may be End but
// not First.
func (l *Listpack) Prev(at int) int { return prev(l.Bytes(), at) }

// Seek returns the offset of the entry at index, or End if index is Len.
// Entries differ in size, so the only way there is to walk, from the nearer end.
func (l *Listpack) Seek(index int) int {
	if back := l.count - index; back <= index {
		return skipBack(l.Bytes(), l.End(), back)
	}
	return skip(l.Bytes(), HeaderSize, index)
}

// Skip returns the offset that is count entries after offset at.
func (l *Listpack) Skip(at, count int) int { return skip(l.Bytes(), at, count) }

// Value returns the value at offset at, and the offset after that entry. The
// value borrows the listpack's bytes, or digits if it is an integer.
func (l *Listpack) Value(at int, digits *encoding.Digits) (value []byte, next int) {
	b := l.Bytes()
	head, payload := sizesAt(b, at)
	next = at + withBacklen(head+payload)
	if isString(b[at]) {
		return b[at+head:][:payload], next
	}
	return digits.Format(readInt(b, at)), next
}

// Read puts count values into the batch, from offset at on. It returns the offset
// of the one that follows them in that direction, if there is one.
func (l *Listpack) Read(at, count int, dir encoding.Direction, batch *encoding.Batch) int {
	b := l.Bytes()
	for i := range count {
		head, payload := sizesAt(b, at)
		if isString(b[at]) {
			batch.Values[i] = b[at+head:][:payload]
		} else {
			batch.Values[i] = batch.Digits[i].Format(readInt(b, at))
		}
		if dir == encoding.Forward {
			at += withBacklen(head + payload)
		} else if at > HeaderSize {
			at = prev(b, at)
		}
	}
	return at
}

// Int returns the value at offset at, if it is stored as an integer.
func (l *Listpack) Int(at int) (n int64, ok bool) {
	b := l.Bytes()
	if isString(b[at]) {
		return 0, false
	}
	return readInt(b, at), true
}

// Find compares value with up to count entries: the one at offset at, and
// then those step places apart, where step is 1, 2 or -1. It returns the offset
// of the first match and the number of comparisons that failed before it.
func (l *Listpack) Find(value []byte, at, count, step int) (found, skipped int, ok bool) {
	b := l.Bytes()
	n, isInt := decimal.Parse(value)
	pattern := encoding.NewPattern(value)
	for skipped := range count {
		head, payload := sizesAt(b, at)
		if isString(b[at]) {
			if pattern.Matches(b, at+head, at+head+payload) {
				return at, skipped, true
			}
		} else if isInt && readInt(b, at) == n {
			return at, skipped, true
		}
		switch {
		case step == 1:
			at += withBacklen(head + payload)
		case step == 2:
			at = next(b, at+withBacklen(head+payload))
		case at > HeaderSize:
			at = prev(b, at)
		}
	}
	return 0, count, false
}
