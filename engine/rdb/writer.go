package rdb

import (
	"encoding/binary"
	"math"

	"prevlen/engine/decimal"
	"prevlen/engine/encoding/lzf"
	"prevlen/engine/zset/score"
)

// Redis compresses a string of this size or more, if that saves so many bytes.
const (
	minCompressed = 21
	minSaved      = 5
)

// A writer appends the parts of a body.
type writer struct {
	buf      []byte
	compress bool
}

func (w *writer) byte(b byte) { w.buf = append(w.buf, b) }

func (w *writer) length(n int) {
	switch {
	case n < 1<<6:
		w.byte(length6 | byte(n))
	case n < 1<<14:
		w.buf = binary.BigEndian.AppendUint16(w.buf, length14<<8|uint16(n))
	default:
		w.buf = binary.BigEndian.AppendUint32(append(w.buf, length32), uint32(n))
	}
}

func (w *writer) string(s []byte) {
	if n, ok := decimal.Parse(s); ok && n == int64(int32(n)) {
		w.int(int32(n))
		return
	}
	if !w.compress || len(s) < minCompressed || !w.tryCompressing(s) {
		w.length(len(s))
		w.buf = append(w.buf, s...)
	}
}

// tryCompressing writes nothing unless it saves enough. It works in place, so
// that a large string needs no second buffer.
func (w *writer) tryCompressing(s []byte) bool {
	const maxHeader = 1 + 5 + 5
	start := len(w.buf)
	w.buf = lzf.Compress(append(w.buf, make([]byte, maxHeader)...), s)
	data := w.buf[start+maxHeader:]
	w.buf = w.buf[:start]
	if len(s)-len(data) < minSaved {
		return false
	}
	w.compressed(data, len(s))
	return true
}

func (w *writer) int(n int32) {
	switch n {
	case int32(int8(n)):
		w.buf = append(w.buf, asInt8, byte(n))
	case int32(int16(n)):
		w.buf = binary.LittleEndian.AppendUint16(append(w.buf, asInt16), uint16(n))
	default:
		w.buf = binary.LittleEndian.AppendUint32(append(w.buf, asInt32), uint32(n))
	}
}

// compressed writes a string of size bytes that is already LZF.
func (w *writer) compressed(data []byte, size int) {
	w.byte(asLZF)
	w.length(len(data))
	w.length(size)
	w.buf = append(w.buf, data...)
}

func (w *writer) score(f float64) {
	w.buf = binary.LittleEndian.AppendUint64(w.buf, math.Float64bits(f))
}

func (w *writer) scoreText(f float64) {
	switch {
	case math.IsInf(f, 1):
		w.byte(scoreInfinity)
	case math.IsInf(f, -1):
		w.byte(scoreMinusInfinity)
	default:
		text := score.Append17(make([]byte, 0, score.MaxLen), f)
		w.buf = append(append(w.buf, byte(len(text))), text...)
	}
}
