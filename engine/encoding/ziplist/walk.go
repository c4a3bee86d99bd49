package ziplist

import "encoding/binary"

// A step cannot start until the one before has read its entry's size. In a run
// of entries of one size it can, and that is several times faster. So a walk
// looks for such a run after every few plain steps.
const plainSteps = 16

// skip returns the offset that is count entries after offset at.
func skip(b []byte, at, count int) int {
	for {
		for range min(count, plainSteps) {
			_, at = payloadAt(b, at+widthAt(b, at))
		}
		count -= plainSteps
		if count <= 0 {
			return at
		}
		if size := next(b, at) - at; b[at] < wideMark && (b[at+1] < str14 || b[at+1] >= int16Code) { // two bytes alone give the size
			for start := binary.LittleEndian.Uint16(b[at:]); count > 0 && binary.LittleEndian.Uint16(b[at:]) == start; count-- {
				at += size
			}
		}
	}
}

// skipBack returns the offset that is count entries before the entry at offset at.
func skipBack(b []byte, at, count int) int {
	for {
		for range min(count, plainSteps) {
			at -= readPrevlen(b, at)
		}
		count -= plainSteps
		if count <= 0 {
			return at
		}
		for prevlen := b[at]; count > 0 && prevlen < wideMark && b[at] == prevlen; count-- {
			at -= int(prevlen)
		}
	}
}
