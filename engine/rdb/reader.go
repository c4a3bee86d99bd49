package rdb

import (
	"cmp"
	"encoding/binary"
	"math"
	"strconv"

	"prevlen/engine/encoding/lzf"
	"prevlen/engine/resp"
	"prevlen/engine/zset/score"
)

// A reader takes the parts of a body that it does not trust. After its first
// error it is at the end, and reads zeros.
type reader struct {
	rest []byte
	room int64 // the bytes that the value may still take
	err  error
}

func (r *reader) fail(err error) { r.rest, r.err = nil, cmp.Or(r.err, err) }

// check fails unless ok, and reports whether all is well so far.
func (r *reader) check(ok bool) bool {
	if !ok {
		r.fail(ErrFormat)
	}
	return r.err == nil
}

// spend must precede every allocation. It reports whether there is room.
func (r *reader) spend(bytes int64) bool {
	r.room -= bytes
	if r.room < 0 {
		r.fail(ErrTooLarge)
	}
	return r.err == nil
}

func (r *reader) take(n int) []byte {
	if !r.check(n <= len(r.rest)) {
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// fixed takes a number of up to 8 bytes, and pads it with zeros.
func (r *reader) fixed(n int) []byte {
	var padded [8]byte
	copy(padded[:], r.take(n))
	return padded[:]
}

func (r *reader) byte() byte { return r.fixed(1)[0] }

func (r *reader) length() int { return r.lengthFrom(r.byte()) }

func (r *reader) lengthFrom(first byte) int {
	var n uint64
	switch {
	case first&lengthTag == length6:
		n = uint64(first)
	case first&lengthTag == length14:
		n = uint64(first&^lengthTag)<<8 | uint64(r.byte())
	case first == length32:
		n = uint64(binary.BigEndian.Uint32(r.fixed(4)))
	case first == length64:
		n = binary.BigEndian.Uint64(r.fixed(8))
	default:
		r.fail(ErrFormat)
	}
	if !r.check(n <= math.MaxInt32) {
		return 0
	}
	return int(n)
}

// count reads how many items follow, and spends their overhead. Each takes a
// byte at least, so a count that lies is found before anything is allocated.
func (r *reader) count(overhead int64) int {
	n := r.length()
	if !r.check(0 < n && n <= len(r.rest)) || !r.spend(int64(n)*overhead) {
		return 0
	}
	return n
}

// string also returns the LZF that the string came as, if any. It
// spends the copy that the restored value will hold.
func (r *reader) string() (s, compressed []byte) {
	switch first := r.byte(); first {
	case asInt8:
		s = strconv.AppendInt(nil, int64(int8(r.byte())), 10)
	case asInt16:
		s = strconv.AppendInt(nil, int64(int16(binary.LittleEndian.Uint16(r.fixed(2)))), 10)
	case asInt32:
		s = strconv.AppendInt(nil, int64(int32(binary.LittleEndian.Uint32(r.fixed(4)))), 10)
	case asLZF:
		stored, size := r.length(), r.length()
		compressed = r.take(stored)
		s = r.decompress(compressed, size)
	default:
		s = r.take(r.lengthFrom(first))
	}
	r.spend(int64(len(s)))
	return s, compressed
}

func (r *reader) decompress(data []byte, size int) []byte {
	const maxSize = resp.MaxValue + 1<<10 // a block adds its headers to the largest value
	if !r.check(0 < size && size <= maxSize && size/lzf.MaxRatio <= len(data)) || !r.spend(int64(size)) {
		return nil
	}
	s, err := lzf.Decompress(nil, data, size)
	r.check(err == nil)
	return s
}

func (r *reader) score() float64 {
	f := math.Float64frombits(binary.LittleEndian.Uint64(r.fixed(8)))
	r.check(!math.IsNaN(f))
	return f
}

func (r *reader) scoreText() float64 {
	size := r.byte()
	switch size {
	case scoreInfinity:
		return math.Inf(1)
	case scoreMinusInfinity:
		return math.Inf(-1)
	}
	f, ok := score.Parse(r.take(int(size)))
	r.check(ok)
	return f
}
