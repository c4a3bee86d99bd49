// Package linkedlist is a doubly linked list of byte strings: one node per
// element, each with a link to the node before and to the node after.
//
//	         head                                tail
//	          |                                   |
//	          v                                   v
//	       +------+ --next--> +------+ --next--> +------+ --next--> Nil
//	       | "a"  |           | "b"  |           | "c"  |
//	Nil <- +------+ <--prev-- +------+ <--prev-- +------+
//
// An edit rewrites the links of two neighbours and moves nothing. The price is
// the links themselves, and a walk to reach the middle.
//
// This file is the list as any textbook has it. pages.go is where the nodes
// live, and directory.go shortens the walk.
package linkedlist

// Direction is the way that a walk goes.
type Direction int

// The value of a direction is what each step adds to the index.
const (
	Forward  Direction = 1
	Backward Direction = -1
)

// List is a doubly linked list. The zero value is empty. Any edit but an
// insert can repack the nodes, and so makes every Node stale.
type List struct {
	head, tail Node
	length     int
	nodes      store
	directory  directory
}

// Len returns the number of nodes, in constant time.
func (l *List) Len() int { return l.length }

// Head returns the first node, or Nil.
func (l *List) Head() Node { return l.head }

// Tail returns the last node, or Nil.
func (l *List) Tail() Node { return l.tail }

// Prev returns the node before n, or Nil.
func (l *List) Prev(n Node) Node { return l.nodes.at(n).prev() }

// Next returns the node after n, or Nil.
func (l *List) Next(n Node) Node { return l.nodes.at(n).next() }

// Value returns n's value, which is valid until the next edit.
func (l *List) Value(n Node) []byte { return l.nodes.value(l.nodes.at(n)) }

// Held returns the bytes that the list holds on the heap, in constant time.
func (l *List) Held() int { return l.nodes.held + l.nodes.largeBytes + l.directory.held() }

// Insert puts a copy of value between the neighbours prev and next, where it
// will have the given index. Nil stands for the outside of either end.
func (l *List) Insert(prev, next Node, index int, value []byte) {
	l.link(l.nodes.add(prev, next, value), prev, next)
	l.length++
	l.directory.inserted(index)
}

// PushHead makes a copy of value the first element.
func (l *List) PushHead(value []byte) {
	n := l.nodes.add(Nil, l.head, value)
	l.setPrev(l.head, n)
	l.head = n
	l.length++
	l.directory.inserted(0)
}

// PushTail makes a copy of value the last element.
// No index changes, so the directory need not know.
func (l *List) PushTail(value []byte) {
	n := l.nodes.add(l.tail, Nil, value)
	l.setNext(l.tail, n)
	l.tail = n
	l.length++
}

// PopHead shows take the value of the first node, and removes that node.
func (l *List) PopHead(take func([]byte)) {
	n, node := l.head, l.nodes.at(l.head)
	take(l.nodes.value(node))
	l.head = node.next()
	l.setPrev(l.head, Nil)
	l.discard(n, 0)
	l.tidy()
}

// PopTail shows take the value of the last node, and removes that node.
func (l *List) PopTail(take func([]byte)) {
	n, node := l.tail, l.nodes.at(l.tail)
	take(l.nodes.value(node))
	l.tail = node.prev()
	l.setNext(l.tail, Nil)
	l.discard(n, l.length-1)
	l.tidy()
}

// Replace sets the value of n, which has the given index. It reports whether
// the value did not fit, so that a new node took the place of n.
func (l *List) Replace(n Node, index int, value []byte) (relinked bool) {
	if relinked = !l.nodes.overwrite(n, value); relinked {
		prev, next := l.Prev(n), l.Next(n)
		fresh := l.nodes.add(prev, next, value)
		l.link(fresh, prev, next)
		l.nodes.free(n)
		l.directory.replaced(index, fresh)
	}
	l.tidy()
	return relinked
}

// Trim removes head nodes from the head and tail nodes from the tail, in time
// proportional to those that go or those that stay, whichever are fewer.
func (l *List) Trim(head, tail int) {
	if kept := l.length - head - tail; 0 < kept && kept < head+tail {
		first, _ := l.Seek(head)
		l.repack(first, kept)
		return
	}
	for range head {
		l.unlink(l.head, 0)
	}
	for range tail {
		l.unlink(l.tail, l.length-1)
	}
	l.tidy()
}

// Remove deletes the first limit nodes that equal value, in that direction,
// and tells removed the index that each had when its turn came.
func (l *List) Remove(value []byte, dir Direction, limit int, removed func(index int)) {
	gone := 0
	l.Find(value, dir, l.length, func(index int, n Node) bool {
		if dir == Forward {
			index -= gone
		}
		l.unlink(n, index)
		removed(index)
		gone++
		return gone < limit
	})
	l.tidy()
}

// Each yields count values, starting at n, until yield returns false.
func (l *List) Each(n Node, count int, dir Direction, yield func([]byte) bool) {
	for range count {
		node := l.nodes.at(n)
		n = node.neighbour(dir)
		if !yield(l.nodes.value(node)) {
			return
		}
	}
}

// Find yields each node that equals value, with its index, among the first
// count nodes in that direction, until yield returns false.
func (l *List) Find(value []byte, dir Direction, count int, yield func(index int, n Node) bool) {
	index, n := 0, l.head
	if dir == Backward {
		index, n = l.length-1, l.tail
	}
	for count > 0 {
		match, skipped := l.nodes.scan(n, count, dir, value)
		if match == Nil {
			return
		}
		n = l.nodes.at(match).neighbour(dir) // read first, since Remove frees the match
		if index += skipped * int(dir); !yield(index, match) {
			return
		}
		index, count = index+int(dir), count-skipped-1
	}
}

// Clone returns a copy that shares no memory with l.
func (l *List) Clone() List {
	return List{head: l.head, tail: l.tail, length: l.length, nodes: l.nodes.clone()}
}

// link makes prev and next point at n, which already points at them.
func (l *List) link(n, prev, next Node) {
	l.setNext(prev, n)
	l.setPrev(next, n)
}

// unlink makes the neighbours of n point at each other, and frees n.
func (l *List) unlink(n Node, index int) {
	node := l.nodes.at(n)
	prev, next := node.prev(), node.next()
	l.setNext(prev, next)
	l.setPrev(next, prev)
	l.discard(n, index)
}

// discard frees n, to which no link leads any more.
func (l *List) discard(n Node, index int) {
	l.nodes.free(n)
	l.length--
	l.directory.deleted(index)
}

// setNext makes to follow n. What follows Nil is the head.
func (l *List) setNext(n, to Node) {
	if n == Nil {
		l.head = to
	} else {
		l.nodes.at(n).setNext(to)
	}
}

// setPrev makes to precede n. What precedes Nil is the tail.
func (l *List) setPrev(n, to Node) {
	if n == Nil {
		l.tail = to
	} else {
		l.nodes.at(n).setPrev(to)
	}
}

// tidy gives memory back once more than half of it is dead. The edits that
// killed that half pay for the copying.
func (l *List) tidy() {
	if l.nodes.held+l.directory.held() > 2*l.nodes.live+toleratedWaste {
		l.repack(l.head, l.length)
	}
}

// repack rebuilds the list in fresh pages, from count nodes starting at n.
func (l *List) repack(n Node, count int) {
	packed := List{length: count}
	for range count {
		node := l.nodes.at(n)
		packed.link(packed.nodes.adopt(packed.tail, &l.nodes, node), packed.tail, Nil)
		n = node.next()
	}
	*l = packed
}
