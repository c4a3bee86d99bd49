package backend

import "prevlen/engine/layout"

// An EventKind says what happened, and so which fields of an Event are set.
type EventKind uint8

// The kinds of event.
const (
	Late    EventKind = iota // Client, Reply: for a client that was Waiting
	Push                     // Reply, After: a RESP3 push that answers no command
	Notice                   // Text: news of the connection, safe to print
	Closed                   // Client: it was disconnected while it waited
	Trace                    // Key, Client, Text, Trace, Conversion: what a command did inside a value
	Missed                   // Count: traces that came too fast to keep
	Changed                  // DB, Key
	Flushed                  // DB: all its keys have changed
)

// An Event is something that happened besides the replies of Run.
type Event struct {
	Kind       EventKind
	Client     string // in a Trace, set only for a client on the network
	Reply      []byte // one or more replies
	After      int    // how many replies of the latest Run came before it
	Text       string // in a Trace, the command, escaped and shortened
	DB         int
	Key        string
	Trace      layout.Trace
	Conversion *layout.Conversion
	Count      int
}
