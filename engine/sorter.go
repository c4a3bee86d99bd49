package engine

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"prevlen/engine/decimal"
	"prevlen/engine/list"
)

// A sorter holds one SORT's copy of a list.
type sorter struct {
	sortOptions
	db       *database
	elements []byte   // end to end
	bounds   []int    // element i lies from bounds[i] to bounds[i+1]
	weights  [][]byte // with BY; nil where the key is missing
	key      []byte
	items    []ranked
	radix    radixSort
}

// idleSorters keep their buffers, which cost more to collect than to fill.
var idleSorters sync.Pool

func newSorter(db *database, options sortOptions) *sorter {
	s, ok := idleSorters.Get().(*sorter)
	if !ok {
		s = &sorter{elements: []byte{}} // an empty element must not be nil, which is a null
		s.radix.breakTie = s.breakTie
	}
	s.db, s.sortOptions = db, options
	return s
}

func (s *sorter) release() {
	s.db, s.sortOptions, s.weights = nil, sortOptions{}, nil
	idleSorters.Put(s)
}

func (s *sorter) element(i int) []byte { return s.elements[s.bounds[i]:s.bounds[i+1]] }

func (s *sorter) weight(i int) []byte {
	if s.weights != nil {
		return s.weights[i]
	}
	return s.element(i)
}

// chosen returns the items within LIMIT, in order.
func (s *sorter) chosen(e *entry) ([]ranked, error) {
	total := length(e)
	start := int(min(max(s.offset, 0), int64(total)))
	count := total - start
	if s.count >= 0 {
		count = int(min(s.count, int64(count)))
	}
	if s.unsorted && s.descending {
		return s.read(e, start, count, list.Tail), nil
	} else if s.unsorted {
		return s.read(e, start, count, list.Head), nil
	}
	items := s.read(e, 0, total, list.Head)
	if err := s.rank(items); err != nil {
		return nil, err
	}
	s.radix.sort(items, start, start+count)
	return items[start : start+count], nil
}

// read copies elements, and returns an item for each, with no rank yet.
func (s *sorter) read(e *entry, start, count int, from list.End) []ranked {
	if count == 0 {
		return nil
	}
	elements, bounds, i := s.elements[:0], resized(s.bounds, count+1), 0
	s.items = resized(s.items, count)
	for element := range e.list.Range(&s.db.engine.lists, start, count, from) {
		elements = append(elements, element...)
		s.items[i], bounds[i+1] = ranked{index: i}, len(elements)
		i++
	}
	s.elements, s.bounds = elements, bounds
	return s.items
}

func resized[T int | ranked](buffer []T, size int) []T { return slices.Grow(buffer[:0], size)[:size] }

func (s *sorter) rank(items []ranked) error {
	if s.by != nil {
		s.weights = make([][]byte, len(items))
		for i := range items {
			s.weights[i] = s.lookup(s.by, s.element(i))
		}
	}
	var err error
	if s.alpha {
		s.rankTexts(items)
	} else if !s.rankIntegers(items) {
		err = s.rankFloats(items)
	}
	if s.descending {
		for i := range items {
			items[i].rank = ^items[i].rank
		}
	}
	return err
}

// rankTexts goes by the first bytes after those that all share. A missing weight comes first.
func (s *sorter) rankTexts(items []ranked) {
	shared := s.sharedPrefix(len(items))
	for i := range items {
		if weight := s.weight(i); weight != nil {
			var first [8]byte
			copy(first[:], weight[shared:])
			items[i].rank = max(binary.BigEndian.Uint64(first[:]), 1)
		}
	}
}

func (s *sorter) sharedPrefix(count int) int {
	var prefix []byte
	for i := range count {
		weight := s.weight(i)
		if prefix == nil {
			prefix = weight
		}
		if !bytes.HasPrefix(weight, prefix) {
			same := 0
			for same < len(weight) && weight[same] == prefix[same] {
				same++
			}
			prefix = prefix[:same]
		}
	}
	return len(prefix)
}

// zeroRank is that of the number 0, and of a missing weight.
const zeroRank = 1 << 63

// rankIntegers reports whether all weights are integers that a float holds
// exactly. As ranks, those spread more evenly than the bits of floats.
func (s *sorter) rankIntegers(items []ranked) bool {
	const exact = 1 << 53
	for i := range items {
		weight := s.weight(i)
		n, ok := decimal.Parse(weight)
		if !ok && weight != nil || n < -exact || n > exact {
			return false
		}
		items[i].rank = zeroRank + uint64(n)
	}
	return true
}

func (s *sorter) rankFloats(items []ranked) error {
	for i := range items {
		weight := s.weight(i)
		if weight == nil {
			items[i].rank = zeroRank
			continue
		}
		switch score, ok := parseFloat(weight); {
		case ok && score == 0 && spellsZero(weight):
			items[i].rank = zeroRank
		case ok && score < 0:
			items[i].rank = ^math.Float64bits(score)
		case ok && score > 0:
			items[i].rank = zeroRank | math.Float64bits(score)
		default:
			return replyError("ERR One or more scores can't be converted into double")
		}
	}
	return nil
}

// spellsZero tells a true zero from a number too small for a float64.
func spellsZero(number []byte) bool {
	rest := bytes.TrimLeft(number, "+-0.xX")
	return len(rest) == 0 || bytes.ContainsAny(rest[:1], "eEpP")
}

// breakTie orders equal numbers by their elements. Equal texts keep the list's order either way.
func (s *sorter) breakTie(a, b ranked) int {
	var order int
	if s.alpha {
		order = bytes.Compare(s.weight(a.index), s.weight(b.index))
	} else {
		order = bytes.Compare(s.element(a.index), s.element(b.index))
	}
	switch {
	case order == 0:
		return a.index - b.index
	case s.descending:
		return -order
	}
	return order
}

// results returns the chosen elements, or what the GET patterns find for them, with nil for a null.
func (s *sorter) results(chosen []ranked) ([][]byte, error) {
	if len(s.gets) > 0 {
		return s.project(chosen)
	}
	elements := make([][]byte, len(chosen))
	for i, item := range chosen {
		elements[i] = s.element(item.index)
	}
	return elements, nil
}

func (s *sorter) project(chosen []ranked) ([][]byte, error) {
	const resultCost = 24
	size := len(chosen) * len(s.gets) * resultCost
	if size > maxReply {
		return nil, errReplyTooBig
	}
	results := make([][]byte, 0, len(chosen)*len(s.gets))
	for _, item := range chosen {
		for _, pattern := range s.gets {
			value := s.lookup(pattern, s.element(item.index))
			if size += len(value); size > maxReply {
				return nil, errReplyTooBig
			}
			results = append(results, value)
		}
	}
	return results, nil
}

// lookup returns the string whose key is pattern with element for its star, or nil.
func (s *sorter) lookup(pattern *sortPattern, element []byte) []byte {
	switch {
	case pattern.isElement:
		return element
	case !pattern.namesKey:
		return nil
	}
	s.key = append(append(append(s.key[:0], pattern.before...), element...), pattern.after...)
	return s.db.peekText(s.key)
}
