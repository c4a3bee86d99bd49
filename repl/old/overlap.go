package old

import (
	"cmp"
	"context"
)

// runQueued runs a parcel and those that follow at once. For as long as they are
// routine, other goroutines print them, each in its turn, while the next ones run.
func (s *Shell) runQueued(ctx context.Context, from *source, p *parcel, q *parcelQueue) error {
	defer s.releaseClock()
	printed := make(chan error, 1)
	printed <- nil
	for p != nil && s.runAhead(p) && ctx.Err() == nil {
		printed = s.printBehind(from, p, q, printed)
		select {
		case p = <-q.filled:
		case err := <-printed:
			return err
		}
	}
	if err := <-printed; err != nil || p == nil {
		return err
	}
	err := s.finishParcel(ctx, from, p)
	s.putBack(from, p, q)
	return err
}

// runAhead runs the first lines, if that takes no printing. It reports whether
// the parcel was routine: all of it ran, and left nothing to do but print.
func (s *Shell) runAhead(p *parcel) (routine bool) {
	const mostHeld = 4 << 20 // bytes of replies
	s.holdClock()
	c, count := s.current, plainCommands(p.Lines)
	if p.ran = nil; count == 0 || c == nil || c.waiting() || s.options.Bail || len(s.news.arrived) > 0 {
		return false
	}
	before, first := c.client.State(), p.Lines[0].Command
	p.prompt = s.prompt()
	p.replies, count = c.client.Run(p.replies, &p.Batch, first, first+count)
	p.ran = p.Lines[:count]
	return count == len(p.Lines) && len(p.replies) <= mostHeld && c.client.State() == before && len(s.news.arrived) == 0
}

// printBehind keeps the parcel after a failure, so that the replay soon runs out of them.
func (s *Shell) printBehind(from *source, p *parcel, q *parcelQueue, earlier chan error) chan error {
	printed := make(chan error, 1)
	go func() {
		err := <-earlier
		if err == nil {
			err = cmp.Or(s.printRan(from, p), s.flush())
		}
		if err == nil {
			s.putBack(from, p, q)
		}
		printed <- err
	}()
	return printed
}

func (s *Shell) printRan(from *source, p *parcel) error {
	if from.echo {
		s.echo(p.prompt, &p.ran[0], &p.Batch)
	}
	return s.printReplies(from, p.prompt, &p.Batch, p.ran, p.replies)
}

func (s *Shell) finishParcel(ctx context.Context, from *source, p *parcel) error {
	if len(p.ran) > 0 {
		if err := s.printRan(from, p); err != nil {
			return err
		}
		if err := s.settle(ctx, from, &p.Batch, &p.ran[len(p.ran)-1]); err != nil {
			return err
		}
	}
	return s.runLines(ctx, from, &p.Batch, p.Lines[len(p.ran):])
}

func (s *Shell) putBack(from *source, p *parcel, q *parcelQueue) {
	s.progress.update(from, &p.Chunk)
	p.replies = emptied(p.replies)
	q.spent <- p
}
