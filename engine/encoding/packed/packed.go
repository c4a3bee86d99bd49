// Package packed is what a ziplist and a listpack have in common, so that the
// types and the quicklist are written once over either.
package packed

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/listpack"
	"prevlen/engine/encoding/ziplist"
)

// List is a ziplist or a listpack. Entries are named by their offsets. An edit
// keeps the offsets up to its own, and makes the later ones stale. A value that
// is passed to an edit must not borrow the list's own bytes.
type List interface {
	Len() int                        // the number of entries
	Size() int                       // the number of bytes
	Held() int                       // the bytes on the heap, spare room included
	Stats() (length, size, held int) // those three, in one call
	Bytes() []byte                   // valid until the next edit

	First() int // End if there is no entry
	Last() int  // End if there is no entry
	End() int   // the offset of the end mark
	Next(at int) int
	Skip(at, count int) int
	Prev(at int) int    // at may be End, but not First
	Seek(index int) int // index may be Len

	// Value also returns Next(at). The value borrows the list's bytes, or digits.
	Value(at int, digits *encoding.Digits) (value []byte, next int)
	// Read puts count values into the batch, and returns the offset that follows.
	Read(at, count int, dir encoding.Direction, batch *encoding.Batch) int
	Int(at int) (n int64, ok bool)
	Entry(at int) encoding.Entry
	// Find compares up to count entries, from offset at on, step places apart.
	// step is 1, -1, or 2 for the first entries of pairs.
	Find(value []byte, at, count, step int) (found, skipped int, ok bool)

	Insert(at int, value []byte) // before at, which may be End
	Delete(at, count int)
	Replace(at int, value []byte)
	Remove(value []byte, dir encoding.Direction, limit int) (removed int)
	Append(other []byte) // other is the Bytes of a list of the same kind
	Load(valid []byte)   // copies
	Reset()

	Recycle(maxHeld int) // Reset, but it keeps a buffer up to that size
	Reserve(size int, dir encoding.Direction)
	Clip()
}

// New returns an empty list of the kind that the version uses.
func New(version encoding.Version) List {
	if version == encoding.Redis8 {
		return listpack.New()
	}
	return ziplist.New(version)
}

// Load returns a copy of b, which must be valid for that version.
func Load(version encoding.Version, b []byte) List {
	var l List
	if version == encoding.Redis8 {
		l = new(listpack.Listpack)
	} else {
		l = &ziplist.Ziplist{Version: version}
	}
	l.Load(b)
	return l
}

// Name returns "ziplist" or "listpack", whichever the version uses.
func Name(version encoding.Version) string {
	if version == encoding.Redis8 {
		return "listpack"
	}
	return "ziplist"
}

// Edge returns the offset of the last entry if side is Forward, and otherwise
// of the first.
func Edge(l List, side encoding.Direction) int {
	if side == encoding.Forward {
		return l.Last()
	}
	return l.First()
}

// Push adds value last if side is Forward, and otherwise first.
func Push(l List, side encoding.Direction, value []byte) {
	if side == encoding.Forward {
		l.Insert(l.End(), value)
	} else {
		l.Insert(l.First(), value)
	}
}

// Trim removes the last count entries if side is Forward, and otherwise the first.
func Trim(l List, side encoding.Direction, count int) {
	switch {
	case count == 0:
	case side == encoding.Forward:
		l.Delete(l.Seek(l.Len()-count), count)
	default:
		l.Delete(l.First(), count)
	}
}
