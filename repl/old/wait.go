package old

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"prevlen/engine/resp"
	"prevlen/repl/script"
)

// holdClock stops the engine's time for a chunk of lines, so that a script
// gives the same replies however fast it runs.
func (s *Shell) holdClock() {
	if s.ownsTime() && !s.frozen {
		s.engine.HoldClock()
	}
}

func (s *Shell) releaseClock() {
	if s.ownsTime() && !s.frozen {
		s.engine.ReleaseClock()
	}
}

// ownsTime reports whether nobody else lives by the engine's clock or can push to its lists.
func (s *Shell) ownsTime() bool { return s.engine != nil && !s.options.Listening }

// prepare readies the current client for a command, or says why it must refuse.
func (s *Shell) prepare(ctx context.Context, at place) (refusal, err error) {
	c := s.current
	if c == nil {
		return nil, nil
	}
	if err := s.checkNews(); err != nil {
		return nil, err
	}
	if c.waiting() && (at.typed || s.endless(c)) {
		return fmt.Errorf("%s is still waiting in %s and can run nothing else; use :client to act as another", c.name, c.waitsFor), nil
	}
	if err := s.await(ctx, c); err != nil {
		return nil, err
	}
	if c.client.State().Closed {
		s.connect(c)
	}
	return nil, nil
}

// settle deals with what the last command left: news, a wait or a stream.
func (s *Shell) settle(ctx context.Context, from *source, batch *resp.Batch, last *script.Line) error {
	if s.server != nil {
		return s.stream(ctx)
	}
	c := s.current
	if !c.waiting() || c.waitsFor != "" {
		return s.checkNews()
	}
	c.waitsAt, c.waitsFor = place{from, last.Number}, strings.ToUpper(string(batch.Command(last.Command)[0]))
	switch {
	case len(s.clients) > 1:
		s.asides().remark("(" + c.name + " waits)")
		return s.checkNews()
	case s.endless(c) && (!from.typed || s.frozen):
		return s.abandon(c)
	}
	return s.await(ctx, c)
}

// endless reports whether only another command from this shell could end a wait.
func (s *Shell) endless(c *namedClient) bool {
	_, limited := c.client.Timeout()
	return s.ownsTime() && (!limited || c.client.State().Monitoring)
}

func (s *Shell) abandon(c *namedClient) error {
	problem := fmt.Errorf("%s would wait for ever: no other client is left to act", c.waitsFor)
	return errors.Join(s.cancelWait(c), s.complain(c.waitsAt, problem))
}

// cancelWait prints the reply if it won the race, so that no job is lost.
func (s *Shell) cancelWait(c *namedClient) error {
	c.client.Cancel()
	return s.printLateReplies(c)
}

// await waits, in real time unless the clock is frozen, until the client is free.
func (s *Shell) await(ctx context.Context, c *namedClient) (err error) {
	if !c.waiting() {
		return nil
	}
	s.releaseClock()
	defer s.holdClock()
	for c.waiting() && err == nil {
		if left, _ := c.client.Timeout(); s.frozen {
			s.engine.Advance(left)
		}
		if err = s.flush(); err != nil {
			break
		}
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), s.cancelWait(c))
		case <-s.news.arrived:
			err = s.printNews()
		}
	}
	return err
}

// endWaits follows the last line of a run. Timeouts fire at once, as nothing is left to beat them.
func (s *Shell) endWaits(ctx context.Context) (err error) {
	for _, c := range s.clients {
		switch left, _ := c.client.Timeout(); {
		case !c.client.State().Blocked:
		case s.endless(c):
			err = s.abandon(c)
		case s.ownsTime():
			s.engine.Advance(left)
			err = s.printNews()
		default:
			err = s.await(ctx, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func sleepCommand(ctx context.Context, s *Shell, _ place, args []string) error {
	const longest = 100 * 365 * 24 * time.Hour
	seconds, err := strconv.ParseFloat(args[0], 64)
	if inRange := seconds >= 0 && seconds <= longest.Seconds(); err != nil || !inRange {
		return errors.New(":sleep takes a number of seconds, from 0 up to 100 years")
	}
	duration := time.Duration(seconds * float64(time.Second)).Round(time.Microsecond)
	if s.ownsTime() {
		s.engine.Advance(duration)
		return s.checkNews()
	}
	for alarm := time.After(duration); err == nil; {
		if err = s.flush(); err != nil {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-alarm:
			return nil
		case <-s.news.arrived:
			err = s.printNews()
		}
	}
	return err
}
