package engine

import (
	"bytes"
	"slices"

	"prevlen/engine/resp"
)

// In a large value, each lookup is a chain of cache misses. When a pipeline has
// many on one key, the value can take one link of every chain at a time, so
// that the misses overlap.

// A prefetcher is a value that can draw elements into the processor's cache.
// The sum of what it loaded keeps the compiler from dropping the loads.
type prefetcher interface {
	Prefetch(elements [][]byte) (sum uint32)
}

const (
	lookaheadWindow = 64   // requests
	lookaheadFrom   = 4096 // elements; fewer stay in the cache anyway
	fewestAlike     = 4
)

type lookahead struct {
	covered uint64 // a bit for each coming request that has been looked at
	sink    uint32
}

// lookAhead follows the request at an index of the batch, and prefetches for the coming ones like it.
func (c *Client) lookAhead(batch *resp.Batch, at, to int) {
	l := &c.lookahead
	covered := l.covered&1 != 0
	l.covered >>= 1
	if !covered && c.last != nil && c.last.Element != 0 {
		c.prefetchAlike(batch, at, min(to-at-1, lookaheadWindow))
	}
}

func (c *Client) prefetchAlike(batch *resp.Batch, at, coming int) {
	request, l := batch.Command(at), &c.lookahead
	if coming < fewestAlike || len(request) < 3 {
		return
	}
	word := (c.last.Element + len(request)) % len(request)
	value, elements := c.call.DB.Peek(request[1]), c.engine.elements[:0]
	large, ok := value.(prefetcher)
	if ok && value.Len() >= lookaheadFrom {
		for i := range coming {
			other := batch.Command(at + 1 + i)
			if len(other) == len(request) && slices.EqualFunc(other[:2], request[:2], bytes.Equal) {
				elements, l.covered = append(elements, other[word]), l.covered|1<<i
			}
		}
	}
	if len(elements) < fewestAlike {
		l.covered = 1<<coming - 1 // this pipeline has nothing to gain
	} else {
		l.sink += large.Prefetch(elements)
	}
	clear(elements)
}
