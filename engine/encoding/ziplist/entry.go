package ziplist

import (
	"encoding/binary"
	"math"
	"math/bits"

	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
)

// prevlen has two forms. Their difference in width is what makes an edit
// cascade.
//
//	00 to FD          narrow: a size of up to 253
//	FE xx xx xx xx    wide: any size, little-endian
const (
	narrow   = 1
	wide     = 5
	wideMark = 0xFE
)

// The first byte of the encoding tells a string from an integer, and leads to
// the size of the payload.
const (
	str6  = 0x00 // 00llllll: a string of up to 63 bytes
	str14 = 0x40 // 01llllll llllllll: up to 16,383 bytes
	str32 = 0x80 // then a big-endian u32 length

	int16Code = 0xC0 // integers have a signed little-endian payload
	int32Code = 0xD0
	int64Code = 0xE0
	int24Code = 0xF0
	int8Code  = 0xFE
	tinyZero  = 0xF1 // F1 to FD are the integers 0 to 12, with no payload
	maxTiny   = 12
)

// intSize gives the size of an integer's payload, by its encoding.
var intSize = [256]uint8{int8Code: 1, int16Code: 2, int24Code: 3, int32Code: 4, int64Code: 8}

// prevlenWidth returns the width of the narrowest prevlen that holds size.
func prevlenWidth(size int) int {
	if size < wideMark {
		return narrow
	}
	return wide
}

// widthAt returns the width of the prevlen at offset at.
func widthAt(b []byte, at int) int { return prevlenWidth(int(b[at])) }

func readPrevlen(b []byte, at int) int {
	if b[at] < wideMark {
		return int(b[at])
	}
	return int(binary.LittleEndian.Uint32(b[at+1:]))
}

func writePrevlen(b []byte, at, width, size int) {
	if width == narrow {
		b[at] = byte(size)
		return
	}
	b[at] = wideMark
	binary.LittleEndian.PutUint32(b[at+1:], uint32(size))
}

func appendPrevlen(b []byte, width, size int) []byte {
	b = append(b, make([]byte, width)...)
	writePrevlen(b, len(b)-width, width, size)
	return b
}

// payloadAt reads the encoding at offset at, and returns the payload's bounds.
func payloadAt(b []byte, at int) (from, to int) {
	switch code := int(b[at]); {
	case code < str14:
		return at + 1, at + 1 + code
	case code >= int16Code:
		return at + 1, at + 1 + int(intSize[code])
	case code < str32:
		return at + 2, at + 2 + (code-str14)<<8 + int(b[at+1])
	}
	return at + 5, at + 5 + int(binary.BigEndian.Uint32(b[at+1:]))
}

// next returns the offset after the entry at offset at.
func next(b []byte, at int) int {
	_, to := payloadAt(b, at+widthAt(b, at))
	return to
}

// body is an entry without its prevlen: the part that depends on the value
// alone.
type body struct {
	code  byte   // the first byte of the encoding
	extra int    // how many bytes follow it, before any string:
	bits  uint64 // an integer or the rest of a length, first byte lowest
	str   []byte
}

func (e *body) size() int { return 1 + e.extra + len(e.str) }

// encode picks the narrowest encoding that holds value. e must be zero.
func (e *body) encode(value []byte) {
	if len(value) > 0 && value[0] <= '9' {
		if n, ok := decimal.Parse(value); ok {
			e.code = intCode(n)
			e.extra, e.bits = int(intSize[e.code]), uint64(n)
			return
		}
	}
	e.str = value
	switch n := len(value); {
	case n < 1<<6:
		e.code = str6 | byte(n)
	case n < 1<<14:
		e.code, e.extra, e.bits = str14|byte(n>>8), 1, uint64(n)
	default:
		e.code, e.extra, e.bits = str32, 4, uint64(bits.ReverseBytes32(uint32(n)))
	}
}

func intCode(n int64) byte {
	switch {
	case 0 <= n && n <= maxTiny:
		return tinyZero + byte(n)
	case math.MinInt8 <= n && n <= math.MaxInt8:
		return int8Code
	case math.MinInt16 <= n && n <= math.MaxInt16:
		return int16Code
	case -1<<23 <= n && n < 1<<23:
		return int24Code
	case math.MinInt32 <= n && n <= math.MaxInt32:
		return int32Code
	}
	return int64Code
}

// write puts the whole entry at the start of b.
func (e *body) write(b []byte, prevlen int) {
	width := prevlenWidth(prevlen)
	writePrevlen(b, 0, width, prevlen)
	e.writeBody(b[width:])
}

func (e *body) writeBody(b []byte) {
	b[0] = e.code
	for i := range e.extra {
		b[1+i] = byte(e.bits >> (8 * i))
	}
	copy(b[1+e.extra:], e.str)
}

func readInt(code byte, payload []byte) int64 {
	switch len(payload) {
	case 0:
		return int64(code - tinyZero)
	case 1:
		return int64(int8(payload[0]))
	case 2:
		return int64(int16(binary.LittleEndian.Uint16(payload)))
	case 3:
		return int64(int8(payload[2]))<<16 | int64(binary.LittleEndian.Uint16(payload))
	case 4:
		return int64(int32(binary.LittleEndian.Uint32(payload)))
	}
	return int64(binary.LittleEndian.Uint64(payload))
}

// EntrySize returns the size of an entry that holds value and follows an
// entry of prevlen bytes.
func EntrySize(prevlen int, value []byte) int {
	var e body
	e.encode(value)
	return prevlenWidth(prevlen) + e.size()
}

// Entry returns the fields of the entry at offset at.
func (z *Ziplist) Entry(at int) encoding.Entry {
	b := z.Bytes()
	code := at + widthAt(b, at)
	from, to := payloadAt(b, code)
	return encoding.Entry{Prevlen: b[at:code], Encoding: b[code:from], Payload: b[from:to], IsInt: b[code] >= int16Code}
}
