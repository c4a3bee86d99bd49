package set

import (
	"math"
	"slices"

	"prevlen/engine/compact"
	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

func newStorage(e layout.Encoding) storage {
	switch e {
	case layout.Intset:
		return newIntegers()
	case layout.Listpack:
		return newList()
	}
	return new(table)
}

// start gives an empty set an encoding.
func (s *Set) start(e layout.Encoding) {
	if !s.is(e) {
		s.storage = newStorage(e)
	}
}

// firstEncoding is Redis's choice for a new set that is given count members.
func (s *Set) firstEncoding(first []byte, count int) layout.Encoding {
	_, isInt := decimal.Parse(first)
	hasListpack := s.config.Version == encoding.Redis8
	switch {
	case isInt && hasListpack && int64(count) > s.config.MaxIntsetEntries && int64(count) <= s.config.MaxEntries:
		return layout.Listpack
	case isInt:
		return layout.Intset
	case hasListpack:
		return layout.Listpack
	}
	return layout.Hashtable
}

// expect converts a set whose encoding may not hold count members.
func (s *Set) expect(count int) {
	needs := compact.Needs{Entries: count}
	switch {
	case int64(count) > s.config.MaxIntsetEntries && s.is(layout.Intset):
		s.convert(overflow(intsetLimit(s.config, count)))
	case !s.config.Allows(needs) && s.is(layout.Listpack):
		s.convert(overflow(s.config.Exceeded(needs)))
	}
}

func intsetLimit(config *compact.Config, count int) layout.Limit {
	return layout.Limit{Setting: "set-max-intset-entries", Measure: layout.EntryCount, Used: int64(count), Max: config.MaxIntsetEntries}
}

func overflow(limit layout.Limit) *layout.Conversion {
	return &layout.Conversion{To: layout.Hashtable, Cause: layout.Exceeded, Limit: limit}
}

// convert fills in the rest of the conversion, and carries it out.
func (s *Set) convert(conversion *layout.Conversion) {
	conversion.From, conversion.Len = s.storage.Encoding(), s.Len()
	s.conversion = s.config.Record(*conversion)
	s.moveTo(conversion.To)
}

// moveTo copies the members to an encoding that may hold them all.
func (s *Set) moveTo(e layout.Encoding) {
	to := newStorage(e)
	for member := range s.All() {
		to.add(s.config, member, true)
	}
	s.storage = to
}

// refill replaces the members by those that fill adds to an empty intset. What
// converts meanwhile is not announced.
func (s *Set) refill(fill func(fresh *Set)) {
	quiet := *s.config
	fresh := New(&quiet)
	fill(fresh)
	s.storage, s.conversion = fresh.storage, fresh.conversion
}

// Rebuild encodes the set afresh, under the present settings.
func (s *Set) Rebuild() {
	s.refill(func(fresh *Set) {
		for member := range s.All() {
			fresh.AddOne(member)
		}
	})
}

// RemoveAt removes the members at those distinct indexes of All, which it sorts.
// When few would be left, Redis copies those to a new set instead, whose
// encoding may be smaller.
func (s *Set) RemoveAt(indexes []int) {
	slices.Sort(indexes)
	for _, index := range slices.Backward(indexes) { // a removal moves only later members
		s.Remove(s.At(index))
	}
	const removedPerKept = 5
	if s.Len() == 0 || s.Len()*removedPerKept > len(indexes) {
		return
	}
	from := s.storage.Encoding()
	s.refill(func(fresh *Set) {
		if s.config.Version == encoding.Redis8 && from != layout.Intset {
			fresh.start(layout.Listpack)
		}
		fresh.addAll(s.All(), s.Len(), math.MaxInt64)
	})
	if !s.is(from) {
		s.conversion = s.config.Record(layout.Conversion{From: from, To: s.storage.Encoding(), Cause: layout.Rebuilt, Len: s.Len()})
	}
}
