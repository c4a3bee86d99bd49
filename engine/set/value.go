package set

import (
	"slices"

	"prevlen/engine/compact"
	"prevlen/engine/encoding/intset"
	"prevlen/engine/layout"
)

// Encoding returns the name that OBJECT ENCODING gives.
func (s *Set) Encoding() string { return string(s.storage.Encoding()) }

// Size returns the bytes that the set takes on the heap.
func (s *Set) Size() int64 {
	const structSize = 32 + 64 // the Set, and its storage
	return structSize + int64(s.storage.HeapSize())
}

// Reset empties the set. An intset or a listpack may keep a small buffer.
func (s *Set) Reset() {
	s.conversion = nil
	switch storage := s.storage.(type) {
	case *integers:
		storage.Reset()
	case *list:
		storage.Clear(storage.Version, 1)
	case *table:
		storage.Clear()
	}
}

// Clone returns a copy in the same encoding.
func (s *Set) Clone() *Set { return &Set{s.config, s.storage.clone(), s.conversion} }

// Block returns the live bytes of an intset or a listpack, and otherwise nil.
func (s *Set) Block() []byte { return s.storage.Block() }

// Load fills an empty set with a copy of a valid listpack.
func (s *Set) Load(listpack []byte) {
	s.start(layout.Listpack)
	s.storage.(*list).Load(listpack)
	s.expect(s.Len())
}

// LoadIntset fills an empty set with an intset, which it keeps.
func (s *Set) LoadIntset(members intset.Intset) {
	s.storage = &integers{Intset: members}
	s.expect(s.Len())
}

// AppendPacked appends the set as flat bytes. Before Redis 7.2 even the smallest
// set of strings is a hashtable, so one that is quick to build again has such a form too.
func (s *Set) AppendPacked(dst []byte) (packed []byte, ok bool) {
	const maxPackedTable = 16
	if s.Len() > maxPackedTable && s.is(layout.Hashtable) {
		return dst, false
	}
	return s.storage.appendPacked(dst), true
}

// Unpack fills an empty set with what AppendPacked gave.
func (s *Set) Unpack(packed []byte) {
	switch packed[0] {
	case packedIntset:
		s.start(layout.Intset)
		s.storage.(*integers).Set(packed[1:])
	case packedListpack:
		s.start(layout.Listpack)
		s.storage.(*list).Load(packed[1:])
	case packedTable:
		s.start(layout.Hashtable)
		s.storage.(*table).unpack(packed[1:])
	}
}

// Memory returns what Redis takes for the set.
func (s *Set) Memory() layout.Memory {
	switch storage := s.storage.(type) {
	case *integers:
		size := len(storage.Bytes())
		return compact.BlockMemory(int64(size-intset.HeaderSize), size)
	case *list:
		return storage.Memory()
	}
	return s.tableMemory()
}

func (s *Set) tableMemory() layout.Memory {
	return compact.TableMemory(s.config.Version, s.Len(), s.entry)
}

// entry gives a member as the entry of a hashtable with no values.
func (s *Set) entry(index int) (key, value []byte) { return s.At(index), nil }

// Layout describes the members from index start to stop, which must exist.
func (s *Set) Layout(start, stop int) layout.Value {
	v := s.config.Layout(s, start, stop, s.conversion)
	switch storage := s.storage.(type) {
	case *table:
		v.Table = compact.TableLayout(v.Range, v.Len, s.entry)
		return v
	case *integers:
		v.Block = storage.layout(v.Range)
		v.Limits = []layout.Limit{intsetLimit(s.config, v.Len)}
	case *list:
		v.Block = storage.Layout(v.Range)
		v.Limits = s.config.Limits(compact.Needs{Entries: v.Len, Longest: storage.Longest(1)})
	}
	v.Alternatives = []layout.Alternative{{Encoding: layout.Hashtable, Memory: s.tableMemory()}}
	return v
}

func (s *integers) layout(r layout.Range) *layout.Block {
	b, width := s.Bytes(), s.Width()
	block := &layout.Block{Encoding: layout.Intset, Size: len(b), Len: s.Len(), Header: slices.Clone(b[:intset.HeaderSize])}
	for index := range r.Kept() {
		member, _ := s.read(index)
		offset := intset.HeaderSize + index*width
		block.Entries = append(block.Entries, layout.Entry{
			Element: layout.Element{Index: index, Value: layout.NewExcerpt(member), IsInt: true},
			Offset:  offset, Size: width, Payload: layout.NewExcerpt(b[offset : offset+width]),
		})
	}
	return block
}
