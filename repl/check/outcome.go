package check

import (
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/repl/backend"
	"prevlen/repl/check/transcript"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

// An outcome is what came of a command in one session.
type outcome struct {
	*command
	actual   []byte         // its replies, in RESP
	drawn    []shell.Item   // its pictures and traces
	settings shell.Settings // how those would be printed
	problem  string         // why it gave no reply
	waited   bool           // for another client
	matches  bool           // the printed reply means the same as actual

	start start
}

// A start says where the data of a command's keys may come from.
type start uint8

const (
	carried start = iota // earlier blocks
	either               // earlier blocks, or an empty database
	empty                // only an empty database fits the block
	mixed                // no one session fits all its keys
)

// compare sets matches.
func (o *outcome) compare() {
	o.matches = o.Reply.Matches(o.flat()) || o.is("TTL", "PTTL") && o.timePassed()
}

func (o *outcome) timePassed() bool {
	printed, isInteger := o.Reply.Integer()
	left, _ := o.integer()
	return isInteger && 0 <= printed && printed <= left
}

func (o *outcome) flat() transcript.Actual {
	if len(o.transaction) == 0 || len(o.actual) == 0 {
		return transcript.Flatten(o.actual, o.leeway())
	}
	leeways := make([]transcript.Leeway, len(o.transaction))
	for i, queued := range o.transaction {
		leeways[i] = queued.leeway()
	}
	return transcript.FlattenExec(o.actual, leeways)
}

// differs reports whether the text prints another reply.
func (o *outcome) differs() bool { return o.Reply.Printed() && !o.matches }

// distance says how badly a session fits the printed reply. A near miss is
// likelier to be a slip than a sign of other data.
func (o *outcome) distance() int {
	const near, far = 2, 3
	if !o.differs() {
		return 0
	}
	printed, _ := o.Reply.Integer()
	actual, _ := o.integer()
	values := len(o.flat().Values())
	if actual > 0 && (printed == actual-1 || printed == actual+1) || values > 0 && values == len(o.Reply.Values()) {
		return near
	}
	return far
}

func (o *outcome) first() (value resp.Value) {
	if len(o.actual) > 0 {
		value, _ = resp.Next(o.actual)
	}
	return value
}

func (o *outcome) integer() (n int64, ok bool) {
	value := o.first()
	if value.Kind != resp.Integer {
		return 0, false
	}
	n, err := strconv.ParseInt(string(value.Text), 10, 64)
	return n, err == nil
}

// failure returns the error that the command really gave, or "".
func (o *outcome) failure() string {
	if value := o.first(); value.Kind == resp.Error {
		return string(value.Text)
	}
	return ""
}

// hasData reports whether the actual reply shows that the key exists.
func (o *outcome) hasData() bool {
	n, _ := o.integer()
	return n != 0 || len(o.flat().Values()) > 0
}

// refused reports whether the command is not well formed, whatever the data.
func (o *outcome) refused() bool {
	return len(o.form.Words) == 0 || hasAnyPrefix(o.failure(), "ERR unknown", "ERR wrong number", "ERR syntax")
}

// lines returns the actual reply as the shell prints it.
func (o *outcome) lines() []string {
	var items []shell.Item
	for replies := o.actual; len(replies) > 0; {
		item := shell.Item{Kind: shell.Reply}
		item.Reply, replies = backend.Cut(replies)
		items = append(items, item)
	}
	return render(items, o.settings, 0)
}

func render(items []shell.Item, settings shell.Settings, width int) []string {
	if len(items) == 0 {
		return nil
	}
	settings.Color = shell.ColorNever
	return strings.Split(strings.TrimSuffix(printer.Render(items, settings, width), "\n"), "\n")
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
