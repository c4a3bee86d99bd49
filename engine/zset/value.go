package zset

import (
	"math"
	"slices"
	"unsafe"

	"prevlen/engine/compact"
	"prevlen/engine/layout"
	"prevlen/engine/zset/score"
)

// Encoding returns the name that OBJECT ENCODING gives.
func (z *ZSet) Encoding() string { return string(z.storage.Encoding()) }

// Size returns the bytes that the sorted set takes on the heap.
func (z *ZSet) Size() int64 { return int64(unsafe.Sizeof(*z)) + int64(z.storage.HeapSize()) }

// Reset empties the sorted set.
func (z *ZSet) Reset() {
	z.small.Clear(z.config.Version, 2)
	z.storage, z.conversion = &z.small, nil
}

// Clone returns a copy in the same encoding.
func (z *ZSet) Clone() *ZSet {
	clone := &ZSet{config: z.config, conversion: z.conversion}
	if l, ok := z.storage.(*large); ok {
		clone.storage = &large{l.scores.Clone(), l.order.Clone()}
	} else {
		clone.storage, clone.small.List = &clone.small, z.small.Clone()
	}
	return clone
}

// Rebuild encodes the sorted set afresh, under the present settings.
func (z *ZSet) Rebuild() {
	scores := Collect(z.All(), z.Len(), math.MaxInt64)
	z.Reset()
	z.Fill(scores)
}

// Block returns the live bytes of a small sorted set, and otherwise nil.
func (z *ZSet) Block() []byte { return z.storage.Block() }

// Load fills an empty sorted set with a copy of a valid block of the configured version.
func (z *ZSet) Load(block []byte) {
	z.small.Load(block)
	z.require(compact.Needs{Entries: z.Len()})
}

// AppendPacked appends a small sorted set as flat bytes.
func (z *ZSet) AppendPacked(dst []byte) (packed []byte, ok bool) {
	if !z.isSmall() {
		return dst, false
	}
	return z.small.AppendPacked(dst), true
}

// Unpack fills an empty sorted set with what AppendPacked gave.
func (z *ZSet) Unpack(packed []byte) { z.small.Unpack(packed) }

// Memory returns what Redis takes for the sorted set.
func (z *ZSet) Memory() layout.Memory {
	if z.isSmall() {
		return z.small.Memory()
	}
	return z.skiplistMemory()
}

func (z *ZSet) skiplistMemory() layout.Memory {
	const scoreSize = 8 // which is inside each node
	m := compact.TableMemory(z.config.Version, z.Len(), func(index int) (key, value []byte) {
		key, _ = z.At(index)
		return key, nil
	})
	scores := scoreSize * int64(z.Len())
	m.Values += scores
	m.Nodes += compact.SkiplistMemory(z.config.Version, z.Len()) - scores
	return m
}

// Layout describes the members from rank start to stop, which must exist.
func (z *ZSet) Layout(start, stop int) layout.Value {
	v := z.config.Layout(z, start, stop, z.conversion)
	if l, ok := z.storage.(*large); ok {
		v.Levels = l.layout(v.Range)
		return v
	}
	v.Block = z.small.Layout(v.Range)
	v.Limits = z.config.Limits(compact.Needs{Entries: v.Len, Longest: z.small.Longest(2)})
	v.Alternatives = []layout.Alternative{{Encoding: layout.Skiplist, Memory: z.skiplistMemory()}}
	return v
}

func (l *large) layout(r layout.Range) *layout.Levels {
	levels := &layout.Levels{Counts: l.order.LevelCounts()}
	for rank := range r.Kept() {
		levels.Nodes = append(levels.Nodes, l.layoutOf(rank))
	}
	if level := slices.IndexFunc(levels.Counts, func(count int) bool { return count <= layout.KeptAtEachEnd }); level >= 0 {
		for rank := range l.order.Level(level) {
			levels.Tallest = append(levels.Tallest, l.layoutOf(rank))
		}
	}
	return levels
}

func (l *large) layoutOf(rank int) layout.SkipNode {
	node := l.order.Seek(rank)
	return layout.SkipNode{
		Element: layout.Element{Index: rank, Value: layout.NewExcerpt(l.order.Member(node))},
		Score:   string(score.Append(nil, l.order.Score(node))), Height: l.order.Height(node),
	}
}
