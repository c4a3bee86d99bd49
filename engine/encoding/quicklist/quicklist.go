// Package quicklist is Redis's quicklist: a doubly linked list of small blocks.
// The blocks are ziplists in Redis 6.2 and listpacks in Redis 8.
//
//	     head                                               tail
//	+------------+     +------------+     +-------+     +----------+
//	| a b c d e  | <-> |    LZF     | <-> | plain | <-> | x y      |
//	+------------+     +------------+     +-------+     +----------+
//
// A block spends no pointers on its elements, and an edit moves only the bytes
// of one block, whose size the fill limits. A walk passes whole nodes by their
// counts. Nodes that are deep enough inside are held compressed, and Redis 8
// gives a value that is too large for any block a plain node of its own.
//
// This file has the edits, with their splits and merges. fill.go says what fits
// in a node, node.go links nodes, read.go walks, and compress.go compresses.
// directory.go and pool.go are short cuts that change no node.
package quicklist

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// Quicklist is a list of byte strings. The zero value needs a Reset before use.
type Quicklist struct {
	// Observer, if set, is told what happens to the nodes.
	Observer Observer

	options    Options
	head, tail *node
	length     int // in elements
	nodes      int
	held       int // bytes on the heap
	directory  directory
	landmark   landmark
	compressor
}

// Options are fixed when a quicklist is made, as in Redis.
type Options struct {
	Version encoding.Version // Redis62 or Redis8
	Fill    Fill
	Depth   uint16 // how many nodes at each end stay uncompressed; 0 for all
}

// Push adds a copy of value at the tail if side is Forward, and otherwise at
// the head. It goes into the end node if that takes it, and else into a new one.
func (q *Quicklist) Push(side encoding.Direction, value []byte) {
	n := q.end(side)
	if !q.takes(n, value) {
		n = q.newNode(n, side, value, n)
	}
	q.add(n, side, value)
	q.compress()
}

// Insert puts a copy of value after c if side is Forward, and otherwise before.
func (q *Quicklist) Insert(c Cursor, side encoding.Direction, value []byte) {
	q.insert(c, side, value)
	q.compress()
}

func (q *Quicklist) insert(c Cursor, side encoding.Direction, value []byte) {
	n, neighbour := c.node, c.node.neighbour(side)
	at, before := c.offset, c.index // where the value belongs in n
	if side == encoding.Forward {
		at, before = c.block.Next(at), before+1
	}
	atEdge := before == 0 || before == n.count
	if q.options.Version == encoding.Redis62 {
		// It misses the far edge of a node, and both ends of the list, and splits there.
		atEdge = before == 0 && neighbour != nil
	}
	switch {
	case q.takes(n, value):
		q.open(n).Insert(at, value)
		q.update(n)
	case atEdge && q.takes(neighbour, value):
		q.add(neighbour, -side, value)
	case atEdge:
		q.add(q.newNode(n, side, value, n), side, value)
	case q.isLarge(value):
		q.split(n, before, side)
		q.add(q.newNode(n, side, value, nil), side, value)
	default:
		q.add(q.split(n, before, side), -side, value)
		q.mergeAround(n)
	}
}

// Replace sets the value at c. The node may outgrow the fill by it.
func (q *Quicklist) Replace(c Cursor, value []byte) {
	n := c.node
	if n.plain == q.isLarge(value) && n.size+len(value) <= maxBlockSize {
		q.open(n).Replace(c.offset, value)
		q.updateShrunk(n)
	} else {
		// The value needs another kind of node. It goes in after the old one.
		index := q.locate(n).first + c.index
		q.insert(c, encoding.Forward, value)
		old := q.Seek(index)
		q.delete(old)
		if c.index > 0 {
			q.mergeAround(q.Seek(index).node)
		}
	}
	q.compress()
}

// Trim removes count elements from the tail if side is Forward, and otherwise
// from the head. Whole nodes go without being looked into.
func (q *Quicklist) Trim(side encoding.Direction, count int) {
	for count > 0 && q.end(side).count <= count {
		count -= q.end(side).count
		q.drop(q.end(side))
	}
	if count > 0 {
		n := q.end(side)
		packed.Trim(q.open(n), side, count)
		q.update(n)
	}
	q.compress()
}

// Remove deletes the first limit elements that equal value, in that direction,
// and returns their number. Nodes that shrink are not merged.
func (q *Quicklist) Remove(value []byte, dir encoding.Direction, limit int) (removed int) {
	for n := q.end(-dir); n != nil && removed < limit; {
		next := n.neighbour(dir)
		if q.mayHold(n, value) {
			removed += q.open(n).Remove(value, dir, limit-removed)
			q.updateShrunk(n)
			if n.count == 0 {
				q.drop(n)
			}
			q.compress()
		}
		n = next
	}
	return removed
}

// add puts value at one edge of n.
func (q *Quicklist) add(n *node, side encoding.Direction, value []byte) {
	packed.Push(q.open(n), side, value)
	q.update(n)
}

func (q *Quicklist) delete(c Cursor) {
	if c.node.count == 1 {
		q.drop(c.node)
		return
	}
	q.open(c.node).Delete(c.offset, 1)
	q.update(c.node)
}

// split cuts n after that many entries. The half on the given side moves
// to a new node, which it returns.
func (q *Quicklist) split(n *node, before int, side encoding.Direction) *node {
	q.own(n)
	other := &node{block: q.copyOf(n.block)}
	left, right := n, other
	if side == encoding.Backward {
		left, right = other, n
	}
	packed.Trim(left.block, encoding.Forward, n.count-before)
	packed.Trim(right.block, encoding.Backward, before)
	left.block.Clip()
	right.block.Clip()
	q.update(n)
	q.link(other, n, side)
	q.report(left, layout.Step{Action: layout.Split, Parts: [2]layout.Part{left.part(), right.part()}})
	return other
}

// mergeAround tries once each of the four pairs of nodes nearest to centre.
func (q *Quicklist) mergeAround(centre *node) {
	if centre.prev != nil {
		q.merge(centre.prev.prev, centre.prev)
	}
	if centre.next != nil {
		q.merge(centre.next, centre.next.next)
	}
	if left := centre.prev; q.merge(left, centre) {
		centre = left
	}
	q.merge(centre, centre.next)
}

// merge moves the entries of right into left, if they fit, and drops right.
func (q *Quicklist) merge(left, right *node) bool {
	if !q.canMerge(left, right) {
		return false
	}
	parts := [2]layout.Part{left.part(), right.part()}
	q.own(left)
	left.block.Append(q.read(right).Bytes())
	left.block.Clip()
	q.update(left)
	q.unlink(right)
	q.report(left, layout.Step{Action: layout.Merged, Parts: parts, Size: left.size})
	return true
}
