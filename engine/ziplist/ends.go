package ziplist

// Pushes and pops are Insert and Delete at an end. Each first tries the common
// case, in which the slack is enough and no prevlen changes its width.

// PushHead makes value the first entry.
func (z *Ziplist) PushHead(value []byte, watch Watcher) (moved int) {
	var e body
	e.encode(value)
	size := narrow + e.size()
	if z.count == 0 || size >= wideMark || size > int(z.start) {
		return z.Insert(HeaderSize, value, watch)
	}
	tailSize := lastSize(z.bytes())
	z.start -= uint32(size)
	entries := z.bytes()[HeaderSize:]
	e.write(entries, 0)
	entries[size] = byte(size)
	z.count++
	z.writeHeader(tailSize)
	return 0
}

// PushTail makes value the last entry. No entry follows, so nothing cascades.
func (z *Ziplist) PushTail(value []byte) (moved int) {
	if len(z.buf) == 0 {
		z.init()
	}
	var e body
	e.encode(value)
	prevSize, end := lastSize(z.bytes()), len(z.buf)-1
	size := prevlenWidth(prevSize) + e.size()
	if size > cap(z.buf)-len(z.buf) {
		return z.Insert(z.End(), value, nil)
	}
	z.buf = z.buf[:len(z.buf)+size]
	e.write(z.buf[end:], prevSize)
	z.buf[end+size] = zlend
	z.count++
	z.writeHeader(size)
	return 0
}

// PopHead shows take the value of the first entry, and removes that entry.
func (z *Ziplist) PopHead(digits *Digits, take func([]byte), watch Watcher) (moved int) {
	b := z.bytes()
	value, end := valueAt(b, HeaderSize, digits)
	take(value)
	if z.count == 1 {
		z.truncate(HeaderSize)
		return 0
	}
	if widthAt(b, end) == wide || oversized(cap(z.buf), len(b)) {
		return z.Delete(HeaderSize, end, 1, watch)
	}
	tailSize := lastSize(b)
	b[end] = 0
	z.start += uint32(end - HeaderSize)
	z.count--
	z.writeHeader(tailSize)
	return 0
}

// PopTail shows take the value of the last entry, and removes that entry.
func (z *Ziplist) PopTail(digits *Digits, take func([]byte)) (moved int) {
	b := z.bytes()
	at := len(b) - 1 - lastSize(b)
	value, end := valueAt(b, at, digits)
	take(value)
	if oversized(cap(z.buf), len(b)) {
		return z.Delete(at, end, 1, nil)
	}
	z.truncate(at)
	return 0
}

// truncate drops the last entry, which is at offset at.
func (z *Ziplist) truncate(at int) {
	b := z.bytes()
	prevSize := readPrevlen(b, at)
	b[at] = zlend
	z.buf = z.buf[:int(z.start)+at+1]
	z.count--
	z.writeHeader(prevSize)
}
