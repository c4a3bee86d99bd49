// Package str is Redis's string type. The bytes are always kept in one buffer.
// The encoding says how the chosen version of Redis would keep them: as an
// integer, inside the object's header (embstr), or in a block of their own (raw).
package str

import (
	"math"
	"slices"

	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

// A String is the value of a string key.
type String struct {
	bytes   []byte
	version *encoding.Version
	origin  origin
	keyLen  uint8 // Redis 8 keeps the key in the object too, which leaves less room for an embstr
}

// An origin is how a string was last written, which limits its encodings.
type origin uint8

const (
	whole  origin = iota
	float         // never an integer
	edited        // always raw
)

// New returns an empty string, stored as that version would.
func New(version *encoding.Version) *String { return &String{version: version} }

// Bytes returns the live bytes.
func (s *String) Bytes() []byte { return s.bytes }

// Set replaces the string at key by a copy of value. A buffer that is small or a close fit is kept.
func (s *String) Set(key, value []byte) {
	const smallWaste = 32
	if cap(s.bytes)-len(value) > max(len(value)/4, smallWaste) || cap(s.bytes) < len(value) {
		s.bytes = nil
	}
	s.bytes, s.origin, s.keyLen = append(s.bytes[:0], value...), whole, uint8(min(len(key), math.MaxUint8))
}

// SetFloat is Set for a sum of floats, which Redis leaves as text even if it is whole.
func (s *String) SetFloat(key, value []byte) {
	s.Set(key, value)
	s.origin = float
}

// Growth is about how many bytes WriteAt allocates to make the string that long.
func (s *String) Growth(length int) int64 {
	if length <= cap(s.bytes) {
		return 0
	}
	return int64(max(length, cap(s.bytes)+cap(s.bytes)/4))
}

// WriteAt copies value to an offset, and fills any gap before it with zero bytes.
func (s *String) WriteAt(offset int, value []byte) {
	if old, end := len(s.bytes), offset+len(value); end > old {
		s.bytes = slices.Grow(s.bytes, end-old)[:end]
		clear(s.bytes[old:max(old, offset)])
	}
	copy(s.bytes[offset:], value)
	s.origin = edited
}

// Clone returns a copy in the same encoding.
func (s *String) Clone() *String {
	clone := *s
	clone.bytes = slices.Clone(s.bytes)
	return &clone
}

// Len is the number of bytes.
func (s *String) Len() int { return len(s.bytes) }

// Encoding returns "int", "embstr" or "raw".
func (s *String) Encoding() string { return string(s.encoding()) }

func (s *String) encoding() layout.Encoding {
	_, isInt := decimal.Parse(s.bytes)
	switch {
	case isInt && s.origin == whole:
		return layout.Int
	case s.origin != edited && len(s.bytes) <= s.maxEmbstr():
		return layout.Embstr
	}
	return layout.Raw
}

// maxEmbstr is what the headers leave of a 64-byte allocation.
func (s *String) maxEmbstr() int {
	switch *s.version {
	case encoding.Redis30:
		return 39
	case encoding.Redis62:
		return 44
	default:
		return 41 - int(s.keyLen)
	}
}

// Size is the bytes that the string takes on the heap.
func (s *String) Size() int64 { return 48 + int64(cap(s.bytes)) }

// object is the size of the header that Redis gives every value.
const object = 16

// Memory is what Redis takes for the string, without its key.
func (s *String) Memory() layout.Memory {
	n := int64(len(s.bytes))
	switch s.encoding() {
	case layout.Int:
		return layout.Memory{Values: 8, Overhead: object - 8}
	case layout.Embstr:
		return layout.Memory{Values: n, Overhead: s.embstrSize() - n}
	default:
		return layout.Memory{Values: n, Overhead: object + layout.Allocated(Stored(*s.version, n)) - n}
	}
}

// embstrSize follows each version's MEMORY USAGE. 3.0 has none, so it counts the allocation.
func (s *String) embstrSize() int64 {
	n := int64(len(s.bytes))
	switch *s.version {
	case encoding.Redis30:
		return layout.Allocated(object + Stored(*s.version, n))
	case encoding.Redis62:
		return object + n + 2
	default:
		return (object + 3 + n + 1 + 7) &^ 7
	}
}

// Stored is the size of Redis's own string of n bytes: a header that grows
// with the length, the bytes, and a zero.
func Stored(version encoding.Version, n int64) int64 {
	switch {
	case version == encoding.Redis30:
		return 8 + n + 1
	case n < 1<<5:
		return 1 + n + 1
	case n < 1<<8:
		return 3 + n + 1
	case n < 1<<16:
		return 5 + n + 1
	}
	return 9 + n + 1
}

// Layout describes the whole string, whatever the range.
func (s *String) Layout(_, _ int) layout.Value {
	return layout.Value{
		Type: layout.String, Encoding: s.encoding(), Version: s.version.String(), Len: len(s.bytes),
		Range: layout.Range{Stop: len(s.bytes) - 1}, Bytes: layout.NewExcerpt(s.bytes), Memory: s.Memory(),
	}
}

// AppendPacked appends two bytes that decide the encoding, and then the string.
func (s *String) AppendPacked(dst []byte) ([]byte, bool) {
	return append(append(dst, byte(s.origin), s.keyLen), s.bytes...), true
}

// Unpack is the reverse of AppendPacked.
func (s *String) Unpack(packed []byte) {
	s.Set(nil, packed[2:])
	s.origin, s.keyLen = origin(packed[0]), packed[1]
}

// Reset empties the string.
func (s *String) Reset() {
	const keptBuffer = 256
	if cap(s.bytes) > keptBuffer {
		s.bytes = nil
	}
	s.bytes, s.origin = s.bytes[:0], whole
}

// Rebuild forgets how the string was written, as saving and loading it would.
func (s *String) Rebuild() { s.origin = whole }
