// Package set is Redis's set type. A small set of integers is an intset. Any
// other small set is a listpack, but only since Redis 7.2. The rest are hashtables.
//
// The slices that a set returns are borrowed until it returns another, or changes.
package set

import (
	"iter"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/layout"
)

// Defaults returns that version's default limits.
func Defaults(version encoding.Version) compact.Config {
	return compact.Config{Type: layout.Set, Version: version, MaxEntries: 128, MaxValue: 64, MaxIntsetEntries: 512}
}

// storage is an encoding. A position is whatever names a member in it: an
// offset or an index.
type storage interface {
	Encoding() layout.Encoding
	Block() []byte
	HeapSize() int
	Len() int

	has(member []byte) bool
	// add returns the conversion that must come first, if the member is more
	// than this encoding may hold. absent promises that it is not a member yet.
	add(config *compact.Config, member []byte, absent bool) (added bool, needed *layout.Conversion)
	remove(member []byte) bool
	seek(index int) (position int)
	read(position int) (member []byte, next int)

	clone() storage
	appendPacked(dst []byte) []byte
}

// A Set holds distinct strings. Make one with New. Like a nil map, a nil Set
// is empty to Len, Has and All.
type Set struct {
	config     *compact.Config
	storage    storage
	conversion *layout.Conversion
}

// New returns an empty set.
func New(config *compact.Config) *Set { return &Set{config: config, storage: newIntegers()} }

// Len returns the number of members.
func (s *Set) Len() int {
	if s == nil {
		return 0
	}
	return s.storage.Len()
}

// Has reports whether member is in the set.
func (s *Set) Has(member []byte) bool { return s != nil && s.storage.has(member) }

// Remove reports whether member was in the set.
func (s *Set) Remove(member []byte) bool { return s.storage.remove(member) }

// Add returns how many of the members are new.
func (s *Set) Add(members ...[]byte) (added int) {
	if s.Len() == 0 {
		s.start(s.firstEncoding(members[0], len(members)))
	}
	if s.config.Version == encoding.Redis8 {
		s.expect(len(members))
	}
	if l, isList := s.storage.(*list); isList && s.Len() == 0 {
		l.Reserve(len(members), compact.NeedsOf(members...).Size)
	}
	for _, member := range members {
		if s.add(member, false) {
			added++
		}
	}
	return added
}

// AddOne is Add for a command other than SADD, which does not count its members first.
func (s *Set) AddOne(member []byte) (added bool) {
	if s.Len() == 0 {
		s.start(s.firstEncoding(member, 1))
	}
	return s.add(member, false)
}

func (s *Set) add(member []byte, absent bool) bool {
	for {
		added, needed := s.storage.add(s.config, member, absent)
		if needed == nil {
			return added
		}
		s.convert(needed)
	}
}

// All yields every member. An intset's ascend, and a listpack's are in the
// order in which they were added.
func (s *Set) All() iter.Seq[[]byte] {
	return func(yield func(member []byte) bool) { s.Range(0, s.Len())(yield) }
}

// Range yields count of the members that All does, from index start on.
func (s *Set) Range(start, count int) iter.Seq[[]byte] {
	return func(yield func(member []byte) bool) {
		if count == 0 {
			return
		}
		position := s.storage.seek(start)
		for range count {
			member, next := s.storage.read(position)
			if !yield(member) {
				return
			}
			position = next
		}
	}
}

// At returns the member at an index of All.
func (s *Set) At(index int) []byte {
	member, _ := s.storage.read(s.storage.seek(index))
	return member
}

// Scan returns the Range that one step of SSCAN visits. Its start is also the
// next cursor. An intset or a listpack takes one step.
func (s *Set) Scan(cursor uint64, atMost int) (start, count int) {
	end := s.Len()
	if s.is(layout.Hashtable) {
		start, end = hashtable.ScanSpan(cursor, atMost, end)
	}
	return start, end - start
}

func (s *Set) is(e layout.Encoding) bool { return s.storage.Encoding() == e }
