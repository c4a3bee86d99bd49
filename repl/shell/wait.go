package shell

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// A wait is the command that a client last waited in.
type wait struct {
	at      Place
	command string
}

// beginWait follows a command that has blocked or opened a stream. A lone
// client sits it out, as in redis-cli. One of several lets the shell go on.
func (r *runner) beginWait(ctx context.Context, at Place, command []byte) error {
	state := r.backend.State()
	client := clientOf(state)
	r.waits[client] = wait{at, resp.Text(strings.ToUpper(string(command)))}
	switch {
	case len(r.clients) > 1:
		r.write(&Item{Kind: Waits, Place: at, Client: client, Text: lang.Sprintf("(%s waits)", client)})
		return nil
	case state.Forever && !at.Typed:
		return r.abandon()
	case state.Streaming && at.Typed && !r.settings.Strict && !r.settings.NoHints:
		r.hint(Place{}, lang.Sprintf("(reading messages; press Ctrl-C to leave)"))
	}
	return r.await(ctx)
}

// awaitTurn lets a script's next command wait until its client is free, if it ever will be.
func (r *runner) awaitTurn(ctx context.Context, at Place) error {
	if err := r.drain(); err != nil {
		return err
	}
	if state := r.backend.State(); !state.Waiting || state.Forever || at.Typed {
		return nil
	}
	return r.await(ctx)
}

func (r *runner) refuse(at Place, client string) error {
	return r.complain(at, lang.Errorf("%s is still waiting in %s and can run nothing else; use :client to act as another",
		client, r.waits[client].command))
}

// await reports events until the current client is free.
func (r *runner) await(ctx context.Context) error {
	for r.backend.State().Waiting {
		if err := r.flush(); err != nil {
			return err
		}
		err := r.backend.Wait(ctx)
		switch {
		case ctx.Err() != nil:
			return errors.Join(ctx.Err(), r.cancelWait())
		case errors.Is(err, backend.ErrForever):
			return r.abandon()
		case err != nil:
			_ = r.drain()
			_ = r.complain(r.waits[clientOf(r.backend.State())].at, err)
			return ErrFailed
		}
		if err := r.drain(); err != nil {
			return err
		}
	}
	return nil
}

// abandon fails a wait that could never end.
func (r *runner) abandon() error {
	w := r.waits[clientOf(r.backend.State())]
	return cmp.Or(r.cancelWait(), r.complain(w.at, lang.Errorf("%s would wait for ever: %w", w.command, backend.ErrForever)))
}

// cancelWait reports the reply if it won the race, so that no job is lost.
func (r *runner) cancelWait() error {
	r.backend.Cancel()
	return r.drain()
}

func (r *runner) cancelParked() error {
	state := r.backend.State()
	if !state.Waiting {
		return nil
	}
	r.remark(Place{}, lang.Sprintf("(%s no longer waits)", clientOf(state)))
	return r.cancelWait()
}

// endWaits fires the timeouts at once if it can, as nothing is left to beat them.
func (r *runner) endWaits(ctx context.Context) error {
	if len(r.clients) == 1 {
		return nil
	}
	current := clientOf(r.backend.State())
	for _, client := range r.clients {
		if err := cmp.Or(r.backend.Use(client), r.endWait(ctx)); err != nil {
			return err
		}
	}
	return r.backend.Use(current)
}

func (r *runner) endWait(ctx context.Context) error {
	switch state := r.backend.State(); {
	case !state.Waiting || state.Streaming:
		return nil
	case state.Forever:
		return r.abandon()
	case r.backend.Advance(state.Timeout):
		return r.drain()
	}
	return r.await(ctx)
}

// ParseSeconds reads a time such as 1.5.
func ParseSeconds(text string) (time.Duration, error) {
	const longest = 100 * 365 * 24 * time.Hour
	seconds, err := strconv.ParseFloat(text, 64)
	inRange := seconds >= 0 && seconds <= longest.Seconds()
	if err != nil || !inRange {
		return 0, lang.Errorf("it must be a number of seconds, from 0 up to 100 years")
	}
	return time.Duration(seconds * float64(time.Second)).Round(time.Microsecond), nil
}

func (r *runner) sleep(ctx context.Context, c *call) error {
	duration, err := ParseSeconds(c.args[0])
	if err != nil {
		return lang.Errorf(":sleep takes a number of seconds, from 0 up to 100 years")
	}
	if r.backend.Advance(duration) {
		return r.drain()
	}
	for alarm := time.After(duration); r.flush() == nil; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-alarm:
			return nil
		case <-r.backend.Ready():
			if err := r.drain(); err != nil {
				return err
			}
		}
	}
	return r.sinkErr
}
