package list

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// The shapes of value that take different paths: strings of one length,
// strings of many, and integers.
var shapes = []struct {
	name  string
	value func(i int) []byte
}{
	{"text", job},
	{"ragged", func(i int) []byte {
		return fmt.Appendf(nil, "%0*x.", 1+rand.New(rand.NewPCG(1, uint64(i))).IntN(20), i)
	}},
	{"int", func(i int) []byte { return fmt.Append(nil, i) }},
}

// benchLists runs bench on a ziplist and on a long linked list of each shape.
func benchLists(b *testing.B, bench func(b *testing.B, h *Host, l *List, value []byte)) {
	for _, length := range []int{500, 1_000_000} {
		for _, shape := range shapes {
			b.Run(fmt.Sprint(length, "/", shape.name), func(b *testing.B) {
				h := newHost()
				l := filled(h, length, shape.value)
				b.ReportAllocs()
				bench(b, h, l, shape.value(length))
			})
		}
	}
}

func perElement(b *testing.B, elements int) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*elements), "ns/element")
}

func benchPushPop(b *testing.B, push, pop End) {
	benchLists(b, func(b *testing.B, h *Host, l *List, value []byte) {
		for b.Loop() {
			l.Push(h, push, value)
			l.Pop(h, pop, discard)
		}
	})
}

func BenchmarkQueue(b *testing.B) { benchPushPop(b, Tail, Head) }

func BenchmarkStack(b *testing.B) { benchPushPop(b, Head, Head) }

func BenchmarkRange100(b *testing.B) {
	benchLists(b, func(b *testing.B, h *Host, l *List, _ []byte) {
		var reply []byte
		for b.Loop() {
			for value := range l.Range(h, l.Len()/500, 100, Head) {
				reply = value
			}
		}
		perElement(b, 100)
		_ = reply
	})
}

func readAnywhere(h *Host, l *List) {
	l.Range(h, rand.IntN(l.Len()), 1, Head)(func([]byte) bool { return true })
}

func BenchmarkIndex(b *testing.B) {
	benchLists(b, func(b *testing.B, h *Host, l *List, _ []byte) {
		for b.Loop() {
			readAnywhere(h, l)
		}
	})
}

// BenchmarkChurn reads and sets at random while the list rotates, with values
// whose changing sizes scatter the nodes.
func BenchmarkChurn(b *testing.B) {
	benchLists(b, func(b *testing.B, h *Host, l *List, _ []byte) {
		value, popped := make([]byte, 30), []byte(nil)
		for b.Loop() {
			l.Set(h, int64(rand.IntN(l.Len())), value[:rand.IntN(len(value))])
			l.Pop(h, Head, func(value []byte) { popped = append(popped[:0], value...) })
			l.Push(h, Tail, popped)
			readAnywhere(h, l)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	benchLists(b, func(b *testing.B, h *Host, l *List, missing []byte) {
		for b.Loop() {
			for index := range l.Find(h, missing, Head, 0) {
				b.Fatal("found at ", index)
			}
		}
		perElement(b, l.Len())
	})
}

func BenchmarkInsertRemove(b *testing.B) {
	benchLists(b, func(b *testing.B, h *Host, l *List, value []byte) {
		pivot := []byte(read(h, l, l.Len()/2, 1, Head)[0])
		for b.Loop() {
			l.Insert(h, pivot, value, true)
			l.Remove(h, value, Tail, 1)
		}
		perElement(b, l.Len())
	})
}

// BenchmarkHugeZiplist shows that time stays linear under huge limits: the
// push cascades through every entry, and the removal takes every other one.
func BenchmarkHugeZiplist(b *testing.B) {
	for _, length := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			h, value := &Host{MaxEntries: 1 << 40, MaxValue: 1 << 40}, make([]byte, 300)
			base := filled(h, length, func(i int) []byte { return value[:249+i%2] })
			for b.Loop() {
				l := base.Clone(h)
				l.Push(h, Head, value)
				l.Remove(h, value[:250], Tail, 0)
			}
			perElement(b, length)
		})
	}
}
