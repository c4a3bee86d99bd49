package list

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func inEachVersion(t *testing.T, test func(t *testing.T, c *Config)) {
	for _, version := range encoding.Versions {
		c := Defaults(version)
		t.Run(version.String(), func(t *testing.T) { test(t, &c) })
	}
}

func filled(c *Config, length int, value func(int) []byte) *List {
	l := New(c)
	for i := range length {
		l.Push(Tail, value(i))
	}
	return l
}

func discard([]byte) {}

func job(i int) []byte { return fmt.Appendf(nil, "job%07d", i) }

func collect(l *List, start, count int, from End) (values []string) {
	for value := range l.Range(start, count, from) {
		values = append(values, string(value))
	}
	return values
}

var (
	anyValue = rapid.SampledFrom([]string{
		"", "a", "b", "7", "007", "-9223372036854775808", "123456", "a longer value",
		strings.Repeat("x", 250), strings.Repeat("x", 300), strings.Repeat("x", 3000), strings.Repeat("x", 9000),
	})
	ends = rapid.SampledFrom([]End{Head, Tail})
)

// machine applies each operation to a list, and to a slice.
type machine struct {
	l      *List
	want   []string
	linked bool // by the rules of Redis 3.0
}

func (m *machine) admit(value string, length int) {
	c := m.l.config
	tooLong := int64(len(value)) > c.MaxValue && !isInteger([]byte(value))
	m.linked = c.Version == encoding.Redis30 && (m.linked || tooLong || int64(length) > c.MaxEntries)
}

// from returns the indexes of the slice, starting at that end.
func (m *machine) from(end End) (indexes []int) {
	for i := range m.want {
		indexes = append(indexes, mirror(i, end, len(m.want)))
	}
	return indexes
}

func (m *machine) Check(t *rapid.T) {
	if got := collect(m.l, 0, m.l.Len(), Head); !slices.Equal(got, m.want) {
		t.Fatalf("got %.20q, want %.20q", got, m.want)
	}
	if linked := m.l.Encoding() == "linkedlist"; linked != m.linked {
		t.Fatalf("the encoding is %s", m.l.Encoding())
	}
	if trace := m.l.config.Trace; trace != nil {
		m.checkLayout(t, trace.Take(m.l).Outcome)
	}
}

func (m *machine) checkLayout(t *rapid.T, v layout.Value) {
	for _, e := range v.Elements() {
		if want := m.want[e.Index]; e.Value.Len != len(want) || !strings.HasPrefix(want, string(e.Value.Head)) {
			t.Fatalf("the layout has %.20q at %d, want %.20q", e.Value.Head, e.Index, want)
		}
	}
}

func (m *machine) Push(t *rapid.T) {
	end := ends.Draw(t, "end")
	for _, value := range rapid.SliceOfN(anyValue, 1, 30).Draw(t, "values") {
		m.l.Push(end, []byte(value))
		m.want = slices.Insert(m.want, int(end)*len(m.want), value)
		m.admit(value, len(m.want))
	}
}

func (m *machine) Pop(t *rapid.T) {
	if len(m.want) == 0 {
		t.Skip("empty")
	}
	end := ends.Draw(t, "end")
	i := m.from(end)[0]
	got := "nothing"
	m.l.Pop(end, func(value []byte) { got = string(value) })
	if got != m.want[i] {
		t.Fatalf("popped %.20q, want %.20q", got, m.want[i])
	}
	m.want = slices.Delete(m.want, i, i+1)
}

func (m *machine) Trim(t *rapid.T) {
	head := rapid.IntRange(0, len(m.want)).Draw(t, "head")
	tail := rapid.IntRange(0, len(m.want)-head).Draw(t, "tail")
	m.l.Trim(head, tail)
	m.want = m.want[head : len(m.want)-tail]
}

func (m *machine) Set(t *rapid.T) {
	n := int64(len(m.want))
	index, value := rapid.OneOf(rapid.Int64Range(-n-1, n), rapid.Int64()).Draw(t, "index"), anyValue.Draw(t, "value")
	exists := -n <= index && index < n
	if m.l.Set(index, []byte(value)) != exists {
		t.Fatalf("Set(%d) of %d elements reports %v", index, n, !exists)
	}
	m.admit(value, 0)
	if exists {
		m.want[(index+n)%n] = value
	}
}

func (m *machine) Insert(t *rapid.T) {
	pivot, value, side := anyValue.Draw(t, "pivot"), anyValue.Draw(t, "value"), ends.Draw(t, "side")
	i := slices.Index(m.want, pivot)
	if m.l.Insert([]byte(pivot), []byte(value), side == Tail) != (i >= 0) {
		t.Fatalf("Insert is wrong about a pivot at %d", i)
	}
	m.admit(value, 0)
	if i >= 0 {
		m.want = slices.Insert(m.want, i+int(side), value)
		m.admit(value, len(m.want))
	}
}

func (m *machine) matches(value string, indexes []int) []int {
	return slices.DeleteFunc(indexes, func(i int) bool { return m.want[i] != value })
}

func (m *machine) Remove(t *rapid.T) {
	value, end, limit := anyValue.Draw(t, "value"), ends.Draw(t, "end"), rapid.IntRange(0, 3).Draw(t, "limit")
	gone := m.matches(value, m.from(end))
	if limit > 0 {
		gone = gone[:min(limit, len(gone))]
	}
	if got := m.l.Remove([]byte(value), end, limit); got != len(gone) {
		t.Fatalf("removed %d, want %d", got, len(gone))
	}
	slices.Sort(gone)
	for _, i := range slices.Backward(gone) {
		m.want = slices.Delete(m.want, i, i+1)
	}
}

func (m *machine) Find(t *rapid.T) {
	value, end, maxLen := anyValue.Draw(t, "value"), ends.Draw(t, "end"), rapid.IntRange(0, 50).Draw(t, "maxLen")
	indexes := m.from(end)
	if maxLen > 0 {
		indexes = indexes[:min(maxLen, len(indexes))]
	}
	if got, want := slices.Collect(m.l.Find([]byte(value), end, maxLen)), m.matches(value, indexes); !slices.Equal(got, want) {
		t.Fatalf("found %v, want %v", got, want)
	}
}

func (m *machine) Range(t *rapid.T) {
	start, end := rapid.IntRange(0, len(m.want)).Draw(t, "start"), ends.Draw(t, "end")
	count := rapid.IntRange(0, len(m.want)-start).Draw(t, "count")
	var want []string
	for _, i := range m.from(end)[start : start+count] {
		want = append(want, m.want[i])
	}
	if got := collect(m.l, start, count, end); !slices.Equal(got, want) {
		t.Fatalf("got %.20q, want %.20q", got, want)
	}
}

func (m *machine) Index(t *rapid.T) {
	n := int64(len(m.want))
	index := rapid.Int64Range(-n-1, n).Draw(t, "index")
	got, ok := m.l.Index(index)
	if ok != (-n <= index && index < n) || ok && string(got) != m.want[(index+n)%n] {
		t.Fatalf("Index(%d) of %d elements gives %.20q, %t", index, n, got, ok)
	}
}

func (m *machine) Rotate(t *rapid.T) {
	if len(m.want) == 0 {
		t.Skip("empty")
	}
	from, to := ends.Draw(t, "from"), ends.Draw(t, "to")
	i := m.from(from)[0]
	want := m.want[i]
	m.l.Move(from, m.l, to, func(got []byte) {
		if string(got) != want {
			t.Fatalf("moved %.20q, want %.20q", got, want)
		}
	})
	m.want = slices.Delete(m.want, i, i+1)
	m.want = slices.Insert(m.want, int(to)*len(m.want), want)
	m.admit(want, len(m.want))
}

// Clone goes on with one of the two lists, and spoils the other.
func (m *machine) Clone(t *rapid.T) {
	spoiled := m.l.Clone()
	if rapid.Bool().Draw(t, "swap") {
		spoiled, m.l = m.l, spoiled
	}
	for i := 0; i < spoiled.Len(); i += 3 {
		spoiled.Set(int64(i), []byte("spoiled"))
	}
	for spoiled.Len() > 0 {
		spoiled.Pop(Tail, discard)
	}
	spoiled.Reset()
}

func (m *machine) PackAndUnpack(t *rapid.T) {
	flat, ok := m.l.AppendPacked(nil)
	if !ok {
		t.Skip("not one block")
	}
	m.l.Reset()
	m.l.Unpack(flat)
	if again, _ := m.l.AppendPacked(nil); !slices.Equal(again, flat) {
		t.Fatalf("packed as %x, and then as %x", flat, again)
	}
}

func (m *machine) Layout(t *rapid.T) {
	if len(m.want) == 0 {
		t.Skip("empty")
	}
	start := rapid.IntRange(0, len(m.want)-1).Draw(t, "start")
	v := m.l.Layout(start, rapid.IntRange(start, len(m.want)-1).Draw(t, "stop"))
	if got, want := len(v.Elements()), min(v.Range.Len(), 2*layout.KeptAtEachEnd); got < want {
		t.Fatalf("the layout of %v keeps %d elements", v.Range, got)
	}
	m.checkLayout(t, v)
}

func (m *machine) Reset(t *rapid.T) {
	if rapid.Bool().Draw(t, "drained") {
		m.l.Trim(m.l.Len(), 0)
	}
	m.l.Reset()
	m.want, m.linked = nil, false
}

func (m *machine) Configure(t *rapid.T) { configure(t, m.l.config) }

func configure(t *rapid.T, c *Config) {
	limits := rapid.SampledFrom([]int64{0, 5, 40, 300, math.MaxInt64})
	c.MaxEntries, c.MaxValue, c.Trace = limits.Draw(t, "entries"), limits.Draw(t, "value"), nil
	c.Fill = rapid.SampledFrom([]int64{4, 0, 9, -1, -2, -99, math.MaxInt64}).Draw(t, "fill")
	c.Depth = rapid.SampledFrom([]int64{0, 1, 2, math.MaxInt64}).Draw(t, "depth")
	if rapid.Bool().Draw(t, "trace") {
		c.Trace = new(Trace)
	}
}

func TestListFollowsASlice(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c *Config) {
		rapid.Check(t, func(t *rapid.T) {
			c := c.settings()
			configure(t, c)
			t.Repeat(rapid.StateMachineActions(&machine{l: New(c)}))
		})
	})
}
