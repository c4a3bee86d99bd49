package list

import (
	"math"
	"unsafe"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/quicklist"
	"prevlen/engine/layout"
)

// quickStore is the quicklist of 6.2 or 8.
type quickStore struct {
	quicklist.Quicklist
	cursor quicklist.Cursor
	growth growth
}

// options returns those that a quicklist made now would keep.
func (c *Config) options() quicklist.Options {
	return quicklist.Options{Version: c.Version, Fill: c.fill(), Depth: uint16(min(c.Depth, math.MaxUint16))}
}

func (c *Config) fill() quicklist.Fill { return quicklist.NewFill(c.Fill) }

func (c *Config) newQuickStore(options quicklist.Options) *quickStore {
	s := take(&c.spare.quick)
	s.Reset(options)
	return s
}

func (s *quickStore) push(end End, value []byte) { s.Push(outwards(end), value) }

func (s *quickStore) peek(end End, digits *encoding.Digits) []byte {
	return s.Peek(outwards(end), digits)
}

func (s *quickStore) pop(end End) { s.Trim(outwards(end), 1) }

func (s *quickStore) trim(head, tail int) {
	s.Trim(encoding.Backward, head)
	s.Trim(encoding.Forward, tail)
}

func (s *quickStore) remove(value []byte, from End, limit int) int {
	return s.Remove(value, inwards(from), limit)
}

func (s *quickStore) seek(index int, _ End) { s.cursor = s.Seek(index) }

func (s *quickStore) read(count int, dir encoding.Direction, batch *encoding.Batch) [][]byte {
	return s.Read(&s.cursor, count, dir, batch)
}

func (s *quickStore) find(value []byte, dir encoding.Direction, count int) (int, bool) {
	return s.Find(&s.cursor, value, dir, count)
}

func (s *quickStore) insert(side encoding.Direction, value []byte) { s.Insert(s.cursor, side, value) }

func (s *quickStore) replace(value []byte) { s.Replace(s.cursor, value) }

func (s *quickStore) encoding() layout.Encoding { return layout.Quicklist }

func (s *quickStore) heapSize() int { return int(unsafe.Sizeof(*s)) + s.Held() }

func (s *quickStore) clone() store { return &quickStore{Quicklist: s.Clone(), growth: s.growth} }

func (s *quickStore) release(spare *spareStores) {
	s.Reset(s.Options())
	s.cursor, s.growth, spare.quick = quicklist.Cursor{}, growth{}, s
}

func (s *quickStore) layout(v *layout.Value) {
	v.Chain = s.Layout(v.Range)
	v.Conversion = s.growth.conversion(layout.Listpack, layout.Quicklist)
}

func (s *quickStore) memory() layout.Memory { return s.Memory() }

func (s *quickStore) estimate(samples int) int64 { return s.Estimate(samples) }

func (s *quickStore) walk(index int, from End) layout.Step {
	place := s.Place(index)
	inNodeFrom := from
	if s.Options().Version == encoding.Redis8 {
		from, inNodeFrom = nearerEnd(index, s.Len()-1), nearerEnd(place.Index, place.Count)
	}
	return layout.Step{End: from, Skipped: mirror(place.Node, from, s.NodeCount()), Walked: mirror(place.Index, inNodeFrom, place.Count)}
}

func (s *quickStore) observe(r *recorder) {
	s.Observer = nil
	if r != nil {
		s.Observer = r
	}
}
