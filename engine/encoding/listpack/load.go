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
	for entries := b[HeaderSize : len(b)-1]; len(entries) > 0; count++ {
		size, ok := checkedSize(entries)
		if !ok {
			return 0, errEntry
		}
		entries = entries[size:]
	}
	if stated := int(binary.LittleEndian.Uint16(b[4:])); stated != maxCount && stated != count {
		return 0, errHeader
	}
	return count, nil
}

// checkedSize returns the size of the entry that starts b, if it is whole and
// its backlen is right.
func checkedSize(b []byte) (size int, ok bool) {
	var head, backlen [5]byte // head is padded, so that a cut entry can be read
	copy(head[:], b)
	from, payload := sizesAt(head[:], 0)
	to := from + payload
	if b[0] > int64Code || to < from || to >= len(b) {
		return 0, false
	}
	want := backlen[:backlenWidth(to)]
	writeBacklen(want, to)
	return to + len(want), bytes.HasPrefix(b[to:], want)
}
