package engine

import (
	"iter"

	"prevlen/engine/resp"
)

// A backlog keeps copies of requests that will run later. It holds them as
// RESP in one buffer, so that keeping one does not allocate.
type backlog struct {
	wire  resp.Writer
	count int
	batch resp.Batch
}

func (b *backlog) add(request [][]byte) {
	b.wire.Command(request)
	b.count++
}

// all yields each request with its command. The requests have passed resolve once.
func (b *backlog) all() iter.Seq2[*Command, [][]byte] {
	return func(yield func(*Command, [][]byte) bool) {
		var parser resp.Parser
		for rest := b.wire.Buf; len(rest) > 0; {
			b.batch.Reset()
			size, _ := parser.Parse(rest, &b.batch)
			request := b.batch.Command(0)
			cmd, _ := resolve(request)
			if rest = rest[size:]; !yield(cmd, request) {
				return
			}
		}
	}
}

func (b *backlog) clear() {
	if b.wire.Buf, b.count = recycle(b.wire.Buf), 0; b.wire.Buf == nil {
		b.batch = resp.Batch{} // it points into the buffer
	}
}
