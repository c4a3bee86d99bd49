package local

import (
	"slices"

	"prevlen/engine"
	"prevlen/repl/backend"
)

// Observe implements backend.Backend.
func (b *Backend) Observe(interest backend.Interest) error {
	level := engine.ObserveNothing
	if interest.Steps {
		level = engine.ObserveEverything
	} else if interest.Conversions {
		level = engine.ObserveConversions
	}
	b.engine.Observe(level, func() { b.wake(nil) })
	if interest.Changes {
		b.engine.OnChange(b.noteChange)
	}
	return nil
}

// noteChange keeps only the latest changes, since one Lua script can make millions.
func (b *Backend) noteChange(db int, key []byte) {
	const mostKept = 256
	event := backend.Event{Kind: backend.Changed, DB: db, Key: string(key)}
	if key == nil {
		event.Kind = backend.Flushed
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.changes) == mostKept {
		b.changes = slices.Delete(b.changes, 0, mostKept/2)
	}
	b.changes = append(b.changes, event)
}

// wake notes that a client has late replies or, given nil, that the engine has
// events. The engine calls it with its lock held, on any goroutine.
func (b *Backend) wake(c *client) {
	b.mu.Lock()
	if c == nil {
		b.dirty = true
	} else if !slices.Contains(b.woken, c) {
		b.woken = append(b.woken, c)
	}
	b.mu.Unlock()
	b.signal()
}

func (b *Backend) signal() {
	select {
	case b.ready <- struct{}{}:
	default:
	}
}

// Ready implements backend.Backend.
func (b *Backend) Ready() <-chan struct{} { return b.ready }

// Events implements backend.Backend.
func (b *Backend) Events() []backend.Event {
	b.catchUp()
	b.mu.Lock()
	events, woken, dirty := b.changes, b.woken, b.dirty
	b.changes, b.woken, b.dirty = nil, nil, false
	b.mu.Unlock()
	if dirty {
		events = append(events, b.traces()...)
	}
	for _, c := range woken {
		wasWaiting := c.waiting()
		if replies := c.Collect(nil); len(replies) > 0 {
			events = append(events, backend.Event{Kind: backend.Late, Client: c.name, Reply: replies})
		}
		if wasWaiting && c.State().Closed {
			events = append(events, backend.Event{Kind: backend.Closed, Client: c.name})
		}
	}
	return events
}

func (b *Backend) traces() (events []backend.Event) {
	traces, missed := b.engine.Events()
	for _, t := range traces {
		events = append(events, backend.Event{
			Kind: backend.Trace, Client: t.Caller, Text: t.Command, Key: t.Key, Trace: t.Trace, Conversion: t.Conversion,
		})
	}
	if missed > 0 {
		events = append(events, backend.Event{Kind: backend.Missed, Count: missed})
	}
	return events
}

// Cancel implements backend.Backend.
func (b *Backend) Cancel() {
	b.current.Cancel()
	b.wake(b.current)
}
