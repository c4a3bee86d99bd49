package shell

import (
	"context"
	"io"

	"prevlen/repl/script"
)

// A feed reads a script on a goroutine of its own. So the shell can report
// events and be cancelled while a pipe is silent, and a long file is parsed
// while its earlier lines run.
type feed struct {
	filled chan delivery
	spent  chan *script.Chunk
	size   int64 // 0 for a pipe
}

// A delivery is a chunk, or the error that ends the input, or else word that
// the reader has begun or ceased to wait for a pipe.
type delivery struct {
	chunk   *script.Chunk
	err     error
	waiting bool
}

const chunksAhead = 4

func newFeed(ctx context.Context, input io.Reader, options script.Options) *feed {
	f := &feed{filled: make(chan delivery, 4*chunksAhead), spent: make(chan *script.Chunk, chunksAhead)}
	size, isFile := script.Size(input)
	if !isFile {
		input = &pipe{ctx, input, f}
	}
	f.size = size
	go f.fill(ctx, script.NewReader(input, options))
	return f
}

func (f *feed) fill(ctx context.Context, reader *script.Reader) {
	const huge = 16 << 20
	lent, offset := 0, int64(0)
	for chunk := new(script.Chunk); ctx.Err() == nil; {
		if err := reader.Read(chunk); err != nil {
			f.send(ctx, delivery{err: err})
			return
		}
		most := chunksAhead - 1
		if chunk.Offset-offset > huge {
			most = 0 // only one such line at a time is in memory
		}
		offset = chunk.Offset
		f.send(ctx, delivery{chunk: chunk})
		chunk = new(script.Chunk)
		for lent++; lent > most; lent-- {
			select {
			case <-ctx.Done():
				return
			case chunk = <-f.spent:
			}
		}
	}
}

func (f *feed) send(ctx context.Context, d delivery) {
	select {
	case f.filled <- d:
	case <-ctx.Done():
	}
}

// A pipe tells the shell when it is being waited for. A shell that lags behind
// gets both words at once, so its clock does not move.
type pipe struct {
	ctx   context.Context
	input io.Reader
	feed  *feed
}

func (p *pipe) Read(buffer []byte) (int, error) {
	p.feed.send(p.ctx, delivery{waiting: true})
	defer p.feed.send(p.ctx, delivery{})
	return p.input.Read(buffer)
}
