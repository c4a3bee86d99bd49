package list

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

func ofLength(length int) func(int) []byte {
	return func(int) []byte { return bytes.Repeat([]byte("x"), length) }
}

func defaults(version encoding.Version) *Config {
	c := Defaults(version)
	return &c
}

func TestConversions(t *testing.T) {
	const grew, shrank = layout.Exceeded, layout.Shrunk
	long, pop := ofLength(1000)(0), func(l *List) { l.Pop(Head, discard) }
	for name, c := range map[string]struct {
		version   encoding.Version
		fill      int64
		length    int
		value     func(int) []byte
		edit      func(*List)
		to        layout.Encoding
		cause     layout.Cause
		used, max int64
	}{
		"the 513th entry":        {encoding.Redis30, 0, 512, job, func(l *List) { l.Push(Head, nil) }, layout.Linkedlist, grew, 513, 512},
		"an insert":              {encoding.Redis30, 0, 512, job, func(l *List) { l.Insert(job(0), nil, true) }, layout.Linkedlist, grew, 513, 512},
		"a long value":           {encoding.Redis30, 0, 1, ofLength(64), func(l *List) { l.Set(9, long[:65]) }, layout.Linkedlist, grew, 65, 64},
		"all values of a push":   {encoding.Redis8, -1, 1, job, func(l *List) { l.Push(Tail, long, long, long, long, long[:78]) }, layout.Quicklist, grew, 4097, 4096},
		"an insert with no spot": {encoding.Redis8, 4, 4, job, func(l *List) { l.Insert(nil, nil, true) }, layout.Quicklist, grew, 5, 4},
		"half the entries":       {encoding.Redis8, 5, 8, job, func(l *List) { l.Trim(5, 0); pop(l) }, layout.Listpack, shrank, 2, 2},
		"a shorter value":        {encoding.Redis8, -1, 1, ofLength(4090), func(l *List) { l.Set(0, nil) }, layout.Listpack, shrank, 9, 2048},
		"half the bytes":         {encoding.Redis8, -1, 7, ofLength(1000), func(l *List) { l.Trim(4, 0); pop(l) }, layout.Listpack, shrank, 2015, 2048},
	} {
		config := defaults(c.version)
		config.Fill = c.fill
		l := filled(config, c.length, c.value)
		before := config.Conversions
		c.edit(l)
		got := config.LastConversion
		if config.Conversions != before+1 || l.Encoding() != string(c.to) || got.To != c.to || got.Cause != c.cause || got.Limit.Used != c.used || got.Limit.Max != c.max {
			t.Errorf("%s: a %s after %d conversions, the last %+v", name, l.Encoding(), config.Conversions-before, got)
		}
	}
}

func TestAnIntegerFromAQuicklistCountsAsNothing(t *testing.T) {
	for value, want := range map[string]string{"12345": "listpack", "x2345": "quicklist"} {
		c := defaults(encoding.Redis8)
		source, destination := filled(c, 2, ofLength(5000)), filled(c, 1, ofLength(8180-4))
		source.Push(Head, []byte(value))
		source.Move(Head, destination, Tail, discard)
		if destination.Encoding() != want {
			t.Errorf("moving %s leaves a %s", value, destination.Encoding())
		}
	}
}

func TestNoSettingAllowsAGigabyteZiplist(t *testing.T) {
	c := &Config{MaxEntries: math.MaxInt64, MaxValue: math.MaxInt64}
	l := filled(c, 1, job)
	l.Set(9, make([]byte, maxZiplistSize)) // its pages are never touched
	if l.Encoding() != "linkedlist" || c.LastConversion.Limit.Measure != layout.BlockSize {
		t.Errorf("a %s, after %+v", l.Encoding(), c.LastConversion)
	}
}

// shape gives the encoding of a list, and the count of each of its nodes.
func shape(l *List) string {
	words := []string{l.Encoding()}
	if chain := l.Layout(0, l.Len()-1).Chain; chain != nil {
		for _, node := range chain.Nodes {
			words = append(words, fmt.Sprint(node.Count))
		}
	}
	return strings.Join(words, " ")
}

func TestWaysToBuildAList(t *testing.T) {
	source := func(version encoding.Version) *List {
		return filled(&Config{Version: version, MaxEntries: 9, MaxValue: 64, Fill: 3}, 5, job)
	}
	restoreNodes := func(version encoding.Version) func(*List) {
		return func(l *List) { l.RestoreNodes(version, slices.Collect(source(version).Nodes())) }
	}
	for name, c := range map[string]struct {
		fill       func(*List)
		four, five [3]string // in each version, with room for so many entries
	}{
		"Store": {
			func(l *List) { l.Store(source(encoding.Redis30).All()) },
			[3]string{"linkedlist", "quicklist 5", "quicklist 4 1"}, [3]string{"ziplist", "quicklist 5", "listpack"},
		},
		"RestoreValues": {
			func(l *List) { l.RestoreValues(source(encoding.Redis30).All()) },
			[3]string{"linkedlist", "quicklist 4 1", "quicklist 4 1"}, [3]string{"ziplist", "quicklist 5", "listpack"},
		},
		"RestoreZiplist": {
			func(l *List) { l.RestoreZiplist(source(encoding.Redis30).Block()) },
			[3]string{"linkedlist", "quicklist 4 1", "quicklist 4 1"}, [3]string{"ziplist", "quicklist 5", "quicklist 5"},
		},
		"nodes of 6.2": {
			restoreNodes(encoding.Redis62),
			[3]string{"linkedlist", "quicklist 3 2", "quicklist 3 2"}, [3]string{"ziplist", "quicklist 3 2", "quicklist 3 2"},
		},
		"nodes of 8": {
			restoreNodes(encoding.Redis8),
			[3]string{"linkedlist", "quicklist 4 1", "quicklist 3 2"}, [3]string{"ziplist", "quicklist 5", "quicklist 3 2"},
		},
	} {
		for _, version := range encoding.Versions {
			for room, want := range map[int64]string{4: c.four[version], 5: c.five[version]} {
				l := New(&Config{Version: version, MaxEntries: room, MaxValue: 64, Fill: room})
				c.fill(l)
				if got := shape(l); got != want || !slices.Equal(collect(l, 0, l.Len(), Head), collect(source(version), 0, 5, Head)) {
					t.Errorf("%s under %v with room for %d gives a %s, want a %s; or the values differ", name, version, room, got, want)
				}
			}
		}
	}
}

func TestRebuildGivesWhatPushesWould(t *testing.T) {
	for _, from := range encoding.Versions {
		inEachVersion(t, func(t *testing.T, c *Config) {
			to := c.Version
			want := filled(c.settings(), 1500, job)
			c.Version = from
			l := filled(c, 1500, job)
			c.Version, c.Conversions = to, 0
			l.Rebuild()
			if shape(l) != shape(want) || c.Conversions > 0 || !slices.Equal(collect(l, 0, 1500, Head), collect(want, 0, 1500, Head)) {
				t.Errorf("from %v: a %s after %d conversions, want a %s", from, shape(l), c.Conversions, shape(want))
			}
		})
	}
}

func TestAPackedQuicklistKeepsItsOptions(t *testing.T) {
	c := &Config{Version: encoding.Redis62, Fill: 300, Depth: 7}
	flat, _ := filled(c, 3, job).AppendPacked(nil)
	c.Fill, c.Depth = -2, 0
	l := New(c)
	l.Unpack(flat)
	if chain := l.Layout(0, 0).Chain; chain.Fill != 300 || chain.Depth != 7 {
		t.Errorf("the fill is %d and the depth %d", chain.Fill, chain.Depth)
	}
}

// The figures are used_memory on a real Redis 3.0.7, for each of many elements.
func TestMemoryOfALinkedList(t *testing.T) {
	for value, want := range map[string]int64{
		"9999": 32, "10000": 64, "1234567": 64, "12345678": 80, strings.Repeat("x", 39): 96,
		strings.Repeat("x", 40): 112, strings.Repeat("x", 100): 160, strings.Repeat("x", 1000): 1072,
	} {
		l := filled(new(Config), 100, func(int) []byte { return []byte(value) })
		if got := l.Memory().Total() / 100; got != want {
			t.Errorf("%.10s takes %d bytes, want %d", value, got, want)
		}
	}
}

func TestEstimate(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c *Config) {
		for _, length := range []int{1, 500, 50_000} {
			l := filled(c, length, job)
			total := l.Memory().Total()
			if all, few := l.Estimate(0), l.Estimate(5); all != total || few < total || few > total+total/50 {
				t.Errorf("%d elements take %d bytes; the estimates are %d and %d", length, total, all, few)
			}
		}
	})
}

func TestLayoutPredictsTheOtherEncoding(t *testing.T) {
	value := func(i int) []byte { return append(make([]byte, i*7%400*(i%2)), job(i)[6:]...) }
	zip := filled(&Config{MaxEntries: 512, MaxValue: 1000}, 100, value).Layout(0, 0)
	linked := filled(new(Config), 100, value).Layout(0, 0)
	if zip.Alternatives[0].Memory != linked.Memory || linked.Alternatives[0].Memory.Total() != zip.Memory.Total() {
		t.Errorf("predicted %v and %v, not %v and %v", zip.Alternatives, linked.Alternatives, linked.Memory, zip.Memory)
	}
}

func TestCompare(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c *Config) {
		c.Fill = 10
		l := filled(c, 604, job)
		l.Trim(3, 0)
		before := shape(l)
		generations := l.Compare()
		for i, g := range generations {
			if g.Current != (encoding.Versions[i] == c.Version) || g.Value.Version != encoding.Versions[i].String() || g.Value.Len != 601 {
				t.Errorf("generation %d is %+v", i, g)
			}
		}
		if got := generations[0].Index; got != (layout.Cost{Nodes: 300}) {
			t.Errorf("an index into a linked list costs %+v", got)
		}
		want := []layout.Cost{{}, {Nodes: 30, Entries: 3}, {Nodes: 30, Entries: 3}}[c.Version]
		if g := generations[c.Version]; c.Version != encoding.Redis30 && (g.Index != want || g.Push.Moved != 7*12) {
			t.Errorf("an index costs %+v, want %+v; a push %+v", g.Index, want, g.Push)
		}
		if shape(l) != before || l.Len() != 601 {
			t.Errorf("the list has become a %s", shape(l))
		}
	})
}

func TestWarmListsDoNotAllocate(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector empties pools at random")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // and so does the collector
	inEachVersion(t, func(t *testing.T, c *Config) {
		for _, length := range []int{0, 1, 100, 5000} {
			for _, value := range [][]byte{job(0), []byte("12345"), make([]byte, 500)} {
				l, read := filled(c, length, func(int) []byte { return value }), []byte(nil)
				work := func() {
					for range 10_000 {
						l.Push(Tail, value)
						for value := range l.Range(0, 1, Tail) {
							read = append(read[:0], value...)
						}
						for index := range l.Find(value, Tail, 2) {
							read[0] = byte(index)
						}
						l.Set(-1, value)
						l.Move(Head, l, Tail, discard)
						l.Pop(Head, discard)
						if l.Len() == 0 {
							l.Reset()
						}
					}
				}
				work()
				if allocations := testing.AllocsPerRun(1, work); allocations > 0 {
					t.Errorf("%v allocations with %d elements of %d bytes", allocations, length, len(value))
				}
			}
		}
	})
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestSizeIsWhatTheHeapHolds(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c *Config) {
		for count, length := range map[int]int{10_000: 5, 200: 700, 1: 200_000} {
			lists, size := make([]*List, count), int64(0)
			before := heapInUse()
			for i := range lists {
				lists[i] = filled(c, length, job)
				size += lists[i].Size()
			}
			if held := heapInUse() - before; math.Abs(float64(held-size)) > 0.06*float64(held) {
				t.Errorf("%d lists of %d count %d bytes, on a heap of %d", count, length, size, held)
			}
			if redis := lists[0].Memory().Total(); count == 1 && size > redis+redis/20 {
				t.Errorf("a long list takes %d bytes, and in Redis %d", size, redis)
			}
			runtime.KeepAlive(lists)
		}
	})
}
