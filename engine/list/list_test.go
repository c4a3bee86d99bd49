package list

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func newHost() *Host { return &Host{MaxEntries: 512, MaxValue: 64} }

func filled(h *Host, length int, value func(int) []byte) *List {
	l := new(List)
	for i := range length {
		l.Push(h, Tail, value(i))
	}
	return l
}

func job(i int) []byte { return fmt.Appendf(nil, "job%07d", i) }

func read(h *Host, l *List, start, count int, from End) (values []string) {
	for value := range l.Range(h, start, count, from) {
		values = append(values, string(value))
	}
	return values
}

var (
	values = rapid.SampledFrom([]string{
		"", "a", "b", "7", "007", "-9223372036854775808", "123456", "a longer value",
		strings.Repeat("x", 250), strings.Repeat("x", 300), strings.Repeat("x", 5000),
	})
	ends = rapid.SampledFrom([]End{Head, Tail})
)

// machine applies each operation to a list, and to a slice with Redis 3.0's
// rules for conversion.
type machine struct {
	h      Host
	l      List
	want   []string
	linked bool
}

func (m *machine) admit(value string, length int) {
	tooLong := int64(len(value)) > m.h.MaxValue && !isInteger([]byte(value))
	m.linked = m.linked || tooLong || int64(length) > m.h.MaxEntries
}

// from returns the indexes of the slice, starting at that end.
func (m *machine) from(end End) (indexes []int) {
	for i := range m.want {
		indexes = append(indexes, distance(end, i, len(m.want)))
	}
	return indexes
}

func (m *machine) Check(t *rapid.T) {
	if got := read(&m.h, &m.l, 0, m.l.Len(), Head); !slices.Equal(got, m.want) {
		t.Fatalf("got %.20q, want %.20q", got, m.want)
	}
	if linked := m.l.Encoding() == "linkedlist"; linked != m.linked || linked != (m.l.Ziplist() == nil) {
		t.Fatalf("the encoding is %s", m.l.Encoding())
	}
	if m.h.Trace != nil {
		for _, e := range m.h.Trace.Take(&m.h, &m.l).Outcome.Elements {
			if want := m.want[e.Index]; e.Value.Len != len(want) || !strings.HasPrefix(want, string(e.Value.Bytes)) {
				t.Fatalf("the report has %q at %d, want %.20q", e.Value.Bytes, e.Index, want)
			}
		}
	}
	if m.h.Bytes != m.l.Size() {
		t.Fatalf("the host counts %d bytes, and the list %d", m.h.Bytes, m.l.Size())
	}
}

func (m *machine) Push(t *rapid.T) {
	end := ends.Draw(t, "end")
	for _, value := range rapid.SliceOfN(values, 1, 30).Draw(t, "values") {
		m.l.Push(&m.h, end, []byte(value))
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
	if m.l.Pop(&m.h, end, func(value []byte) { got = string(value) }); got != m.want[i] {
		t.Fatalf("popped %.20q, want %.20q", got, m.want[i])
	}
	m.want = slices.Delete(m.want, i, i+1)
}

func (m *machine) Trim(t *rapid.T) {
	head := rapid.IntRange(0, len(m.want)).Draw(t, "head")
	tail := rapid.IntRange(0, len(m.want)-head).Draw(t, "tail")
	m.l.Trim(&m.h, head, tail)
	m.want = m.want[head : len(m.want)-tail]
}

func (m *machine) Set(t *rapid.T) {
	n := int64(len(m.want))
	index, value := rapid.OneOf(rapid.Int64Range(-n-1, n), rapid.Int64()).Draw(t, "index"), values.Draw(t, "value")
	exists := -n <= index && index < n
	if m.l.Set(&m.h, index, []byte(value)) != exists {
		t.Fatalf("Set(%d) of %d elements reports %v", index, n, !exists)
	}
	if m.admit(value, 0); exists {
		m.want[(index+n)%n] = value
	}
}

func (m *machine) Insert(t *rapid.T) {
	pivot, value, side := values.Draw(t, "pivot"), values.Draw(t, "value"), ends.Draw(t, "side")
	i := slices.Index(m.want, pivot)
	if m.l.Insert(&m.h, []byte(pivot), []byte(value), side == Tail) != (i >= 0) {
		t.Fatalf("Insert is wrong about a pivot at %d", i)
	}
	if m.admit(value, 0); i >= 0 {
		m.want = slices.Insert(m.want, i+int(side), value)
		m.admit(value, len(m.want))
	}
}

func (m *machine) matches(value string, indexes []int) []int {
	return slices.DeleteFunc(indexes, func(i int) bool { return m.want[i] != value })
}

func (m *machine) Remove(t *rapid.T) {
	value, end, limit := values.Draw(t, "value"), ends.Draw(t, "end"), rapid.IntRange(0, 3).Draw(t, "limit")
	gone := m.matches(value, m.from(end))
	if limit > 0 {
		gone = gone[:min(limit, len(gone))]
	}
	if got := m.l.Remove(&m.h, []byte(value), end, limit); got != len(gone) {
		t.Fatalf("removed %d, want %d", got, len(gone))
	}
	slices.Sort(gone)
	for _, i := range slices.Backward(gone) {
		m.want = slices.Delete(m.want, i, i+1)
	}
}

func (m *machine) Find(t *rapid.T) {
	value, end, maxLen := values.Draw(t, "value"), ends.Draw(t, "end"), rapid.IntRange(0, 50).Draw(t, "maxLen")
	indexes := m.from(end)
	if maxLen > 0 {
		indexes = indexes[:min(maxLen, len(indexes))]
	}
	if got, want := slices.Collect(m.l.Find(&m.h, []byte(value), end, maxLen)), m.matches(value, indexes); !slices.Equal(got, want) {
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
	if got := read(&m.h, &m.l, start, count, end); !slices.Equal(got, want) {
		t.Fatalf("got %.20q, want %.20q", got, want)
	}
}

func (m *machine) Clone(t *rapid.T) {
	clone := m.l.Clone(&m.h)
	if !bytes.Equal(clone.Ziplist(), m.l.Ziplist()) {
		t.Fatalf("the clone's bytes differ")
	}
	m.l.Reset(&m.h)
	m.l = clone
}

func (m *machine) Reset(t *rapid.T) {
	if rapid.Bool().Draw(t, "drained") {
		m.l.Trim(&m.h, m.l.Len(), 0)
	}
	m.l.Reset(&m.h)
	m.want, m.linked = nil, false
}

func (m *machine) Configure(t *rapid.T) {
	limits := rapid.SampledFrom([]int64{0, 5, 40, 300, math.MaxInt64})
	m.h.MaxEntries, m.h.MaxValue, m.h.Trace = limits.Draw(t, "entries"), limits.Draw(t, "value"), nil
	if rapid.Bool().Draw(t, "trace") {
		m.h.Trace = new(Trace)
	}
}

func TestListFollowsASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := new(machine)
		m.Configure(t)
		t.Repeat(rapid.StateMachineActions(m))
	})
}

func TestCauses(t *testing.T) {
	h := newHost()
	filled(h, 513, job)
	if got, want := h.LastCause.String(), "entry 513 exceeds list-max-ziplist-entries 512"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	filled(h, 2, func(int) []byte { return make([]byte, 65) })
	if got, want := h.LastCause.String(), "a 65-byte value exceeds list-max-ziplist-value 64"; got != want || h.Conversions != 2 {
		t.Errorf("got %q after %d conversions, want %q after 2", got, h.Conversions, want)
	}
}

func TestNoSettingAllowsAGigabyteZiplist(t *testing.T) {
	h := &Host{MaxEntries: math.MaxInt64, MaxValue: math.MaxInt64}
	if _, refused := h.refuses(job(0), maxZiplistSize-100); refused {
		t.Error("refused a value that fits")
	}
	if cause, refused := h.refuses(make([]byte, 100), maxZiplistSize-100); !refused || cause.String() != "the ziplist would exceed 1 GB" {
		t.Errorf("refused %v: %v", refused, cause)
	}
}

func TestWarmListsDoNotAllocate(t *testing.T) {
	for _, length := range []int{0, 1, 500, 5000} {
		for _, value := range [][]byte{job(0), []byte("12345"), make([]byte, 1000)} {
			h := newHost()
			l, popped := filled(h, length, func(int) []byte { return value }), []byte(nil)
			work := func() {
				for range 10_000 {
					l.Push(h, Tail, value)
					for value := range l.Range(h, l.Len()/2, 1, Head) {
						popped = append(popped[:0], value...)
					}
					for index := range l.Find(h, value, Tail, 2) {
						popped[0] = byte(index)
					}
					l.Set(h, -1, value)
					if l.Pop(h, Head, discard); l.Len() == 0 {
						l.Reset(h)
					}
				}
			}
			work()
			if allocations := testing.AllocsPerRun(1, work); allocations > 0 {
				t.Errorf("%v allocations with %d elements of %d bytes", allocations, length, len(value))
			}
		}
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestSizeIsWhatTheHeapHolds(t *testing.T) {
	for _, c := range []struct{ lists, length, maxEach int }{{20_000, 5, 80}, {200, 600, 14_000}, {1, 300_000, 21 * 300_000}} {
		h, lists := newHost(), make([]List, c.lists)
		before := heapInUse()
		for i := range lists {
			lists[i] = *filled(h, c.length, job)
		}
		if held := heapInUse() - before; math.Abs(float64(held-h.Bytes)) > 0.03*float64(held) || lists[0].Size() > int64(c.maxEach) {
			t.Errorf("%+v: %d bytes each and %d in all, on a heap of %d", c, lists[0].Size(), h.Bytes, held)
		}
		runtime.KeepAlive(lists)
	}
}

func TestStructSizes(t *testing.T) {
	if list, linked := reflect.TypeFor[List]().Size(), reflect.TypeFor[linked]().Size(); list > 40 || linked > linkedSize {
		t.Errorf("a List is %d bytes, and a linked %d", list, linked)
	}
}

func discard([]byte) {}
