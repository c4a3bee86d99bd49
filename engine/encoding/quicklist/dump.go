package quicklist

import (
	"iter"
	"slices"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
)

// Node is the contents of a node, as Redis holds them.
type Node struct {
	Bytes      []byte // a block or a plain value; its LZF if Compressed
	Size       int    // before compression
	Compressed bool
	Plain      bool
}

// Nodes yields the nodes from the head on. They borrow the list's bytes.
func (q *Quicklist) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for n := q.head; n != nil; n = n.next {
			stored := Node{Bytes: n.lzf, Size: n.size, Compressed: n.block == nil, Plain: n.plain}
			if n.block != nil {
				stored.Bytes = n.bytes()
			}
			if !yield(stored) {
				return
			}
		}
	}
}

// AppendNode adds a last node with a copy of a valid block, or of a plain value,
// whatever the fill. It skips an empty block.
func (q *Quicklist) AppendNode(bytes []byte, plain bool) {
	n := q.emptyNode(len(bytes))
	n.plain = plain
	load(n.block, bytes, plain)
	if n.block.Len() > 0 {
		q.link(n, q.tail, encoding.Forward)
		q.compress()
	}
}

// Load fills an empty list with copies of valid nodes, each compressed or not
// as it is given, whatever the depth.
func (q *Quicklist) Load(nodes []Node) {
	depth := q.options.Depth
	q.options.Depth = 0
	for _, given := range nodes {
		if !given.Compressed {
			q.AppendNode(given.Bytes, given.Plain)
			continue
		}
		n := &node{size: given.Size, lzf: slices.Clone(given.Bytes), plain: given.Plain, inner: true}
		n.block = q.read(n)
		q.link(n, q.tail, encoding.Forward)
		n.block, q.hasInner = nil, true
		q.hold(n, cap(n.lzf))
	}
	q.options.Depth = depth
}

// OnlyBlock returns the block of a list that is one packed node, and else nil.
// It is for reading.
func (q *Quicklist) OnlyBlock() packed.List {
	if q.nodes != 1 || q.head.plain {
		return nil
	}
	return q.read(q.head)
}

// load fills an empty block. It is the inverse of node.bytes.
func load(block packed.List, bytes []byte, plain bool) {
	if plain {
		block.Reserve(len(bytes)+maxOverhead, encoding.Forward)
		block.Insert(block.End(), bytes)
	} else {
		block.Load(bytes)
	}
}
