// Package lzf is the compression that Redis uses for the inner nodes of a
// quicklist and for the strings of a dump.
//
// Compressed data is a run of items, each of which starts with a control byte:
//
//	000LLLLL bytes...           L+1 bytes, as they are
//	LLLDDDDD DDDDDDDD           a copy of L+2 bytes from D+1 bytes back
//	111DDDDD LLLLLLLL DDDDDDDD  the same, of L+9 bytes
//
// A copy may overlap its own output, which is how a run of one byte is written.
package lzf

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	maxLiterals = 32
	minCopy     = 3
	longCopy    = 9
	maxCopy     = longCopy + 255
	maxDistance = 1 << 13

	// MaxRatio is the most that data can grow by when it is decompressed.
	MaxRatio = maxCopy / 3
)

// ErrCorrupt is the error for data that does not decompress to its stated size.
var ErrCorrupt = errors.New("lzf: corrupt data")

// Decompress appends to dst the size bytes that src stands for. src may be
// untrusted: a size that src cannot reach is refused before any allocation.
func Decompress(dst, src []byte, size int) ([]byte, error) {
	if size < 0 || size/MaxRatio > len(src) {
		return dst, ErrCorrupt
	}
	dst = slices.Grow(dst, size)
	out, at := dst[len(dst):len(dst)+size], 0
	for len(src) > 0 {
		control := int(src[0])
		if control < maxLiterals {
			length := control + 1
			if length >= len(src) || length > size-at {
				return dst, ErrCorrupt
			}
			at += copy(out[at:], src[1:1+length])
			src = src[1+length:]
			continue
		}
		length, itemSize := control>>5+2, 2
		if length == longCopy && len(src) > 1 {
			length, itemSize = length+int(src[1]), 3
		}
		if len(src) < itemSize {
			return dst, ErrCorrupt
		}
		from := at - (control&0x1F<<8 + int(src[itemSize-1]) + 1)
		if from < 0 || length > size-at {
			return dst, ErrCorrupt
		}
		for end := at + length; at < end; {
			at += copy(out[at:end], out[from:at])
		}
		src = src[itemSize:]
	}
	if at != size {
		return dst, ErrCorrupt
	}
	return dst[:len(dst)+size], nil
}

// Compress appends the compressed form of src to dst. It may be longer than
// src, by one byte in 32 at most.
func Compress(dst, src []byte) []byte {
	// seen holds the low 16 bits of the last offset at which three bytes with
	// each hash were seen. A stale or colliding slot fails the comparison below.
	var seen [1 << hashBits]uint16
	pending := 0 // where the bytes start that are not written yet
	for at := 0; at+4 <= len(src); {
		slot := &seen[hash(src[at:])]
		distance := int(uint16(at) - *slot)
		*slot = uint16(at)
		length := 0
		if 0 < distance && distance <= min(maxDistance, at) {
			length = commonPrefix(src[at-distance:], src[at:min(at+maxCopy, len(src))])
		}
		if length < minCopy {
			at++
			continue
		}
		dst = appendCopy(appendLiterals(dst, src[pending:at]), length, distance)
		at += length
		pending = at
		for i := at - 2; i < at && i+4 <= len(src); i++ {
			seen[hash(src[i:])] = uint16(i)
		}
	}
	return appendLiterals(dst, src[pending:])
}

const hashBits = 13

// hash mixes the first three of at least four bytes.
func hash(b []byte) uint32 {
	return binary.LittleEndian.Uint32(b) << 8 * 2654435761 >> (32 - hashBits)
}

// commonPrefix counts the bytes at the start of b that also start the longer a.
func commonPrefix(a, b []byte) int {
	for i, c := range b {
		if a[i] != c {
			return i
		}
	}
	return len(b)
}

func appendLiterals(dst, literals []byte) []byte {
	for chunk := range slices.Chunk(literals, maxLiterals) {
		dst = append(append(dst, byte(len(chunk)-1)), chunk...)
	}
	return dst
}

func appendCopy(dst []byte, length, distance int) []byte {
	high, low := byte((distance-1)>>8), byte(distance-1)
	if length < longCopy {
		return append(dst, byte(length-2)<<5|high, low)
	}
	return append(dst, 7<<5|high, byte(length-longCopy), low)
}
