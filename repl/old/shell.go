// Package old is the shell: a line goes in and a reply comes out, whether the
// line is typed, replayed from a file, checked or part of a lesson.
package old

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/repl/format"
	"prevlen/repl/lineedit"
	"prevlen/repl/remote"
	"prevlen/repl/script"
)

// ErrFailed means that a command or a check failed, and has been reported.
var ErrFailed = errors.New("a command failed")

// errExit is how `exit` leaves the prompt or a script.
var errExit = errors.New("exit")

// Options are the command line's choices.
type Options struct {
	Version        string
	Stdin          *os.File
	Stdout, Stderr io.Writer

	Format format.Mode
	Color  ColorMode
	ASCII  bool // draw pictures without box characters
	Strict bool // read and print exactly as redis-cli --no-raw does
	Echo   bool // print each line of a script before its reply
	Bail   bool // stop a script at its first failure
	Trace  bool

	Engine    *engine.Engine  // the data, unless Remote is set
	Listening bool            // network clients share Engine, so time must be real
	Remote    *remote.Options // a real server to drive instead
}

// A Shell runs lines against an engine or a real server. One goroutine uses it.
type Shell struct {
	options Options
	console

	backend backend      // where commands go: server, or else current
	server  *remote.Conn // nil with the embedded engine
	embedded

	keyboard *keyboard        // nil unless this shell reads from a person
	editor   *lineedit.Editor // nil unless a person types at a capable terminal
	typing   bool             // a person is there, so conversions are announced
	lesson   *Shell           // has the keyboard for now, so Tab completes its keys
	typed    script.Chunk
	hints    bool
	loading  []fs.FileInfo // the scripts under way, outermost first

	failed  bool
	advised int // hints given after errors in scripts
}

// New returns a shell, connected if options name a real server.
func New(ctx context.Context, options Options) (*Shell, error) {
	s := &Shell{options: options, hints: true}
	s.openStreams(options)
	if options.Remote != nil {
		return s, s.dial(ctx)
	}
	s.embed(options.Engine)
	return s, nil
}

// scratch returns a shell that prints to stdout and stderr and has an engine of
// its own. Its clock moves only for :sleep and timeouts, so it always answers alike.
func (s *Shell) scratch(stdout, stderr io.Writer) *Shell {
	options := s.options
	options.Stdout, options.Stderr = stdout, stderr
	options.Engine, options.Listening, options.Remote = commands.NewEngine(engine.Options{}), false, nil
	other := &Shell{options: options, hints: s.hints}
	other.openStreams(options)
	other.embed(options.Engine)
	other.frozen = true
	other.engine.HoldClock()
	return other
}

// Close disconnects the shell, and reports if its output could not be written.
func (s *Shell) Close() error {
	if s.server != nil {
		s.server.Close()
	}
	for _, c := range s.clients {
		c.client.Close()
	}
	return s.flush()
}

func (s *Shell) scriptOptions() script.Options {
	return script.Options{Strict: s.options.Strict, IsCommand: isRedisCommand}
}

func isRedisCommand(name []byte) bool {
	return commands.Table().Lookup(name) != nil || commands.Lacks(name)
}
