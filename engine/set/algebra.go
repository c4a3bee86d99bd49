package set

import (
	"cmp"
	"iter"
	"slices"

	"prevlen/engine/compact"
	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

// In this file a nil set is an empty one, and the slice of sets may be
// reordered. The methods fill an empty set by Redis's steps, since those decide
// its encoding. They give up and report false once it takes more than room bytes.

// Intersection yields the members that all the sets have, in the order of the smallest.
func Intersection(sets []*Set) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		slices.SortStableFunc(sets, bySize)
		smallest := sets[0]
		others := slices.DeleteFunc(sets[1:], func(other *Set) bool { return other == smallest })
		for member := range smallest.All() {
			if allHave(others, member) && !yield(member) {
				return
			}
		}
	}
}

func allHave(sets []*Set, member []byte) bool {
	return !slices.ContainsFunc(sets, func(s *Set) bool { return !s.Has(member) })
}

func anyHas(sets []*Set, member []byte) bool {
	return slices.ContainsFunc(sets, func(s *Set) bool { return s.Has(member) })
}

// Intersect fills s with the members that all the sets have.
func (s *Set) Intersect(sets []*Set, room int64) (ok bool) {
	smallest := slices.MinFunc(sets, bySize)
	if smallest.Len() == 0 {
		return true
	}
	s.refill(func(fresh *Set) {
		if s.config.Version == encoding.Redis8 && !smallest.is(layout.Intset) {
			fresh.start(layout.Listpack)
		}
		fresh.addAll(Intersection(sets), smallest.Len(), room)
		if !fresh.is(layout.Intset) && int64(fresh.Len()) <= s.config.MaxIntsetEntries && fresh.hasOnlyIntegers() && fresh.Size() <= room {
			fresh.moveTo(layout.Intset)
			fresh.conversion = nil
		}
	})
	return s.Size() <= room
}

func bySize(a, b *Set) int { return cmp.Compare(a.Len(), b.Len()) }

func (s *Set) hasOnlyIntegers() bool {
	for member := range s.All() {
		if _, isInt := decimal.Parse(member); !isInt {
			return false
		}
	}
	return true
}

// Unite fills s with the members that any of the sets has.
func (s *Set) Unite(sets []*Set, room int64) (ok bool) {
	s.refill(func(fresh *Set) {
		for _, source := range sets {
			fresh.addSet(source, room)
		}
	})
	return s.Size() <= room
}

// Merge is Unite for a result that is only read. It keeps integers in order, and spends nothing else on being compact.
func (s *Set) Merge(sets []*Set, room int64) (ok bool) {
	if !slices.ContainsFunc(sets, func(source *Set) bool { return source.Len() > 0 && !source.is(layout.Intset) }) {
		return s.Unite(sets, room)
	}
	s.start(layout.Hashtable)
	for _, source := range sets {
		s.addSet(source, room)
	}
	return s.Size() <= room
}

// addSet copies a set whole if s is empty and would end up a hashtable anyway.
func (s *Set) addSet(source *Set, room int64) {
	isLarge := int64(source.Len()) > max(s.config.MaxEntries, s.config.MaxIntsetEntries)
	if s.Len() == 0 && isLarge && source.is(layout.Hashtable) && source.Size() <= room {
		s.storage = source.storage.clone()
		return
	}
	s.addAll(source.All(), source.Len(), room)
}

// addAll takes at most count members, which are distinct.
func (s *Set) addAll(members iter.Seq[[]byte], count int, room int64) {
	absent := s.Len() == 0
	var grown *table
	for member := range members {
		if s.Size() > room {
			return
		}
		s.add(member, absent)
		count--
		if t, isTable := s.storage.(*table); isTable && grown == nil {
			t.Grow(compact.Fitting(count, room-s.Size()))
			grown = t
		}
	}
	if grown != nil {
		grown.Clip()
	}
}

// Subtract fills s with the members of the first set that none of the others has.
func (s *Set) Subtract(sets []*Set, room int64) (ok bool) {
	first := sets[0]
	others := slices.DeleteFunc(sets[1:], func(other *Set) bool { return other == nil })
	if slices.Contains(others, first) {
		return true
	}
	// Either look for each member in every other set, or copy the first and
	// remove all that the others have. Lookups are counted at half price.
	lookups, copies := first.Len()*(1+len(others))/2, first.Len()
	for _, other := range others {
		copies += other.Len()
	}
	s.refill(func(fresh *Set) {
		if lookups <= copies {
			fresh.addAll(first.without(others), first.Len(), room)
			return
		}
		fresh.addSet(first, room)
		if fresh.Size() > room {
			return
		}
		for _, other := range others {
			for member := range other.All() {
				fresh.Remove(member)
			}
		}
	})
	return s.Size() <= room
}

func (s *Set) without(others []*Set) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for member := range s.All() {
			if !anyHas(others, member) && !yield(member) {
				return
			}
		}
	}
}
