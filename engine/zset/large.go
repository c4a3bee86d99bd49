package zset

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/skiplist"
	"prevlen/engine/layout"
)

// large is a skiplist, which knows the order, beside a hashtable, which finds
// a member's score. The two share each member's bytes.
type large struct {
	scores Scores
	order  skiplist.List
}

// newLarge keeps scores, whose elements are also given in order.
func newLarge(scores *Scores, sorted []Element) *large {
	l := &large{*scores, skiplist.New()}
	l.order.Append(len(sorted), func(i int) (float64, []byte) { return sorted[i].Value, sorted[i].Key })
	return l
}

func (l *large) Encoding() layout.Encoding { return layout.Skiplist }
func (l *large) Block() []byte             { return nil }
func (l *large) HeapSize() int             { return l.scores.Memory() + l.order.Memory() }
func (l *large) count() int                { return l.scores.Len() }

func (l *large) seek(rank int) int          { return int(l.order.Seek(rank)) }
func (l *large) read(node int) []byte       { return l.order.Member(skiplist.Node(node)) }
func (l *large) readScore(node int) float64 { return l.order.Score(skiplist.Node(node)) }

func (l *large) step(node int, dir encoding.Direction) int {
	if dir == encoding.Backward {
		return int(l.order.Prev(skiplist.Node(node)))
	}
	return int(l.order.Next(skiplist.Node(node)))
}

// find needs no position, since a score and a member lead to the node.
func (l *large) find(member []byte) (_ int, score float64, ok bool) {
	if e := l.scores.Find(member); e != nil {
		return 0, e.Value, true
	}
	return 0, 0, false
}

func (l *large) rank(member []byte) (rank int, score float64, ok bool) {
	_, score, ok = l.find(member)
	if ok {
		rank = l.order.Rank(score, member)
	}
	return rank, score, ok
}

func (l *large) insert(member []byte, score float64) {
	e, _ := l.scores.Add(member)
	e.Value = score
	l.order.Insert(score, e.Key)
}

func (l *large) update(_ int, member []byte, from, to float64) {
	l.scores.Find(member).Value = to
	l.order.Update(member, from, to)
}

func (l *large) remove(_ int, member []byte, score float64) {
	l.scores.Delete(member)
	l.order.Delete(score, member)
}

func (l *large) removeRange(start, count int) {
	node := l.order.Seek(start)
	for range count {
		l.scores.Delete(l.order.Member(node))
		node = l.order.Next(node)
	}
	l.order.DeleteRange(start, count)
}

func (l *large) scoreSpan(r ScoreRange) Span {
	return between(l.order.CountBelow(r.Min.Score, r.Min.Exclusive), l.order.CountBelow(r.Max.Score, !r.Max.Exclusive))
}

func (l *large) lexSpan(r LexRange, _ encoding.Direction) Span {
	return between(l.order.CountWhile(r.below), l.order.CountWhile(func(member []byte) bool { return !r.above(member) }))
}
