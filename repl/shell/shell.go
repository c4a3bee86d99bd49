// Package shell runs lines, whether they are typed, replayed from a file,
// checked or part of a lesson. What comes of a line is a series of Items, which
// go to a Sink. The package knows no terminal and opens no file by itself.
package shell

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"strconv"

	"prevlen/engine/commands"
	"prevlen/engine/layout"
	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/repl/backend"
	"prevlen/repl/format"
	"prevlen/repl/script"
)

// ErrFailed means that a line failed, and that a Problem has said so.
var ErrFailed = errors.New("a command failed")

// ErrExit is what the command exit returns.
var ErrExit = errors.New("exit")

// Options are the choices of whoever makes a shell. All may be left out.
type Options struct {
	Settings
	Echo     bool // a typed :load echoes the lines of its file
	Bail     bool // stop a script at its first failure
	Trace    bool
	Announce bool // tell of conversions even when not tracing
	Changes  bool // give an Item for each of the keys that a line changed last

	// KeepEncodings passes over the version that a saved file records.
	KeepEncodings bool

	Files Files // nil refuses :load and :save
	// Learn plays a lesson, or lists them if name is empty. auto is set unless a person asked.
	Learn func(ctx context.Context, name string, auto bool) error
	Clear func()
}

// Settings say how Items should look. The command :set changes them.
type Settings struct {
	Format  format.Mode
	Color   ColorMode
	ASCII   bool // draw pictures without box characters
	Strict  bool // read and print exactly as redis-cli --no-raw does
	NoHints bool
}

// A ColorMode says when to use colour.
type ColorMode uint8

// ColorAuto colours each stream that can show it.
const (
	ColorAuto ColorMode = iota
	ColorAlways
	ColorNever
)

// Files is the shell's only way to a file system.
type Files interface {
	// Resolve finds a path that was written in the folder dir.
	Resolve(dir, path string) string
	Open(path string) (fs.File, error)
	// Create makes a file whole or not at all. Unless replace is set, it
	// refuses an existing one with fs.ErrExist.
	Create(path string, replace bool, write func(io.Writer) error) error
}

// A Shell runs lines on a back end. One goroutine uses it at a time.
type Shell struct {
	backend  backend.Backend
	options  Options
	settings Settings

	clients []string
	waits   map[string]wait  // by client
	multis  map[string]Place // where a script has left a client's MULTI open
	typed   script.Lines
	loading []openScript // outermost first
	server  *help.Server

	layouts map[keyName]layout.Value // as they were last reported

	failed  bool
	advised int // hints given after errors in scripts
}

// New returns a shell on a back end.
func New(b backend.Backend, options Options) *Shell {
	s := &Shell{
		backend: b, options: options, settings: options.Settings,
		clients: []string{backend.MainClient}, waits: map[string]wait{}, multis: map[string]Place{},
		layouts: map[keyName]layout.Value{},
	}
	_ = s.setTrace(options.Trace) // a real server cannot, and then it stays off
	return s
}

// Backend returns what the shell runs on, to inspect a key or list keys.
func (s *Shell) Backend() backend.Backend { return s.backend }

// Settings returns the live settings, for a printer to share.
func (s *Shell) Settings() *Settings { return &s.settings }

// State describes the current client.
func (s *Shell) State() backend.State { return s.backend.State() }

// Clients names the shell's own clients, oldest first.
func (s *Shell) Clients() []string { return s.clients }

// Close closes the back end.
func (s *Shell) Close() error { return s.backend.Close() }

// Ask runs a command without disturbing the current client or the trace.
func (s *Shell) Ask(ctx context.Context, args ...string) (reply []byte, err error) {
	return backend.Ask(ctx, s.backend, args...)
}

// Prompt shows the client, its database and an open transaction, as in
// "alice@redis[1](TX)>". It is escaped, and has no blank at its end.
func (s *Shell) Prompt() string { return promptOf(s.backend.State()) }

func promptOf(state backend.State) string {
	name := "redis"
	if state.Addr != "" {
		name = resp.Text(state.Addr)
	}
	if state.Client != "" {
		name = state.Client + "@" + name
	}
	if state.DB != 0 {
		name += "[" + strconv.Itoa(state.DB) + "]"
	}
	if state.InMulti {
		name += "(TX)"
	}
	return name + ">"
}

// ScriptOptions say how the shell reads lines.
func (s *Shell) ScriptOptions() script.Options {
	return script.Options{Strict: s.settings.Strict, IsCommand: IsCommand, IsValid: new(validator).isValid}
}

// IsCommand reports whether name, in any case, is a command of Redis.
func IsCommand(name []byte) bool { return commands.Table().Lookup(name) != nil || commands.Lacks(name) }

// Eval runs a line as if it were typed, and gathers what comes of it.
func (s *Shell) Eval(ctx context.Context, line string) (*Result, error) {
	result := new(Result)
	return result, s.Exec(ctx, Place{Source: &Source{Typed: true}}, line, result)
}

// Exec runs one line. A line that fails gives a Problem or an error reply, not
// an error. The errors are ErrExit, ErrFailed under Bail or after a lost
// connection, the context's and the sink's.
func (s *Shell) Exec(ctx context.Context, at Place, line string, sink Sink) error {
	r := s.start(sink)
	defer s.backend.Loading(false)
	if at.Typed {
		defer s.backend.Idle(true)
	}
	chunk := s.typed.Parse(line, at.Typed, s.ScriptOptions())
	for i := range chunk.Lines {
		chunk.Lines[i].Number = at.Line
	}
	return r.end(r.runLines(ctx, at.Source, &chunk.Batch, chunk.Lines))
}

// ExecArgs runs one Redis command whose words are already split.
func (s *Shell) ExecArgs(ctx context.Context, at Place, args [][]byte, sink Sink) error {
	r := s.start(sink)
	var batch resp.Batch
	batch.Add(args...)
	return r.end(r.runCommands(ctx, at.Source, &batch, []script.Line{{Number: at.Line}}))
}

// Ready gets a value when Drain may have something to give. It may be nil.
func (s *Shell) Ready() <-chan struct{} { return s.backend.Ready() }

// Drain gives the late replies and traces that came while no line was running.
func (s *Shell) Drain(sink Sink) error {
	r := &runner{Shell: s, sink: sink}
	return r.end(r.drain())
}

// Cancel ends the current client's wait, if it has one. It is what Ctrl-C
// means at that client's prompt.
func (s *Shell) Cancel(sink Sink) error {
	r := &runner{Shell: s, sink: sink}
	return r.end(r.cancelParked())
}

// Finish follows the last line of a run. It fires the timeouts that are left,
// reports a MULTI with no EXEC, and returns ErrFailed if
// any line of a script has failed.
func (s *Shell) Finish(ctx context.Context, sink Sink) error {
	r := s.start(sink)
	err := r.end(cmp.Or(r.endWaits(ctx), r.endTransactions()))
	if err == nil && s.failed {
		return ErrFailed
	}
	return err
}
