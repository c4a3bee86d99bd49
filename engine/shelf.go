package engine

import (
	"encoding/binary"
	"math"
)

// A shelf packs small keys that are not in use. An open entry takes about 150
// bytes beyond its contents, and a record here takes 8:
//
//	+-------+------+------------+--------------+-----+------------------------+
//	| place | kind | key length | value length | key | a string, or a ziplist |
//	+-------+------+------------+--------------+-----+------------------------+
//	   u32     u8        u8           u16
//
// Records are added to the last page. Space comes back from the first, whose
// live records are added again.
type shelf struct {
	pages      [][]byte
	firstPage  int // the number of pages[0]; numbers go round
	spare      []byte
	live, dead int // bytes
}

const (
	recordHeader    = 8
	maxShelvedKey   = math.MaxUint8
	maxShelvedValue = 512
	discarded       = math.MaxUint32 // in place of a place

	shelfPageBits = 15
	shelfPage     = 1 << shelfPageBits
	shelfPages    = int(onShelf >> shelfPageBits)
)

// A record is a page from the start of a record on.
type record []byte

func (r record) place() uint32         { return binary.LittleEndian.Uint32(r) }
func (r record) setPlace(place uint32) { binary.LittleEndian.PutUint32(r, place) }
func (r record) kind() kind            { return kind(r[4]) }
func (r record) keyEnd() int           { return recordHeader + int(r[5]) }
func (r record) size() int             { return r.keyEnd() + int(binary.LittleEndian.Uint16(r[6:])) }
func (r record) key() []byte           { return r[recordHeader:r.keyEnd()] }
func (r record) value() []byte         { return r[r.keyEnd():r.size()] }

func (s *shelf) at(a address) record {
	return s.pages[(int(a>>shelfPageBits)-s.firstPage)&(shelfPages-1)][a%shelfPage:]
}

func (s *shelf) takes(key, value []byte) bool {
	return len(key) <= maxShelvedKey && len(value) <= maxShelvedValue && len(s.pages) < shelfPages-2
}

func (s *shelf) add(place uint32, kind kind, key, value []byte) address {
	at, r := s.allocate(recordHeader + len(key) + len(value))
	r.setPlace(place)
	r[4], r[5] = byte(kind), byte(len(key))
	binary.LittleEndian.PutUint16(r[6:], uint16(len(value)))
	copy(r.key(), key)
	copy(r.value(), value)
	s.live += len(r)
	return at
}

func (s *shelf) allocate(size int) (address, record) {
	if len(s.pages) == 0 || len(s.pages[len(s.pages)-1])+size > shelfPage {
		if s.spare == nil {
			s.spare = make([]byte, 0, shelfPage)
		}
		s.pages, s.spare = append(s.pages, s.spare), nil
	}
	last := len(s.pages) - 1
	offset := len(s.pages[last])
	s.pages[last] = s.pages[last][:offset+size]
	return onShelf | address((s.firstPage+last)<<shelfPageBits|offset), s.pages[last][offset:]
}

func (s *shelf) discard(r record) {
	r.setPlace(discarded)
	s.live, s.dead = s.live-r.size(), s.dead+r.size()
}

// compact recycles the oldest pages while over a fifth of the space is dead,
// and corrects the row's addresses.
func (s *shelf) compact(row []address) {
	for s.dead > s.live/4+2*shelfPage {
		page := s.pages[0]
		for r := record(page); len(r) > 0; r = r[r.size():] {
			if r.place() == discarded {
				s.dead -= r.size()
				continue
			}
			at, moved := s.allocate(r.size())
			copy(moved, r)
			row[r.place()] = at
		}
		s.pages[0], s.pages, s.spare = nil, s.pages[1:], page[:0]
		s.firstPage = (s.firstPage + 1) % shelfPages
	}
}
