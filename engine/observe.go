package engine

import (
	"slices"
	"strconv"

	"prevlen/engine/list"
	"prevlen/engine/resp"
)

// A Level is how much of the work inside lists becomes Events.
type Level uint8

// The levels, from cheapest to dearest.
const (
	ObserveNothing Level = iota
	ObserveConversions
	ObserveEverything
)

// An Event is what one command did to one list.
type Event struct {
	Caller  string // a network client's name or address; empty for the shell's own
	Command string // as one would type it, escaped and shortened
	Key     string
	Cause   string      // why the list converted, if it did
	Report  list.Report // empty below ObserveEverything
}

// maxEvents keeps a busy server from outrunning the terminal that watches it.
const maxEvents = 64

type observer struct {
	level   Level
	notify  func()
	touched []touchedList // by the command under way
	events  []Event
	missed  int
}

type touchedList struct {
	entry    *entry
	encoding string
}

// Observe sets the level. notify is called, with the lock held, when there are Events.
func (e *Engine) Observe(level Level, notify func()) {
	e.lock()
	defer e.unlock()
	e.observer.level, e.observer.notify = level, notify
	e.lists.Trace = nil
	if level == ObserveEverything {
		e.lists.Trace = new(list.Trace)
	}
}

// Events takes the queued events, and tells how many more did not fit.
func (e *Engine) Events() (events []Event, missed int) {
	e.lock()
	defer e.unlock()
	o := &e.observer
	events, missed = o.events, o.missed
	o.events, o.missed = nil, 0
	return events, missed
}

func (o *observer) touch(e *entry) {
	if o.level != ObserveNothing {
		o.note(e)
	}
}

func (o *observer) note(e *entry) {
	const mostListsPerCommand = 2
	o.forget(e)
	if len(o.touched) < mostListsPerCommand {
		o.touched = append(o.touched, touchedList{e, e.list.Encoding()})
	}
}

func (o *observer) forget(e *entry) {
	o.touched = slices.DeleteFunc(o.touched, func(t touchedList) bool { return t.entry == e })
}

// publish turns what the request has just done into events.
func (c *Client) publish(request [][]byte) {
	o, host := &c.engine.observer, &c.engine.lists
	caller := c.networkName()
	for _, t := range o.touched {
		converted := t.entry.list.Len() > 0 && t.entry.list.Encoding() != t.encoding
		if !converted && host.Trace == nil {
			continue
		}
		if len(o.events) == maxEvents {
			o.missed++
			continue
		}
		event := Event{Key: string(t.entry.key)}
		if converted {
			event.Cause = host.LastCause.String()
		}
		if host.Trace != nil {
			event.Report = host.Trace.Take(host, &t.entry.list)
		}
		if converted || !event.Report.Empty() {
			event.Caller, event.Command, caller = caller, abridge(request), "" // one heading for both lists of a move
			o.events, c.pause = append(o.events, event), true
			o.notify()
		}
	}
	clear(o.touched)
	o.touched = o.touched[:0]
	if host.Trace != nil {
		host.Trace.Clear()
	}
}

func (c *Client) networkName() string {
	if c.peer.Addr != "" && c.peer.Name != "" {
		return c.peer.Name
	}
	return c.peer.Addr
}

// abridge writes a request for people to read.
func abridge(request [][]byte) string {
	const mostWords, mostBytes = 8, 40
	var line []byte
	for i, word := range request[:min(len(request), mostWords)] {
		if i > 0 {
			line = append(line, ' ')
		}
		if line = resp.AppendWord(line, word[:min(len(word), mostBytes)]); len(word) > mostBytes {
			line = append(line, "..."...)
		}
	}
	if more := len(request) - mostWords; more > 0 {
		line = append(line, " ... ("+strconv.Itoa(more)+" more)"...)
	}
	return string(line)
}
