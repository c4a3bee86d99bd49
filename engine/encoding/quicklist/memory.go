package quicklist

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// listStruct is the size of Redis's struct for a whole quicklist.
const listStruct = 40

// Memory returns what Redis allocates for the list, without its object.
func (q *Quicklist) Memory() layout.Memory {
	m := layout.Memory{Overhead: listStruct}
	for n := q.head; n != nil; n = n.next {
		values := int64(n.stored())
		if n.block != nil && !n.plain {
			values = packed.Memory(n.block).Values
		}
		nodeStruct, contents := q.allocated(n)
		m.Values, m.Overhead, m.Nodes = m.Values+values, m.Overhead+contents-values, m.Nodes+nodeStruct
	}
	return m
}

// Estimate returns the total of Memory, if all nodes are like the first samples.
func (q *Quicklist) Estimate(samples int) int64 {
	var sum, seen int64
	for n := q.head; n != nil && seen < int64(samples); n = n.next {
		nodeStruct, contents := q.allocated(n)
		sum, seen = sum+nodeStruct+contents, seen+1
	}
	return listStruct + int64(float64(sum)*float64(q.nodes)/float64(max(seen, 1)))
}

// allocated returns Redis's two allocations for a node.
func (q *Quicklist) allocated(n *node) (nodeStruct, contents int64) {
	nodeStruct, lzfHeader := int64(40), 8
	if q.options.Version == encoding.Redis62 {
		nodeStruct, lzfHeader = 32, 4
	}
	if n.block == nil {
		return nodeStruct, layout.Allocated(int64(lzfHeader + len(n.lzf)))
	}
	return nodeStruct, layout.Allocated(int64(n.size))
}

// stored returns the size of the contents of n as they are held.
func (n *node) stored() int {
	if n.block == nil {
		return len(n.lzf)
	}
	return n.size
}
