package engine

import (
	"cmp"
	"slices"
	"strconv"

	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/list"
	"prevlen/engine/resp"
)

// A Level is how much of the work inside values becomes Events.
type Level uint8

// The levels, from cheapest to dearest.
const (
	ObserveNothing Level = iota
	ObserveConversions
	ObserveEverything
)

// An Event is what one command did to one value.
type Event struct {
	Caller     string // a network client's name or address; empty for the shell's own
	Command    string // as one would type it, escaped and shortened
	Key        string
	Conversion *layout.Conversion // if the value changed its encoding
	Trace      layout.Trace       // of a list; empty below ObserveEverything
}

// maxEvents keeps a busy server from outrunning the terminal that watches it.
const maxEvents = 64

type observer struct {
	settings  *Settings
	level     Level
	notify    func()
	touched   []touchedValue // by the command under way
	events    []Event
	published int // how many of the events have their command
	missed    int
}

type touchedValue struct {
	entry       *keyspace.Entry
	encoding    string
	conversions int64 // of its kind, so far
}

// Observe sets the level. notify is called, with the lock held, when there are Events.
func (e *Engine) Observe(level Level, notify func()) {
	e.lock()
	defer e.unlock()
	e.observer.notify = notify
	e.setLevel(level)
}

func (e *Engine) setLevel(level Level) {
	e.observer.level, e.Settings.List.Trace = level, nil
	if level == ObserveEverything {
		e.Settings.List.Trace = new(list.Trace)
	}
}

// Events takes the queued events, and tells how many more did not fit.
func (e *Engine) Events() (events []Event, missed int) {
	e.lock()
	defer e.unlock()
	o := &e.observer
	events, missed = o.events, o.missed
	o.events, o.published, o.missed = nil, 0, 0
	return events, missed
}

// touch notes a value's encoding before the command works on it.
func (o *observer) touch(e *keyspace.Entry) {
	if o.level != ObserveNothing && e.Kind != keyspace.String {
		o.note(e)
	}
}

func (o *observer) note(e *keyspace.Entry) {
	// A command that names many keys writes only the last two.
	const mostTouched = 2
	if o.indexOf(e) >= 0 {
		return
	}
	if len(o.touched) == mostTouched {
		o.finish(o.touched[0].entry)
	}
	conversions, _ := o.settings.conversions(e.Kind)
	o.touched = append(o.touched, touchedValue{e, e.Value.Encoding(), conversions})
}

func (o *observer) indexOf(e *keyspace.Entry) int {
	return slices.IndexFunc(o.touched, func(t touchedValue) bool { return t.entry == e })
}

// finish makes an event of what has been done to a touched value, if anything has.
func (o *observer) finish(e *keyspace.Entry) {
	if len(o.touched) == 0 {
		return
	}
	at := o.indexOf(e)
	if at < 0 {
		return
	}
	conversion := o.conversionOf(o.touched[at])
	converted := conversion != nil
	o.touched = slices.Delete(o.touched, at, at+1)
	l, isList := e.Value.(*list.List)
	traced := isList && o.level == ObserveEverything
	if !converted && !traced {
		return
	}
	if len(o.events) == maxEvents {
		o.missed++
		return
	}
	event := Event{Key: string(e.Key), Conversion: conversion}
	if traced {
		event.Trace = o.settings.List.Trace.Take(l)
	}
	if converted || !event.Trace.Empty() {
		o.events = append(o.events, event)
	}
}

// conversionOf is nil if the value has its old encoding, or has only just been given its first.
func (o *observer) conversionOf(t touchedValue) *layout.Conversion {
	value := t.entry.Value
	count, last := o.settings.conversions(t.entry.Kind)
	switch {
	case count == t.conversions || value.Len() == 0 || value.Encoding() == t.encoding:
		return nil
	case string(last.To) != value.Encoding(): // a move has converted both its lists
		return value.Layout(0, 0).Conversion
	}
	conversion := *last
	return &conversion
}

func (o *observer) finishAll() {
	for len(o.touched) > 0 {
		o.finish(o.touched[0].entry)
	}
}

// publish completes the events of the request that has just run.
func (c *Client) publish(request [][]byte) {
	o := &c.engine.observer
	o.finishAll()
	if o.level == ObserveEverything {
		o.settings.List.Trace.Clear()
	}
	if o.published == len(o.events) {
		return
	}
	o.events[o.published].Caller = c.networkName() // one heading for both lists of a move
	for ; o.published < len(o.events); o.published++ {
		o.events[o.published].Command = abridge(request)
	}
	c.pause = true
	o.notify()
}

func (c *Client) networkName() string {
	if c.peer.Addr == "" {
		return ""
	}
	return cmp.Or(c.call.Name, c.peer.Addr)
}

// abridge writes a request for people to read.
func abridge(request [][]byte) string {
	const mostWords, mostBytes = 8, 40
	var line []byte
	for i, word := range request[:min(len(request), mostWords)] {
		if i > 0 {
			line = append(line, ' ')
		}
		line = resp.AppendWord(line, word[:min(len(word), mostBytes)])
		if len(word) > mostBytes {
			line = append(line, "..."...)
		}
	}
	if more := len(request) - mostWords; more > 0 {
		line = append(line, " ... ("+strconv.Itoa(more)+" more)"...)
	}
	return string(line)
}
