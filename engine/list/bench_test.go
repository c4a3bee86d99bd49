package list

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"prevlen/engine/encoding"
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

// benchLists runs bench on a short and a long list of each shape, in each version.
func benchLists(b *testing.B, bench func(b *testing.B, l *List, value []byte)) {
	for _, version := range encoding.Versions {
		for _, length := range []int{500, 1_000_000} {
			for _, shape := range shapes {
				b.Run(fmt.Sprint(version, "/", length, "/", shape.name), func(b *testing.B) {
					c := Defaults(version)
					l := filled(&c, length, shape.value)
					b.ReportAllocs()
					bench(b, l, shape.value(length))
				})
			}
		}
	}
}

func perElement(b *testing.B, elements int) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*elements), "ns/element")
}

func benchPushPop(b *testing.B, push, pop End) {
	benchLists(b, func(b *testing.B, l *List, value []byte) {
		for b.Loop() {
			l.Push(push, value)
			l.Pop(pop, discard)
		}
	})
}

func BenchmarkQueue(b *testing.B) { benchPushPop(b, Tail, Head) }

func BenchmarkStack(b *testing.B) { benchPushPop(b, Head, Head) }

func BenchmarkRange100(b *testing.B) {
	benchLists(b, func(b *testing.B, l *List, _ []byte) {
		var reply []byte
		for b.Loop() {
			for value := range l.Range(l.Len()/500, 100, Head) {
				reply = value
			}
		}
		perElement(b, 100)
		_ = reply
	})
}

func readAnywhere(l *List) { l.Index(rand.Int64N(int64(l.Len()))) }

func BenchmarkIndex(b *testing.B) {
	benchLists(b, func(b *testing.B, l *List, _ []byte) {
		for b.Loop() {
			readAnywhere(l)
		}
	})
}

// BenchmarkChurn reads and sets at random while the list rotates, with values
// whose changing sizes scatter the nodes.
func BenchmarkChurn(b *testing.B) {
	benchLists(b, func(b *testing.B, l *List, _ []byte) {
		value, popped := make([]byte, 30), []byte(nil)
		for b.Loop() {
			l.Set(int64(rand.IntN(l.Len())), value[:rand.IntN(len(value))])
			l.Pop(Head, func(value []byte) { popped = append(popped[:0], value...) })
			l.Push(Tail, popped)
			readAnywhere(l)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	benchLists(b, func(b *testing.B, l *List, missing []byte) {
		for b.Loop() {
			for index := range l.Find(missing, Head, 0) {
				b.Fatal("found at ", index)
			}
		}
		perElement(b, l.Len())
	})
}

func BenchmarkInsertRemove(b *testing.B) {
	benchLists(b, func(b *testing.B, l *List, value []byte) {
		pivot := []byte(collect(l, l.Len()/2, 1, Head)[0])
		for b.Loop() {
			l.Insert(pivot, value, true)
			l.Remove(value, Tail, 1)
		}
		perElement(b, l.Len())
	})
}

// BenchmarkHugeZiplist shows that time stays linear under huge limits: the
// push cascades through every entry, and the removal takes every other one.
func BenchmarkHugeZiplist(b *testing.B) {
	for _, length := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			c, value := &Config{MaxEntries: 1 << 40, MaxValue: 1 << 40}, make([]byte, 300)
			base := filled(c, length, func(i int) []byte { return value[:249+i%2] })
			for b.Loop() {
				l := base.Clone()
				l.Push(Head, value)
				l.Remove(value[:250], Tail, 0)
			}
			perElement(b, length)
		})
	}
}
