package zset

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/inline"
	"prevlen/engine/encoding/skiplist"
	"prevlen/engine/layout"
)

// large is a skiplist, which knows the order, beside a hashtable, which finds
// a member's score. The two share a long member's bytes.
type large struct {
	scores Scores
	order  skiplist.List
}

// newLarge keeps scores, whose elements are also given in order.
func newLarge(scores *Scores, sorted []Element) *large {
	l := &large{*scores, skiplist.New()}
	l.order.Fill(len(sorted), func(i int) (float64, inline.String) { return sorted[i].Value, sorted[i].Key })
	return l
}

func (l *large) Encoding() layout.Encoding { return layout.Skiplist }
func (l *large) Block() []byte             { return nil }
func (l *large) HeapSize() int             { return l.scores.Memory() + l.order.Memory() }
func (l *large) Len() int                  { return l.scores.Len() }

func (l *large) seek(rank int) int          { return int(l.order.Seek(rank)) }
func (l *large) read(node int) []byte       { return l.order.Member(skiplist.Node(node)) }
func (l *large) readScore(node int) float64 { return l.order.Score(skiplist.Node(node)) }

func (l *large) step(node int, dir encoding.Direction) int {
	if dir == encoding.Backward {
		return int(l.order.Prev(skiplist.Node(node)))
	}
	return int(l.order.Next(skiplist.Node(node)))
}

func (l *large) find(member []byte) (f found, ok bool) {
	f.index = l.scores.Position(member)
	if f.index < 0 {
		return found{}, false
	}
	f.score = l.scores.Entries()[f.index].Value
	return f, true
}

func (l *large) rank(member []byte, f found) int { return l.order.Rank(f.score, member) }
func (l *large) countBelow(score float64) int    { return l.order.CountBelow(score) }

func (l *large) insert(member []byte, score float64) {
	e, _ := l.scores.Add(member)
	e.Value = score
	l.order.Insert(score, e.Key)
}

func (l *large) update(member []byte, f found, score float64) {
	l.scores.Entries()[f.index].Value = score
	l.order.Update(member, f.score, score)
}

func (l *large) remove(member []byte, f found) {
	l.order.Delete(f.score, member)
	l.scores.Delete(member)
}

func (l *large) removeRange(start, count int) {
	node := l.order.Seek(start)
	for range count {
		l.scores.Delete(l.order.Member(node))
		node = l.order.Next(node)
	}
	l.order.DeleteRange(start, count)
}

func (l *large) lexSpan(r LexRange, _ encoding.Direction) Span {
	start, end := 0, l.Len()
	if r.Min.Infinity >= 0 {
		start = l.order.CountWhile(r.below)
	}
	if r.Max.Infinity <= 0 {
		end = l.order.CountWhile(func(member []byte) bool { return !r.above(member) })
	}
	return between(start, end)
}
