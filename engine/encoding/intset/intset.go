// Package intset is Redis's intset, byte for byte: a set of integers kept as
// one sorted array.
//
//	+-------+--------+---------+-----+---------+
//	| width | length | integer | ... | integer |
//	+-------+--------+---------+-----+---------+
//	   u32     u32     width bytes each, ascending
//
// Everything is little-endian. All the integers have one width, of 2, 4 or 8
// bytes, so the nth is found by arithmetic and a member by binary search. A
// member too large for the width upgrades the whole array, and nothing ever
// narrows it again.
package intset

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// HeaderSize is the size of width and length, and so the offset of the first integer.
const HeaderSize = 8

// An Intset is a set of integers. Make one with New or Load.
type Intset struct{ buf []byte }

// New returns an empty set of the narrowest width.
func New() (s Intset) {
	s.Reset()
	return s
}

// Reset empties the set, and makes it narrow again.
func (s *Intset) Reset() { s.Set([]byte{2, 0, 0, 0, 0, 0, 0, 0}) }

// Set makes s a copy of a valid intset. It reuses a small buffer.
func (s *Intset) Set(valid []byte) {
	const keptSize = 1024
	if cap(s.buf) > keptSize {
		s.buf = nil
	}
	s.buf = append(s.buf[:0], valid...)
}

// Width returns the size of each integer in bytes.
func (s *Intset) Width() int { return int(s.buf[0]) }

// Len returns the number of members.
func (s *Intset) Len() int { return int(binary.LittleEndian.Uint32(s.buf[4:])) }

// At returns the member that has i smaller ones, in constant time.
func (s *Intset) At(i int) int64 {
	switch s.Width() {
	case 2:
		return int64(int16(binary.LittleEndian.Uint16(s.buf[HeaderSize+2*i:])))
	case 4:
		return int64(int32(binary.LittleEndian.Uint32(s.buf[HeaderSize+4*i:])))
	}
	return int64(binary.LittleEndian.Uint64(s.buf[HeaderSize+8*i:]))
}

// Search returns the index that n has, or would have, in O(log N).
func (s *Intset) Search(n int64) (index int, found bool) {
	low, high := 0, s.Len()
	for low < high {
		middle := (low + high) / 2
		switch member := s.At(middle); {
		case member < n:
			low = middle + 1
		case member > n:
			high = middle
		default:
			return middle, true
		}
	}
	return low, false
}

// Add reports whether n is new. It moves every larger member, so it takes O(N).
func (s *Intset) Add(n int64) bool {
	index, found := s.Search(n)
	if found {
		return false
	}
	if width := widthOf(n); width > s.Width() {
		s.upgrade(width)
	}
	var integer [8]byte
	binary.LittleEndian.PutUint64(integer[:], uint64(n))
	s.reserve(s.Width())
	s.buf = slices.Insert(s.buf, s.offset(index), integer[:s.Width()]...)
	s.setLen(s.Len() + 1)
	return true
}

// Remove reports whether n was a member. It takes O(N).
func (s *Intset) Remove(n int64) bool {
	index, found := s.Search(n)
	if found {
		s.buf = slices.Delete(s.buf, s.offset(index), s.offset(index+1))
		s.setLen(s.Len() - 1)
	}
	return found
}

// upgrade rewrites every member at a greater width.
func (s *Intset) upgrade(width int) {
	wider := slices.Grow([]byte(nil), HeaderSize+width*(s.Len()+1))
	wider = append(wider, s.buf[:HeaderSize]...)
	wider[0] = byte(width)
	var integer [8]byte
	for i := range s.Len() {
		binary.LittleEndian.PutUint64(integer[:], uint64(s.At(i)))
		wider = append(wider, integer[:width]...)
	}
	s.buf = wider
}

func widthOf(n int64) int {
	switch {
	case math.MinInt16 <= n && n <= math.MaxInt16:
		return 2
	case math.MinInt32 <= n && n <= math.MaxInt32:
		return 4
	}
	return 8
}

func (s *Intset) offset(index int) int { return HeaderSize + index*s.Width() }
func (s *Intset) setLen(n int)         { binary.LittleEndian.PutUint32(s.buf[4:], uint32(n)) }

// reserve grows the array by little more than it must, where append would double it.
func (s *Intset) reserve(extra int) {
	if size := len(s.buf) + extra; size > cap(s.buf) {
		s.buf = append(slices.Grow([]byte(nil), size+size/32), s.buf...)
	}
}

// Bytes returns the intset itself, which is valid until the next edit.
func (s *Intset) Bytes() []byte { return s.buf }

// Memory returns the bytes that the set holds.
func (s *Intset) Memory() int { return cap(s.buf) }

// Clone returns a copy that shares no memory with s.
func (s *Intset) Clone() Intset { return Intset{slices.Clone(s.buf)} }

// Load returns a copy of the intset in b, whose bytes it does not trust.
func Load(b []byte) (Intset, error) {
	if len(b) < HeaderSize {
		return Intset{}, errors.New("intset: the header is cut short")
	}
	width, length := uint64(binary.LittleEndian.Uint32(b)), uint64(binary.LittleEndian.Uint32(b[4:]))
	if width != 2 && width != 4 && width != 8 {
		return Intset{}, errors.New("intset: the width is not 2, 4 or 8")
	}
	if HeaderSize+width*length != uint64(len(b)) {
		return Intset{}, errors.New("intset: the length disagrees with the size")
	}
	s := Intset{b}
	for i := 1; i < s.Len(); i++ {
		if s.At(i-1) >= s.At(i) {
			return Intset{}, errors.New("intset: the members do not ascend")
		}
	}
	return s.Clone(), nil
}
