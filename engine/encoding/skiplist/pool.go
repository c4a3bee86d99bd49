package skiplist

import (
	"slices"
	"unsafe"
)

// A pool holds the nodes and links of one list. A search waits mostly for
// memory, so the links, which are all that it reads, stand close together in
// one array rather than inside nodes all over the heap.
//
// A node of height h owns h links in a row. The index of the first names the
// node, in both arrays.
type pool struct {
	links []link
	nodes []node
	free  [MaxHeight]Node // released nodes by height, chained through prev
}

// A Node names a member of a list, until the next deletion.
type Node uint32

// head is a node of full height that holds no member. It is before the first
// node and after the last.
const head Node = 0

// newPool has room for count nodes, whose mean height is 4/3.
func newPool(count int) pool {
	room := MaxHeight + count + count*3/8
	p := pool{links: make([]link, MaxHeight, room), nodes: make([]node, MaxHeight, room)}
	p.nodes[head].height, p.links[head] = MaxHeight, lastLink(0)
	return p
}

func (p *pool) link(id Node, level int) *link { return &p.links[int(id)+level] }

func (p *pool) alloc(n node) Node {
	id := p.free[n.height-1]
	if id != head {
		p.free[n.height-1] = p.nodes[id].prev
	} else {
		id = Node(len(p.links))
		p.links = append(p.links, make([]link, n.height)...)
		p.nodes = append(p.nodes, make([]node, n.height)...)
	}
	p.nodes[id] = n
	return id
}

func (p *pool) release(id Node) {
	free := &p.free[p.nodes[id].height-1]
	p.nodes[id], *free = node{prev: *free}, id
}

// compact moves the list to a new pool once most of the old one is unused.
// Nodes keep their heights.
func (l *List) compact() {
	if len(l.links) <= 8*max(l.length, MaxHeight) {
		return
	}
	old, at := l.pool, head
	l.build(l.length, func(int) node {
		at = old.link(at, 0).next
		return old.nodes[at]
	})
}

// Clone returns a copy. Members are shared, since they never change.
func (l *List) Clone() List {
	clone := *l
	clone.links, clone.nodes = slices.Clone(l.links), slices.Clone(l.nodes)
	return clone
}

// Memory returns the bytes that the list holds, apart from its members.
func (l *List) Memory() int {
	return cap(l.links)*int(unsafe.Sizeof(link{})) + cap(l.nodes)*int(unsafe.Sizeof(node{}))
}
