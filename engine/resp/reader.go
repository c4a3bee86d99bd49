package resp

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"

	"prevlen/engine/decimal"
)

// MaxNesting is how deep the aggregates of a reply may lie within each other.
const MaxNesting = 128

// A Reader reads whole replies from a stream and checks them, so that Next
// and Skip can trust them. Its memory follows the bytes that have arrived,
// whatever sizes they announce.
type Reader struct {
	source io.Reader
	buf    []byte
	start  int // where the unfinished reply begins in buf

	// How far that reply has been checked, so that each byte is read once.
	checked  int   // its whole values so far, in bytes
	searched int   // the bytes after those that hold no line end
	open     []int // the items that each enclosing aggregate still lacks
}

// NewReader returns a Reader of the replies in source.
func NewReader(source io.Reader) *Reader { return &Reader{source: source} }

// Read returns the next reply, which is valid until the next call. After a
// timeout it can be called again, and nothing is lost.
func (r *Reader) Read() ([]byte, error) {
	for {
		size, items, err := r.measure(r.buf[r.start+r.checked:])
		if size == 0 && err == nil {
			err = r.fill()
		}
		if err != nil {
			return nil, err
		}
		r.checked += size
		switch {
		case items > 0 && len(r.open) == MaxNesting:
			return nil, ProtocolError("reply nested too deeply")
		case items > 0:
			r.open = append(r.open, items)
		case size > 0 && r.completesReply():
			reply := r.buf[r.start : r.start+r.checked]
			r.start, r.checked = r.start+r.checked, 0
			return reply, nil
		}
	}
}

// completesReply counts one whole value against the aggregates around it.
func (r *Reader) completesReply() bool {
	for last := len(r.open) - 1; last >= 0; last-- {
		if r.open[last]--; r.open[last] > 0 {
			return false
		}
		r.open = r.open[:last]
	}
	return true
}

// measure checks the scalar or aggregate header that opens input. Its size is
// 0 if it is unfinished.
func (r *Reader) measure(input []byte) (size, items int, err error) {
	if len(input) == 0 {
		return 0, 0, nil
	}
	kind := Kind(input[0])
	if !kind.known() {
		return 0, 0, ProtocolError("got " + string(AppendQuoted(nil, input[:1], false)) + " as reply type byte")
	}
	end := r.searched + bytes.IndexByte(input[r.searched:], '\r')
	if end < r.searched || end+1 == len(input) {
		r.searched = len(input) - 1
		return 0, 0, nil
	}
	r.searched = 0
	line, size := input[1:end], end+2
	if input[end+1] != '\n' {
		return 0, 0, malformed(kind)
	}
	switch kind {
	case Bulk, Verbatim, BulkError, Array, Set, Push, Map, Attribute:
		return measureCounted(kind, line, input, size)
	}
	if !validScalar(kind, line) {
		return 0, 0, malformed(kind)
	}
	return size, 0, nil
}

// measureCounted is measure for a value whose header, input[:start], holds a length.
func measureCounted(kind Kind, line, input []byte, start int) (size, items int, err error) {
	length, ok := decimal.Parse(line)
	if length == -1 && (kind == Bulk || kind == Array) {
		return start, 0, nil
	}
	if !ok || length < 0 || length > math.MaxInt32 {
		return 0, 0, malformed(kind)
	}
	n := int(length)
	switch kind {
	case Array, Set, Push:
		return start, n, nil
	case Map:
		return start, 2 * n, nil
	case Attribute:
		return start, 2*n + 1, nil // its pairs, and the value that they describe
	}
	end := start + n
	if end+2 > len(input) {
		return 0, 0, nil
	}
	if string(input[end:end+2]) != "\r\n" || kind == Verbatim && (n < 4 || input[start+3] != ':') {
		return 0, 0, malformed(kind)
	}
	return end + 2, 0, nil
}

func (k Kind) known() bool {
	switch k {
	case Status, Error, Integer, Bulk, Array, Null, Boolean, Double, BigNumber, BulkError, Verbatim, Map, Set, Push, Attribute:
		return true
	}
	return false
}

func validScalar(kind Kind, line []byte) bool {
	switch kind {
	case Integer:
		_, ok := decimal.Parse(line)
		return ok
	case Null:
		return len(line) == 0
	case Boolean:
		return string(line) == "t" || string(line) == "f"
	case Double:
		_, err := strconv.ParseFloat(string(line), 64)
		return !errors.Is(err, strconv.ErrSyntax) || string(line) == "-nan" // as Redis 6 spells it
	case BigNumber:
		digits := bytes.TrimPrefix(line, []byte("-"))
		return len(digits) > 0 && len(bytes.TrimLeft(digits, "0123456789")) == 0
	}
	return true
}

func malformed(kind Kind) error { return ProtocolError("malformed '" + string(kind) + "' reply") }

// fill waits for more input, having dropped the replies already returned.
func (r *Reader) fill() error {
	const usual, kept = 64 << 10, 4 << 20
	if unfinished := r.buf[r.start:]; r.start > 0 {
		if cap(r.buf) > kept {
			r.buf = nil
		}
		r.buf, r.start = append(r.buf[:0], unfinished...), 0
	}
	if len(r.buf) == cap(r.buf) || cap(r.buf) < usual {
		r.buf = slices.Grow(r.buf, max(usual, len(r.buf)))
	}
	n, err := r.source.Read(r.buf[len(r.buf):cap(r.buf)])
	r.buf = r.buf[:len(r.buf)+n]
	if n > 0 {
		return nil // the source will give its error again
	}
	if err == io.EOF && len(r.buf) > 0 {
		return io.ErrUnexpectedEOF
	}
	return err
}
