// Package backend is what the shell needs from whatever runs its commands.
// Package local does it with the embedded engine, and remote with a real server.
package backend

import (
	"context"
	"errors"
	"time"

	"prevlen/engine/layout"
	"prevlen/engine/resp"
	"prevlen/help/lang"
)

// A Backend runs commands for one goroutine, as its current client.
type Backend interface {
	// Run runs some of the commands from..to-1 of batch, and stops where the
	// State may change. The n replies are valid until the next Run. A command
	// that leaves the client Waiting may have none yet. n is at least 1 unless
	// there is an error, after which any of the later commands may have run.
	Run(ctx context.Context, batch *resp.Batch, from, to int) (replies []byte, n int, err error)
	// Ask runs a whole batch in a database, apart from the current client: it
	// joins no transaction and leaves no trace. The caller owns the replies.
	Ask(ctx context.Context, db int, batch *resp.Batch) (replies []byte, err error)
	// Inspect copies what a picture needs of a key.
	Inspect(ctx context.Context, key string, query Query) (layout.Value, error)
	// Compare lays out a list as each generation of Redis would store it.
	Compare(ctx context.Context, key string, query Query) ([]layout.Generation, error)
	// Keys lists up to limit keys that begin with prefix. It is quick, and says
	// if it may have missed some.
	Keys(ctx context.Context, prefix string, limit int) (keys []string, partial bool)
	// State describes the current client.
	State() State

	// Events takes what has happened besides the replies of Run.
	Events() []Event
	// Ready gets a value when there may be Events. It is nil if they only come
	// from Run and Wait.
	Ready() <-chan struct{}
	// Wait blocks a Waiting client until there may be Events.
	Wait(ctx context.Context) error
	// Cancel ends the current client's wait. A reply that won the race is an Event.
	Cancel()

	// Advance moves the clock forward at once, unless time is real.
	Advance(d time.Duration) (moved bool)
	// Idle tells the clock whether the shell is waiting for input.
	Idle(idle bool)
	// Loading lets writes pass maxmemory a little, so that what was saved at the limit loads whole.
	Loading(loading bool)
	// Pause holds up other processes' clients and the clock, if it can, until resume is called.
	Pause() (resume func())
	// Use makes another client the current one, and creates it if need be.
	Use(client string) error
	// Clients describes every client, oldest first.
	Clients() ([]Client, error)
	// Observe chooses the Events that commands give rise to.
	Observe(Interest) error

	Close() error
}

// MainClient is the name of the client that a back end starts with.
const MainClient = "main"

// A State is what the shell must know of a client between commands.
type State struct {
	Addr    string // of a real server
	Client  string // empty for MainClient
	DB      int
	InMulti bool
	Slow    bool // Run may take a while, and does not stop at an error

	Waiting   bool          // it takes no command, and its replies come as Events
	Streaming bool          // it waits in MONITOR or SUBSCRIBE
	Forever   bool          // only another of this shell's clients could end the wait
	Timeout   time.Duration // how much longer it will wait, if there is a limit
}

// A Query says which part of a key to inspect.
type Query struct {
	Start, Stop int64 // as LRANGE takes them
	Ranged      bool  // a person chose them; otherwise they are 0 and -1
	Force       bool  // even if that stalls a real server
}

// Whole asks for all of a key.
var Whole = Query{Stop: -1}

// An Interest says which Events are wanted, besides replies and notices.
type Interest struct {
	Conversions bool
	Steps       bool // a Trace for all the work inside values
	Changes     bool
}

// A Client says what one client is doing.
type Client struct {
	Name    string // with its address, if it is on the network
	Current bool
	DB      int
	InMulti bool
	Queued  int
	Command string // the one it is blocked on, escaped and shortened
	Waits   []Place
	Watches []string
	Tripped bool // a watched key has changed, so EXEC will fail
	Monitor bool
}

// A Place is a client's position in the line of waiters for a key, from 1.
type Place struct {
	Key      string
	Position int
}

// ErrForever is Wait's answer when nothing could ever end the wait.
var ErrForever = lang.Errorf("no other client is left to act")

// ErrNeedsEngine refuses what a real server cannot do.
var ErrNeedsEngine = lang.Errorf("that needs the embedded engine, and this shell drives a real server")

// Server gives a Backend the methods that mean nothing on a real server.
type Server struct{}

// Advance does nothing, since time is real.
func (Server) Advance(time.Duration) bool { return false }

// Idle does nothing, since time is real.
func (Server) Idle(bool) {}

// Loading does nothing, since the limit is the server's.
func (Server) Loading(bool) {}

// Pause does nothing, since a server must go on serving.
func (Server) Pause() (resume func()) { return func() {} }

// Use refuses.
func (Server) Use(string) error { return ErrNeedsEngine }

// Clients refuses.
func (Server) Clients() ([]Client, error) { return nil, ErrNeedsEngine }

// Observe refuses to trace, and otherwise does nothing.
func (Server) Observe(interest Interest) error {
	if interest.Steps {
		return ErrNeedsEngine
	}
	return nil
}

// Ask runs one command apart from the current client, but in its database.
func Ask(ctx context.Context, b Backend, args ...string) (reply []byte, err error) {
	var batch resp.Batch
	batch.AddStrings(args...)
	return b.Ask(ctx, b.State().DB, &batch)
}

// Cut parts the first reply from the others.
func Cut(replies []byte) (first, rest []byte) {
	rest = resp.Skip(replies, 1)
	return replies[:len(replies)-len(rest)], rest
}

// Refusal is the error that a reply is, or nil.
func Refusal(reply []byte) error {
	if len(reply) == 0 || !resp.IsError(reply) {
		return nil
	}
	value, _ := resp.Next(reply)
	return errors.New(string(value.Text))
}

// Scalars lists the strings and numbers in replies, however they are nested.
// It leaves out nulls and errors.
func Scalars(replies []byte) (scalars []string) {
	for len(replies) > 0 {
		var value resp.Value
		value, replies = resp.Next(replies)
		switch value.Kind {
		case resp.Bulk, resp.Status, resp.Verbatim, resp.Integer, resp.Double:
			scalars = append(scalars, string(value.Text))
		}
	}
	return scalars
}
