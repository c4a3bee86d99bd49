package old

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"prevlen/engine/commands"
	"prevlen/repl/script"
	"prevlen/repl/transcript"
)

// A rehearsal runs a transcript's commands out of sight, and tells what they print.
type rehearsal struct {
	shell     *Shell
	from      source
	out, errs capture
	chunk     script.Chunk

	// What the latest :load ran. The prompt echoes those lines after the :load, so
	// a transcript may hold them too, and they must not run twice.
	loaded []transcript.Exchange
}

// An outcome is what came of one line.
type outcome struct {
	answers bool // it is a Redis command, so what is printed after it is a reply
	reply   []string
	late    []transcript.Block
	waiter  string // the client that it left waiting
	problem string // why it could not be run
}

// A capture refuses to grow for ever, as a huge repeat count would have it.
type capture struct {
	text  []byte
	limit int
}

func (c *capture) Write(text []byte) (int, error) {
	if len(c.text)+len(text) > c.limit {
		return 0, errors.New("it is far longer than the whole transcript")
	}
	c.text = append(c.text, text...)
	return len(text), nil
}

func (c *capture) take() string {
	text := string(c.text)
	c.text = c.text[:0]
	return text
}

// rehearse uses a fresh engine, or else the shell's real server as it finds it.
func (s *Shell) rehearse(dir string, transcriptSize int) *rehearsal {
	const slack = 64 << 20
	r := &rehearsal{from: source{dir: dir}}
	r.out.limit, r.errs.limit = transcriptSize+slack, slack
	r.shell = s.scratch(&r.out, &r.errs)
	r.shell.setColor(ColorNever)
	r.shell.hints = false
	if s.server != nil {
		r.shell.embedded, r.shell.server, r.shell.backend = embedded{}, s.server, s.server
	}
	return r
}

func (r *rehearsal) close() {
	r.shell.server, r.shell.out.to = nil, io.Discard // the connection is only borrowed
	_ = r.shell.Close()
}

func (r *rehearsal) run(ctx context.Context, exchange transcript.Exchange) (result outcome, err error) {
	script.ParseTyped(&r.chunk, exchange.Command, r.shell.scriptOptions())
	if len(r.loaded) > 0 && r.loaded[0].Command == exchange.Command {
		result = outcome{answers: r.chunk.Lines[0].Kind != script.Shell, reply: r.loaded[0].Reply.Lines}
		r.loaded = r.loaded[1:]
		return result, nil
	}
	r.loaded = nil
	if exchange.Implied != "" {
		if err := r.shell.dispatch(ctx, place{source: &r.from}, exchange.Implied); err != nil {
			return outcome{problem: err.Error()}, nil
		}
	}
	switch {
	case len(r.chunk.Lines) == 0:
		return result, nil
	case r.chunk.Lines[0].Kind == script.Shell:
		return r.runShellLine(ctx, strings.Fields(strings.ToLower(exchange.Command)))
	}
	return r.runCommand(ctx)
}

func (r *rehearsal) runCommand(ctx context.Context) (outcome, error) {
	output, complaint, err := r.play(ctx, false)
	result := outcome{answers: true}
	result.reply, result.late = transcript.Output(output)
	switch c := r.shell.current; {
	case len(result.reply) == 0:
		result.problem = complaint
	case c != nil && c.waiting():
		result.waiter = c.name
	case c != nil && r.chunk.Batch.Len() > 0 && commands.Lacks(r.chunk.Batch.Command(0)[0]):
		result.problem = "this engine lacks that command; check -u asks a real server"
	}
	return result, err
}

// runShellLine runs only the shell commands that replies depend on. The others
// draw, write a file or leave.
func (r *rehearsal) runShellLine(ctx context.Context, words []string) (result outcome, err error) {
	loads, setsOutput := words[0] == ":load", words[0] == ":set" && slices.Contains(words, "output")
	if !loads && !setsOutput && words[0] != ":client" && words[0] != ":sleep" {
		return result, nil
	}
	output, complaint, err := r.play(ctx, loads)
	if !loads {
		_, result.late = transcript.Output(output)
	} else if echoed, err := transcript.Parse([]byte(output), isRedisCommand); err == nil {
		r.loaded = slices.Collect(echoed.Exchanges())
	}
	if len(r.loaded) == 0 && !setsOutput {
		result.problem = complaint
	}
	return result, err
}

// play runs the parsed line. An error means that the rehearsal cannot go on.
func (r *rehearsal) play(ctx context.Context, echo bool) (output, complaint string, err error) {
	r.from.echo = echo
	err = r.shell.runChunk(ctx, &r.from, &r.chunk)
	if flushErr := r.shell.flush(); flushErr != nil {
		err = fmt.Errorf("cannot check the reply: %w", errors.Unwrap(flushErr))
	}
	complaint, _, _ = strings.Cut(r.errs.take(), "\n")
	if errors.Is(err, ErrFailed) { // the connection is lost
		err = errors.New(complaint)
	}
	return r.out.take(), complaint, err
}

// finish fires the timeouts that are left, as the end of `run` does.
func (r *rehearsal) finish(ctx context.Context) (late []transcript.Block) {
	_ = r.shell.finish(ctx) // that commands failed is no fault of a transcript
	_, late = transcript.Output(r.out.take())
	return late
}
