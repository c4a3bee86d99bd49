package ziplist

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
	b := z.bytes()
	if back := z.Len() - 1 - index; back < index {
		at = z.Tail()
		for range back {
			at -= readPrevlen(b, at)
		}
		return at, Walk{Backward, back}
	}
	at = HeaderSize
	for range index {
		at = next(b, at)
	}
	return at, Walk{Forward, index}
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

func valueAt(b []byte, at int, digits *Digits) (value []byte, end int) {
	at += widthAt(b, at)
	from, to := payloadAt(b, at)
	if code := b[at]; code >= int16Code {
		return digits.spell(readInt(code, b[from:to])), to
	}
	return b[from:to], to
}

// Each yields count values, starting at offset at, until yield returns false.
func (z *Ziplist) Each(at, count int, dir Direction, digits *Digits, yield func([]byte) bool) {
	b := z.bytes()
	for range count {
		value, end := valueAt(b, at, digits)
		if !yield(value) {
			return
		}
		if dir == Forward {
			at = end
		} else {
			at -= readPrevlen(b, at)
		}
	}
}

// Find yields the index and offset of each entry that equals value, among the
// first count entries in that direction, until yield returns false.
func (z *Ziplist) Find(value []byte, dir Direction, count int, yield func(index, at int) bool) {
	var want body
	want.encode(value)
	b := z.bytes()
	index, at := z.first(dir)
	for count > 0 {
		var skipped int
		if at, skipped = want.scan(b, at, count, dir); skipped == count {
			return
		}
		index += skipped * int(dir)
		if !yield(index, at) {
			return
		}
		index, at, count = index+int(dir), step(b, at, dir), count-skipped-1
	}
}

// first returns the index and offset at which a walk in that direction starts.
func (z *Ziplist) first(dir Direction) (index, at int) {
	if dir == Forward {
		return 0, HeaderSize
	}
	return z.Len() - 1, z.Tail()
}

func step(b []byte, at int, dir Direction) int {
	if dir == Forward {
		return next(b, at)
	}
	return at - readPrevlen(b, at)
}

// scan looks for e among count entries, starting at offset at. It returns the
// offset of the first match and the number of entries before it, which is
// count if none matches. Equal values have equal bodies, so it decodes nothing.
func (e *body) scan(b []byte, at, count int, dir Direction) (found, skipped int) {
	for skipped := range count {
		if encoding := at + widthAt(b, at); b[encoding] == e.head[0] && e.isAt(b[encoding:]) {
			return at, skipped
		}
		at = step(b, at, dir)
	}
	return 0, count
}

func (e *body) isAt(b []byte) bool {
	return string(b[:e.headSize]) == string(e.head[:e.headSize]) &&
		string(b[e.headSize:e.size()]) == string(e.text)
}
