package list

import (
	"math"

	"prevlen/engine/linkedlist"
	"prevlen/engine/ziplist"
)

// Push adds a copy of value at that end.
func (l *List) Push(h *Host, end End, value []byte) {
	before, moved := l.Size(), 0
	if l.linked == nil && !l.wellWithinLimits(h, value) {
		l.admitValue(h, value)
		l.admitLen(h, l.Len()+1)
	}
	switch {
	case l.linked != nil && end == Head:
		l.linked.PushHead(value)
	case l.linked != nil:
		l.linked.PushTail(value)
	case end == Head:
		moved = l.zip.PushHead(value, h.Trace.watcher())
	default:
		moved = l.zip.PushTail(value)
	}
	l.settle(h, before)
	if h.Trace != nil {
		h.Trace.pushed(l, end, value, moved)
	}
}

// Pop shows take the element at that end of a list that is not empty, and removes it.
func (l *List) Pop(h *Host, end End, take func([]byte)) {
	if h.Trace == nil {
		l.pop(h, end, take)
		return
	}
	step := Step{Action: Popped, End: end, Count: 1}
	step.Moved = l.pop(h, end, func(value []byte) {
		step.Value = excerpt(value)
		take(value)
	})
	h.Trace.dropped(l, step)
}

func (l *List) pop(h *Host, end End, take func([]byte)) (moved int) {
	before := l.Size()
	switch {
	case l.linked != nil && end == Head:
		l.linked.PopHead(take)
	case l.linked != nil:
		l.linked.PopTail(take)
	case end == Head:
		moved = l.zip.PopHead(&h.digits, take, h.Trace.watcher())
	default:
		moved = l.zip.PopTail(&h.digits, take)
	}
	l.settle(h, before)
	return moved
}

// Trim removes head elements from the head, and then tail from the tail.
func (l *List) Trim(h *Host, head, tail int) {
	defer l.settle(h, l.Size())
	head = min(head, l.Len())
	tail = min(tail, l.Len()-head)
	l.trim(h, Head, head)
	l.trim(h, Tail, tail)
}

func (l *List) trim(h *Host, end End, count int) {
	moved := 0
	switch {
	case count == 0:
		return
	case l.linked != nil && end == Head:
		l.linked.Trim(count, 0)
	case l.linked != nil:
		l.linked.Trim(0, count)
	case end == Head:
		last, _ := l.zip.Seek(count - 1)
		moved = l.zip.Delete(ziplist.HeaderSize, l.zip.Next(last), count, h.Trace.watcher())
	default:
		first, _ := l.zip.Seek(l.Len() - count)
		moved = l.zip.Delete(first, l.zip.End(), count, nil)
	}
	if h.Trace != nil {
		h.Trace.dropped(l, Step{Action: Trimmed, End: end, Count: count, Moved: moved})
	}
}

// Set replaces the element at index, which counts from the tail if negative,
// and reports whether there is one. As in Redis 3.0, a long value converts the
// list either way.
func (l *List) Set(h *Host, index int64, value []byte) bool {
	defer l.settle(h, l.Size())
	l.admitValue(h, value)
	if index < 0 {
		index += int64(l.Len())
	}
	if index < 0 || index >= int64(l.Len()) {
		return false
	}
	i, moved, relinked := int(index), 0, true
	if l.linked != nil {
		relinked = l.linked.Replace(l.seekNode(h, i), i, value)
	} else {
		moved = l.zip.Replace(l.seekEntry(h, i), value, h.Trace.watcher())
	}
	if h.Trace != nil {
		h.Trace.replaced(l, i, value, moved, relinked)
	}
	return true
}

// Insert puts value before or after the first element that equals pivot, and
// reports whether there is one. As in Redis 3.0, a long value converts the
// list either way.
func (l *List) Insert(h *Host, pivot, value []byte, after bool) bool {
	defer l.settle(h, l.Size())
	l.admitValue(h, value)
	index, at, moved := -1, 0, 0
	l.find(h, pivot, Head, 0, func(i, place int) bool {
		index, at = i, place
		return false
	})
	if index < 0 {
		return false
	}
	if after {
		index++
	}
	switch n := linkedlist.Node(at); {
	case l.linked != nil && after:
		l.linked.Insert(n, l.linked.Next(n), index, value)
	case l.linked != nil:
		l.linked.Insert(l.linked.Prev(n), n, index, value)
	case after:
		moved = l.zip.Insert(l.zip.Next(at), value, h.Trace.watcher())
	default:
		moved = l.zip.Insert(at, value, h.Trace.watcher())
	}
	if h.Trace != nil {
		h.Trace.inserted(l, Step{Action: Inserted, Index: index, Count: 1, Value: excerpt(value), Moved: moved})
	}
	l.admitLen(h, l.Len())
	return true
}

// Remove deletes the first limit elements that equal value, starting at that
// end, and returns how many it found. A limit of 0 means all.
func (l *List) Remove(h *Host, value []byte, from End, limit int) (count int) {
	defer l.settle(h, l.Size())
	if limit == 0 {
		limit = math.MaxInt
	}
	length, last, moved := l.Len(), 0, 0
	removed := func(index int) {
		count, last = count+1, index
		if h.Trace != nil {
			h.Trace.removing(l, index)
		}
	}
	if l.linked != nil {
		l.linked.Remove(value, linkedlist.Direction(from.step()), limit, removed)
	} else {
		moved = l.zip.Remove(value, ziplist.Direction(from.step()), limit, h.Trace.watcher(), removed)
	}
	if h.Trace != nil {
		h.Trace.removed(l, Step{End: from, Count: count, Index: last, Walked: length, Value: excerpt(value), Moved: moved}, count == limit)
	}
	return count
}
