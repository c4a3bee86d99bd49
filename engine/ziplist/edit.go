package ziplist

// Every edit returns the number of bytes of other entries that it moved in
// memory, and tells its Watcher, which may be nil, of each step of a cascade.

// Watcher follows a cascade.
type Watcher func(Resize)

// Resize is one step of a cascade: a prevlen changed its width.
type Resize struct {
	Entry    int // 0 for the entry right after the edit, 1 for the next, ...
	PrevSize int // the number that its prevlen now holds
	From, To int // the entry's own size, before and after
}

// Insert puts value before the entry at offset at, or last if at is End.
func (z *Ziplist) Insert(at int, value []byte, watch Watcher) (moved int) {
	g := z.openGap(at)
	g.insert(value, watch)
	return g.close()
}

// Delete removes the entries from offset from up to offset to, of which there
// are count.
func (z *Ziplist) Delete(from, to, count int, watch Watcher) (moved int) {
	g := z.openGap(from)
	g.delete(to-from, count, watch)
	return g.close()
}

// Replace sets the value at offset at. As in Redis it is a delete and then an
// insert, and each of the two can change the prevlens that follow.
func (z *Ziplist) Replace(at int, value []byte, watch Watcher) (moved int) {
	g := z.openGap(at)
	g.delete(z.Next(at)-at, 1, watch)
	g.insert(value, watch)
	return g.close()
}

// Remove deletes the first limit entries that equal value, in that direction,
// and tells removed the index that each had when its turn came. The bytes are
// those of deleting one by one, but the gap travels with the search, so the
// time is linear however many match.
func (z *Ziplist) Remove(value []byte, dir Direction, limit int, watch Watcher, removed func(index int)) (moved int) {
	want := newPattern(value)
	index, at := z.first(dir)
	at, skipped := want.scan(z.bytes(), at, z.Len(), dir)
	if skipped == z.Len() {
		return 0
	}
	g := z.openGap(at)
	g.spare = z.Size() / 50 // enough for every cascade: 4 bytes in 250 at most
	for unseen := z.Len(); skipped < unseen; at, skipped = want.scan(z.bytes(), at, unseen, dir) {
		g.moveTo(at)
		g.delete(z.Next(g.to)-g.to, 1, watch)
		index += skipped * int(dir)
		removed(index)
		if unseen, limit = unseen-skipped-1, limit-1; limit == 0 {
			break
		}
		if at = g.to; dir == Backward {
			index, at = index-1, g.from-g.prevSize
		}
	}
	return g.close()
}

// gap is an edit in progress: a hole between two entries. Deleting makes the
// hole bigger, inserting fills it, and closing it ends the edit.
//
//	| header | entries before |   hole   | entries after | zlend |
//	                          ^from      ^to
type gap struct {
	z        *Ziplist
	from, to int
	prevSize int // the size of the entry before the hole, or 0
	lastSize int // the size of the last entry
	spare    int // extra room to take when a cascade needs any
	moved    int
}

func (z *Ziplist) openGap(at int) gap {
	z.init()
	g := gap{z: z, from: at, to: at, lastSize: lastSize(z.bytes())}
	if g.prevSize = g.lastSize; at < z.End() {
		g.prevSize = readPrevlen(z.bytes(), at)
	}
	return g
}

// delete drops the count entries, size bytes in all, that follow the hole.
func (g *gap) delete(size, count int, watch Watcher) {
	g.to += size
	g.z.count -= uint32(count)
	g.relink(prevlenWidth(g.prevSize), watch)
}

// insert writes an entry at the start of the hole.
func (g *gap) insert(value []byte, watch Watcher) {
	var e body
	e.encode(value)
	size := prevlenWidth(g.prevSize) + e.size()
	width := prevlenWidth(size)
	if size < wide-narrow {
		// Redis never lets an insert shrink the ziplist, so after a tiny
		// entry a wide prevlen stays wide.
		width = widthAt(g.z.bytes(), g.to)
	}
	g.reserve(size + max(cascadeGrowth(g.z.bytes(), g.to, width), 0))
	e.write(g.z.bytes()[g.from:], g.prevSize)
	g.from, g.prevSize = g.from+size, size
	g.z.count++
	g.relink(width, watch)
}

// relink tells the entry after the hole the size of its new neighbour, in a
// prevlen of the given width.
//
// A change of width changes that entry's own size, which the next entry must
// record in turn. If that takes a wider prevlen there too, the change runs on:
// this is the cascade. Only the first entry can shrink. The others keep a wide
// prevlen even for a small number, so that edits cannot make them flap.
func (g *gap) relink(width int, watch Watcher) {
	// Measuring first lets each entry move once, towards the hole.
	growth := cascadeGrowth(g.z.bytes(), g.to, width)
	g.reserve(growth)
	b, src, prevSize := g.z.bytes(), g.to, g.prevSize
	g.to -= growth
	for i, dst := 0, g.to; b[src] != zlend; i++ {
		oldWidth := widthAt(b, src)
		if width == oldWidth {
			writePrevlen(b, src, width, prevSize)
			return
		}
		end := next(b, src)
		size := end - src - oldWidth + width
		if dst+size != end {
			g.moved += copy(b[dst+width:], b[src+oldWidth:end])
		}
		writePrevlen(b, dst, width, prevSize)
		if watch != nil {
			watch(Resize{Entry: i, PrevSize: prevSize, From: end - src, To: size})
		}
		src, dst, prevSize = end, dst+size, size
		width = max(widthAt(b, src), prevlenWidth(size))
	}
	g.lastSize = prevSize
}

// cascadeGrowth returns the bytes that the ziplist gains if the entry at
// offset at gets a prevlen of the given width.
func cascadeGrowth(b []byte, at, width int) (growth int) {
	for b[at] != zlend && width != widthAt(b, at) {
		change, end := width-widthAt(b, at), next(b, at)
		growth += change
		at, width = end, max(widthAt(b, end), prevlenWidth(end-at+change))
	}
	return growth
}

// moveTo puts the hole before the entry at offset at, by carrying the entries
// in between across it.
func (g *gap) moveTo(at int) {
	b := g.z.bytes()
	g.prevSize = readPrevlen(b, at)
	if at >= g.to {
		moved := copy(b[g.from:], b[g.to:at])
		g.from, g.to, g.moved = g.from+moved, at, g.moved+moved
		return
	}
	moved := copy(b[g.to-(g.from-at):], b[at:g.from])
	g.from, g.to, g.moved = at, g.to-moved, g.moved+moved
}

// reserve makes the hole at least size bytes.
func (g *gap) reserve(size int) {
	if g.to-g.from < size {
		g.resize(size + g.spare)
	}
}

func (g *gap) resize(size int) {
	g.moved += g.z.resize(g.from, g.to, size)
	g.to = g.from + size
}

func (g *gap) close() (moved int) {
	g.resize(0)
	g.z.writeHeader(g.lastSize)
	return g.moved
}
