package engine

import (
	"iter"

	"prevlen/engine/resp"
)

// A requestQueue keeps copies of requests that will run later. It holds them as
// RESP in one buffer, so that keeping one does not allocate.
type requestQueue struct {
	wire  resp.Writer
	count int
	batch resp.Batch
}

func (q *requestQueue) add(request [][]byte) {
	q.wire.Command(request)
	q.count++
}

func (q *requestQueue) size() int { return len(q.wire.Buf) }

// all yields each request, which is valid until the next.
func (q *requestQueue) all() iter.Seq[[][]byte] {
	return func(yield func([][]byte) bool) {
		var parser resp.Parser
		for rest := q.wire.Buf; len(rest) > 0; {
			q.batch.Reset()
			size, _ := parser.Parse(rest, &q.batch)
			rest = rest[size:]
			if !yield(q.batch.Command(0)) {
				return
			}
		}
	}
}

func (q *requestQueue) clear() {
	q.wire.Buf, q.count = recycle(q.wire.Buf), 0
	if q.wire.Buf == nil {
		q.batch = resp.Batch{} // it points into the buffer
	}
}
