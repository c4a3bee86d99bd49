package quicklist

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// structs are the sizes of Redis's C structs.
var structs = [...]struct{ list, node, lzf int64 }{encoding.Redis62: {40, 32, 4}, encoding.Redis8: {48, 40, 8}}

// Memory returns what Redis allocates for the list, without its object.
func (q *Quicklist) Memory() layout.Memory {
	sizes := structs[q.options.Version]
	m := layout.Memory{Overhead: sizes.list, Nodes: int64(q.nodes) * sizes.node}
	for n := q.head; n != nil; n = n.next {
		values := int64(n.stored())
		if n.block != nil && !n.plain {
			values = packed.Memory(n.block).Values
		}
		m.Values, m.Overhead = m.Values+values, m.Overhead+q.contentsSize(n)-values
	}
	return m
}

// Estimate returns the total of Memory, if all nodes are like the first samples.
func (q *Quicklist) Estimate(samples int) int64 {
	sizes := structs[q.options.Version]
	var sum, seen int64
	for n := q.head; n != nil && seen < int64(samples); n = n.next {
		sum, seen = sum+sizes.node+q.contentsSize(n), seen+1
	}
	return sizes.list + int64(float64(sum)*float64(q.nodes)/float64(max(seen, 1)))
}

// contentsSize returns the bytes that a node points to in Redis.
func (q *Quicklist) contentsSize(n *node) int64 {
	if n.block == nil {
		return structs[q.options.Version].lzf + int64(len(n.lzf))
	}
	return int64(n.size)
}

// stored returns the size of the contents of n as they are held.
func (n *node) stored() int {
	if n.block == nil {
		return len(n.lzf)
	}
	return n.size
}
