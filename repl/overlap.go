package repl

import (
	"cmp"
	"context"

	"prevlen/repl/script"
)

// A chunkQueue passes a few chunks round between the reader and the shell.
type chunkQueue struct {
	filled, spent chan *script.Chunk
	err           error     // why filled was closed
	replies       [2][]byte // one is printed while the other is filled
}

func readAhead(ctx context.Context, reader *script.Reader) *chunkQueue {
	const depth = 6
	q := &chunkQueue{filled: make(chan *script.Chunk, depth), spent: make(chan *script.Chunk, depth)}
	for range depth {
		q.spent <- new(script.Chunk)
	}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case chunk := <-q.spent:
				if q.err = reader.Read(chunk); q.err != nil {
					close(q.filled)
					return
				}
				q.filled <- chunk
			}
		}
	}()
	return q
}

// A headStart is the first lines of a chunk, run but not yet printed.
type headStart struct {
	chunk   *script.Chunk
	lines   []script.Line
	prompt  string
	replies []byte
	routine bool // they are the whole chunk, and left nothing to do but print
}

// runQueued runs a chunk and those that wait behind it. For as long as they are
// routine, another goroutine prints each while the next one runs.
func (s *Shell) runQueued(ctx context.Context, from *source, chunk *script.Chunk, q *chunkQueue) error {
	defer s.releaseClock()
	head, printed := s.startChunk(chunk, q), make(chan error)
	for head.routine && len(q.filled) > 0 && ctx.Err() == nil {
		go func(head headStart) {
			err := s.printHead(from, head)
			s.progress.update(from, head.chunk)
			q.spent <- head.chunk
			printed <- cmp.Or(err, s.flush())
		}(head)
		head = s.startChunk(<-q.filled, q)
		if err := <-printed; err != nil {
			return err
		}
	}
	err := s.finishChunk(ctx, from, head)
	s.progress.update(from, head.chunk)
	q.spent <- head.chunk
	return err
}

// startChunk prints nothing, and so runs nothing that might have to wait its turn to.
func (s *Shell) startChunk(chunk *script.Chunk, q *chunkQueue) headStart {
	s.holdClock()
	head, c, count := headStart{chunk: chunk}, s.current, plainCommands(chunk.Lines)
	if count == 0 || c == nil || c.waiting() || s.options.Bail || len(s.news.arrived) > 0 {
		return head
	}
	before, first := c.client.State(), chunk.Lines[0].Command
	head.prompt = s.prompt()
	head.replies, count = c.client.Run(emptied(q.replies[0]), &chunk.Batch, first, first+count)
	q.replies[0], q.replies[1] = q.replies[1], head.replies
	head.lines = chunk.Lines[:count]
	head.routine = count == len(chunk.Lines) && c.client.State() == before && len(s.news.arrived) == 0
	return head
}

func (s *Shell) printHead(from *source, head headStart) error {
	if from.echo {
		s.echo(head.prompt, &head.lines[0], &head.chunk.Batch)
	}
	return s.printReplies(from, head.prompt, &head.chunk.Batch, head.lines, head.replies)
}

func (s *Shell) finishChunk(ctx context.Context, from *source, head headStart) error {
	batch, done := &head.chunk.Batch, len(head.lines)
	if done > 0 {
		if err := s.printHead(from, head); err != nil {
			return err
		}
		if err := s.settle(ctx, from, batch, &head.lines[done-1]); err != nil {
			return err
		}
	}
	return s.runLines(ctx, from, batch, head.chunk.Lines[done:])
}
