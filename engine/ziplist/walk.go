package ziplist

import "encoding/binary"

// Direction is the way that a walk goes.
type Direction int

// The value of a direction is what each step adds to the index.
const (
	Forward  Direction = 1
	Backward Direction = -1
)

// Next returns the offset of the entry after the one at offset at, or of zlend.
func (z *Ziplist) Next(at int) int { return next(z.bytes(), at) }

// Seek returns the offset of the entry at index, which must exist. Entries
// differ in size, so the only way there is to walk, from the nearer end.
func (z *Ziplist) Seek(index int) (at int, walked Walk) {
	if back := z.Len() - 1 - index; back < index {
		return walkBackward(z.bytes(), z.Tail(), back), Walk{Backward, back}
	}
	return walkForward(z.bytes(), HeaderSize, index), Walk{Forward, index}
}

// A step cannot start until the one before has read its entry's size. In a run
// of entries of one size it can, and that is several times faster. So a walk
// looks for such a run after every few plain steps.
const plainSteps = 16

func walkForward(b []byte, at, steps int) int {
	for steps > 0 {
		if size := next(b, at) - at; size < str14 && b[at] < wideMark {
			shape := binary.LittleEndian.Uint16(b[at:]) // prevlen and encoding
			for ; steps > 0 && binary.LittleEndian.Uint16(b[at:]) == shape; steps-- {
				at += size
			}
		}
		for stop := max(steps-plainSteps, 0); steps > stop; steps-- {
			_, at = payloadAt(b, at+widthAt(b, at))
		}
	}
	return at
}

func walkBackward(b []byte, at, steps int) int {
	for steps > 0 {
		if size := b[at]; size < wideMark {
			for ; steps > 0 && b[at] == size; steps-- {
				at -= int(size)
			}
		}
		for stop := max(steps-plainSteps, 0); steps > stop; steps-- {
			at -= readPrevlen(b, at)
		}
	}
	return at
}

// Walk is the way that Seek went.
type Walk struct {
	Direction Direction
	Steps     int
}

// Value returns the value at offset at. It borrows the ziplist's bytes, or
// digits if it is an integer.
func (z *Ziplist) Value(at int, digits *Digits) []byte {
	value, _ := valueAt(z.bytes(), at, digits)
	return value
}

// valueAt also returns where the entry ends.
func valueAt(b []byte, at int, digits *Digits) (value []byte, end int) {
	at += widthAt(b, at)
	from, to := payloadAt(b, at)
	if code := b[at]; code >= int16Code {
		return digits.spell(code, b[from:to]), to
	}
	return b[from:to], to
}

// Each yields count values, starting at offset at, until yield returns false.
func (z *Ziplist) Each(at, count int, dir Direction, digits *Digits, yield func([]byte) bool) {
	b := z.bytes()
	for range count {
		encoding := at + widthAt(b, at)
		from, to := payloadAt(b, encoding)
		if dir == Forward {
			at = to
		} else {
			at -= readPrevlen(b, at)
		}
		value := b[from:to]
		if code := b[encoding]; code >= int16Code {
			value = digits.spell(code, value)
		}
		if !yield(value) {
			return
		}
	}
}
