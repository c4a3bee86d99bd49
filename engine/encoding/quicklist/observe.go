package quicklist

import (
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// Observer is told what happens inside a quicklist.
type Observer interface {
	// Step is told that a node was opened, split, merged, compressed,
	// decompressed or dropped.
	Step(layout.Step)
	// Watch is given a block whose elements are about to be edited, and the
	// index of the first. The edit is made through the list that it returns.
	Watch(block packed.List, first int) packed.List
}

func (q *Quicklist) report(n *node, step layout.Step) {
	if q.Observer != nil {
		step.Node = q.locate(n).index
		q.Observer.Step(step)
	}
}

func (q *Quicklist) reportOpened(n *node, value []byte, refuser *node) {
	step, o := layout.Step{Action: layout.Opened, Cause: layout.NoNode}, q.options
	switch {
	case n.plain:
		step.Cause, step.Limit = layout.Large, o.Fill.Exceeded(o.Version, 1, len(value))
	case refuser != nil && !refuser.plain:
		step.Cause, step.Limit = layout.Exceeded, o.Fill.Exceeded(o.Version, refuser.count+1, refuser.size+q.estimate(value))
	}
	q.report(n, step)
}

// position is the index of a node, and of its first element.
type position struct{ index, first int }

// landmark is a node whose position is known. It keeps a traced walk through
// many nodes from counting them again at each one.
type landmark struct {
	node *node
	position
}

// editedAfter forgets the landmark, unless it comes just before the edit.
func (l *landmark) editedAfter(prev *node) {
	if l.node != nil && l.node != prev {
		l.node = nil
	}
}

// locate returns the position of n, and leaves a landmark before it.
func (q *Quicklist) locate(n *node) position {
	at := q.search(n)
	if n.prev != nil {
		q.landmark = landmark{n.prev, position{at.index - 1, at.first - n.prev.count}}
	}
	return at
}

// search walks out from n in both directions, to an end or to the landmark.
func (q *Quicklist) search(n *node) position {
	known := q.landmark
	var leftward, rightward int // the elements between the start of n and that of left or right
	for steps, left, right := 0, n, n; ; steps++ {
		switch {
		case left.prev == nil:
			return position{steps, leftward}
		case left == known.node:
			return position{known.index + steps, known.first + leftward}
		case right.next == nil:
			return position{q.nodes - 1 - steps, q.length - right.count - rightward}
		case right == known.node:
			return position{known.index - steps, known.first - rightward}
		}
		leftward, rightward = leftward+left.prev.count, rightward+right.count
		left, right = left.prev, right.next
	}
}
