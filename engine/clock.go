package engine

import (
	"math"
	"time"
)

// The engine counts time in Unix milliseconds, as Redis does.
type clock struct {
	now      int64
	micros   int64 // now, finer, for TIME and MONITOR
	started  int64
	skew     time.Duration // the sum of all Advances
	held     bool
	next     int64 // no expiry or timeout is due before this
	timer    *time.Timer
	armedFor int64
}

// Now is the engine's time, in Unix milliseconds.
func (c *Call) Now() int64 { return c.Engine.clock.now }

// NowMicros is Now in microseconds.
func (c *Call) NowMicros() int64 { return c.Engine.clock.micros }

// Started is when the engine was made, in Unix milliseconds.
func (c *Call) Started() int64 { return c.Engine.clock.started }

// HoldClock reads the clock and keeps it there, so that only Advance moves it
// and a script gives the same replies however fast it runs.
func (e *Engine) HoldClock() { e.setHeld(true) }

// ReleaseClock lets a held clock catch up and run on.
func (e *Engine) ReleaseClock() { e.setHeld(false) }

func (e *Engine) setHeld(held bool) {
	e.mu.Lock()
	defer e.unlock()
	e.clock.held = held
	e.readClock()
}

// Advance moves the clock forward at once, firing expiries and timeouts.
func (e *Engine) Advance(d time.Duration) {
	e.lock()
	defer e.unlock()
	d = min(d, math.MaxInt64-e.clock.skew)
	e.clock.skew += d
	e.clock.set(e.clock.micros + d.Microseconds())
	e.fireThrough(e.clock.now) // a real sleep, too, ends just past its deadline
	e.clock.armedFor = math.MaxInt64
}

func (c *clock) set(micros int64) { c.micros, c.now = micros, micros/1000 }

func (e *Engine) readClock() {
	e.clock.set(e.options.Clock().UnixMicro() + e.clock.skew.Microseconds())
	if e.clock.next < e.clock.now {
		e.fireThrough(e.clock.now - 1)
	}
}

// fireThrough expires the keys and ends the waits that are due by then.
func (e *Engine) fireThrough(then int64) {
	for e.timeouts.Next() <= then {
		e.timeouts.At(0).Owner.timeOut()
	}
	e.clock.next = e.timeouts.Next()
	for i := range e.dbs {
		db := &e.dbs[i]
		for due := db.keys.Due(then); due != nil; due = db.keys.Due(then) {
			db.Remove(due)
			e.Stats.ExpiredKeys++
		}
		e.clock.expect(db.keys.NextDeadline())
	}
}

func (c *clock) expect(deadline int64) { c.next = min(c.next, deadline) }

// armTimer makes sure that the next deadline fires even if no command comes.
func (e *Engine) armTimer() {
	const longestWait = 3_600_000 // keeps far deadlines from overflowing a Duration
	c := &e.clock
	if c.held || c.next >= c.armedFor {
		return
	}
	c.armedFor = c.next
	wait := time.Duration(min(c.next-c.now, longestWait)+1) * time.Millisecond
	if c.timer != nil {
		c.timer.Reset(wait)
		return
	}
	c.timer = time.AfterFunc(wait, func() {
		e.lock()
		defer e.unlock()
		c.armedFor = math.MaxInt64
	})
}
