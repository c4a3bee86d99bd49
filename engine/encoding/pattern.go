package encoding

import "encoding/binary"

// Pattern is a value to search for.
type Pattern struct {
	value  []byte
	ending uint64
}

// NewPattern returns a pattern that borrows value.
func NewPattern(value []byte) Pattern { return Pattern{value, ending(value)} }

// Matches reports whether b equals the value. Values in one container tend to
// start alike, so it compares their endings first.
func (p *Pattern) Matches(b []byte) bool {
	return len(b) == len(p.value) && ending(b) == p.ending && string(b) == string(p.value)
}

// ending returns the last 8 bytes of b, or only the last if it is shorter.
func ending(b []byte) uint64 {
	if len(b) >= 8 {
		return binary.LittleEndian.Uint64(b[len(b)-8:])
	} else if len(b) > 0 {
		return uint64(b[len(b)-1])
	}
	return 0
}
