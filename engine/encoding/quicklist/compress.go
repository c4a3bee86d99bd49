package quicklist

import (
	"slices"

	"prevlen/engine/encoding/block"
	"prevlen/engine/encoding/lzf"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// Redis leaves a node as it is unless compression is worth its while.
const (
	minCompressed = 48
	minSaving     = 9
)

// compressor is what compress needs to know of the edit that has just been made.
type compressor struct {
	due      bool    // nodes have been opened, linked or unlinked
	opened   []*node // those that may have to be compressed
	hasInner bool
}

func (q *Quicklist) compressLater(n *node) {
	if q.options.Depth > 0 && !slices.Contains(q.opened, n) {
		q.due, q.opened = true, append(q.opened, n)
	}
}

// forget takes n off the nodes to be compressed.
func (q *Quicklist) forget(n *node) {
	if q.options.Depth > 0 {
		q.due, q.opened = true, slices.DeleteFunc(q.opened, func(other *node) bool { return other == n })
	}
}

// compress ends every edit. It leaves Depth nodes at each end uncompressed, and
// all those between them compressed.
func (q *Quicklist) compress() {
	if q.due {
		q.applyDepth()
	}
}

func (q *Quicklist) applyDepth() {
	depth := int(q.options.Depth)
	hadInner := q.hasInner
	q.hasInner = q.nodes > 2*depth
	left, right := q.head, q.tail
	for i := 0; (hadInner || q.hasInner) && i < min(depth, q.nodes); i++ {
		q.makeOuter(left)
		q.makeOuter(right)
		left, right = left.next, right.prev
	}
	if q.hasInner {
		// New nodes at an end push the nodes at the boundary inwards.
		for n := left; n != right.next && !n.inner; n = n.next {
			q.makeInner(n)
		}
		for n := right; n != left.prev && !n.inner; n = n.prev {
			q.makeInner(n)
		}
		for len(q.opened) > 0 {
			q.makeInner(q.opened[0])
		}
	}
	clear(q.opened)
	q.due, q.opened = false, q.opened[:0]
}

func (q *Quicklist) makeOuter(n *node) {
	q.forget(n)
	q.decompress(n)
	n.inner = false
}

func (q *Quicklist) makeInner(n *node) {
	q.forget(n)
	n.inner = true
	if n.block == nil || n.size < minCompressed {
		return
	}
	scratch := block.Scratch()
	defer scratch.Release()
	scratch.Bytes = lzf.Compress(scratch.Bytes, n.bytes())
	if len(scratch.Bytes)+minSaving <= n.size {
		n.block, n.lzf, n.shared = nil, slices.Clone(scratch.Bytes), false
		q.hold(n, cap(n.lzf))
		q.report(n, layout.Step{Action: layout.Compressed, Size: n.size, Stored: len(n.lzf)})
	}
}

func (q *Quicklist) decompress(n *node) {
	if n.block == nil {
		n.block, n.lzf, n.shared = q.read(n), nil, false
		q.update(n)
	}
}

// read returns the block of n, or a decompressed copy that leaves n as it is.
func (q *Quicklist) read(n *node) packed.List {
	if n.block != nil {
		return n.block
	}
	q.report(n, layout.Step{Action: layout.Decompressed, Size: n.size, Stored: len(n.lzf)})
	scratch := block.Scratch()
	defer scratch.Release()
	var err error
	scratch.Bytes, err = lzf.Decompress(scratch.Bytes, n.lzf, n.size)
	if err != nil {
		panic(err) // makeInner wrote it
	}
	copied := packed.New(q.options.Version)
	load(copied, scratch.Bytes, n.plain)
	return copied
}
