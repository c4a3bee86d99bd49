package old

import (
	"context"
	"errors"
	"io"

	"prevlen/repl/script"
)

// A parcel is a chunk on its way from the reader, through the engine, to the output.
type parcel struct {
	script.Chunk
	ran     []script.Line // its first lines, run but not yet printed
	prompt  string
	replies []byte
}

// A parcelQueue passes a few parcels round between the reader and the shell.
type parcelQueue struct {
	filled, spent chan *parcel
	err           error // why filled was closed
}

const parcelCount = 6

func readAhead(ctx context.Context, reader *script.Reader) *parcelQueue {
	q := &parcelQueue{filled: make(chan *parcel, parcelCount), spent: make(chan *parcel, parcelCount)}
	go func() {
		for offset := int64(0); ctx.Err() == nil && q.err == nil; {
			for range parcelCount {
				q.spent <- new(parcel)
			}
			offset = q.fill(ctx, reader, offset)
			for range parcelCount {
				q.take(ctx)
			}
		}
	}()
	return q
}

// fill stops after a huge line, so that only one at a time is in memory. It returns how far it has read.
func (q *parcelQueue) fill(ctx context.Context, reader *script.Reader, offset int64) int64 {
	const huge = 16 << 20
	for size := int64(0); size < huge; {
		p := q.take(ctx)
		if p == nil {
			break
		}
		if q.err = reader.Read(&p.Chunk); q.err != nil {
			close(q.filled)
			break
		}
		size, offset = p.Offset-offset, p.Offset
		q.filled <- p
	}
	return offset
}

// take returns nil once the replay has ended.
func (q *parcelQueue) take(ctx context.Context) *parcel {
	select {
	case <-ctx.Done():
		return nil
	case p := <-q.spent:
		return p
	}
}

func (q *parcelQueue) failure(name string) error {
	if errors.Is(q.err, io.EOF) {
		return nil
	}
	return fileError(name, q.err)
}
