// Package skiplist is the skip list under Redis's large sorted sets: members in
// order of score, then of their bytes.
//
// It is a linked list with express lanes. Every node is on level 0, a quarter
// of them are also on level 1, a quarter of those on level 2, and so on, by the
// throw of a die. A search runs along the top level until the next node would
// be too far, drops a level, and goes on, so it takes O(log N) steps.
//
//	level 2  head ------------3------------> c
//	level 1  head --1--> a --------2-------> c --------2-------> e
//	level 0  head --1--> a --1--> b ---1---> c --1--> d ---1---> e
//
// Each link records its span, the number of nodes that it advances. The spans
// along a search add up to the rank of the place where it ends, which is how
// ZRANK and ZRANGE avoid counting.
//
// Links are indexes rather than pointers; pool.go says why.
package skiplist

import (
	"bytes"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"

	"prevlen/engine/encoding/inline"
)

// MaxHeight is the most levels that a node can be on.
const MaxHeight = 32

// A List holds members with their scores. A member must not be added twice, and
// a score is never NaN. Make one with New.
type List struct {
	pool
	length int
	height int      // of the tallest node
	die    rand.PCG // starts alike in every list, so the same commands draw the same picture
}

type node struct {
	member inline.String
	score  float64
	prev   Node // on level 0
	height uint8
}

// A link leads from a node to the next one on a level. The last link of a level
// leads to head, and spans the nodes that are left. Its score is NaN, which is
// neither below nor equal to any, so every search stops there.
type link struct {
	score float64 // of next, which saves a search from visiting it
	next  Node
	span  uint32
}

func lastLink(span int) link { return link{math.NaN(), head, uint32(span)} }

// New returns an empty list.
func New() List {
	const seed = 5842 // its first rolls differ, so even a short list shows its levels
	return List{pool: newPool(0), height: 1, die: *rand.NewPCG(seed, 0)}
}

// Len returns the number of members.
func (l *List) Len() int { return l.length }

// A path is where a search left each level: the last node before the place
// that it sought, and how many nodes there are up to and including that one.
type path [MaxHeight]struct {
	node Node
	rank uint32
}

// search finds the place that a member has, or would have.
func (l *List) search(score float64, member []byte, p *path) {
	links, at, tooFar, rank := l.links, head, head, uint32(0)
	for level := l.height - 1; level >= 0; level-- {
		k := &links[int(at)+level]
		for k.score < score || k.score == score && k.next != tooFar && bytes.Compare(l.Member(k.next), member) < 0 {
			at, rank = k.next, rank+k.span
			k = &links[int(at)+level]
		}
		p[level].node, p[level].rank, tooFar = at, rank, k.next
	}
}

// seek finds the place that has rank nodes before it.
func (l *List) seek(rank int, p *path) {
	at, passed := head, uint32(0)
	for level := l.height - 1; level >= 0; level-- {
		for k := l.link(at, level); k.next != head && passed+k.span <= uint32(rank); k = l.link(at, level) {
			at, passed = k.next, passed+k.span
		}
		p[level].node, p[level].rank = at, passed
	}
}

// Rank returns how many members come before this one, in O(log N).
func (l *List) Rank(score float64, member []byte) int {
	var p path
	l.search(score, member, &p)
	return int(p[0].rank)
}

// CountBelow returns how many members have a lower score, in O(log N).
func (l *List) CountBelow(score float64) int {
	links, at, count := l.links, head, 0
	for level := l.height - 1; level >= 0; level-- {
		for k := &links[int(at)+level]; k.score < score; k = &links[int(at)+level] {
			at, count = k.next, count+int(k.span)
		}
	}
	return count
}

// CountWhile returns how many members, from the first, satisfy a condition that
// is true up to some place and false after it. It takes O(log N).
func (l *List) CountWhile(holds func(member []byte) bool) int {
	at, tooFar, count := head, head, 0
	for level := l.height - 1; level >= 0; level-- {
		for k := l.link(at, level); k.next != tooFar && holds(l.Member(k.next)); k = l.link(at, level) {
			at, count = k.next, count+int(k.span)
		}
		tooFar = l.link(at, level).next
	}
	return count
}

// Insert adds a member in O(log N).
func (l *List) Insert(score float64, member inline.String) {
	var p path
	l.search(score, member.Bytes(), &p)
	l.attach(l.alloc(node{member: member, score: score, height: l.randomHeight()}), &p)
}

// Fill gives an empty list count members, which at returns in order. It needs
// no search for each, so it takes O(count).
func (l *List) Fill(count int, at func(i int) (score float64, member inline.String)) {
	l.build(count, func(i int) node {
		score, member := at(i)
		return node{member: member, score: score, height: l.randomHeight()}
	})
}

// build replaces the list by count nodes, and links each to the last one so far on its levels.
func (l *List) build(count int, at func(i int) node) {
	l.pool, l.length, l.height = newPool(count), count, 1
	var last path
	for i := range count {
		n, rank := at(i), uint32(i+1)
		n.prev = last[0].node
		id := l.alloc(n)
		for level := range int(n.height) {
			*l.link(last[level].node, level) = link{n.score, id, rank - last[level].rank}
			last[level].node, last[level].rank = id, rank
		}
		l.height = max(l.height, int(n.height))
	}
	for level := range l.height {
		*l.link(last[level].node, level) = lastLink(count - int(last[level].rank))
	}
	l.nodes[head].prev = last[0].node
}

// randomHeight gives each further level one chance in four: two more zero bits.
func (l *List) randomHeight() uint8 {
	return uint8(min(1+bits.TrailingZeros64(l.die.Uint64())/2, MaxHeight))
}

// attach puts a node at the end of a path. On each of its levels it cuts a link
// in two; the links that pass over it get one longer.
func (l *List) attach(id Node, p *path) {
	n := &l.nodes[id]
	for ; l.height < int(n.height); l.height++ {
		p[l.height].node, p[l.height].rank = head, 0
		*l.link(head, l.height) = lastLink(l.length)
	}
	for level := range l.height {
		before := l.link(p[level].node, level)
		if level >= int(n.height) {
			before.span++
			continue
		}
		between := p[0].rank - p[level].rank
		*l.link(id, level) = link{before.score, before.next, before.span - between}
		*before = link{n.score, id, between + 1}
	}
	n.prev = p[0].node
	l.nodes[l.link(id, 0).next].prev = id
	l.length++
}

// detach undoes attach for the node just after a path, and returns it.
func (l *List) detach(p *path) Node {
	id := l.link(p[0].node, 0).next
	for level := range l.height {
		before := l.link(p[level].node, level)
		if before.next == id {
			after := l.link(id, level)
			*before = link{after.score, after.next, before.span + after.span}
		}
		before.span--
	}
	l.nodes[l.link(id, 0).next].prev = p[0].node
	for l.height > 1 && l.link(head, l.height-1).next == head {
		l.height--
	}
	l.length--
	return id
}

// Delete removes a member, which must be there with this score, in O(log N).
func (l *List) Delete(score float64, member []byte) {
	var p path
	l.search(score, member, &p)
	l.release(l.detach(&p))
	l.compact()
}

// Update moves a member from one score to another, in O(log N).
func (l *List) Update(member []byte, from, to float64) {
	var p path
	l.search(from, member, &p)
	id := l.detach(&p)
	l.nodes[id].score = to
	l.search(to, member, &p)
	l.attach(id, &p)
}

// DeleteRange removes count members from a rank upwards, in O(log N) each.
func (l *List) DeleteRange(rank, count int) {
	var p path
	l.seek(rank, &p)
	for range count {
		l.release(l.detach(&p))
	}
	l.compact()
}

// Seek returns the node of a rank, in O(log N).
func (l *List) Seek(rank int) Node {
	if rank == l.length-1 {
		return l.Prev(head)
	}
	var p path
	l.seek(rank+1, &p)
	return p[0].node
}

// Next returns the node after n.
func (l *List) Next(n Node) Node { return l.link(n, 0).next }

// Prev returns the node before n.
func (l *List) Prev(n Node) Node { return l.nodes[n].prev }

// Member returns a node's member.
func (l *List) Member(n Node) []byte { return l.nodes[n].member.Bytes() }

// Score returns a node's score.
func (l *List) Score(n Node) float64 { return l.nodes[n].score }

// Height returns how many levels a node is on.
func (l *List) Height(n Node) int { return int(l.nodes[n].height) }

// Level yields the ranks of the nodes on a level.
func (l *List) Level(level int) iter.Seq[int] {
	return func(yield func(rank int) bool) {
		rank := -1
		for k := l.link(head, level); k.next != head; k = l.link(k.next, level) {
			rank += int(k.span)
			if !yield(rank) {
				return
			}
		}
	}
}

// LevelCounts returns how many nodes are on each level, from level 0 up.
func (l *List) LevelCounts() []int {
	counts := make([]int, l.height)
	counts[0] = l.length
	for level := 1; level < l.height; level++ {
		for range l.Level(level) {
			counts[level]++
		}
	}
	return counts
}
