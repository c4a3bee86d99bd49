package set

import (
	"encoding/binary"

	"prevlen/engine/compact"
	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/encoding/intset"
	"prevlen/engine/layout"
)

// The first byte of a packed set says which encoding it had.
const (
	packedIntset = iota
	packedListpack
	packedTable
)

// integers is an intset.
type integers struct {
	intset.Intset
	digits encoding.Digits
}

func newIntegers() *integers { return &integers{Intset: intset.New()} }

func (s *integers) Encoding() layout.Encoding { return layout.Intset }
func (s *integers) Block() []byte             { return s.Bytes() }
func (s *integers) HeapSize() int             { return s.Memory() }
func (s *integers) seek(index int) int        { return index }
func (s *integers) clone() storage            { return &integers{Intset: s.Clone()} }

func (s *integers) has(member []byte) bool {
	n, ok := decimal.Parse(member)
	if ok {
		_, ok = s.Search(n)
	}
	return ok
}

func (s *integers) add(config *compact.Config, member []byte, _ bool) (bool, *layout.Conversion) {
	n, isInt := decimal.Parse(member)
	switch {
	case !isInt:
		return false, &layout.Conversion{To: s.successor(config, member), Cause: layout.NotInteger, Value: layout.NewExcerpt(member)}
	case int64(s.Len()) >= config.MaxIntsetEntries && !s.has(member):
		return false, overflow(intsetLimit(config, s.Len()+1))
	}
	return s.Add(n), nil
}

// successor is the encoding that can also hold a member that is no integer.
func (s *integers) successor(config *compact.Config, member []byte) layout.Encoding {
	needs := compact.Needs{Entries: s.Len() + 1, Longest: len(member), Size: s.Len()*decimal.MaxLen + len(member)}
	if s.Len() > 0 {
		needs.Longest = max(needs.Longest, len(s.digits.Format(s.At(0))), len(s.digits.Format(s.At(s.Len()-1))))
	}
	if config.Version == encoding.Redis8 && config.Allows(needs) {
		return layout.Listpack
	}
	return layout.Hashtable
}

func (s *integers) remove(member []byte) bool {
	n, isInt := decimal.Parse(member)
	return isInt && s.Remove(n)
}

func (s *integers) read(index int) (member []byte, next int) {
	return s.digits.Format(s.At(index)), index + 1
}

func (s *integers) appendPacked(dst []byte) []byte {
	return append(append(dst, packedIntset), s.Bytes()...)
}

// list is a listpack of members.
type list struct{ compact.List }

func newList() *list {
	l := new(list)
	l.Clear(encoding.Redis8, 1)
	return l
}

func (l *list) seek(index int) int                    { return l.Offset(index) }
func (l *list) read(at int) (member []byte, next int) { return l.Entries.Value(at, &l.Digits[0]) }
func (l *list) clone() storage                        { return &list{l.Clone()} }

func (l *list) has(member []byte) bool {
	_, _, found := l.Find(member)
	return found
}

func (l *list) add(config *compact.Config, member []byte, absent bool) (bool, *layout.Conversion) {
	if !absent && l.has(member) {
		return false, nil
	}
	needs := compact.Needs{Entries: l.Len() + 1, Longest: len(member), Size: l.Entries.Size() + len(member)}
	if !config.Allows(needs) {
		return false, overflow(config.Exceeded(needs))
	}
	l.Push(member, nil)
	return true, nil
}

func (l *list) remove(member []byte) bool {
	index, at, found := l.Find(member)
	if found {
		l.Delete(index, at, 1)
	}
	return found
}

func (l *list) appendPacked(dst []byte) []byte {
	return append(append(dst, packedListpack), l.Block()...)
}

// table is a hashtable with keys alone.
type table struct{ hashtable.Map[struct{}] }

func (t *table) Encoding() layout.Encoding { return layout.Hashtable }
func (t *table) Block() []byte             { return nil }
func (t *table) HeapSize() int             { return t.Memory() }
func (t *table) has(member []byte) bool    { return t.Find(member) != nil }
func (t *table) seek(index int) int        { return index }
func (t *table) clone() storage            { return &table{t.Clone()} }

func (t *table) add(_ *compact.Config, member []byte, _ bool) (bool, *layout.Conversion) {
	_, added := t.Add(member)
	return added, nil
}

func (t *table) remove(member []byte) bool {
	_, found := t.Delete(member)
	return found
}

func (t *table) read(index int) (member []byte, next int) {
	return t.Entries()[index].Key.Bytes(), index + 1
}

// appendPacked appends each member after its length.
func (t *table) appendPacked(dst []byte) []byte {
	dst = append(dst, packedTable)
	for _, e := range t.Entries() {
		member := e.Key.Bytes()
		dst = append(binary.AppendUvarint(dst, uint64(len(member))), member...)
	}
	return dst
}

func (t *table) unpack(packed []byte) {
	for len(packed) > 0 {
		length, width := binary.Uvarint(packed)
		end := width + int(length)
		t.Add(packed[width:end])
		packed = packed[end:]
	}
}
