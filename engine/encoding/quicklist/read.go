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
func (q *Quicklist) Held() int { return q.held + q.directory.held() }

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

// walk returns the node that holds index, the index of its first element, and
// how many nodes it passed on the way from the nearer end.
func (q *Quicklist) walk(index int) (n *node, first, passed int) {
	if index < q.length/2 {
		for n = q.head; first+n.count <= index; n = n.next {
			first, passed = first+n.count, passed+1
		}
		return n, first, passed
	}
	n, first = q.tail, q.length-q.tail.count
	for first > index {
		n = n.prev
		first, passed = first-n.count, passed+1
	}
	return n, first, passed
}

// Read returns the values from c on, and moves c past them. It stops at count,
// or at the edge of a node. The values borrow the list's bytes, or the batch.
func (q *Quicklist) Read(c *Cursor, count int, dir encoding.Direction, batch *encoding.Batch) [][]byte {
	count = min(count, q.ahead(c, dir))
	c.offset = c.block.Read(c.offset, count, dir, batch)
	c.index += count * int(dir)
	return batch.Values[:count]
}

// Find moves c on to the first of count elements that equals value. It returns
// the number of elements that did not.
func (q *Quicklist) Find(c *Cursor, value []byte, dir encoding.Direction, count int) (skipped int, ok bool) {
	for skipped < count {
		inNode := min(q.ahead(c, dir), count-skipped)
		at, passed, ok := c.block.Find(value, c.offset, inNode, int(dir))
		c.offset, c.index, skipped = at, c.index+passed*int(dir), skipped+passed
		if ok {
			return skipped, true
		}
	}
	return count, false
}

// ahead returns how many elements are left in the node of c, from c on. If c has
// stepped off its node, it first enters the next.
func (q *Quicklist) ahead(c *Cursor, dir encoding.Direction) int {
	if c.index < 0 || c.index == c.node.count {
		q.enterNeighbour(c, dir)
	}
	if dir == encoding.Forward {
		return c.node.count - c.index
	}
	return c.index + 1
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
