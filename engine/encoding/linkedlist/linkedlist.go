// Package linkedlist is a doubly linked list of byte strings: one node per
// element, each with a link to the node before and to the node after.
//
//	          head                                tail
//	           |                                   |
//	           v                                   v
//	        +------+ --next--> +------+ --next--> +------+ --next--> none
//	        | "a"  |           | "b"  |           | "c"  |
//	none <- +------+ <--prev-- +------+ <--prev-- +------+
//
// An edit rewrites the links of two neighbours and moves nothing. The price is
// the links themselves, and a walk to reach the middle.
//
// This file is the list as any textbook has it. pages.go is where the nodes
// live, and directory.go shortens the walk.
package linkedlist

import "prevlen/engine/encoding"

// List is a doubly linked list. The zero value is empty.
type List struct {
	head, tail address
	length     int
	nodes      pages
	directory  directory
}

// Cursor is the place of an element. Any edit makes it stale.
type Cursor struct {
	node  address
	index int
}

// Len returns the number of nodes, in constant time.
func (l *List) Len() int { return l.length }

// Held returns the bytes that the list holds on the heap, in constant time.
func (l *List) Held() int { return l.nodes.held + l.nodes.largeBytes + l.directory.held() }

// Head returns the place of the first element.
func (l *List) Head() Cursor { return Cursor{l.head, 0} }

// Tail returns the place of the last element.
func (l *List) Tail() Cursor { return Cursor{l.tail, l.length - 1} }

// Seek returns the place of the element at index, which must exist.
func (l *List) Seek(index int) Cursor { return l.walk(l.nearest(index), index) }

// walk follows the links from c to index.
func (l *List) walk(c Cursor, index int) Cursor {
	for ; c.index < index; c.index++ {
		c.node = l.nodes.at(c.node).next()
	}
	for ; c.index > index; c.index-- {
		c.node = l.nodes.at(c.node).prev()
	}
	return c
}

// Value returns the value at c, which is valid until the next edit.
func (l *List) Value(c Cursor) []byte { return l.nodes.value(l.nodes.at(c.node)) }

// Read fills values from c on, and moves c past them.
func (l *List) Read(c *Cursor, dir encoding.Direction, values [][]byte) {
	at, nodes := c.node, l.nodes.walker()
	for i := range values {
		n := nodes.at(at)
		values[i], at = l.nodes.value(n), n.neighbour(dir)
	}
	c.node, c.index = at, c.index+len(values)*int(dir)
}

// Find moves c on to the first of count elements that equals value. It returns
// the number of elements that did not.
func (l *List) Find(c *Cursor, value []byte, dir encoding.Direction, count int) (skipped int, ok bool) {
	pattern, nodes := encoding.NewPattern(value), l.nodes.walker()
	for at := c.node; skipped < count; skipped++ {
		n := nodes.at(at)
		if pattern.Matches(l.nodes.locate(n)) {
			c.node, c.index = at, c.index+skipped*int(dir)
			return skipped, true
		}
		at = n.neighbour(dir)
	}
	return count, false
}

// PushHead makes a copy of value the first element.
func (l *List) PushHead(value []byte) { l.link(none, l.head, 0, value) }

// PushTail makes a copy of value the last element.
func (l *List) PushTail(value []byte) { l.link(l.tail, none, l.length, value) }

// Insert puts a copy of value after c if side is Forward, and otherwise before.
func (l *List) Insert(c Cursor, side encoding.Direction, value []byte) {
	if n := l.nodes.at(c.node); side == encoding.Forward {
		l.link(c.node, n.next(), c.index+1, value)
	} else {
		l.link(n.prev(), c.node, c.index, value)
	}
}

// Delete removes the element at c.
func (l *List) Delete(c Cursor) {
	l.unlink(c)
	l.compact()
}

// Replace sets the value at c. One that does not fit the node gets a new node.
func (l *List) Replace(c Cursor, value []byte) {
	if !l.nodes.overwrite(c.node, value) {
		old := l.nodes.at(c.node)
		prev, next := old.prev(), old.next()
		fresh := l.nodes.add(prev, next, value)
		l.setNext(prev, fresh)
		l.setPrev(next, fresh)
		l.nodes.free(c.node)
		l.directory.replaced(c.index, fresh)
	}
	l.compact()
}

// Trim removes head elements from the head and tail elements from the tail, in
// time proportional to those that go or those that stay, whichever are fewer.
func (l *List) Trim(head, tail int) {
	if kept := l.length - head - tail; 0 < kept && kept < head+tail {
		l.repack(l.Seek(head).node, kept)
		return
	}
	for range head {
		l.unlink(l.Head())
	}
	for range tail {
		l.unlink(l.Tail())
	}
	l.compact()
}

// Remove deletes the first limit elements that equal value, in that direction,
// and returns their number.
func (l *List) Remove(value []byte, dir encoding.Direction, limit int) (removed int) {
	c, unseen := l.Head(), l.length
	if dir == encoding.Backward {
		c = l.Tail()
	}
	for ; removed < limit; removed++ {
		skipped, ok := l.Find(&c, value, dir, unseen)
		if !ok {
			break
		}
		next := Cursor{l.nodes.at(c.node).neighbour(dir), min(c.index, c.index+int(dir))}
		l.unlink(c)
		c, unseen = next, unseen-skipped-1
	}
	l.compact()
	return removed
}

// Clone returns a copy. The two share each page until one of them writes to it.
func (l *List) Clone() List {
	return List{head: l.head, tail: l.tail, length: l.length, nodes: l.nodes.clone()}
}

// link adds an element between two neighbours, where it will have that index.
func (l *List) link(prev, next address, index int, value []byte) {
	n := l.nodes.add(prev, next, value)
	l.setNext(prev, n)
	l.setPrev(next, n)
	l.length++
	l.directory.inserted(index)
}

// unlink makes the neighbours of c point at each other, and frees its node.
func (l *List) unlink(c Cursor) {
	n := l.nodes.at(c.node)
	prev, next := n.prev(), n.next()
	l.setNext(prev, next)
	l.setPrev(next, prev)
	l.nodes.free(c.node)
	l.length--
	l.directory.deleted(c.index)
}

// setNext makes to follow n. What follows no node is the head.
func (l *List) setNext(n, to address) {
	if n == none {
		l.head = to
	} else {
		l.nodes.edit(n).setNext(to)
	}
}

// setPrev makes to precede n. What precedes no node is the tail.
func (l *List) setPrev(n, to address) {
	if n == none {
		l.tail = to
	} else {
		l.nodes.edit(n).setPrev(to)
	}
}
