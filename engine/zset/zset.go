// Package zset is Redis's sorted set: members in order of score, and then of
// their bytes. It is a ziplist or a listpack while it is small, and a skiplist
// beside a hashtable once it has outgrown a limit.
//
// Every range, whether of scores or of members, is first turned into ranks, so
// reading and removing are written once, by rank.
//
// The slices that a sorted set returns are borrowed until it returns another, or changes.
package zset

import (
	"iter"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/layout"
	"prevlen/engine/zset/score"
)

// Defaults returns that version's default limits.
func Defaults(version encoding.Version) compact.Config {
	return compact.Config{Type: layout.SortedSet, Version: version, MaxEntries: 128, MaxValue: 64}
}

// storage is an encoding. A position is whatever names a member in it, until
// the next edit.
type storage interface {
	Encoding() layout.Encoding
	Block() []byte
	HeapSize() int
	Len() int

	find(member []byte) (f found, ok bool)
	insert(member []byte, score float64)
	update(member []byte, f found, score float64)
	remove(member []byte, f found)
	rank(member []byte, f found) int
	removeRange(start, count int)

	countBelow(score float64) int
	lexSpan(r LexRange, dir encoding.Direction) Span
	seek(rank int) (position int)
	read(position int) (member []byte)
	readScore(position int) float64
	step(position int, dir encoding.Direction) (next int)
}

// found is a member's score, and what an encoding needs to get back to it.
type found struct {
	score         float64
	index, offset int
}

// A ZSet is a sorted set. A score is never NaN. Make one with New. Like a nil
// map, a nil ZSet is empty to Len, Score, Rank, ByScore, ByLex and the ranges.
type ZSet struct {
	config     *compact.Config
	storage    storage
	small      pairs // the storage until it converts, and zero after
	conversion *layout.Conversion
}

// New returns an empty sorted set.
func New(config *compact.Config) *ZSet {
	z := &ZSet{config: config}
	z.Reset()
	return z
}

// Len returns the number of members.
func (z *ZSet) Len() int {
	if z == nil {
		return 0
	}
	return z.storage.Len()
}

func (z *ZSet) find(member []byte) (f found, ok bool) {
	if z == nil {
		return f, false
	}
	return z.storage.find(member)
}

// Score returns the score of a member.
func (z *ZSet) Score(member []byte) (score float64, ok bool) {
	f, ok := z.find(member)
	return f.score, ok
}

// Rank returns how many members come before this one, and its score.
func (z *ZSet) Rank(member []byte) (rank int, score float64, ok bool) {
	f, ok := z.find(member)
	if ok {
		rank = z.storage.rank(member, f)
	}
	return rank, f.score, ok
}

// Remove reports whether member was in the set.
func (z *ZSet) Remove(member []byte) bool {
	f, ok := z.find(member)
	if ok {
		z.storage.remove(member, f)
	}
	return ok
}

// RemoveSpan removes the members of those ranks.
func (z *ZSet) RemoveSpan(s Span) {
	if s.Count > 0 {
		z.storage.removeRange(s.Start, s.Count)
	}
}

// All yields every member with its score, in order.
func (z *ZSet) All() iter.Seq2[[]byte, float64] { return z.Range(0, z.Len(), encoding.Forward) }

// Range yields the count members from rank start upwards, with their scores.
// Backward, it yields the same members, last first.
func (z *ZSet) Range(start, count int, dir encoding.Direction) iter.Seq2[[]byte, float64] {
	return func(yield func([]byte, float64) bool) {
		for position := range z.walk(start, count, dir) {
			if !yield(z.storage.read(position), z.storage.readScore(position)) {
				return
			}
		}
	}
}

// Members is Range without the scores.
func (z *ZSet) Members(start, count int, dir encoding.Direction) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for position := range z.walk(start, count, dir) {
			if !yield(z.storage.read(position)) {
				return
			}
		}
	}
}

func (z *ZSet) walk(start, count int, dir encoding.Direction) iter.Seq[int] {
	return func(yield func(position int) bool) {
		if count == 0 {
			return
		}
		first := start
		if dir == encoding.Backward {
			first += count - 1
		}
		position := z.storage.seek(first)
		for left := count - 1; yield(position) && left > 0; left-- {
			position = z.storage.step(position, dir)
		}
	}
}

// At returns one member for each index below Len, in no particular order.
func (z *ZSet) At(index int) (member []byte, score float64) {
	if l, ok := z.storage.(*large); ok {
		e := &l.scores.Entries()[index]
		return e.Key.Bytes(), e.Value
	}
	at := z.small.seek(index)
	return z.small.read(at), z.small.readScore(at)
}

// Scan returns the members of one step of ZSCAN, and the next cursor. A small
// sorted set takes one step. Scores are text, since Redis gives a skiplist's
// with 17 digits in this one place.
func (z *ZSet) Scan(cursor uint64, atMost int) (step iter.Seq2[[]byte, []byte], next int) {
	start, end, format := 0, z.Len(), score.Append
	if !z.isSmall() {
		start, end = hashtable.ScanSpan(cursor, atMost, end)
		format = score.Append17
	}
	return func(yield func(member, text []byte) bool) {
		for index := start; index < end; index++ {
			member, f := z.At(index)
			if !yield(member, format(z.small.text[:0], f)) {
				return
			}
		}
	}, start
}

func (z *ZSet) isSmall() bool { return z.small.Entries != nil }
