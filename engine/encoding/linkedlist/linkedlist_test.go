package linkedlist

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"prevlen/engine/encoding"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// checkLinks follows the links both ways, and returns the nodes in order.
func checkLinks(t *rapid.T, l *List, want []string) (nodes []address) {
	prev, at := none, l.head
	for i, value := range want {
		n := l.nodes.at(at)
		if n.prev() != prev || string(l.nodes.value(n)) != value {
			t.Fatalf("node %d holds %.20q after %x, want %.20q after %x", i, l.nodes.value(n), n.prev(), value, prev)
		}
		nodes, prev, at = append(nodes, at), at, n.next()
	}
	if at != none || l.tail != prev || l.Len() != len(want) {
		t.Fatalf("the list has length %d and tail %x, then %x; want %d and %x, then none", l.Len(), l.tail, at, len(want), prev)
	}
	return nodes
}

// nodeSize returns the bytes that a value of that length takes in a list.
func nodeSize(length int) int {
	if length > maxInline {
		return inlineSize(slotSize) + largeSlot + length
	}
	return inlineSize(length)
}

func checkDirectory(t *rapid.T, d *directory, nodes []address) {
	for i := range d.count {
		if index := d.first + i*stride; *d.mark(i) != nodes[index] {
			t.Fatalf("mark %d is %x, but node %d is %x", i, *d.mark(i), index, nodes[index])
		}
	}
}

// checkPages counts again what the pages count as they go.
func checkPages(t *rapid.T, l *List, want []string) {
	s := &l.nodes
	held, live, inPages := cap(s.spare)+s.table.held(pageSlot)+s.large.held(largeSlot), 0, 0
	for i, p := range s.table.slots {
		if p.bytes != nil && p.live == 0 && i != s.filling {
			t.Fatalf("page %d is empty, and still held", i)
		}
		held, inPages = held+cap(p.bytes), inPages+int(p.live)
	}
	for _, value := range s.large.slots {
		if held += cap(value); value != nil {
			inPages += largeSlot + len(value)
			live -= len(value)
		}
	}
	nodeBytes := 0
	for _, value := range want {
		nodeBytes += nodeSize(len(value))
	}
	if held += l.directory.held(); l.Held() != held || inPages != nodeBytes || s.live != live+nodeBytes {
		t.Fatalf("held %d, want %d; pages hold %d, want %d; live %d, want %d", l.Held(), held, inPages, nodeBytes, s.live, live+nodeBytes)
	}
}

var values = rapid.OneOf(
	rapid.SampledFrom([]string{"", "a", "b", "ab", "abc", "\x00a", "a same ending", "b same ending"}),
	rapid.Map(rapid.SampledFrom([]int{100, 255, 1000, maxInline, maxInline + 1, isLarge}), func(n int) string { return strings.Repeat("x", n) }),
)

var directions = rapid.SampledFrom([]encoding.Direction{encoding.Forward, encoding.Backward})

// machine applies each edit to a list and to a plain slice.
type machine struct {
	l    List
	want []string
}

func (m *machine) Check(t *rapid.T) {
	checkDirectory(t, &m.l.directory, checkLinks(t, &m.l, m.want))
	checkPages(t, &m.l, m.want)
}

// seek picks a node.
func (m *machine) seek(t *rapid.T) Cursor {
	if len(m.want) == 0 {
		t.Skip("empty")
	}
	i := rapid.IntRange(0, 1<<20).Draw(t, "index") * 7919 % len(m.want)
	if start := m.l.nearest(i).index; max(start-i, i-start) > stride {
		t.Fatalf("the walk to %d starts at %d", i, start)
	}
	c := m.l.Seek(i)
	if string(m.l.Value(c)) != m.want[i] || c.index != i {
		t.Fatalf("Seek(%d) gives %.20q at %d, want %.20q", i, m.l.Value(c), c.index, m.want[i])
	}
	return c
}

func (m *machine) Push(t *rapid.T) {
	batch, dir := rapid.SliceOfN(values, 1, 4).Draw(t, "values"), directions.Draw(t, "dir")
	for _, value := range slices.Repeat(batch, 15) {
		if dir == encoding.Forward {
			m.l.PushTail([]byte(value))
			m.want = append(m.want, value)
		} else {
			m.l.PushHead([]byte(value))
			m.want = slices.Insert(m.want, 0, value)
		}
	}
}

func (m *machine) Delete(t *rapid.T) {
	for range rapid.IntRange(1, 40).Draw(t, "count") {
		if len(m.want) > 0 {
			c := rapid.SampledFrom([]Cursor{m.l.Head(), m.l.Tail(), m.seek(t)}).Draw(t, "place")
			m.l.Delete(c)
			m.want = slices.Delete(m.want, c.index, c.index+1)
		}
	}
}

func (m *machine) Insert(t *rapid.T) {
	c, side, value := m.seek(t), directions.Draw(t, "side"), values.Draw(t, "value")
	m.l.Insert(c, side, []byte(value))
	m.want = slices.Insert(m.want, max(c.index, c.index+int(side)), value)
}

func (m *machine) Replace(t *rapid.T) {
	for _, value := range rapid.SliceOf(values).Draw(t, "values") {
		c := m.seek(t)
		m.l.Replace(c, []byte(value))
		m.want[c.index] = value
	}
}

func (m *machine) Trim(t *rapid.T) {
	head := rapid.IntRange(0, len(m.want)).Draw(t, "head")
	tail := rapid.IntRange(0, len(m.want)-head).Draw(t, "tail")
	m.l.Trim(head, tail)
	m.want = m.want[head : len(m.want)-tail]
}

func (m *machine) Remove(t *rapid.T) {
	value, dir, limit := values.Draw(t, "value"), directions.Draw(t, "dir"), rapid.IntRange(1, 100).Draw(t, "limit")
	if dir == encoding.Backward {
		slices.Reverse(m.want)
		defer func() { slices.Reverse(m.want) }()
	}
	want := 0
	for ; want < limit && slices.Contains(m.want, value); want++ {
		i := slices.Index(m.want, value)
		m.want = slices.Delete(m.want, i, i+1)
	}
	if got := m.l.Remove([]byte(value), dir, limit); got != want {
		t.Fatalf("removed %d, want %d", got, want)
	}
}

// Clone goes on with one of the two lists, and spoils the other.
func (m *machine) Clone(t *rapid.T) {
	spoiled := m.l.Clone()
	if rapid.Bool().Draw(t, "swap") {
		spoiled, m.l = m.l, spoiled
	}
	first := rapid.IntRange(0, 1).Draw(t, "first")
	for i := range spoiled.Len() {
		garbage := bytes.Repeat([]byte("?"), len(spoiled.Value(spoiled.Head())))
		if i%2 == first {
			spoiled.Replace(spoiled.Head(), garbage)
		}
		spoiled.Delete(spoiled.Head())
		spoiled.PushTail(garbage)
	}
}

func TestEditsFollowASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { t.Repeat(rapid.StateMachineActions(new(machine))) })
}

func filled(length int, value string) *List {
	l := new(List)
	for range length {
		l.PushTail([]byte(value))
	}
	return l
}

func TestMemoryFollowsADrainingQueue(t *testing.T) {
	l := filled(200_000, "0123456789")
	l.Seek(l.Len() / 2)
	if perElement := float64(l.Held()) / float64(l.Len()); perElement > 21 {
		t.Errorf("%.1f bytes for each 10-byte element", perElement)
	}
	for l.Len() > 0 {
		l.Delete(l.Head())
		if l.Held() > 2*l.Len()*nodeSize(10)+toleratedWaste {
			t.Fatalf("%d elements hold %d bytes", l.Len(), l.Held())
		}
	}
}

func TestDirectoryOutlivesPushesPopsAndReplacements(t *testing.T) {
	const length, rounds = 10_000, 30_000
	l, added := filled(length, "job"), 0
	for i := range rounds {
		l.Delete(l.Head())
		l.PushTail([]byte("job"))
		before := l.directory.count
		c := l.Seek(i * 7919 % length)
		added += l.directory.count - before
		l.Replace(c, []byte("a longer job"[:3+i%2*9]))
	}
	if added*stride > 2*(length+rounds) {
		t.Errorf("walked %d nodes to keep the directory", added*stride)
	}
}

func TestValuesGoBesideCrowdedPages(t *testing.T) {
	l := filled(1, "first")
	l.nodes.live += int(crowded)
	before := l.nodes.table.slots[0].live
	l.PushTail(make([]byte, 100))
	if grown := l.nodes.table.slots[0].live - before; int(grown) != inlineSize(slotSize) || len(l.Value(l.Tail())) != 100 {
		t.Errorf("the node takes %d bytes of its page, and holds %d", grown, len(l.Value(l.Tail())))
	}
}
