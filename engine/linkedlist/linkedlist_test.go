package linkedlist

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// checkLinks follows the links both ways, and returns the nodes in order.
func checkLinks(t *rapid.T, l *List, want []string) (nodes []Node) {
	prev, n := Nil, l.Head()
	for i, value := range want {
		if l.Prev(n) != prev || string(l.Value(n)) != value {
			t.Fatalf("node %d holds %.20q after %x, want %.20q after %x", i, l.Value(n), l.Prev(n), value, prev)
		}
		nodes, prev, n = append(nodes, n), n, l.Next(n)
	}
	if n != Nil || l.Tail() != prev || l.Len() != len(want) {
		t.Fatalf("the list has length %d and tail %x, then %x; want %d and %x, then Nil", l.Len(), l.Tail(), n, len(want), prev)
	}
	return nodes
}

func checkDirectory(t *rapid.T, d *directory, nodes []Node) {
	for i := range d.count {
		if index := d.first + i*Stride; *d.mark(i) != nodes[index] {
			t.Fatalf("mark %d is %x, but node %d is %x", i, *d.mark(i), index, nodes[index])
		}
	}
}

// checkStore counts again what the store counts as it goes.
func checkStore(t *rapid.T, l *List, want []string) {
	s := &l.nodes
	held, live, inPages := cap(s.spare)+s.pages.held(pageSlot)+s.large.held(largeSlot), 0, 0
	for i, p := range s.pages.slots {
		if p.bytes != nil && p.live == 0 && i != s.filling {
			t.Fatalf("page %d is empty, and still held", i)
		}
		held, inPages = held+cap(p.bytes), inPages+p.live
	}
	for _, value := range s.large.slots {
		if held += cap(value); value != nil {
			inPages += largeSlot + len(value)
			live -= len(value)
		}
	}
	nodeBytes := 0
	for _, value := range want {
		nodeBytes += NodeSize(len(value))
	}
	if held += l.directory.held(); l.Held() != held || inPages != nodeBytes || s.live != live+nodeBytes {
		t.Fatalf("held %d, want %d; pages hold %d, want %d; live %d, want %d", l.Held(), held, inPages, nodeBytes, s.live, live+nodeBytes)
	}
}

var values = rapid.OneOf(
	rapid.SampledFrom([]string{"", "a", "b", "ab", "abc", "\x00a", "a same ending", "b same ending"}),
	rapid.Map(rapid.SampledFrom([]int{100, 255, 1000, maxInline, maxInline + 1, isLarge}), func(n int) string { return strings.Repeat("x", n) }),
)

var directions = rapid.SampledFrom([]Direction{Forward, Backward})

// machine applies each edit to a list and to a plain slice.
type machine struct {
	l    List
	want []string
}

func (m *machine) Check(t *rapid.T) {
	checkDirectory(t, &m.l.directory, checkLinks(t, &m.l, m.want))
	checkStore(t, &m.l, m.want)
}

// seek picks a node.
func (m *machine) seek(t *rapid.T) (int, Node) {
	if len(m.want) == 0 {
		t.Skip("empty")
	}
	i := rapid.IntRange(0, 1<<20).Draw(t, "index") * 7919 % len(m.want)
	n, walk := m.l.Seek(i)
	if string(m.l.Value(n)) != m.want[i] || walk.Steps > Stride {
		t.Fatalf("Seek(%d) gives %.20q in %d steps, want %.20q", i, m.l.Value(n), walk.Steps, m.want[i])
	}
	return i, n
}

func (m *machine) Push(t *rapid.T) {
	batch, dir := rapid.SliceOfN(values, 1, 4).Draw(t, "values"), directions.Draw(t, "dir")
	for _, value := range slices.Repeat(batch, 15) {
		if dir == Forward {
			m.l.PushTail([]byte(value))
			m.want = append(m.want, value)
		} else {
			m.l.PushHead([]byte(value))
			m.want = slices.Insert(m.want, 0, value)
		}
	}
}

func (m *machine) Pop(t *rapid.T) {
	dir := directions.Draw(t, "dir")
	for range rapid.IntRange(0, min(len(m.want), 40)).Draw(t, "count") {
		i, pop := 0, m.l.PopHead
		if dir == Backward {
			i, pop = len(m.want)-1, m.l.PopTail
		}
		got := "nothing"
		if pop(func(value []byte) { got = string(value) }); got != m.want[i] {
			t.Fatalf("popped %.20q, want %.20q", got, m.want[i])
		}
		m.want = slices.Delete(m.want, i, i+1)
	}
}

func (m *machine) Insert(t *rapid.T) {
	i, n := m.seek(t)
	value := values.Draw(t, "value")
	m.l.Insert(m.l.Prev(n), n, i, []byte(value))
	m.want = slices.Insert(m.want, i, value)
}

func (m *machine) Replace(t *rapid.T) {
	for _, value := range rapid.SliceOf(values).Draw(t, "values") {
		i, n := m.seek(t)
		m.l.Replace(n, i, []byte(value))
		m.want[i] = value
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
	m.l.Remove([]byte(value), dir, limit, func(i int) {
		passed := m.want[:i]
		if dir == Backward {
			passed = m.want[i+1:]
		}
		if m.want[i] != value || slices.Contains(passed, value) {
			t.Fatalf("removed index %d, which is not the first match", i)
		}
		m.want, limit = slices.Delete(m.want, i, i+1), limit-1
	})
	if limit < 0 || limit > 0 && slices.Contains(m.want, value) {
		t.Fatalf("stopped with %d of the limit left", limit)
	}
}

func (m *machine) Clone(*rapid.T) {
	old := m.l
	m.l = old.Clone()
	for n := old.Head(); n != Nil; n = old.Next(n) {
		clear(old.Value(n))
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
		if l.PopHead(func([]byte) {}); l.Held() > 2*l.Len()*NodeSize(10)+toleratedWaste {
			t.Fatalf("%d elements hold %d bytes", l.Len(), l.Held())
		}
	}
}

func TestDirectoryIsBuiltOnlyOnce(t *testing.T) {
	const length, rounds = 10_000, 30_000
	l, surveyed := filled(length, "job"), 0
	for i := range rounds {
		var popped []byte
		l.PopHead(func(value []byte) { popped = append(popped, value...) })
		l.PushTail(popped)
		n, walk := l.Seek(i * 7919 % length)
		l.Replace(n, i*7919%length, []byte("a longer job"[:3+i%2*9]))
		surveyed += walk.Surveyed
	}
	if surveyed > 2*(length+rounds) {
		t.Errorf("walked %d nodes to keep the directory", surveyed)
	}
}

func TestValuesGoBesideCrowdedPages(t *testing.T) {
	l := filled(1, "first")
	l.nodes.live += int(crowded)
	before := l.nodes.pages.slots[0].live
	l.PushTail(make([]byte, 100))
	if grown := l.nodes.pages.slots[0].live - before; grown != inlineSize(ticketSize) || len(l.Value(l.Tail())) != 100 {
		t.Errorf("the node takes %d bytes of its page, and holds %d", grown, len(l.Value(l.Tail())))
	}
}
