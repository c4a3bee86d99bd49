package listpack

// A step cannot start until the one before has read its entry's size. In a run
// of entries of one size it can, and that is several times faster. So a walk
// looks for such a run after every few plain steps.
const plainSteps = 16

// skip returns the offset that is count entries after offset at.
func skip(b []byte, at, count int) int {
	for {
		for range min(count, plainSteps) {
			head, payload := sizesAt(b, at)
			at += withBacklen(head + payload)
		}
		count -= plainSteps
		if count <= 0 {
			return at
		}
		if code, size := b[at], next(b, at)-at; code < str12 || code > str32 { // the code alone gives the size
			for ; count > 0 && b[at] == code; count-- {
				at += size
			}
		}
	}
}

// skipBack returns the offset that is count entries before offset at.
func skipBack(b []byte, at, count int) int {
	for {
		for range min(count, plainSteps) {
			at = prev(b, at)
		}
		count -= plainSteps
		if count <= 0 {
			return at
		}
		for backlen := b[at-1]; count > 0 && backlen < 0x80 && b[at-1] == backlen; count-- {
			at -= int(backlen) + 1
		}
	}
}
