package quicklist

import (
	"sync"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
)

// pools hold the dropped nodes of each version, with their buffers. Without
// them, a queue of large values would spend most of its time collecting garbage.
var pools [len(encoding.Versions)]sync.Pool

// recycle keeps a node that has left its list.
func (q *Quicklist) recycle(n *node) {
	if n.block != nil && !n.shared {
		*n = node{block: n.block}
		pools[q.options.Version].Put(n)
	}
}

// emptyNode returns a node that is expected to grow to about size bytes.
func (q *Quicklist) emptyNode(size int) *node {
	n, ok := pools[q.options.Version].Get().(*node)
	if !ok {
		return &node{block: packed.New(q.options.Version)}
	}
	n.block.Recycle(128 + size + size/4)
	return n
}
