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
		step.Node = q.locate(n).node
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
type position struct{ node, first int }

// locate walks out from n in both directions, until it reaches an end.
func (q *Quicklist) locate(n *node) position {
	fromHead, fromTail := position{}, position{q.nodes - 1, q.length - n.count}
	for left, right := n.prev, n.next; left != nil; left, right = left.prev, right.next {
		if right == nil {
			return fromTail
		}
		fromHead = position{fromHead.node + 1, fromHead.first + left.count}
		fromTail = position{fromTail.node - 1, fromTail.first - right.count}
	}
	return fromHead
}
