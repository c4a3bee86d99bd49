package list

import (
	"iter"

	"prevlen/engine/encoding"
)

// Index returns the element at index, which counts from the tail if negative.
// It is valid until a list is next used.
func (l *List) Index(index int64) (value []byte, ok bool) {
	s := l.open()
	if !seek(s, index) {
		return nil, false
	}
	return readOne(s, encoding.Forward, &l.config.batch), true
}

// seek puts the cursor at index, which counts from the tail if negative, and
// reports whether there is an element there.
func seek(s store, index int64) bool {
	length, from := int64(s.Len()), Head
	if index < 0 {
		index, from = index+length, Tail
	}
	if index < 0 || index >= length {
		return false
	}
	s.seek(int(index), from)
	return true
}

// Range yields count elements, starting start places in from that end and
// walking away from it. They must exist, and each is valid only until the next.
// Nothing else may use the list meanwhile.
func (l *List) Range(start, count int, from End) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { l.each(start, count, from, yield) }
}

func (l *List) each(start, count int, from End, yield func([]byte) bool) {
	if count <= 0 {
		return
	}
	s, dir := l.open(), inwards(from)
	index := mirror(start, from, s.Len())
	if _, ok := l.store.(*linkedStore); ok {
		from = nearerEnd(index, s.Len()) // as Redis does for a range, though not for an index
	}
	s.seek(index, from)
	read(s, count, dir, &l.config.batch, yield)
}

// read yields count values from the cursor on.
func read(s store, count int, dir encoding.Direction, batch *encoding.Batch, yield func([]byte) bool) {
	defer clear(batch.Values[:min(count, encoding.BatchSize)]) // or they would keep a deleted list alive
	for count > 0 {
		values := s.read(min(count, encoding.BatchSize), dir, batch)
		for _, value := range values {
			if !yield(value) {
				return
			}
		}
		count -= len(values)
	}
}

func readOne(s store, dir encoding.Direction, batch *encoding.Batch) []byte {
	value := s.read(1, dir, batch)[0]
	batch.Values[0] = nil
	return value
}

// All yields every element from the head on, as Range does, but is never traced.
func (l *List) All() iter.Seq[[]byte] { return values(l.store) }

func values(s store) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if seek(s, 0) {
			read(s, s.Len(), encoding.Forward, new(encoding.Batch), yield)
		}
	}
}

// Find yields the index of each element that equals value, among the first
// maxLen from that end, or all if maxLen is 0. Indexes count from the head.
func (l *List) Find(value []byte, from End, maxLen int) iter.Seq[int] {
	return func(yield func(int) bool) { find(l.open(), value, from, maxLen, &l.config.batch, yield) }
}

func find(s store, value []byte, from End, maxLen int, batch *encoding.Batch, yield func(int) bool) {
	length, dir := s.Len(), inwards(from)
	if maxLen == 0 || maxLen > length {
		maxLen = length
	}
	if length > 0 {
		s.seek(mirror(0, from, length), from)
	}
	for passed := 0; passed < maxLen; passed++ {
		skipped, ok := s.find(value, dir, maxLen-passed)
		passed += skipped
		if !ok || !yield(mirror(passed, from, length)) {
			return
		}
		readOne(s, dir, batch)
	}
}
