// Package listpack is Redis's listpack, byte for byte. It took the place of
// the ziplist in Redis 7.
//
//	+-------------+-------+-------+-----+-------+-----+
//	| total bytes | count | entry | ... | entry | end |
//	+-------------+-------+-------+-----+-------+-----+
//	      u32        u16                          FF
//
// Both numbers are little-endian, and count sticks at 65535. An entry ends with
// its own size, written so that it can be read backwards:
//
//	+----------+---------+---------+
//	| encoding | payload | backlen |
//	+----------+---------+---------+
//
// No entry says anything about another, so an edit is one splice, and nothing
// cascades.
//
// This file has the edits. entry.go has the fields of an entry, read.go the
// searches, and walk.go the way to an index.
package listpack

import (
	"encoding/binary"
	"math"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/block"
)

const (
	// HeaderSize is the size of the two numbers, and so the offset of the
	// first entry.
	HeaderSize = 6
	// EmptySize is the size of a listpack without entries.
	EmptySize = HeaderSize + 1

	endMark  = 0xFF
	maxCount = math.MaxUint16
)

// Listpack is a list of byte strings. Entries are named by their offsets. An
// edit keeps the offsets up to its own, and makes the later ones stale.
// The zero value needs a Reset or a Load before use.
type Listpack struct {
	block.Block
	count int // the header's count without its ceiling
}

// New returns an empty listpack.
func New() *Listpack {
	l := new(Listpack)
	l.Reset()
	return l
}

// Reset empties the listpack.
func (l *Listpack) Reset() { l.Recycle(block.KeptSize) }

// Recycle empties the listpack, and keeps its buffer if that has up to maxHeld bytes.
func (l *Listpack) Recycle(maxHeld int) {
	l.Overwrite([]byte{EmptySize, 0, 0, 0, 0, 0, endMark}, maxHeld)
	l.count = 0
}

// Insert puts value before the entry at offset at, or last if at is End.
func (l *Listpack) Insert(at int, value []byte) {
	var e entry
	e.encode(value)
	e.write(l.splice(at, at, e.size(), +1))
}

// Delete removes count entries, starting with the one at offset at.
func (l *Listpack) Delete(at, count int) {
	l.splice(at, skip(l.Bytes(), at, count), 0, -count)
}

// Replace sets the value at offset at.
func (l *Listpack) Replace(at int, value []byte) {
	var e entry
	e.encode(value)
	e.write(l.splice(at, l.Next(at), e.size(), 0))
}

// Append adds the entries of another listpack after the last.
func (l *Listpack) Append(other []byte) {
	entries := other[HeaderSize : len(other)-1]
	copy(l.splice(l.End(), l.End(), len(entries), countEntries(other)), entries)
}

// splice makes room for size bytes in place of those from offset from up to
// offset to, and returns that room. The listpack gains added entries.
func (l *Listpack) splice(from, to, size, added int) []byte {
	b := l.Splice(from, to, size)
	l.count += added
	header := (*[HeaderSize]byte)(b)
	binary.LittleEndian.PutUint32(header[0:], uint32(len(b)))
	binary.LittleEndian.PutUint16(header[4:], uint16(min(l.count, maxCount)))
	return b[from : from+size]
}

// Remove deletes the first limit entries that equal value, in that direction,
// and returns their number. The entries between two matches slide over the
// matches found so far, so each moves once, and one splice closes the hole.
func (l *Listpack) Remove(value []byte, dir encoding.Direction, limit int) (removed int) {
	b, at, unseen := l.Bytes(), HeaderSize, l.count
	if dir == encoding.Backward {
		at = l.Last()
	}
	var from, to int // the hole
	for removed < limit {
		match, skipped, ok := l.Find(value, at, unseen, int(dir))
		if !ok {
			break
		}
		end := next(b, match)
		removed, unseen, at = removed+1, unseen-skipped-1, end
		switch {
		case removed == 1:
			from, to = match, end
		case dir == encoding.Forward:
			from, to = from+copy(b[from:], b[to:match]), end
		default:
			from, to = match, to-copy(b[to-(from-end):], b[end:from])
		}
		if dir == encoding.Backward && unseen > 0 {
			at = prev(b, match)
		}
	}
	l.splice(from, to, 0, -removed)
	return removed
}
