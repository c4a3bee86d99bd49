package linkedlist

// stride is the distance between the nodes that the directory knows.
const stride = 16

// directory is a short cut that Redis's list does not have: the address of
// every 16th node, over the stretch of the list that has been asked about.
//
//	marks        0               1               2
//	             v               v               v
//	nodes  o-o-o-o-o-o- ... -o-o-o-o-o- ... -o-o-o-o-o-o-o
//	index        first           first+16        first+32
//
// A seek extends the stretch when it must. An edit outside the stretch at most
// shifts first. An edit inside drops the marks on its shorter side, and they
// cost no more to rebuild than the search that led to that edit.
type directory struct {
	ring  []address // its length is a power of two
	start int       // where mark 0 is in the ring
	count int
	first int // the index of mark 0
}

// nearest returns a known place within a stride of index, in amortized
// constant time.
func (l *List) nearest(index int) Cursor {
	end := l.Head()
	if l.length-1-index < index {
		end = l.Tail()
	}
	if max(index-end.index, end.index-index) <= stride {
		return end
	}
	d := &l.directory
	if d.count == 0 {
		d.grow()
		d.first, d.count, *d.mark(0) = end.index, 1, end.node
	}
	for index < d.first {
		c := l.walk(d.cursor(0), d.first-stride)
		d.grow()
		d.start, d.first, d.count = d.start-1, c.index, d.count+1
		*d.mark(0) = c.node
	}
	for index > d.last() {
		c := l.walk(d.cursor(d.count-1), d.last()+stride)
		d.grow()
		*d.mark(d.count) = c.node
		d.count++
	}
	return d.cursor((index - d.first + stride/2) / stride)
}

func (d *directory) held() int { return 4 * len(d.ring) }

func (d *directory) mark(i int) *address { return &d.ring[(d.start+i)&(len(d.ring)-1)] }

// last returns the index of the last mark.
func (d *directory) last() int { return d.first + (d.count-1)*stride }

func (d *directory) cursor(i int) Cursor { return Cursor{*d.mark(i), d.first + i*stride} }

// grow makes room for one more mark.
func (d *directory) grow() {
	if d.count < len(d.ring) {
		return
	}
	ring := make([]address, max(2*d.count, 16))
	for i := range d.count {
		ring[i] = *d.mark(i)
	}
	d.ring, d.start = ring, 0
}

func (d *directory) inserted(index int) {
	if d.count > 0 {
		d.shift(index, index, +1)
	}
}

func (d *directory) deleted(index int) {
	if d.count > 0 {
		d.shift(index, index+1, -1)
	}
}

// shift records that the nodes from index from up to index to are gone, and
// that the indexes of those after them have changed by delta.
func (d *directory) shift(from, to, delta int) {
	before, after := d.marksBefore(from), d.count-d.marksBefore(to)
	if before >= after {
		d.count = before
		return
	}
	dropped := d.count - after
	d.start, d.first, d.count = d.start+dropped, d.first+dropped*stride+delta, after
}

func (d *directory) marksBefore(index int) int {
	return min(max(index-d.first+stride-1, 0)/stride, d.count)
}

func (d *directory) replaced(index int, n address) {
	if d.first <= index && index <= d.last() && (index-d.first)%stride == 0 {
		*d.mark((index - d.first) / stride) = n
	}
}
