package shell

import (
	"bytes"
	"slices"
	"strconv"

	"prevlen/engine/layout"
	"prevlen/help"
	"prevlen/repl/backend"
	"prevlen/repl/draw"
)

// A Source is where lines come from.
type Source struct {
	Name  string // escaped, for diagnostics; empty for typed lines
	Dir   string // where its :load looks
	Echo  bool   // give an Echo before each line runs
	Typed bool   // by a person, who may :save and can press Ctrl-C
}

// A Place is a line of a source.
type Place struct {
	*Source
	Line int
}

// Prefix is "file:line: ", or nothing for a line that has no file.
func (p Place) Prefix() string {
	if p.Source == nil || p.Name == "" {
		return ""
	}
	return p.Name + ":" + strconv.Itoa(p.Line) + ": "
}

// A Kind says what an Item is, and so which of its fields are set.
type Kind uint8

// The kinds of item. Any Text is escaped already, and has no final newline.
const (
	Echo       Kind = iota // Prompt, Input: a line that is about to run
	Reply                  // Client, Args, Reply
	Late                   // Client, Args, Reply, Labelled: for a client that waited; Args is the name alone
	Push                   // Reply: a RESP3 push that answers no command
	Fault                  // Text: stands in for the reply to a line that could not be read
	Waits                  // Client, Text: it waits, and the shell goes on
	Picture                // Key, Detail.Value, Detail.View
	Comparison             // Key, Detail.Generations
	Trace                  // Key, Detail.Trace, Detail.View
	Converted              // Key, Detail.Conversion
	Changed                // Key, Detail.DB and, for the last few that exist, Detail.Value; or Detail.Flushed
	Help                   // Detail.Guide, Detail.Topic
	Clients                // Detail.Clients
	Setup                  // the settings were asked for
	Remark                 // Text: part of the answer to a line
	Hint                   // Text: advice, or news of the connection
	Problem                // Text: why a line failed
	Progress               // Detail.Offset, Detail.Size: a script has run up to this Place
	Loaded                 // Detail.Commands: a script has ended
)

// IsDiagnostic reports whether an item tells of a line, and is no part of its answer.
func (k Kind) IsDiagnostic() bool { return k >= Hint }

// An Item is one thing that came of a line.
type Item struct {
	Kind Kind
	Place

	Prompt   string
	Input    []byte // safe to print, and to run again
	Client   string
	Args     [][]byte
	Reply    []byte // one reply, in RESP
	Labelled bool   // there are several clients, so it needs its client's name
	Text     string
	Key      string

	*Detail
}

// A Detail holds the fields of the rarer kinds of Item.
type Detail struct {
	Value       layout.Value
	View        draw.View
	Generations []layout.Generation
	Conversion  layout.Conversion
	Trace       layout.Trace
	DB          int
	Flushed     bool
	Guide       help.Guide
	Topic       []string
	Clients     []backend.Client

	Offset, Size int64 // Size is 0 if unknown
	Commands     int64
}

// A Sink takes items as they come. An error from it stops the shell.
type Sink interface {
	// Write may not keep the item, nor its Input, Args or Reply.
	Write(*Item) error
	// Flush is called before the shell waits, and when it is done.
	Flush() error
}

// A Result is a Sink that keeps what it is given.
type Result struct {
	Items []Item
}

// Write keeps a copy of an item.
func (r *Result) Write(item *Item) error {
	if item.Kind == Progress || item.Kind == Loaded {
		return nil
	}
	kept := *item
	kept.Input, kept.Reply, kept.Args = bytes.Clone(item.Input), bytes.Clone(item.Reply), slices.Clone(item.Args)
	for i, arg := range kept.Args {
		kept.Args[i] = bytes.Clone(arg)
	}
	r.Items = append(r.Items, kept)
	return nil
}

// Flush does nothing.
func (r *Result) Flush() error { return nil }

// Find returns the first item of a kind, or nil.
func (r *Result) Find(kind Kind) *Item {
	for i := range r.Items {
		if r.Items[i].Kind == kind {
			return &r.Items[i]
		}
	}
	return nil
}

// Reply returns the first direct reply, or nil.
func (r *Result) Reply() []byte {
	if item := r.Find(Reply); item != nil {
		return item.Reply
	}
	return nil
}

// Problem returns the text of the first problem, or "".
func (r *Result) Problem() string {
	if item := r.Find(Problem); item != nil {
		return item.Text
	}
	return ""
}
