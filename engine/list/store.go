package list

import (
	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

// A store holds the elements of a list in one encoding.
//
// It has a cursor, which seek sets and any edit makes stale. A value that it
// returns borrows its bytes or the room given, and is valid until the next call.
type store interface {
	Len() int

	push(end End, value []byte)
	peek(end End, digits *encoding.Digits) []byte
	pop(end End)
	trim(head, tail int)
	remove(value []byte, from End, limit int) (removed int)

	// seek puts the cursor at an index. Redis would walk there from that end.
	seek(index int, from End)
	// read returns from one to count values at the cursor, and moves it past them.
	read(count int, dir encoding.Direction, batch *encoding.Batch) [][]byte
	// find moves the cursor on to the first of count elements that equals
	// value. It returns the number of elements that did not.
	find(value []byte, dir encoding.Direction, count int) (skipped int, ok bool)
	// insert puts value after the cursor if side is Forward, and else before.
	insert(side encoding.Direction, value []byte)
	replace(value []byte)

	encoding() layout.Encoding
	heapSize() int
	clone() store
	release(*spareStores) // empties it for reuse

	inspector
}

// An inspector tells what Redis holds and does in an encoding.
type inspector interface {
	// layout fills the field of v that is for this encoding, over v.Range.
	layout(v *layout.Value)
	memory() layout.Memory
	// estimate returns the total of memory, judging by the first few nodes.
	estimate(samples int) int64
	// walk returns the way that Redis goes to an index, if asked from that end.
	walk(index int, from End) layout.Step
	// observe has r told what happens inside the store. nil stops that.
	observe(r *recorder)
}

// spareStores are empty stores, so that a list which keeps converting, or coming
// and going, does not allocate.
type spareStores struct {
	block  *blockStore
	linked *linkedStore
	quick  *quickStore
}

// take returns the spare store, or else a new one.
func take[T any](spare **T) *T {
	s := *spare
	if s == nil {
		return new(T)
	}
	*spare = nil
	return s
}

// newStore returns the store that a list starts in.
func (c *Config) newStore() store {
	if c.Version == encoding.Redis62 {
		return c.newQuickStore(c.options())
	}
	return c.newBlockStore(c.Version)
}
