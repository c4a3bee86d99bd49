package encoding

import "encoding/binary"

// Pattern is a value to search for. Values in one container tend to start
// alike, so it compares their last 8 bytes first, as one word.
type Pattern struct {
	value        []byte
	ending, mask uint64 // the mask leaves out what comes before a short value
}

// NewPattern returns a pattern that borrows value.
func NewPattern(value []byte) Pattern {
	p := Pattern{value: value}
	for _, c := range value[max(len(value)-8, 0):] {
		p.ending, p.mask = p.ending>>8|uint64(c)<<56, p.mask>>8|0xFF<<56
	}
	return p
}

// Matches reports whether b[from:to] equals the value.
func (p *Pattern) Matches(b []byte, from, to int) bool {
	return (to < 8 || binary.LittleEndian.Uint64(b[to-8:to:to])&p.mask == p.ending) && string(b[from:to]) == string(p.value)
}
