package linkedlist

// Stride is the distance between the nodes that the directory knows.
const Stride = 16

// directory is a short cut that Redis's list does not have: the address of
// every 16th node, over the stretch of the list that has been asked about.
//
//	marks        0               1               2
//	             v               v               v
//	nodes  o-o-o-o-o-o- ... -o-o-o-o-o- ... -o-o-o-o-o-o-o
//	index        first           first+16        first+32
//
// Seek extends the stretch when it must. An edit outside the stretch at most
// shifts first. An edit inside drops the marks on its shorter side, and they
// cost no more to rebuild than the search that led to that edit.
type directory struct {
	ring  []Node // its length is a power of two
	start int    // where mark 0 is in the ring
	count int
	first int // the index of mark 0
}

// Walk is the way that Seek went.
type Walk struct {
	Direction Direction
	Steps     int
	FromMark  bool // it started at a mark of the directory, not at an end
	Surveyed  int  // nodes walked beforehand, to extend the directory
}

// Seek returns the node at index, which must exist, in amortised constant time.
func (l *List) Seek(index int) (Node, Walk) {
	from, n := l.nearerEnd(index)
	var walk Walk
	if distance := max(index-from, from-index); distance > Stride {
		walk.FromMark, walk.Surveyed = true, l.survey(index)
		from, n = l.directory.nearest(index)
	}
	walk.Direction, walk.Steps = Forward, index-from
	if index < from {
		walk.Direction, walk.Steps = Backward, from-index
	}
	return l.walk(n, walk.Steps, walk.Direction), walk
}

func (l *List) nearerEnd(index int) (int, Node) {
	if last := l.length - 1; last-index < index {
		return last, l.tail
	}
	return 0, l.head
}

func (l *List) walk(n Node, steps int, dir Direction) Node {
	for range steps {
		n = l.nodes.at(n).neighbour(dir)
	}
	return n
}

// survey extends the directory until it covers index, which is more than a
// stride from either end. It returns the number of nodes walked.
func (l *List) survey(index int) (walked int) {
	d := &l.directory
	if d.count == 0 {
		first, n := l.nearerEnd(index)
		d.grow()
		d.first, d.count, *d.mark(0) = first, 1, n
	}
	for ; index < d.first; walked += Stride {
		n := l.walk(*d.mark(0), Stride, Backward)
		d.grow()
		d.start, d.first, d.count = d.start-1, d.first-Stride, d.count+1
		*d.mark(0) = n
	}
	for ; index > d.last(); walked += Stride {
		d.grow()
		*d.mark(d.count) = l.walk(*d.mark(d.count - 1), Stride, Forward)
		d.count++
	}
	return walked
}

func (d *directory) held() int { return 4 * len(d.ring) }

func (d *directory) mark(i int) *Node { return &d.ring[(d.start+i)&(len(d.ring)-1)] }

// last returns the index of the last mark.
func (d *directory) last() int { return d.first + (d.count-1)*Stride }

func (d *directory) nearest(index int) (int, Node) {
	i := (index - d.first + Stride/2) / Stride
	return d.first + i*Stride, *d.mark(i)
}

// grow makes room for one more mark.
func (d *directory) grow() {
	if d.count < len(d.ring) {
		return
	}
	ring := make([]Node, max(2*d.count, 16))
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
	d.start, d.first, d.count = d.start+dropped, d.first+dropped*Stride+delta, after
}

func (d *directory) marksBefore(index int) int {
	return min(max(index-d.first+Stride-1, 0)/Stride, d.count)
}

func (d *directory) replaced(index int, n Node) {
	if d.first <= index && index <= d.last() && (index-d.first)%Stride == 0 {
		*d.mark((index - d.first) / Stride) = n
	}
}
