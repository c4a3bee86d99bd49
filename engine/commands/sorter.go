package commands

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"prevlen/engine"
	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
	"prevlen/engine/hash"
	"prevlen/engine/keyspace"
	"prevlen/engine/list"
	"prevlen/engine/set"
	"prevlen/engine/str"
	"prevlen/engine/zset"
	"prevlen/engine/zset/score"
)

// A sorter holds one SORT's copy of the elements. The memory for all of it is
// booked with Call.Afford, so that a sort too large for maxmemory is refused.
type sorter struct {
	sortOptions
	c        *engine.Call
	elements column
	weights  column // with BY
	key      []byte
	items    []ranked
	radix    radixSort
}

// A column is strings, end to end. String i lies from bounds[i] to bounds[i+1].
type column struct {
	bytes   []byte
	bounds  []uint32
	missing []bool // only for weights
}

func (col *column) at(i int) []byte { return col.bytes[col.bounds[i]:col.bounds[i+1]] }

func (col *column) reset(count int) {
	col.bytes, col.bounds = col.bytes[:0], append(slices.Grow(col.bounds[:0], count+1), 0)
}

func (col *column) add(value []byte) {
	col.bytes = append(col.bytes, value...)
	col.bounds = append(col.bounds, uint32(len(col.bytes)))
}

// reserve makes room for n more bytes, or reports that there is none.
func (col *column) reserve(c *engine.Call, n int) bool {
	return len(col.bytes)+n <= cap(col.bytes) || col.grow(c, n)
}

func (col *column) grow(c *engine.Call, n int) bool {
	size := int64(len(col.bytes)+n) * 3 / 2
	if size > math.MaxUint32 || c.Afford(size) != nil {
		return false
	}
	col.bytes = append(make([]byte, 0, size), col.bytes...)
	return true
}

// itemSize is what a sorter needs for an element, beyond its bytes: two ranked items, and the columns' bounds.
const itemSize = 2*16 + 2*4 + 1

// idleSorters keep their buffers, which cost more to collect than to fill.
var idleSorters sync.Pool

func newSorter(c *engine.Call, options sortOptions) *sorter {
	s, ok := idleSorters.Get().(*sorter)
	if !ok {
		s = new(sorter)
		s.radix.breakTie = s.breakTie
	}
	s.c, s.sortOptions = c, options
	return s
}

func (s *sorter) release() {
	const mostKept = 8 << 20
	s.c, s.sortOptions = nil, sortOptions{}
	if itemSize*cap(s.items)+cap(s.elements.bytes)+cap(s.weights.bytes) <= mostKept {
		idleSorters.Put(s)
	}
}

// weight is what element i is sorted by. It is missing if BY finds nothing.
func (s *sorter) weight(i int) (weight []byte, exists bool) {
	if s.by == nil {
		return s.elements.at(i), true
	}
	return s.weights.at(i), !s.weights.missing[i]
}

// chosen returns the items within LIMIT, in order.
func (s *sorter) chosen(value keyspace.Value) ([]ranked, error) {
	total := value.Len()
	start := int(min(max(s.offset, 0), int64(total)))
	count := total - start
	if s.count >= 0 {
		count = int(min(s.count, int64(count)))
	}
	if s.unsorted {
		err := s.read(value, start, count, s.descending)
		return s.items, err
	}
	if err := s.read(value, 0, total, false); err != nil {
		return nil, err
	}
	if err := s.rank(); err != nil {
		return nil, err
	}
	s.radix.sort(s.items, start, start+count)
	return s.items[start : start+count], nil
}

// read copies count elements after skipping some, and makes an item for each.
// A set has no reverse order.
func (s *sorter) read(value keyspace.Value, skip, count int, reverse bool) error {
	if err := s.c.Afford(itemSize * int64(count)); err != nil {
		return err
	}
	s.elements.reset(count)
	s.items = slices.Grow(s.items[:0], count)
	switch v := value.(type) {
	case *list.List:
		from := list.Head
		if reverse {
			from = list.Tail
		}
		v.Range(skip, count, from)(s.keep)
	case *zset.ZSet:
		direction := encoding.Forward
		if reverse {
			skip, direction = v.Len()-skip-count, encoding.Backward
		}
		v.Members(skip, count, direction)(s.keep)
	case *set.Set:
		v.Range(skip, count)(s.keep)
	}
	if len(s.items) < count {
		return engine.ErrNoRoom
	}
	return nil
}

func (s *sorter) keep(element []byte) bool {
	if !s.elements.reserve(s.c, len(element)) {
		return false
	}
	s.elements.add(element)
	s.items = append(s.items, ranked{index: len(s.items)})
	return true
}

func (s *sorter) readWeights() error {
	s.weights.reset(len(s.items))
	s.weights.missing = resized(s.weights.missing, len(s.items))
	for i := range s.items {
		weight, exists := s.lookup(s.by, s.elements.at(i))
		s.weights.missing[i] = !exists
		if !s.weights.reserve(s.c, len(weight)) {
			return engine.ErrNoRoom
		}
		s.weights.add(weight)
	}
	return nil
}

func resized[T any](buffer []T, size int) []T { return slices.Grow(buffer[:0], size)[:size] }

func (s *sorter) rank() (err error) {
	if s.by != nil {
		err = s.readWeights()
	}
	switch {
	case err != nil:
		return err
	case s.alpha:
		s.rankStrings()
	case !s.rankIntegers():
		err = s.rankFloats()
	}
	if s.descending {
		for i := range s.items {
			s.items[i].rank = ^s.items[i].rank
		}
	}
	return err
}

// rankStrings goes by the first bytes after those that all share. A missing weight comes first.
func (s *sorter) rankStrings() {
	shared := s.sharedPrefix()
	for i := range s.items {
		if weight, exists := s.weight(i); exists {
			var first [8]byte
			copy(first[:], weight[shared:])
			s.items[i].rank = max(binary.BigEndian.Uint64(first[:]), 1)
		}
	}
}

func (s *sorter) sharedPrefix() int {
	var prefix []byte
	for i := range s.items {
		weight, _ := s.weight(i)
		if i == 0 {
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
func (s *sorter) rankIntegers() bool {
	const exact = 1 << 53
	for i := range s.items {
		weight, exists := s.weight(i)
		n, ok := decimal.Parse(weight)
		if !ok && exists || n < -exact || n > exact {
			return false
		}
		s.items[i].rank = zeroRank + uint64(n)
	}
	return true
}

func (s *sorter) rankFloats() error {
	for i := range s.items {
		weight, exists := s.weight(i)
		switch number, ok := score.Parse(weight); {
		case !exists, ok && number == 0:
			s.items[i].rank = zeroRank
		case !ok:
			return engine.Error("ERR One or more scores can't be converted into double")
		case number < 0:
			s.items[i].rank = ^math.Float64bits(number)
		default:
			s.items[i].rank = zeroRank | math.Float64bits(number)
		}
	}
	return nil
}

// breakTie orders equal numbers by their elements. Equal strings keep their order either way.
func (s *sorter) breakTie(a, b ranked) int {
	compared := &s.elements
	if s.alpha && s.by != nil {
		compared = &s.weights
	}
	switch order := bytes.Compare(compared.at(a.index), compared.at(b.index)); {
	case order == 0:
		return a.index - b.index
	case s.descending:
		return -order
	default:
		return order
	}
}

// lookup finds what a pattern names for an element. The value is valid until the next lookup.
func (s *sorter) lookup(pattern *sortPattern, element []byte) (value []byte, exists bool) {
	if pattern.isElement {
		return element, true
	}
	if !pattern.hasStar {
		return nil, false
	}
	s.key = append(append(append(s.key[:0], pattern.before...), element...), pattern.after...)
	switch v := s.c.DB.Peek(s.key).(type) {
	case *str.String:
		if pattern.field == nil {
			return v.Bytes(), true
		}
	case *hash.Hash:
		if pattern.field != nil {
			return v.Get(pattern.field)
		}
	}
	return nil, false
}
