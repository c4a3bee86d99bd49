package list

import (
	"unsafe"

	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/linkedlist"
	"prevlen/engine/layout"
)

// linkedStore is 3.0's linked list.
type linkedStore struct {
	linkedlist.List
	cursor linkedlist.Cursor
	growth growth
}

func (s *linkedStore) push(end End, value []byte) {
	if end == Head {
		s.PushHead(value)
	} else {
		s.PushTail(value)
	}
}

func (s *linkedStore) at(end End) linkedlist.Cursor {
	if end == Head {
		return s.Head()
	}
	return s.Tail()
}

func (s *linkedStore) peek(end End, _ *encoding.Digits) []byte { return s.Value(s.at(end)) }

func (s *linkedStore) pop(end End) { s.Delete(s.at(end)) }

func (s *linkedStore) trim(head, tail int) { s.Trim(head, tail) }

func (s *linkedStore) remove(value []byte, from End, limit int) int {
	return s.Remove(value, inwards(from), limit)
}

func (s *linkedStore) seek(index int, _ End) { s.cursor = s.Seek(index) }

func (s *linkedStore) read(count int, dir encoding.Direction, batch *encoding.Batch) [][]byte {
	s.Read(&s.cursor, dir, batch.Values[:count])
	return batch.Values[:count]
}

func (s *linkedStore) find(value []byte, dir encoding.Direction, count int) (int, bool) {
	return s.Find(&s.cursor, value, dir, count)
}

func (s *linkedStore) insert(side encoding.Direction, value []byte) { s.Insert(s.cursor, side, value) }

func (s *linkedStore) replace(value []byte) { s.Replace(s.cursor, value) }

func (s *linkedStore) encoding() layout.Encoding { return layout.Linkedlist }

func (s *linkedStore) heapSize() int { return int(unsafe.Sizeof(*s)) + s.Held() }

func (s *linkedStore) clone() store { return &linkedStore{List: s.Clone(), growth: s.growth} }

func (s *linkedStore) release(spare *spareStores) {
	if s.Len() == 0 {
		spare.linked = s
	}
}

func (s *linkedStore) layout(v *layout.Value) {
	for index := range v.Range.Kept() {
		value := s.Value(s.Seek(index))
		v.Links = append(v.Links, layout.Element{Index: index, Value: layout.NewExcerpt(value)})
	}
	v.Conversion = s.growth.conversion(layout.Ziplist, layout.Linkedlist)
}

func (s *linkedStore) memory() layout.Memory { return linkedMemory(s) }

func (s *linkedStore) estimate(samples int) int64 {
	var sampled layout.Memory
	samples = min(samples, s.Len())
	for index := range samples {
		addNode(&sampled, s.Value(s.Seek(index)))
	}
	return listStruct + int64(float64(sampled.Total())*float64(s.Len())/float64(max(samples, 1)))
}

// The sizes of things in Redis 3.0.
const (
	listStruct     = 48
	nodeSize       = 32    // 24, rounded up by the allocator
	stringOverhead = 8 + 1 // a header and a NUL
	maxEmbedded    = 39    // a string up to this long is allocated with its object
	sharedIntegers = 10_000
)

// linkedMemory returns what Redis 3.0 allocates for the elements of s as a linked list.
func linkedMemory(s store) layout.Memory {
	m := layout.Memory{Overhead: listStruct}
	for value := range values(s) {
		addNode(&m, value)
	}
	return m
}

// addNode adds a node, and the object and string that it points to.
func addNode(m *layout.Memory, value []byte) {
	m.Nodes += nodeSize
	if n, ok := decimal.Parse(value); ok && 0 <= n && n < sharedIntegers {
		return
	}
	length := int64(len(value))
	allocated := layout.Allocated(objectSize + stringOverhead + length)
	if length > maxEmbedded {
		allocated = objectSize + layout.Allocated(stringOverhead+length)
	}
	m.Values += length
	m.Overhead += allocated - length
}

func (s *linkedStore) walk(index int, from End) layout.Step {
	return layout.Step{End: from, Walked: mirror(index, from, s.Len())}
}

// observe has nothing to tell: the edit itself says which links change.
func (s *linkedStore) observe(*recorder) {}
