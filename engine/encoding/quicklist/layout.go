package quicklist

import (
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// Layout copies the nodes that hold a range of elements, or both ends of a long
// run of them.
func (q *Quicklist) Layout(elements layout.Range) *layout.Chain {
	o := q.options
	chain := &layout.Chain{Len: q.nodes, Fill: int(o.Fill), MaxSize: o.Fill.MaxSize(), MaxCount: o.Fill.MaxCount(), Depth: int(o.Depth)}
	nodes := layout.Range{Stop: -1}
	if elements.Len() > 0 {
		nodes = layout.Range{Start: q.Place(elements.Start).Node, Stop: q.Place(elements.Stop).Node}
	}
	var at position
	for n := q.head; n != nil; n = n.next {
		if n.block == nil {
			chain.CompressedNodes++
		}
		if n.plain {
			chain.PlainNodes++
		}
		chain.Size += int64(n.size)
		chain.Stored += int64(n.stored())
		if nodes.Keeps(at.index) {
			chain.Nodes = append(chain.Nodes, q.layoutNode(n, at, elements))
		}
		at = position{at.index + 1, at.first + n.count}
	}
	return chain
}

func (q *Quicklist) layoutNode(n *node, at position, elements layout.Range) layout.Node {
	described := layout.Node{Index: at.index, First: at.first, Count: n.count, Size: n.size, Compressed: len(n.lzf)}
	if n.plain {
		described.Plain = &layout.Element{Index: at.first, Value: layout.NewExcerpt(plainValue(q.read(n)))}
	} else {
		described.Block = packed.Layout(q.read(n), at.first, elements.Keeps)
	}
	return described
}

// Place is where an element is.
type Place struct {
	Node         int // the index of its node
	Index, Count int // its own index in that node, of so many
}

// Place returns where the element at index is.
func (q *Quicklist) Place(index int) Place {
	n, first := q.nodeAt(index)
	return Place{q.locate(n).index, index - first, n.count}
}
