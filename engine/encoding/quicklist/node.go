package quicklist

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// node holds a block, or that block compressed. The raw value of a plain node
// is kept as a block of one entry too, so that all nodes are read alike.
type node struct {
	prev, next *node
	count      int // of elements
	size       int // of the block or the plain value, before compression
	held       int // bytes on the heap

	block packed.List // nil while compressed
	lzf   []byte

	plain  bool
	inner  bool // it is beyond the depth, so compressed unless that saves too little
	shared bool // a clone has the same block
}

const (
	nodeSize    = 96 + 48 // the heap taken by a node and the struct of its block
	maxOverhead = 17      // of a block with one entry
	longList    = 8       // nodes
)

func (n *node) neighbour(side encoding.Direction) *node {
	if side == encoding.Forward {
		return n.next
	}
	return n.prev
}

func (n *node) part() layout.Part { return layout.Part{Count: n.count, Size: n.size} }

// bytes returns what Redis holds in an uncompressed node: a block, or a plain value.
func (n *node) bytes() []byte {
	if n.plain {
		return plainValue(n.block)
	}
	return n.block.Bytes()
}

func plainValue(block packed.List) []byte {
	if e := block.Entry(block.First()); !e.IsInt {
		return e.Payload
	}
	value, _ := block.Value(block.First(), new(encoding.Digits))
	return value
}

// end returns the tail if side is Forward, and otherwise the head.
func (q *Quicklist) end(side encoding.Direction) *node {
	if side == encoding.Forward {
		return q.tail
	}
	return q.head
}

// Reset empties the list, and gives it new options.
func (q *Quicklist) Reset(options Options) {
	if q.nodes == 1 {
		q.recycle(q.head)
	}
	*q = Quicklist{options: options}
}

// Clone returns a copy. The two share each block until one of them edits it.
func (q *Quicklist) Clone() Quicklist {
	clone := Quicklist{options: q.options, length: q.length, nodes: q.nodes, held: q.held}
	clone.hasInner = q.hasInner
	for n := q.head; n != nil; n = n.next {
		n.shared = true
		twin := *n
		last := clone.tail
		clone.join(last, &twin)
		clone.join(&twin, nil)
	}
	return clone
}

func (q *Quicklist) copyOf(block packed.List) packed.List {
	return packed.Load(q.options.Version, block.Bytes())
}

// own makes the block of n ready to be changed.
func (q *Quicklist) own(n *node) {
	if n.inner {
		q.decompress(n)
		q.compressLater(n)
	}
	if n.shared {
		n.block, n.shared = q.copyOf(n.block), false
	}
}

// open returns the block of n for an edit of its elements, which update must follow.
func (q *Quicklist) open(n *node) packed.List {
	if n.inner || n.shared {
		q.own(n)
	}
	if q.Observer != nil && !n.plain {
		return q.Observer.Watch(n.block, q.locate(n).first)
	}
	return n.block
}

// update brings the figures of n and of the list up to date with its block.
func (q *Quicklist) update(n *node) {
	count, size, held := n.block.Stats()
	if n.plain && count > 0 {
		size = len(n.bytes())
	}
	if count != n.count {
		q.landmark.editedAfter(n.prev)
		if n != q.head && n != q.tail {
			q.directory.spoil()
		}
	}
	q.length += count - n.count
	n.count, n.size = count, size
	q.hold(n, held)
}

// updateShrunk is update after an edit that may leave much of a block unused.
// Only the ends have a use for spare room.
func (q *Quicklist) updateShrunk(n *node) {
	if n != q.head && n != q.tail {
		n.block.Clip()
	}
	q.update(n)
}

func (q *Quicklist) hold(n *node, bytes int) {
	q.held += nodeSize + bytes - n.held
	n.held = nodeSize + bytes
}

// newNode links an empty node for value on one side of old, or as the only node
// if old is nil. refuser is the node that had no room for the value, if any.
func (q *Quicklist) newNode(old *node, side encoding.Direction, value []byte, refuser *node) *node {
	needed := len(value) + maxOverhead
	expected := needed
	if old != nil && old == q.end(side) && !old.plain && !old.shared && old.block != nil {
		// An end is full. It gives back its spare room, and the new end will
		// probably fill up too. In a long list that gets all its room at once.
		old.block.Clip()
		q.update(old)
		expected = max(needed, min(old.size, q.options.Fill.MaxSize()))
		if q.nodes >= longList {
			needed = expected
		}
	}
	n := q.emptyNode(expected)
	n.plain = q.isLarge(value)
	n.block.Reserve(needed, side)
	q.link(n, old, side)
	if q.Observer != nil {
		q.reportOpened(n, value, refuser)
	}
	return n
}

// link puts n on one side of old, or makes it the only node if old is nil.
func (q *Quicklist) link(n, old *node, side encoding.Direction) {
	var prev, next *node
	switch {
	case old == nil:
	case side == encoding.Forward:
		prev, next = old, old.next
	default:
		prev, next = old.prev, old
	}
	q.join(prev, n)
	q.join(n, next)
	q.nodes++
	q.update(n)
	q.compressLater(n)
}

// unlink takes n and its elements out of the list.
func (q *Quicklist) unlink(n *node) {
	q.join(n.prev, n.next)
	q.nodes, q.length, q.held = q.nodes-1, q.length-n.count, q.held-n.held
	n.prev, n.next = nil, nil
	q.forget(n)
}

// drop takes n and its elements out of the list for good.
func (q *Quicklist) drop(n *node) {
	if q.Observer != nil {
		q.report(n, layout.Step{Action: layout.Dropped, Count: 1})
	}
	q.unlink(n)
	q.recycle(n)
}

// join makes two nodes neighbours. nil stands for the outside of either end.
func (q *Quicklist) join(left, right *node) {
	q.directory.spoil()
	q.landmark.editedAfter(left)
	if left == nil {
		q.head = right
	} else {
		left.next = right
	}
	if right == nil {
		q.tail = left
	} else {
		right.prev = left
	}
}
