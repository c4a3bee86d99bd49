package list

import (
	"unsafe"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/encoding/ziplist"
	"prevlen/engine/layout"
)

// blockStore is 3.0's ziplist or 8's listpack.
type blockStore struct {
	packed.List
	cursor  int32 // an offset
	version encoding.Version
}

func (c *Config) newBlockStore(version encoding.Version) *blockStore {
	s := take(&c.spare.block)
	if s.List == nil || s.version != version {
		s.List, s.version = packed.New(version), version
	}
	return s
}

func (s *blockStore) push(end End, value []byte) { packed.Push(s.List, outwards(end), value) }

func (s *blockStore) peek(end End, digits *encoding.Digits) []byte {
	value, _ := s.Value(packed.Edge(s.List, outwards(end)), digits)
	return value
}

func (s *blockStore) pop(end End) { s.Delete(packed.Edge(s.List, outwards(end)), 1) }

func (s *blockStore) trim(head, tail int) {
	packed.Trim(s.List, encoding.Backward, head)
	packed.Trim(s.List, encoding.Forward, tail)
}

func (s *blockStore) remove(value []byte, from End, limit int) int {
	return s.Remove(value, inwards(from), limit)
}

func (s *blockStore) seek(index int, _ End) { s.cursor = int32(s.Seek(index)) }

func (s *blockStore) read(count int, dir encoding.Direction, batch *encoding.Batch) [][]byte {
	s.cursor = int32(s.Read(int(s.cursor), count, dir, batch))
	return batch.Values[:count]
}

func (s *blockStore) find(value []byte, dir encoding.Direction, count int) (int, bool) {
	at, skipped, ok := s.Find(value, int(s.cursor), count, int(dir))
	s.cursor = int32(at)
	return skipped, ok
}

func (s *blockStore) insert(side encoding.Direction, value []byte) {
	at := int(s.cursor)
	if side == encoding.Forward {
		at = s.Next(at)
	}
	s.Insert(at, value)
}

func (s *blockStore) replace(value []byte) { s.Replace(int(s.cursor), value) }

func (s *blockStore) encoding() layout.Encoding { return packed.KindOf(s.version) }

func (s *blockStore) heapSize() int {
	return int(unsafe.Sizeof(*s)+unsafe.Sizeof(ziplist.Ziplist{})) + s.Held()
}

func (s *blockStore) clone() store {
	return &blockStore{List: packed.Load(s.version, s.Bytes()), version: s.version}
}

func (s *blockStore) release(spare *spareStores) {
	s.Reset()
	spare.block = s
}

func (s *blockStore) layout(v *layout.Value) { v.Block = packed.Layout(s.List, 0, v.Range.Keeps) }

func (s *blockStore) memory() layout.Memory { return packed.Memory(s.List) }

func (s *blockStore) estimate(int) int64 { return int64(s.Size()) }

func (s *blockStore) walk(index int, from End) layout.Step {
	if s.version == encoding.Redis8 {
		from = nearerEnd(index, s.Len())
	}
	return layout.Step{End: from, Walked: mirror(index, from, s.Len())}
}

func nearerEnd(index, length int) End {
	if index > length/2 {
		return Tail
	}
	return Head
}

func (s *blockStore) observe(r *recorder) {
	if r != nil {
		s.List = r.Watch(s.List, 0)
	} else {
		s.List = s.List.(*watchedBlock).List
	}
}
