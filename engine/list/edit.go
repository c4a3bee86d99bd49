package list

import (
	"math"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/block"
)

// Push adds a copy of each value at that end.
func (l *List) Push(end End, values ...[]byte) {
	if s := l.listpack(); s != nil {
		size := 0
		for _, value := range values {
			size += len(value)
		}
		l.growListpack(s, len(values), size)
	}
	for _, value := range values {
		if s := l.ziplist(); s != nil {
			l.growZiplist(s, l.length+1, value)
		}
		l.open().push(end, value)
		l.length++
	}
}

// Pop removes the element at that end of a list that is not empty. It first
// passes the value to use, which must not keep it.
func (l *List) Pop(end End, use func([]byte)) {
	use(l.store.peek(end, &l.config.digits))
	l.open().pop(end)
	l.length--
	l.shrink()
}

// Move is Pop from l, and then Push to destination, which may be l itself.
func (l *List) Move(from End, destination *List, to End, use func([]byte)) {
	scratch := block.Scratch()
	scratch.Bytes = append(scratch.Bytes, l.store.peek(from, &l.config.digits)...)
	value := scratch.Bytes
	use(value)
	l.open().pop(from)
	l.length--

	size := len(value)
	if _, ok := l.store.(*quickStore); ok && destination.listpack() != nil && isInteger(value) {
		size = 0 // Redis pops it as a number, and adds up only the lengths of strings
	}
	destination.admit(value, size, destination.length+1)
	destination.open().push(to, value)
	destination.length++
	l.shrink()
	scratch.Release()
}

// Trim removes head elements from the head, and then tail from the tail.
func (l *List) Trim(head, tail int) {
	head = min(head, l.Len())
	tail = min(tail, l.Len()-head)
	l.open().trim(head, tail)
	l.length -= head + tail
	l.shrink()
}

// Set replaces the element at index, which counts from the tail if negative,
// and reports whether there is one. The value may convert the list either way.
func (l *List) Set(index int64, value []byte) bool {
	l.admit(value, len(value), 0)
	s := l.open()
	if !seek(s, index) {
		return false
	}
	s.replace(value)
	l.shrink()
	return true
}

// Insert puts value before or after the first element that equals pivot, and
// reports whether there is one. The value may convert the list either way.
func (l *List) Insert(pivot, value []byte, after bool) bool {
	l.admit(value, len(value), 0)
	s := l.open()
	if !seek(s, 0) {
		return false
	}
	if _, ok := s.find(pivot, encoding.Forward, s.Len()); !ok {
		return false
	}
	if after {
		s.insert(encoding.Forward, value)
	} else {
		s.insert(encoding.Backward, value)
	}
	l.length++
	l.countEntries()
	return true
}

// Remove deletes the first limit elements that equal value, starting at that
// end, and returns how many it found. A limit of 0 means all.
func (l *List) Remove(value []byte, from End, limit int) int {
	if limit == 0 {
		limit = math.MaxInt
	}
	removed := l.open().remove(value, from, limit)
	if removed > 0 {
		l.length -= removed
		l.shrink()
	}
	return removed
}
