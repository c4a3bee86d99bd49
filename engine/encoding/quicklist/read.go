package quicklist

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
)

// Cursor is the place of an element. Any edit makes it stale.
type Cursor struct {
	node   *node
	block  packed.List // the node's, or a decompressed copy
	offset int         // in the block
	index  int         // in the block; just outside it after a step off its edge
}

// Len returns the number of elements.
func (q *Quicklist) Len() int { return q.length }

// NodeCount returns the number of nodes.
func (q *Quicklist) NodeCount() int { return q.nodes }

// Options returns the options that the list was made with.
func (q *Quicklist) Options() Options { return q.options }

// Held returns the bytes that the list holds on the heap, in constant time.
func (q *Quicklist) Held() int {
	if q.spare != nil {
		return q.held + q.spare.held
	}
	return q.held
}

// Peek returns the last value if side is Forward, and otherwise the first.
func (q *Quicklist) Peek(side encoding.Direction, digits *encoding.Digits) []byte {
	block := q.read(q.end(side))
	value, _ := block.Value(packed.Edge(block, side), digits)
	return value
}

// Seek returns the place of the element at index, which must exist. It passes
// whole nodes by their counts, and then walks inside one.
func (q *Quicklist) Seek(index int) Cursor {
	n, first := q.nodeAt(index)
	block := q.read(n)
	return Cursor{n, block, block.Seek(index - first), index - first}
}

// nodeAt returns the node that holds index, and the index of its first element.
func (q *Quicklist) nodeAt(index int) (n *node, first int) {
	if index < q.length/2 {
		for n = q.head; first+n.count <= index; n = n.next {
			first += n.count
		}
		return n, first
	}
	n, first = q.tail, q.length-q.tail.count
	for first > index {
		n = n.prev
		first -= n.count
	}
	return n, first
}

// Next returns the value at c, and moves c one step on. The value borrows the
// list's bytes, or digits.
func (q *Quicklist) Next(c *Cursor, dir encoding.Direction, digits *encoding.Digits) []byte {
	if c.index < 0 || c.index == c.node.count {
		q.enterNeighbour(c, dir)
	}
	value, next := c.block.Value(c.offset, digits)
	if dir == encoding.Forward {
		c.offset = next
	} else if c.index > 0 {
		c.offset = c.block.Prev(c.offset)
	}
	c.index += int(dir)
	return value
}

// Find moves c on to the first of count elements that equals value. It returns
// the number of elements that did not.
func (q *Quicklist) Find(c *Cursor, value []byte, dir encoding.Direction, count int) (skipped int, ok bool) {
	for skipped < count {
		if c.index < 0 || c.index == c.node.count {
			q.enterNeighbour(c, dir)
		}
		ahead := c.index + 1
		if dir == encoding.Forward {
			ahead = c.node.count - c.index
		}
		at, passed, ok := c.block.Find(value, c.offset, min(ahead, count-skipped), int(dir))
		c.offset, c.index, skipped = at, c.index+passed*int(dir), skipped+passed
		if ok {
			return skipped, true
		}
	}
	return count, false
}

func (q *Quicklist) enterNeighbour(c *Cursor, dir encoding.Direction) {
	n := c.node.neighbour(dir)
	block := q.read(n)
	*c = Cursor{node: n, block: block, offset: packed.Edge(block, -dir)}
	if dir == encoding.Backward {
		c.index = n.count - 1
	}
}

// mayHold looks for value in a node that would be costly to open for nothing.
func (q *Quicklist) mayHold(n *node, value []byte) bool {
	if !n.inner && !n.shared && q.Observer == nil {
		return true
	}
	block := q.read(n)
	_, _, ok := block.Find(value, block.First(), n.count, 1)
	return ok
}
