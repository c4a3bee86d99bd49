package list

import (
	"math"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/block"
)

// Push adds a copy of each value at that end.
func (l *List) Push(end End, values ...[]byte) {
	size := 0
	for _, value := range values {
		size += len(value)
	}
	l.growListpack(len(values), size)
	for _, value := range values {
		l.push(end, value)
	}
}

func (l *List) push(end End, value []byte) {
	l.growZiplist(l.Len()+1, value)
	l.open().push(end, value)
}

// Pop removes the element at that end of a list that is not empty. It first
// passes the value to use, which must not keep it.
func (l *List) Pop(end End, use func([]byte)) {
	use(l.store.peek(end, &l.config.digits))
	l.open().pop(end)
	l.shrink()
}

// Move is Pop from l, and then Push to destination, which may be l itself.
func (l *List) Move(from End, destination *List, to End, use func([]byte)) {
	scratch := block.Scratch()
	value := append(scratch.Bytes, l.store.peek(from, &l.config.digits)...)
	use(value)
	l.open().pop(from)

	size := len(value)
	if _, ok := l.store.(*quickStore); ok && isInteger(value) {
		size = 0 // Redis pops it as a number, and adds up only the lengths of strings
	}
	destination.growListpack(1, size)
	destination.push(to, value)
	l.shrink()
	scratch.Bytes = value
	scratch.Release()
}

// Trim removes head elements from the head, and then tail from the tail.
func (l *List) Trim(head, tail int) {
	head = min(head, l.Len())
	l.open().trim(head, min(tail, l.Len()-head))
	l.shrink()
}

// Set replaces the element at index, which counts from the tail if negative,
// and reports whether there is one. The value may convert the list either way.
func (l *List) Set(index int64, value []byte) bool {
	l.growListpack(1, len(value))
	l.growZiplist(0, value)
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
	l.growListpack(1, len(value))
	l.growZiplist(0, value)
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
	l.growZiplist(l.Len(), nil) // Redis 3.0 counts the entries only now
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
		l.shrink()
	}
	return removed
}
