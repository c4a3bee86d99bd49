package linkedlist

import (
	"encoding/binary"
	"math"
	"slices"

	"prevlen/engine/encoding"
)

// Nodes are not Go objects, which would cost 80 bytes each and keep the
// garbage collector busy. They lie in pages of plain bytes:
//
//	+------+------+--------+-------+---------+
//	| prev | next | length | value | padding |
//	+------+------+--------+-------+---------+
//	  u32    u32     u16            to a multiple of 4
//
// A large value lies beside the pages, and its node holds a slot number:
//
//	| prev | next |  FFFF  |   slot u32 | padding |
const (
	nodeHeader = 4 + 4 + 2
	alignment  = 4
	maxInline  = 4096
	isLarge    = math.MaxUint16
	slotSize   = 4

	offsetBits     = 14
	minPage        = 256
	maxPage        = alignment << offsetBits
	toleratedWaste = 16 << 10
)

// Links reach 16 GB of pages, of which half may be dead. Once nodes fill
// crowded bytes, all new values go beside the pages, so that the rest is
// enough for MaxLen nodes whatever their values.
const (
	crowded int64 = 4 << 30
	// MaxLen is the most nodes that a list may hold.
	MaxLen = 250_000_000
)

// address is where a node is: the number of its page, counted from 1, then
// 14 bits for its place in the page.
type address uint32

// none is the link beyond either end.
const none address = 0

func (n address) page() int   { return int(n>>offsetBits) - 1 }
func (n address) offset() int { return int(n&(1<<offsetBits-1)) * alignment }

// node is a page from the start of a node on.
type node []byte

func (n node) prev() address      { return address(binary.LittleEndian.Uint32(n[0:4])) }
func (n node) next() address      { return address(binary.LittleEndian.Uint32(n[4:8])) }
func (n node) length() int        { return int(binary.LittleEndian.Uint16(n[8:10])) }
func (n node) slot() int          { return int(binary.LittleEndian.Uint32(n[10:14])) }
func (n node) setPrev(to address) { binary.LittleEndian.PutUint32(n[0:4], uint32(to)) }
func (n node) setNext(to address) { binary.LittleEndian.PutUint32(n[4:8], uint32(to)) }
func (n node) setLength(v int)    { binary.LittleEndian.PutUint16(n[8:10], uint16(v)) }

func (n node) neighbour(dir encoding.Direction) address {
	if dir == encoding.Forward {
		return n.next()
	}
	return n.prev()
}

// inlineSize returns the size of a node with length bytes after its header.
func inlineSize(length int) int { return (nodeHeader + length + alignment - 1) &^ (alignment - 1) }

type page struct {
	bytes  []byte // its length is how far it has been filled
	live   int32  // the bytes of nodes that are still in the list
	shared bool   // a clone has the same bytes, so they are copied before a write
}

// The sizes of a page and of a []byte, as slots in their tables.
const (
	pageSlot  = 32
	largeSlot = 24
)

// pages hands out nodes. It fills one page at a time, and drops a page when
// its last node is freed.
type pages struct {
	table       table[page]
	filling     int    // the page that new nodes go to
	spare       []byte // the page dropped last, so that a steady queue never allocates
	large       table[[]byte]
	largeShared bool // a clone may have some of the large values, so none is reused

	held       int // bytes of pages and tables
	live       int // the part of held that is in use
	largeBytes int // bytes of values beside the pages
}

func (s *pages) at(n address) node { return s.table.slots[n.page()].bytes[n.offset():] }

// edit is at for a node that is about to be written.
func (s *pages) edit(n address) node { return s.own(n.page()).bytes[n.offset():] }

// own returns a page, after copying it if it is shared.
func (s *pages) own(number int) *page {
	p := &s.table.slots[number]
	if p.shared {
		p.bytes, p.shared = append(make([]byte, 0, cap(p.bytes)), p.bytes...), false
	}
	return p
}

// walker finds nodes as at does. It remembers its page, since the next node is
// most often in the same one.
type walker struct {
	pages  []page
	number int
	bytes  []byte
}

func (s *pages) walker() walker { return walker{pages: s.table.slots, number: -1} }

func (w *walker) at(n address) node {
	if n.page() != w.number {
		w.number, w.bytes = n.page(), w.pages[n.page()].bytes
	}
	return w.bytes[n.offset():]
}

func (s *pages) value(n node) []byte {
	if length := n.length(); length != isLarge {
		return n[nodeHeader : nodeHeader+length]
	}
	return s.large.slots[n.slot()]
}

// locate returns the value of n as a range of some bytes.
func (s *pages) locate(n node) (b []byte, from, to int) {
	if length := n.length(); length != isLarge {
		return n, nodeHeader, nodeHeader + length
	}
	b = s.large.slots[n.slot()]
	return b, 0, len(b)
}

// add makes a node that holds a copy of value.
func (s *pages) add(prev, next address, value []byte) address {
	if len(value) > maxInline || int64(s.live) > crowded {
		return s.addLarge(prev, next, copyLarge(value))
	}
	n, node := s.allocate(inlineSize(len(value)), prev, next)
	node.setLength(len(value))
	copy(node[nodeHeader:], value)
	return n
}

// addLarge makes a node that owns value.
func (s *pages) addLarge(prev, next address, value []byte) address {
	n, node := s.allocate(inlineSize(slotSize), prev, next)
	node.setLength(isLarge)
	s.held -= s.large.held(largeSlot)
	binary.LittleEndian.PutUint32(node[nodeHeader:], uint32(s.large.put(value)))
	s.held += s.large.held(largeSlot)
	s.live += largeSlot
	s.largeBytes += cap(value)
	return n
}

// adopt makes a last node with the value of a node in pages that are about to
// be dropped. A large value changes hands without being copied.
func (s *pages) adopt(prev address, value []byte) address {
	if len(value) > maxInline {
		return s.addLarge(prev, none, value)
	}
	return s.add(prev, none, value)
}

// overwrite sets the value of n, if it fits in the node.
func (s *pages) overwrite(n address, value []byte) bool {
	node := s.edit(n)
	spared := inlineSize(node.length()) - inlineSize(len(value))
	if node.length() == isLarge || len(value) > maxInline || spared < 0 {
		return false
	}
	node.setLength(len(value))
	copy(node[nodeHeader:], value)
	s.table.slots[n.page()].live -= int32(spared)
	s.live -= spared
	return true
}

func (s *pages) allocate(size int, prev, next address) (address, node) {
	if len(s.table.slots) == 0 || s.room() < size {
		s.startPage(size)
	}
	p := s.own(s.filling)
	offset := len(p.bytes)
	p.bytes = p.bytes[:offset+size]
	p.live += int32(size)
	s.live += size
	node := node(p.bytes[offset:])
	node.setPrev(prev)
	node.setNext(next)
	return address((s.filling+1)<<offsetBits | offset/alignment), node
}

func (s *pages) room() int {
	filling := s.table.slots[s.filling].bytes
	return cap(filling) - len(filling)
}

// startPage starts a page with room for size bytes. Pages grow with the list,
// so a short list stays small, and those of a steady queue come to one size.
func (s *pages) startPage(size int) {
	if len(s.table.slots) > 0 && s.table.slots[s.filling].live == 0 {
		s.dropPage(s.filling)
	}
	bytes := s.spare
	size = max(size, minPage, min(s.live/8, maxPage))
	if cap(bytes) < size {
		bytes = slices.Grow([]byte(nil), size)
		s.held += cap(bytes) - cap(s.spare)
	}
	s.spare = nil
	s.held -= s.table.held(pageSlot)
	s.filling = s.table.put(page{bytes: bytes})
	s.held += s.table.held(pageSlot)
	if s.filling >= math.MaxUint32>>offsetBits {
		panic("linkedlist: more than MaxLen nodes")
	}
}

func (s *pages) dropPage(number int) {
	dropped := s.table.take(number)
	if dropped.shared {
		s.held -= cap(dropped.bytes)
		return
	}
	s.held -= cap(s.spare)
	s.spare = dropped.bytes[:0]
}

func (s *pages) free(n address) {
	p := &s.table.slots[n.page()]
	node := node(p.bytes[n.offset():])
	size := inlineSize(node.length())
	if node.length() == isLarge {
		size = inlineSize(slotSize)
		value := s.large.take(node.slot())
		if !s.largeShared {
			freeLarge(value)
		}
		s.largeBytes -= cap(value)
		s.largeShared = s.largeShared && s.largeBytes > 0
		s.live -= largeSlot
	}
	p.live -= int32(size)
	s.live -= size
	switch {
	case p.live == 0 && n.page() != s.filling:
		s.dropPage(n.page())
	case p.live == 0:
		p.bytes = p.bytes[:0]
	case len(node) == size: // the page's newest node, as in a stack
		p.bytes = p.bytes[:n.offset()]
	}
}

// clone returns pages that share their bytes with s, until either writes to them.
func (s *pages) clone() pages {
	for i := range s.table.slots {
		s.table.slots[i].shared = true
	}
	s.largeShared = s.largeBytes > 0
	c := *s
	c.table, c.large, c.spare = s.table.clone(), s.large.clone(), nil
	c.held += c.tablesHeld() - s.tablesHeld() - cap(s.spare)
	return c
}

func (s *pages) tablesHeld() int { return s.table.held(pageSlot) + s.large.held(largeSlot) }

// compact gives memory back once more than half of it is dead. The edits that
// freed that half pay for the copying.
func (l *List) compact() {
	if l.nodes.held+l.directory.held() > 2*l.nodes.live+toleratedWaste {
		l.repack(l.head, l.length)
	}
}

// repack rebuilds the list in fresh pages, from count nodes starting at first.
func (l *List) repack(first address, count int) {
	fresh := List{length: count, nodes: pages{largeShared: l.nodes.largeShared}}
	for range count {
		old := l.nodes.at(first)
		n := fresh.nodes.adopt(fresh.tail, l.nodes.value(old))
		fresh.setNext(fresh.tail, n)
		fresh.tail, first = n, old.next()
	}
	*l = fresh
}
