// Package inline is the string in a hashtable's entry or a skiplist's node.
//
// Like Redis's embstr, a short one lies inside its owner. That saves an
// allocation, and a wait for memory each time that it is compared.
package inline

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// A String is immutable, and as large as a slice's header. The zero value is empty.
type String struct {
	long  *byte    // nil for a short string
	short [15]byte // or else the length and the capacity of the long one
	size  uint8    // of a short string
}

// New returns a copy of b, which must be under 4 GB.
func New(b []byte) (s String) {
	if len(b) <= len(s.short) {
		s.size = uint8(copy(s.short[:], b))
		return s
	}
	long := slices.Clone(b)
	s.long = &long[0]
	binary.LittleEndian.PutUint32(s.short[0:], uint32(len(long)))
	binary.LittleEndian.PutUint32(s.short[4:], uint32(cap(long)))
	return s
}

// Bytes returns the string, which must not be changed. It may borrow s.
func (s *String) Bytes() []byte {
	if s.long == nil {
		return s.short[:s.size]
	}
	return unsafe.Slice(s.long, binary.LittleEndian.Uint32(s.short[0:]))
}

// HeapSize returns the bytes that s points to.
func (s *String) HeapSize() int {
	if s.long == nil {
		return 0
	}
	return int(binary.LittleEndian.Uint32(s.short[4:]))
}
