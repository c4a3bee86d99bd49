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
// prevlen takes one byte for a size up to 253, and five for a larger one. So an
// edit can make the next entry grow, and that can make the one after it grow.
//
// This file has the edits and that cascade. entry.go has the fields of an
// entry, read.go the searches, and walk.go the way to an index.
package ziplist

import (
	"encoding/binary"
	"math"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/block"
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

// Ziplist is a list of byte strings. Entries are named by their offsets. An
// edit keeps the offsets up to its own, and makes the later ones stale.
// The zero value needs a Reset or a Load before use.
type Ziplist struct {
	block.Block
	count uint32 // zllen without its ceiling

	// Version matters only to Replace.
	Version encoding.Version
	// OnResize, if set, is told each step of a cascade.
	OnResize func(Resize)
}

// Resize is one step of a cascade: a prevlen changed its width.
type Resize struct {
	Entry    int // 0 for the entry right after the edit, 1 for the next, ...
	PrevSize int // the number that its prevlen now holds
	From, To int // the entry's own size, before and after
}

// New returns an empty ziplist that behaves as in that version.
func New(version encoding.Version) *Ziplist {
	z := &Ziplist{Version: version}
	z.Reset()
	return z
}

// Reset empties the ziplist.
func (z *Ziplist) Reset() { z.Recycle(block.KeptSize) }

// Recycle empties the ziplist, and keeps its buffer if that has up to maxHeld bytes.
func (z *Ziplist) Recycle(maxHeld int) {
	z.Overwrite([]byte{EmptySize, 0, 0, 0, HeaderSize, 0, 0, 0, 0, 0, zlend}, maxHeld)
	z.count = 0
}

// Insert puts value before the entry at offset at, or last if at is End.
func (z *Ziplist) Insert(at int, value []byte) {
	var e body
	e.encode(value)
	lastSize, prevSize := z.lastSize(), z.sizeBefore(at)
	size := prevlenWidth(prevSize) + e.size()

	b := z.Splice(at, at, size)
	e.write(b[at:], prevSize)
	z.count++

	next, width := at+size, prevlenWidth(size)
	if size < wide-narrow {
		// An insert must not shrink the ziplist, so after a tiny entry a wide
		// prevlen stays wide.
		width = widthAt(b, next)
	}
	z.relink(next, size, width, lastSize)
}

// Delete removes count entries, starting with the one at offset at.
func (z *Ziplist) Delete(at, count int) {
	lastSize, prevSize := z.lastSize(), z.sizeBefore(at)
	z.Splice(at, skip(z.Bytes(), at, count), 0)
	z.count -= uint32(count)
	z.relink(at, prevSize, prevlenWidth(prevSize), lastSize)
}

// Replace sets the value at offset at. It is a delete and then an insert, and
// each of the two can cascade. Redis 6.2 spares both if the size stays the same.
func (z *Ziplist) Replace(at int, value []byte) {
	if z.Overwrites(at, value) {
		var e body
		e.encode(value)
		e.writeBody(z.Bytes()[at+widthAt(z.Bytes(), at):])
		return
	}
	z.Delete(at, 1)
	z.Insert(at, value)
}

// Overwrites reports whether Replace would write value in place.
func (z *Ziplist) Overwrites(at int, value []byte) bool {
	b := z.Bytes()
	return z.Version != encoding.Redis30 && EntrySize(0, value)-narrow == next(b, at)-at-widthAt(b, at)
}

// Append adds the entries of another ziplist after the last.
func (z *Ziplist) Append(other []byte) {
	entries, seam, prevSize := other[HeaderSize:len(other)-1], z.End(), z.lastSize()
	b := z.Splice(seam, seam, len(entries))
	copy(b[seam:], entries)
	z.count += uint32(countEntries(other))
	z.relink(seam, prevSize, max(widthAt(b, seam), prevlenWidth(prevSize)), lastSize(other))
}

// relink ends every edit. It tells the entry at offset at the size of its new
// neighbour, in a prevlen of the given width, and brings the header up to date.
// lastSize is the size that the last entry had before.
func (z *Ziplist) relink(at, prevSize, width, lastSize int) {
	b := z.Bytes()
	switch {
	case b[at] == zlend:
		lastSize = prevSize
	case width == widthAt(b, at):
		writePrevlen(b, at, width, prevSize)
	default:
		b, lastSize = z.cascade(at, prevSize, width, lastSize)
	}
	z.writeHeader(b, lastSize)
}

func (z *Ziplist) writeHeader(b []byte, lastSize int) {
	header := (*[HeaderSize]byte)(b)
	binary.LittleEndian.PutUint32(header[0:], uint32(len(b)))
	binary.LittleEndian.PutUint32(header[4:], uint32(len(b)-1-lastSize))
	binary.LittleEndian.PutUint16(header[8:], uint16(min(z.count, maxZllen)))
}

// cascade changes the width of the prevlen at offset at. That changes the
// entry's own size, which the next entry must record in turn. If that takes a
// wider prevlen there too, the change runs on.
//
// Only the first entry can shrink. The others keep a wide prevlen even for a
// small number, so that edits cannot make them flap.
func (z *Ziplist) cascade(at, prevSize, width, lastSize int) (b []byte, newLastSize int) {
	// The entries that change are written out beside the ziplist and spliced in
	// together, so that the rest moves once and not once for each of them.
	scratch := block.Scratch()
	defer scratch.Release()

	b = z.Bytes()
	end := at
	for i := 0; b[end] != zlend && width != widthAt(b, end); i++ {
		oldSize := next(b, end) - end
		body := b[end+widthAt(b, end) : end+oldSize]
		scratch.Bytes = append(appendPrevlen(scratch.Bytes, width, prevSize), body...)
		if z.OnResize != nil {
			z.OnResize(Resize{Entry: i, PrevSize: prevSize, From: oldSize, To: width + len(body)})
		}
		end, prevSize = end+oldSize, width+len(body)
		width = max(widthAt(b, end), prevlenWidth(prevSize))
	}
	if b[end] == zlend {
		lastSize = prevSize
	} else {
		writePrevlen(b, end, width, prevSize)
	}
	b = z.Splice(at, end, len(scratch.Bytes))
	copy(b[at:], scratch.Bytes)
	return b, lastSize
}

// sizeBefore returns the size of the entry before offset at, or 0.
func (z *Ziplist) sizeBefore(at int) int {
	b := z.Bytes()
	if b[at] == zlend {
		return lastSize(b)
	}
	return readPrevlen(b, at)
}

// lastSize returns the size of the last entry, or 0 if there is none.
func (z *Ziplist) lastSize() int { return lastSize(z.Bytes()) }

func lastSize(b []byte) int { return len(b) - 1 - int(binary.LittleEndian.Uint32(b[4:8])) }
