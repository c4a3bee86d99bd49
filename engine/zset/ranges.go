package zset

import (
	"bytes"
	"math"

	"prevlen/engine/encoding"
)

// A Span is Count ranks, from Start upwards.
type Span struct{ Start, Count int }

func between(start, end int) Span { return Span{start, max(end-start, 0)} }

// Limit leaves out the first offset ranks in that direction, and keeps at most
// count of the rest. A negative offset keeps none, and a negative count all.
func (s Span) Limit(offset, count int64, dir encoding.Direction) Span {
	if offset < 0 || offset >= int64(s.Count) {
		return Span{}
	}
	rest := s.Count - int(offset)
	kept := rest
	if 0 <= count && count < int64(rest) {
		kept = int(count)
	}
	if dir == encoding.Backward {
		return Span{s.Start + rest - kept, kept}
	}
	return Span{s.Start + int(offset), kept}
}

// A ScoreBound is one end of a ScoreRange.
type ScoreBound struct {
	Score     float64
	Exclusive bool
}

// A ScoreRange is the members whose scores lie between two bounds.
type ScoreRange struct{ Min, Max ScoreBound }

// ByScore returns the ranks of a range of scores.
func (z *ZSet) ByScore(r ScoreRange) Span {
	return between(z.countBelow(r.Min.Score, r.Min.Exclusive), z.countBelow(r.Max.Score, !r.Max.Exclusive))
}

func (z *ZSet) countBelow(score float64, orEqual bool) int {
	switch {
	case z.Len() == 0, orEqual && math.IsInf(score, +1):
		return z.Len()
	case orEqual:
		score = math.Nextafter(score, math.Inf(+1))
	}
	return z.storage.countBelow(score)
}

// A LexBound is one end of a LexRange.
type LexBound struct {
	Member    []byte
	Exclusive bool
	Infinity  int // -1 is below every member and +1 above, whatever Member is
}

// compare is positive if the bound is above member.
func (b LexBound) compare(member []byte) int {
	if b.Infinity != 0 {
		return b.Infinity
	}
	return bytes.Compare(b.Member, member)
}

// A LexRange is the members whose bytes lie between two bounds.
type LexRange struct{ Min, Max LexBound }

func (r LexRange) below(member []byte) bool {
	order := r.Min.compare(member)
	return order > 0 || order == 0 && r.Min.Exclusive
}

func (r LexRange) above(member []byte) bool {
	order := r.Max.compare(member)
	return order < 0 || order == 0 && r.Max.Exclusive
}

// ByLex returns the ranks of a range of members. It is meant for sets whose
// scores are all equal. In any other the members are out of order, and the
// result depends on the end from which the search starts.
func (z *ZSet) ByLex(r LexRange, dir encoding.Direction) Span {
	if z.Len() == 0 {
		return Span{}
	}
	return z.storage.lexSpan(r, dir)
}
