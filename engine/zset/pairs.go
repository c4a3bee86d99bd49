package zset

import (
	"bytes"
	"math"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/zset/score"
)

// pairs is a ziplist or a listpack of member, score, member, score, in order.
// A score is stored as its text. A position is the offset of a member.
type pairs struct {
	compact.List
	text [score.MaxLen]byte
}

func (p *pairs) count() int        { return p.Len() / 2 }
func (p *pairs) seek(rank int) int { return p.Seek(2 * rank) }

func (p *pairs) step(at int, dir encoding.Direction) int {
	if dir == encoding.Backward {
		return p.Prev(p.Prev(at))
	}
	return p.Skip(at, 2)
}

func (p *pairs) read(at int) []byte {
	member, _ := p.Value(at, &p.Digits[0])
	return member
}

func (p *pairs) readScore(at int) float64 {
	at = p.Next(at)
	if n, ok := p.Int(at); ok {
		return float64(n)
	}
	text, _ := p.Value(at, &p.Digits[1])
	f, _ := score.Parse(text)
	return withoutNegativeZero(f)
}

// withoutNegativeZero is needed because replies are Redis 8's, whose listpacks store -0 as 0.
func withoutNegativeZero(f float64) float64 {
	if f == 0 {
		return 0
	}
	return f
}

func (p *pairs) find(member []byte) (at int, score float64, ok bool) {
	at, _, ok = p.Find(member, p.First(), p.count(), 2)
	if !ok {
		return 0, 0, false
	}
	return at, p.readScore(at), true
}

func (p *pairs) rank(member []byte) (rank int, score float64, ok bool) {
	at, rank, ok := p.Find(member, p.First(), p.count(), 2)
	if !ok {
		return 0, 0, false
	}
	return rank, p.readScore(at), true
}

// precedes reports whether the pair at an offset comes before the given one.
func (p *pairs) precedes(at int, member []byte, score float64) bool {
	other := p.readScore(at)
	return other < score || other == score && bytes.Compare(p.read(at), member) < 0
}

func (p *pairs) insert(member []byte, score float64) { p.insertNear(p.End(), member, score) }

// insertNear walks from an offset to the place of a new pair, whichever way that lies.
func (p *pairs) insertNear(at int, member []byte, score float64) {
	first, end, start := p.First(), p.End(), at
	for at < end && p.precedes(at, member, score) {
		at = p.step(at, encoding.Forward)
	}
	for first < at && at <= start {
		before := p.step(at, encoding.Backward)
		if p.precedes(before, member, score) {
			break
		}
		at = before
	}
	p.insertAt(at, member, score)
}

func (p *pairs) insertAt(at int, member []byte, f float64) {
	p.Insert(at, member)
	if p.Version == encoding.Redis8 {
		p.Insert(p.Next(at), score.Append(p.text[:0], withoutNegativeZero(f)))
	} else {
		p.Insert(p.Next(at), score.Append17(p.text[:0], f))
	}
}

func (p *pairs) update(at int, member []byte, _, to float64) {
	p.Delete(at, 2)
	p.insertNear(at, member, to)
}

func (p *pairs) remove(at int, _ []byte, _ float64) { p.Delete(at, 2) }
func (p *pairs) removeRange(start, count int)       { p.Delete(p.seek(start), 2*count) }

func (p *pairs) scoreSpan(r ScoreRange) (s Span) {
	at, end := p.First(), p.End()
	for ; at < end && r.below(p.readScore(at)); at = p.Skip(at, 2) {
		s.Start++
	}
	if !r.above(math.Inf(1)) {
		return between(s.Start, p.count())
	}
	for ; at < end && !r.above(p.readScore(at)); at = p.Skip(at, 2) {
		s.Count++
	}
	return s
}

// lexSpan takes Redis's steps, so that it agrees even if the members are out of order.
func (p *pairs) lexSpan(r LexRange, dir encoding.Direction) Span {
	n := p.count()
	if r.above(p.read(p.First())) || r.below(p.read(p.seek(n-1))) {
		return Span{}
	}
	at, early, late := p.First(), r.below, r.above
	if dir == encoding.Backward {
		at, early, late = p.seek(n-1), r.above, r.below
	}
	var skipped, count int
	for {
		member := p.read(at)
		if count == 0 && early(member) {
			skipped++
		} else if late(member) {
			break
		} else {
			count++
		}
		if skipped+count == n {
			break
		}
		at = p.step(at, dir)
	}
	return Span{0, n}.Limit(int64(skipped), int64(count), dir)
}
