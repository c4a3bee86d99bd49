package quicklist

import "sort"

// directory is a short cut that Redis's quicklist does not have: a sorted array
// of the nodes between the head and the tail, to search instead of walking.
//
// It counts from the end of the head, so pushes and pops spoil it only when a
// node comes or goes. It is built once walks have cost more than that does.
type directory struct {
	entries []directoryEntry
	passed  int // nodes walked since it was spoiled
}

type directoryEntry struct {
	first int // the index of the node's first element, less the head's count
	node  *node
}

// shortWalk is a number of nodes that are passed as fast as the directory is searched.
const shortWalk = 16

func (d *directory) held() int { return 16 * cap(d.entries) }

func (d *directory) spoil() { *d = directory{} }

// nodeAt returns the node that holds index, and the index of its first element.
func (q *Quicklist) nodeAt(index int) (n *node, first int) {
	d, base := &q.directory, q.head.count
	if d.entries != nil && base <= index && index < q.length-q.tail.count {
		after := sort.Search(len(d.entries), func(i int) bool { return base+d.entries[i].first > index })
		return d.entries[after-1].node, base + d.entries[after-1].first
	}
	n, first, passed := q.walk(index)
	if passed > shortWalk {
		d.passed += passed
	}
	if d.passed > 4*q.nodes {
		q.buildDirectory()
	}
	return n, first
}

func (q *Quicklist) buildDirectory() {
	entries, first := make([]directoryEntry, 0, q.nodes), 0
	for n := q.head.next; n != q.tail; n = n.next {
		entries, first = append(entries, directoryEntry{first, n}), first+n.count
	}
	q.directory = directory{entries: entries}
}
