package list

import (
	"iter"

	"prevlen/engine/linkedlist"
	"prevlen/engine/ziplist"
)

// Range yields count elements, starting start places in from that end and
// walking away from it. They must exist, and each is valid only until the next.
func (l *List) Range(h *Host, start, count int, from End) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { l.each(h, start, count, from, yield) }
}

func (l *List) each(h *Host, index, count int, from End, yield func([]byte) bool) {
	if count <= 0 {
		return
	}
	if from == Tail {
		index = l.Len() - 1 - index
	}
	if l.linked != nil {
		before := l.Size()
		n := l.seekNode(h, index)
		l.settle(h, before)
		l.linked.Each(n, count, linkedlist.Direction(from.step()), yield)
	} else {
		l.zip.Each(l.seekEntry(h, index), count, ziplist.Direction(from.step()), &h.digits, yield)
	}
	if h.Trace != nil {
		h.Trace.read(l, index, count, from)
	}
}

// Find yields the index of each element that equals value, among the first
// maxLen from that end, or all if maxLen is 0. Indexes count from the head.
func (l *List) Find(h *Host, value []byte, from End, maxLen int) iter.Seq[int] {
	return func(yield func(int) bool) {
		l.find(h, value, from, maxLen, func(index, _ int) bool { return yield(index) })
	}
}

// find is Find with the place of each match: an entry's offset, or a node.
func (l *List) find(h *Host, value []byte, from End, maxLen int, yield func(index, place int) bool) {
	if maxLen == 0 || maxLen > l.Len() {
		maxLen = l.Len()
	}
	walked, matches, last := maxLen, 0, 0
	found := func(index, place int) bool {
		matches, last = matches+1, index
		if h.Trace != nil {
			h.Trace.of(l).mark(index, index+1, Visited)
		}
		more := yield(index, place)
		if !more {
			walked = distance(from, index, l.Len()) + 1
		}
		return more
	}
	if l.linked != nil {
		l.linked.Find(value, linkedlist.Direction(from.step()), maxLen, func(index int, n linkedlist.Node) bool {
			return found(index, int(n))
		})
	} else {
		l.zip.Find(value, ziplist.Direction(from.step()), maxLen, found)
	}
	if h.Trace != nil {
		h.Trace.add(l, Step{Action: Searched, End: from, Index: last, Count: matches, Walked: walked, Value: excerpt(value)})
	}
}

// distance returns how far index is from that end of a list of that length.
func distance(from End, index, length int) int {
	if from == Head {
		return index
	}
	return length - 1 - index
}

func (l *List) seekEntry(h *Host, index int) int {
	at, walk := l.zip.Seek(index)
	if h.Trace != nil {
		h.Trace.sought(l, Step{Index: index, Walked: walk.Steps}, walk.Direction == ziplist.Backward)
	}
	return at
}

func (l *List) seekNode(h *Host, index int) linkedlist.Node {
	n, walk := l.linked.Seek(index)
	if h.Trace != nil {
		step := Step{Index: index, Walked: walk.Steps, FromMark: walk.FromMark, Surveyed: walk.Surveyed}
		h.Trace.sought(l, step, walk.Direction == linkedlist.Backward)
	}
	return n
}
