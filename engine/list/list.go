// Package list is Redis 3.0's list type: a ziplist while it is small, and a
// linked list once it has outgrown a limit. It is the only package that knows
// both encodings.
package list

import (
	"prevlen/engine/linkedlist"
	"prevlen/engine/ziplist"
)

// MaxLen is the most elements that a list may hold. Callers must refuse to
// grow a list beyond it.
const MaxLen = linkedlist.MaxLen

// End is one end of a list.
type End uint8

// The head is on the left, at index 0.
const (
	Head End = iota
	Tail
)

// String returns "head" or "tail".
func (e End) String() string {
	if e == Head {
		return "head"
	}
	return "tail"
}

// step returns what each step away from e adds to the index.
func (e End) step() int { return 1 - 2*int(e) }

// Host is what the lists of one engine share. The engine's lock guards it.
type Host struct {
	MaxEntries int64 // list-max-ziplist-entries
	MaxValue   int64 // list-max-ziplist-value

	Bytes       int64 // the sum of Size over all lists
	Conversions int64
	LastCause   Cause
	Trace       *Trace // nil when off

	digits ziplist.Digits
	spare  *linked // an emptied linked list, for the next conversion
}

// List is a list of byte strings. The zero value is an empty ziplist.
type List struct {
	zip    ziplist.Ziplist
	linked *linked // nil while the list is a ziplist
}

type linked struct {
	linkedlist.List
	cause Cause
}

// linkedSize is the size of a linked on the heap.
const linkedSize = 256

// Len returns the number of elements.
func (l *List) Len() int {
	if l.linked != nil {
		return l.linked.Len()
	}
	return l.zip.Len()
}

// Encoding returns "ziplist" or "linkedlist".
func (l *List) Encoding() string {
	if l.linked != nil {
		return "linkedlist"
	}
	return "ziplist"
}

// Size returns the heap bytes that the list holds beyond its struct.
func (l *List) Size() int64 {
	if l.linked != nil {
		return int64(linkedSize + l.linked.Held())
	}
	return int64(l.zip.Held())
}

// Ziplist returns the live bytes, or nil if the list is linked.
func (l *List) Ziplist() []byte {
	if l.linked != nil {
		return nil
	}
	return l.zip.Bytes()
}

// Clone returns a copy in the same encoding.
func (l *List) Clone(h *Host) List {
	clone := List{zip: l.zip.Clone()}
	if l.linked != nil {
		clone.linked = &linked{l.linked.Clone(), l.linked.cause}
	}
	h.Bytes += clone.Size()
	return clone
}

// Load fills an empty list from the bytes that Ziplist gave for a short one.
func (l *List) Load(h *Host, ziplist []byte) {
	l.zip.Load(ziplist)
	h.Bytes += l.Size()
}

// Reset makes l an empty ziplist. A small buffer is kept, uncounted, so that a
// queue that swings between empty and one element does not allocate.
func (l *List) Reset(h *Host) {
	h.Bytes -= l.Size()
	if l.linked != nil && l.linked.Len() == 0 {
		h.spare = l.linked
	}
	l.linked = nil
	l.zip.Reset()
}

// settle brings h.Bytes up to date, given the list's size before an edit.
func (l *List) settle(h *Host, before int64) { h.Bytes += l.Size() - before }
