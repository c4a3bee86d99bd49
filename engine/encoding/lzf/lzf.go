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
	"math/bits"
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
	dst = slices.Grow(dst, size+shortItem)
	out, at := dst[len(dst):][:size+shortItem], 0
	for i := 0; i < len(src); {
		control := int(src[i])
		i++
		if control < maxLiterals {
			length := control + 1
			if length > len(src)-i || length > size-at {
				return dst, ErrCorrupt
			}
			copyShort(out[at:], src[i:], length)
			at, i = at+length, i+length
			continue
		}
		length := control>>5 + 2
		if length == longCopy && i < len(src) {
			length, i = length+int(src[i]), i+1
		}
		if i == len(src) {
			return dst, ErrCorrupt
		}
		from := at - (control&0x1F<<8 + int(src[i]) + 1)
		i++
		if from < 0 || length > size-at {
			return dst, ErrCorrupt
		}
		for length > 0 { // more than once if the copy overlaps its own output
			part := min(length, at-from)
			copyShort(out[at:], out[from:], part)
			at, length = at+part, length-part
		}
	}
	if at != size {
		return dst, ErrCorrupt
	}
	return dst[:len(dst)+size], nil
}

const shortItem = 16

// copyShort copies length bytes. Most items are short, so it moves a fixed
// number where it can, and what follows overwrites the excess.
func copyShort(dst, src []byte, length int) {
	if length <= shortItem && len(src) >= shortItem {
		*(*[shortItem]byte)(dst) = [shortItem]byte(src)
	} else {
		copy(dst, src[:length])
	}
}

// Compress appends the compressed form of src to dst. It may be longer than
// src, by one byte in 32 at most.
func Compress(dst, src []byte) []byte {
	// seen holds the low 16 bits of the last offset at which three bytes with
	// each hash were seen. A stale or colliding slot fails the comparison below.
	var seen [1 << hashBits]uint16
	dst = slices.Grow(dst, len(src)+len(src)/maxLiterals+3)
	out := dst[len(dst):cap(dst)]
	end, literals := 0, 0 // out[end] is kept for the control byte of so many literals
	for at := 0; at < len(src); {
		if at+8 <= len(src) {
			word := load(src, at)
			slot := &seen[hash(word)]
			distance := int(uint16(at) - *slot)
			*slot = uint16(at)
			if diff := load(src, at-distance) ^ word; diff<<40 == 0 && uint(distance-1) < maxDistance {
				length := bits.TrailingZeros64(diff) / 8
				if diff == 0 {
					length = longMatch(src, at, distance)
				}
				end, literals = putCopy(out, closeLiterals(out, end, literals), length, distance), 0
				at += length
				if at+6 <= len(src) { // of the places inside a copy, only the last two are noted
					word = load(src, at-2)
					seen[hash(word)], seen[hash(word>>8)] = uint16(at-2), uint16(at-1)
				}
				continue
			}
		}
		literals++
		out[end+literals] = src[at]
		at++
		if literals == maxLiterals {
			end, literals = closeLiterals(out, end, literals), 0
		}
	}
	return dst[:len(dst)+closeLiterals(out, end, literals)]
}

const hashBits = 13

func load(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8 : at+8]) }

// hash mixes the low three bytes of word.
func hash(word uint64) uint32 { return uint32(word) << 8 * 2654435761 >> (32 - hashBits) }

// longMatch returns the length of a match of at least 8 bytes at offset at.
func longMatch(src []byte, at, distance int) int {
	end, limit := at+8, min(at+maxCopy, len(src))
	for ; end+8 <= limit; end += 8 {
		if diff := load(src, end) ^ load(src, end-distance); diff != 0 {
			return end + bits.TrailingZeros64(diff)/8 - at
		}
	}
	for end < limit && src[end] == src[end-distance] {
		end++
	}
	return end - at
}

// closeLiterals writes the control byte of a run of literals, and returns its end.
func closeLiterals(out []byte, control, literals int) int {
	if literals == 0 {
		return control
	}
	out[control] = byte(literals - 1)
	return control + 1 + literals
}

// putCopy writes a copy at offset at, and returns its end.
func putCopy(out []byte, at, length, distance int) int {
	out[at] = byte((min(length, longCopy)-2)<<5 | (distance-1)>>8)
	if length >= longCopy {
		at++
		out[at] = byte(length - longCopy)
	}
	out[at+1] = byte(distance - 1)
	return at + 2
}
