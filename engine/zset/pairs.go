package zset

import (
	"bytes"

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

func (p *pairs) seek(rank int) int { return p.Offset(rank) }

func (p *pairs) step(at int, dir encoding.Direction) int {
	if dir == encoding.Backward {
		return p.Entries.Prev(p.Entries.Prev(at))
	}
	return p.Entries.Skip(at, 2)
}

func (p *pairs) read(at int) []byte {
	member, _ := p.Entries.Value(at, &p.Digits[0])
	return member
}

func (p *pairs) readScore(at int) float64 {
	at = p.Entries.Next(at)
	if n, ok := p.Entries.Int(at); ok {
		return float64(n)
	}
	text, _ := p.Entries.Value(at, &p.Digits[1])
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

// format gives a score's text as the version stores it.
func (p *pairs) format(f float64) []byte {
	if p.Version == encoding.Redis8 {
		return score.Append(p.text[:0], withoutNegativeZero(f))
	}
	return score.Append17(p.text[:0], f)
}

func (p *pairs) find(member []byte) (f found, ok bool) {
	f.index, f.offset, ok = p.Find(member)
	if ok {
		f.score = p.readScore(f.offset)
	}
	return f, ok
}

func (p *pairs) rank(_ []byte, f found) int { return f.index }

func (p *pairs) insert(member []byte, score float64) {
	rank, at := p.Search(func(at int) bool {
		other := p.readScore(at)
		return other < score || other == score && bytes.Compare(p.read(at), member) < 0
	})
	p.Insert(rank, at, member, p.format(score))
}

func (p *pairs) update(member []byte, f found, score float64) {
	p.remove(member, f)
	p.insert(member, score)
}

func (p *pairs) remove(_ []byte, f found)     { p.Delete(f.index, f.offset, 1) }
func (p *pairs) removeRange(start, count int) { p.Delete(start, p.Offset(start), count) }

func (p *pairs) countBelow(score float64) int {
	count, _ := p.Search(func(at int) bool { return p.readScore(at) < score })
	return count
}

// lexSpan takes Redis's steps, so that it agrees even if the members are out of order.
func (p *pairs) lexSpan(r LexRange, dir encoding.Direction) Span {
	n, first, last := p.Len(), p.Offset(0), p.Offset(p.Len()-1)
	if r.above(p.read(first)) || r.below(p.read(last)) {
		return Span{}
	}
	at, early, late := first, r.below, r.above
	if dir == encoding.Backward {
		at, early, late = last, r.above, r.below
	}
	var skipped, count int64
	for seen := range n {
		if seen > 0 {
			at = p.step(at, dir)
		}
		member := p.read(at)
		if count == 0 && early(member) {
			skipped++
			continue
		}
		if late(member) {
			break
		}
		count++
	}
	return Span{0, n}.Limit(skipped, count, dir)
}
