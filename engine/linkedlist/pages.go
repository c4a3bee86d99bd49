package linkedlist

import (
	"encoding/binary"
	"math"
	"slices"
)

// Nodes are not Go objects, which would cost 80 bytes each and keep the
// garbage collector busy. They lie in pages of plain bytes:
//
//	+------+------+--------+-------+---------+
//	| prev | next | length | value | padding |
//	+------+------+--------+-------+---------+
//	  u32    u32     u16            to a multiple of 4
//
// A large value lies beside the pages, and its node holds a ticket for it:
//
//	| prev | next |  FFFF  | ticket u32 | padding |
const (
	nodeHeader = 4 + 4 + 2
	alignment  = 4
	maxInline  = 4096
	isLarge    = math.MaxUint16
	ticketSize = 4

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

// Node is the address of a node: the number of its page, counted from 1, then
// 14 bits for its place in the page.
type Node uint32

// Nil is the link beyond either end.
const Nil Node = 0

func (n Node) page() int   { return int(n>>offsetBits) - 1 }
func (n Node) offset() int { return int(n&(1<<offsetBits-1)) * alignment }

// node is a page from the start of a node on.
type node []byte

func (n node) prev() Node      { return Node(binary.LittleEndian.Uint32(n[0:4])) }
func (n node) next() Node      { return Node(binary.LittleEndian.Uint32(n[4:8])) }
func (n node) length() int     { return int(binary.LittleEndian.Uint16(n[8:10])) }
func (n node) ticket() int     { return int(binary.LittleEndian.Uint32(n[10:14])) }
func (n node) setPrev(to Node) { binary.LittleEndian.PutUint32(n[0:4], uint32(to)) }
func (n node) setNext(to Node) { binary.LittleEndian.PutUint32(n[4:8], uint32(to)) }
func (n node) setLength(v int) { binary.LittleEndian.PutUint16(n[8:10], uint16(v)) }

func (n node) neighbour(dir Direction) Node {
	if dir == Forward {
		return n.next()
	}
	return n.prev()
}

// inlineSize returns the size of a node with length bytes after its header.
func inlineSize(length int) int { return (nodeHeader + length + alignment - 1) &^ (alignment - 1) }

// NodeSize returns the bytes that a value of that length takes in a list.
func NodeSize(length int) int {
	if length > maxInline {
		return inlineSize(ticketSize) + largeSlot + length
	}
	return inlineSize(length)
}

type page struct {
	bytes []byte // its length is how far it has been filled
	live  int    // the bytes of nodes that are still in the list
}

// The sizes of a page and of a []byte, as slots in their tables.
const (
	pageSlot  = 32
	largeSlot = 24
)

// store hands out nodes. It fills one page at a time, and drops a page when
// its last node is freed.
type store struct {
	pages   table[page]
	filling int    // the page that new nodes go to
	spare   []byte // the page dropped last, so that a steady queue never allocates
	large   table[[]byte]

	held       int // bytes of pages and tables
	live       int // the part of held that is in use
	largeBytes int // bytes of values beside the pages
}

func (s *store) at(n Node) node { return s.pages.slots[n.page()].bytes[n.offset():] }

func (s *store) value(n node) []byte {
	if length := n.length(); length != isLarge {
		return n[nodeHeader : nodeHeader+length]
	}
	return s.large.slots[n.ticket()]
}

// scan follows the links from n for count nodes. It returns the first that
// holds value, or Nil, and the number of nodes before it.
func (s *store) scan(n Node, count int, dir Direction, value []byte) (match Node, skipped int) {
	// Values in a list tend to start alike, so their last 8 bytes are
	// compared first, as one word.
	var ending, mask uint64
	for _, c := range value[max(len(value)-8, 0):] {
		ending, mask = ending>>8|uint64(c)<<56, mask>>8|math.MaxUint8<<56
	}
	for skipped < count {
		number := n.page()
		for page := s.pages.slots[number].bytes; skipped < count && n.page() == number; skipped++ {
			node := node(page[n.offset():])
			length := node.length()
			likely := length == isLarge || binary.LittleEndian.Uint64(node[nodeHeader+length-8:nodeHeader+length])&mask == ending
			if likely && string(s.value(node)) == string(value) {
				return n, skipped
			}
			n = node.neighbour(dir)
		}
	}
	return Nil, count
}

// add makes a node that holds a copy of value.
func (s *store) add(prev, next Node, value []byte) Node {
	if len(value) > maxInline || int64(s.live) > crowded {
		return s.addLarge(prev, next, copyLarge(value))
	}
	n, node := s.allocate(inlineSize(len(value)), prev, next)
	node.setLength(len(value))
	copy(node[nodeHeader:], value)
	return n
}

// addLarge makes a node that owns value.
func (s *store) addLarge(prev, next Node, value []byte) Node {
	n, node := s.allocate(inlineSize(ticketSize), prev, next)
	node.setLength(isLarge)
	s.held -= s.large.held(largeSlot)
	binary.LittleEndian.PutUint32(node[nodeHeader:], uint32(s.large.put(value)))
	s.held += s.large.held(largeSlot)
	s.live += largeSlot
	s.largeBytes += cap(value)
	return n
}

// adopt makes a last node with the value of a node in a store that is about to
// be dropped. A large value changes hands without being copied.
func (s *store) adopt(prev Node, old *store, n node) Node {
	value := old.value(n)
	if len(value) > maxInline {
		return s.addLarge(prev, Nil, value)
	}
	return s.add(prev, Nil, value)
}

// overwrite sets the value of n, if it fits in the node.
func (s *store) overwrite(n Node, value []byte) bool {
	node := s.at(n)
	spared := inlineSize(node.length()) - inlineSize(len(value))
	if node.length() == isLarge || len(value) > maxInline || spared < 0 {
		return false
	}
	node.setLength(len(value))
	copy(node[nodeHeader:], value)
	s.pages.slots[n.page()].live -= spared
	s.live -= spared
	return true
}

func (s *store) allocate(size int, prev, next Node) (Node, node) {
	if len(s.pages.slots) == 0 || s.room() < size {
		s.turnPage(size)
	}
	p := &s.pages.slots[s.filling]
	offset := len(p.bytes)
	p.bytes = p.bytes[:offset+size]
	p.live += size
	s.live += size
	node := node(p.bytes[offset:])
	node.setPrev(prev)
	node.setNext(next)
	return Node((s.filling+1)<<offsetBits | offset/alignment), node
}

func (s *store) room() int {
	filling := s.pages.slots[s.filling].bytes
	return cap(filling) - len(filling)
}

// turnPage starts a page with room for size bytes. Pages grow with the list,
// so a short list stays small, and those of a steady queue come to one size.
func (s *store) turnPage(size int) {
	if len(s.pages.slots) > 0 && s.pages.slots[s.filling].live == 0 {
		s.dropPage(s.filling)
	}
	bytes := s.spare
	if size = max(size, minPage, min(s.live/8, maxPage)); cap(bytes) < size {
		bytes = slices.Grow([]byte(nil), size)
		s.held += cap(bytes) - cap(s.spare)
	}
	s.spare = nil
	s.held -= s.pages.held(pageSlot)
	s.filling = s.pages.put(page{bytes: bytes})
	s.held += s.pages.held(pageSlot)
	if s.filling >= math.MaxUint32>>offsetBits {
		panic("linkedlist: more than MaxLen nodes")
	}
}

func (s *store) dropPage(number int) {
	s.held -= cap(s.spare)
	s.spare = s.pages.take(number).bytes[:0]
}

func (s *store) free(n Node) {
	p := &s.pages.slots[n.page()]
	node := node(p.bytes[n.offset():])
	size := inlineSize(node.length())
	if node.length() == isLarge {
		size = inlineSize(ticketSize)
		value := s.large.take(node.ticket())
		freeLarge(value)
		s.largeBytes -= cap(value)
		s.live -= largeSlot
	}
	p.live -= size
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

func (s *store) clone() store {
	c := store{pages: s.pages.clone(), filling: s.filling, large: s.large.clone(), live: s.live}
	c.held = c.pages.held(pageSlot) + c.large.held(largeSlot)
	for i, p := range c.pages.slots {
		c.pages.slots[i].bytes = slices.Clone(p.bytes)
		c.held += cap(c.pages.slots[i].bytes)
	}
	for i, value := range c.large.slots {
		c.large.slots[i] = slices.Clone(value)
		c.largeBytes += cap(c.large.slots[i])
	}
	return c
}
