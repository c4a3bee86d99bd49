package local

import (
	"context"
	"time"

	"prevlen/repl/backend"
)

// A Clock says when the engine's time passes.
type Clock uint8

const (
	// Frozen moves only for :sleep and timeouts, and does so at once.
	Frozen Clock = iota
	// Paused also runs while the shell waits for input, and sits out a timeout.
	// So a script gives the same replies however fast it runs.
	Paused
	// Real is for an engine that network clients share.
	Real
)

// Advance implements backend.Backend.
func (b *Backend) Advance(d time.Duration) bool {
	if b.clock != Real {
		b.engine.Advance(d)
	}
	return b.clock != Real
}

// Pause implements backend.Backend.
func (b *Backend) Pause() (resume func()) {
	if b.clock != Real {
		return func() {}
	}
	resumeNetwork := b.engine.PauseNetwork()
	b.engine.HoldClock()
	return func() {
		b.engine.ReleaseClock()
		resumeNetwork()
	}
}

// Idle implements backend.Backend.
func (b *Backend) Idle(idle bool) {
	if b.clock != Paused {
		return
	}
	b.catchUp()
	b.idleSince = time.Time{}
	if idle {
		b.idleSince = time.Now()
	}
	b.setAlarm()
}

// catchUp gives the engine the time that has passed while the shell was idle.
func (b *Backend) catchUp() {
	if b.idleSince.IsZero() {
		return
	}
	passed := time.Since(b.idleSince).Truncate(time.Microsecond)
	b.idleSince = b.idleSince.Add(passed)
	b.engine.Advance(passed)
	b.setAlarm()
}

// setAlarm signals Ready when the next timeout is due, since a held clock fires nothing.
func (b *Backend) setAlarm() {
	if b.alarm != nil {
		b.alarm.Stop()
	}
	if left, limited := b.nextTimeout(); limited && !b.idleSince.IsZero() {
		b.alarm = time.AfterFunc(left, b.signal)
	}
}

func (b *Backend) nextTimeout() (next time.Duration, found bool) {
	for _, c := range b.clients {
		if !c.State().Blocked {
			continue
		}
		if left, limited := c.Timeout(); limited && (!found || left < next) {
			next, found = left, true
		}
	}
	return next, found
}

// Wait implements backend.Backend.
func (b *Backend) Wait(ctx context.Context) error {
	left, limited := b.nextTimeout()
	switch {
	case b.clock == Frozen && b.State().Forever:
		return backend.ErrForever
	case b.clock == Frozen:
		b.engine.Advance(left)
		return nil
	}
	var due <-chan time.Time
	if b.clock == Paused && limited {
		due = time.After(left)
	}
	start := time.Now()
	select {
	case <-due:
		b.engine.Advance(left) // and not the little more that it took
	case <-b.ready:
	case <-ctx.Done():
		b.Advance(time.Since(start))
	}
	return ctx.Err()
}
