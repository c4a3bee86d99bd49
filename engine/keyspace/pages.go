package keyspace

import (
	"encoding/binary"
	"math"
)

// pages hold the packed keys. An open entry takes about 150 bytes beyond its
// contents, and a record here takes 8:
//
//	+----------+------+------------+--------------+-----+--------------+
//	| position | kind | key length | value length | key | packed value |
//	+----------+------+------------+--------------+-----+--------------+
//	    u32       u8        u8           u16
//
// Records are added to the last page. Space comes back from the first, whose
// live records are added again.
type pages struct {
	pages      [][]byte
	first      int // the number of pages[0]; numbers go round
	spare      []byte
	live, dead int // bytes
}

const (
	recordHeader   = 8
	maxPackedKey   = math.MaxUint8
	maxPackedValue = 1024
	discarded      = math.MaxUint32 // in place of a position

	pageBits = 15
	pageSize = 1 << pageBits
	maxPages = int(packedBit >> pageBits)
)

// A record is a page from the start of a record on.
type record []byte

func (r record) position() uint32            { return binary.LittleEndian.Uint32(r) }
func (r record) setPosition(position uint32) { binary.LittleEndian.PutUint32(r, position) }
func (r record) kind() Kind                  { return Kind(r[4]) }
func (r record) keyEnd() int                 { return recordHeader + int(r[5]) }
func (r record) size() int                   { return r.keyEnd() + int(binary.LittleEndian.Uint16(r[6:])) }
func (r record) key() []byte                 { return r[recordHeader:r.keyEnd()] }
func (r record) value() []byte               { return r[r.keyEnd():r.size()] }

func (p *pages) at(a address) record {
	return p.pages[(int(a>>pageBits)-p.first)&(maxPages-1)][a%pageSize:]
}

func (p *pages) takes(key, value []byte) bool {
	return len(key) <= maxPackedKey && len(value) <= maxPackedValue && len(p.pages) < maxPages-2
}

func (p *pages) add(position uint32, kind Kind, key, value []byte) (address, record) {
	at, r := p.allocate(recordHeader + len(key) + len(value))
	r.setPosition(position)
	r[4], r[5] = byte(kind), byte(len(key))
	binary.LittleEndian.PutUint16(r[6:], uint16(len(value)))
	copy(r.key(), key)
	copy(r.value(), value)
	p.live += len(r)
	return at, r
}

func (p *pages) allocate(size int) (address, record) {
	if len(p.pages) == 0 || len(p.pages[len(p.pages)-1])+size > pageSize {
		if p.spare == nil {
			p.spare = make([]byte, 0, pageSize)
		}
		p.pages, p.spare = append(p.pages, p.spare), nil
	}
	last := len(p.pages) - 1
	offset := len(p.pages[last])
	p.pages[last] = p.pages[last][:offset+size]
	return packedBit | address((p.first+last)<<pageBits|offset), p.pages[last][offset:]
}

func (p *pages) discard(r record) {
	r.setPosition(discarded)
	p.live, p.dead = p.live-r.size(), p.dead+r.size()
}

// compact recycles the oldest pages while over a fifth of the space is dead,
// and corrects the row's addresses.
func (p *pages) compact(row []address) {
	for p.dead > p.live/4+2*pageSize {
		page := p.pages[0]
		for r := record(page); len(r) > 0; r = r[r.size():] {
			if r.position() == discarded {
				p.dead -= r.size()
				continue
			}
			at, moved := p.allocate(r.size())
			copy(moved, r)
			row[r.position()] = at
		}
		p.pages[0], p.pages, p.spare = nil, p.pages[1:], page[:0]
		p.first = (p.first + 1) % maxPages
	}
}
