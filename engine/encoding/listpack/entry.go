package listpack

import (
	"encoding/binary"
	"math"
	"math/bits"

	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
)

// The first byte of an entry tells a string from an integer, and leads to the
// size of the payload. A value takes the first form that holds it.
const (
	uint7 = 0x00 // 0xxxxxxx: the integers 0 to 127
	str6  = 0x80 // 10llllll: a string of up to 63 bytes
	int13 = 0xC0 // 110xxxxx xxxxxxxx: -4096 to 4095
	str12 = 0xE0 // 1110llll llllllll: up to 4,095 bytes
	str32 = 0xF0 // then a little-endian u32 length

	int16Code = 0xF1 // these have a signed little-endian payload
	int24Code = 0xF2
	int32Code = 0xF3
	int64Code = 0xF4
)

// intSize gives the size of an integer's payload, by its encoding.
var intSize = [256]uint8{int16Code: 2, int24Code: 3, int32Code: 4, int64Code: 8}

func isString(code byte) bool { return code&0xC0 == str6 || str12 <= code && code <= str32 }

// sizesAt reads the encoding at offset at. It returns its size, and the payload's.
func sizesAt(b []byte, at int) (head, payload int) {
	code := int(b[at])
	switch {
	case code < str6:
		return 1, 0
	case code < int13:
		return 1, code - str6
	case code < str12:
		return 2, 0
	case code < str32:
		return 2, (code-str12)<<8 + int(b[at+1])
	case code > str32:
		return 1, int(intSize[code])
	}
	return 5, int(binary.LittleEndian.Uint32(b[at+1:]))
}

// readInt decodes the integer entry at offset at.
func readInt(b []byte, at int) int64 {
	switch code := b[at]; {
	case code < str6:
		return int64(code)
	case code < str12:
		return int64(int16(binary.BigEndian.Uint16(b[at:])<<3) >> 3) // the shifts extend the sign
	case code == int16Code:
		return int64(int16(binary.LittleEndian.Uint16(b[at+1:])))
	case code == int24Code:
		return int64(int32(binary.LittleEndian.Uint32(b[at:])) >> 8)
	case code == int32Code:
		return int64(int32(binary.LittleEndian.Uint32(b[at+1:])))
	}
	return int64(binary.LittleEndian.Uint64(b[at+1:]))
}

// backlen is the size of an entry's encoding and payload, 7 bits to a byte,
// most significant first. A set top bit means that there is more to the left.
//
//	100    64
//	500    03 F4

// backlenWidth returns how many bytes the backlen of that size takes.
func backlenWidth(size int) int {
	if size < 1<<7 {
		return 1
	}
	return (bits.Len(uint(size)) + 6) / 7
}

// withBacklen returns the size of an entry, given that of its other fields.
func withBacklen(size int) int { return size + backlenWidth(size) }

// writeBacklen fills b, which has the right width.
func writeBacklen(b []byte, size int) {
	for i := len(b) - 1; i > 0; i-- {
		b[i] = byte(size) | 0x80
		size >>= 7
	}
	b[0] = byte(size)
}

// next returns the offset after the entry at offset at.
func next(b []byte, at int) int {
	head, payload := sizesAt(b, at)
	return at + withBacklen(head+payload)
}

// prev returns the offset of the entry that ends at offset at.
func prev(b []byte, at int) int {
	at--
	size := int(b[at] & 0x7F)
	for shift := 7; b[at] >= 0x80; shift += 7 {
		at--
		size |= int(b[at]&0x7F) << shift
	}
	return at - size
}

// entry is a value that is ready to be written.
type entry struct {
	code  byte   // the first byte of the encoding
	extra int    // how many bytes follow it, before any string:
	bits  uint64 // an integer or the rest of a length, first byte lowest
	str   []byte
}

// encode picks the narrowest encoding that holds value. e must be zero.
func (e *entry) encode(value []byte) {
	if len(value) > 0 && value[0] <= '9' {
		if n, ok := decimal.Parse(value); ok {
			e.encodeInt(n)
			return
		}
	}
	e.str = value
	switch n := len(value); {
	case n < 1<<6:
		e.code = str6 | byte(n)
	case n < 1<<12:
		e.code, e.extra, e.bits = str12|byte(n>>8), 1, uint64(n)
	default:
		e.code, e.extra, e.bits = str32, 4, uint64(n)
	}
}

func (e *entry) encodeInt(n int64) {
	e.bits = uint64(n)
	switch {
	case 0 <= n && n < 1<<7:
		e.code = uint7 | byte(n)
	case -1<<12 <= n && n < 1<<12:
		e.code, e.extra = int13|byte(n>>8)&0x1F, 1
	case math.MinInt16 <= n && n <= math.MaxInt16:
		e.code, e.extra = int16Code, 2
	case -1<<23 <= n && n < 1<<23:
		e.code, e.extra = int24Code, 3
	case math.MinInt32 <= n && n <= math.MaxInt32:
		e.code, e.extra = int32Code, 4
	default:
		e.code, e.extra = int64Code, 8
	}
}

// size returns the size of the whole entry.
func (e *entry) size() int { return withBacklen(1 + e.extra + len(e.str)) }

// write fills b, which has the entry's size.
func (e *entry) write(b []byte) {
	b[0] = e.code
	for i := range e.extra {
		b[1+i] = byte(e.bits >> (8 * i))
	}
	size := 1 + e.extra + len(e.str)
	if size < 1<<7 {
		b[size] = byte(size)
	} else {
		writeBacklen(b[size:], size)
	}
	copy(b[1+e.extra:size], e.str)
}

// Entry returns the fields of the entry at offset at.
func (l *Listpack) Entry(at int) encoding.Entry {
	b := l.Bytes()
	head, payload := sizesAt(b, at)
	from, to := at+head, at+head+payload
	return encoding.Entry{Encoding: b[at:from], Payload: b[from:to], Backlen: b[to:next(b, at)], IsInt: !isString(b[at])}
}
