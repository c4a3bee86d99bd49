package listpack

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// Load makes l a copy of the listpack b, which must be valid.
func (l *Listpack) Load(b []byte) {
	l.Set(b)
	l.count = countEntries(b)
}

// countEntries reads the header's count, and walks the entries only if it is stuck.
func countEntries(b []byte) int {
	if count := binary.LittleEndian.Uint16(b[4:]); count < maxCount {
		return int(count)
	}
	count := 0
	for at := HeaderSize; b[at] != endMark; at = next(b, at) {
		count++
	}
	return count
}

var (
	errHeader = errors.New("listpack: the header does not match the entries")
	errEntry  = errors.New("listpack: an entry is malformed or runs past the end")
)

// Validate checks every byte of untrusted input, and returns the number of
// entries. Like Redis, it accepts encodings that are wider than they need be.
func Validate(b []byte) (count int, err error) {
	if len(b) < EmptySize || int64(binary.LittleEndian.Uint32(b)) != int64(len(b)) || b[len(b)-1] != endMark {
		return 0, errHeader
	}
	for at, end := HeaderSize, len(b)-1; at < end; count++ {
		if b[at] > int64Code || b[at] == str32 && end-at < 5 {
			return 0, errEntry
		}
		head, payload := sizesAt(b, at)
		if payload < 0 || payload >= end-at-head || !startsWithBacklen(b[at+head+payload:end], head+payload) {
			return 0, errEntry
		}
		at += withBacklen(head + payload)
	}
	if stated := int(binary.LittleEndian.Uint16(b[4:])); stated != maxCount && stated != count {
		return 0, errHeader
	}
	return count, nil
}

func startsWithBacklen(b []byte, size int) bool {
	if size < 1<<7 {
		return int(b[0]) == size
	}
	var backlen [5]byte
	want := backlen[:backlenWidth(size)]
	writeBacklen(want, size)
	return bytes.HasPrefix(b, want)
}
