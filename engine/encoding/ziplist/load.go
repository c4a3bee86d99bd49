package ziplist

import (
	"encoding/binary"
	"errors"
)

// Load makes z a copy of the ziplist b, which must be valid.
func (z *Ziplist) Load(b []byte) {
	z.Set(b)
	z.count = uint32(countEntries(b))
}

// countEntries reads zllen, and walks the entries only if it is stuck.
func countEntries(b []byte) int {
	if zllen := binary.LittleEndian.Uint16(b[8:]); zllen < maxZllen {
		return int(zllen)
	}
	count := 0
	for at := HeaderSize; b[at] != zlend; at = next(b, at) {
		count++
	}
	return count
}

var (
	errHeader  = errors.New("ziplist: the header does not match the entries")
	errEntry   = errors.New("ziplist: an entry is malformed or runs past the end")
	errPrevlen = errors.New("ziplist: a prevlen is not the size of the entry before")
)

// Validate checks every byte of untrusted input, and returns the number of
// entries. Like Redis, it accepts encodings that are wider than they need be.
func Validate(b []byte) (count int, err error) {
	if len(b) < EmptySize || int64(binary.LittleEndian.Uint32(b)) != int64(len(b)) || b[len(b)-1] != zlend {
		return 0, errHeader
	}
	end, prevSize := len(b)-1, 0
	for at := HeaderSize; at < end; at += prevSize {
		size, ok := checkedSize(b[at:end])
		if !ok {
			return 0, errEntry
		}
		if readPrevlen(b, at) != prevSize {
			return 0, errPrevlen
		}
		count, prevSize = count+1, size
	}
	zllen := int(binary.LittleEndian.Uint16(b[8:]))
	if lastSize(b) != prevSize || zllen != maxZllen && zllen != count {
		return 0, errHeader
	}
	return count, nil
}

// checkedSize returns the size of the entry that starts b, if it is whole.
func checkedSize(b []byte) (size int, ok bool) {
	var head [wide + 5]byte // padded, so that a cut entry can be read
	copy(head[:], b)
	at := widthAt(b, 0)
	code := head[at]
	known := code <= str32 || intSize[code] > 0 || tinyZero <= code && code <= tinyZero+maxTiny
	from, to := payloadAt(head[:], at)
	return to, b[0] != zlend && known && from <= to && to <= len(b)
}
