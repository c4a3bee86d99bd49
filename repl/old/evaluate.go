package old

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"prevlen/engine/resp"
	"prevlen/repl/script"
)

// A source is where lines come from.
type source struct {
	name  string // escaped, for diagnostics; empty for typed lines
	dir   string // where its :load looks
	echo  bool
	typed bool // by a person, who may :save and can press Ctrl-C
}

// A place is a line of a source.
type place struct {
	*source
	line int
}

func (p place) prefix() string {
	if p.name == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", p.name, p.line)
}

// runChunk runs lines in order. An error ends the script or the typed line:
// a command that fails is only an error with --bail.
func (s *Shell) runChunk(ctx context.Context, from *source, chunk *script.Chunk) error {
	s.holdClock()
	defer s.releaseClock()
	return s.runLines(ctx, from, &chunk.Batch, chunk.Lines)
}

func (s *Shell) runLines(ctx context.Context, from *source, batch *resp.Batch, lines []script.Line) (err error) {
	for len(lines) > 0 && err == nil {
		n := plainCommands(lines)
		if n > 0 {
			err = s.runCommands(ctx, from, batch, lines[:n])
		} else {
			err = s.runOther(ctx, from, batch, &lines[0])
		}
		lines = lines[max(n, 1):]
	}
	return err
}

// plainCommands counts the lines, from the first, that are each one command.
func plainCommands(lines []script.Line) (n int) {
	for n < len(lines) && lines[n].Kind == script.Command && lines[n].Repeat == 1 {
		n++
	}
	return n
}

// runOther takes the lines that are not one plain command.
func (s *Shell) runOther(ctx context.Context, from *source, batch *resp.Batch, line *script.Line) (err error) {
	at := place{from, line.Number}
	if from.echo && line.Kind != script.Note && line.Kind != script.Comment {
		prompt := s.prompt()
		if bytes.EqualFold(line.Text[:min(len(line.Text), 5)], []byte(":load")) {
			// The file's lines are echoed next, and a replay of this output must not run them twice.
			prompt = "# "
		}
		s.echo(prompt, line, batch)
	}
	switch line.Kind {
	case script.Command:
		err = s.repeat(ctx, from, batch, line)
	case script.Shell:
		err = s.runShellCommand(ctx, at, string(line.Text))
	case script.Faulty:
		s.printFault(line.Error)
		err = s.failLine(at, line.Error)
	}
	s.hint(at, line.Hint)
	return err
}

func (s *Shell) repeat(ctx context.Context, from *source, batch *resp.Batch, line *script.Line) error {
	const perBatch, mostRepeats = 512, 1_000_000_000
	if line.Repeat > mostRepeats {
		return s.complain(place{from, line.Number}, errors.New("a command may be repeated 1,000,000,000 times at most"))
	}
	quiet, args := *from, batch.Command(line.Command)
	quiet.echo = false
	var copies resp.Batch
	lines := make([]script.Line, min(line.Repeat, perBatch, int64(1+(1<<16)/len(args))))
	for i := range lines {
		copies.Add(args...)
		lines[i] = script.Line{Number: line.Number, Command: i}
	}
	for left := line.Repeat; left > 0; left -= int64(len(lines)) {
		if err := s.runCommands(ctx, &quiet, &copies, lines[:min(left, int64(len(lines)))]); err != nil {
			return err
		}
		if left > int64(len(lines)) {
			s.holdClock() // at the present, or a long run would stop time
		}
	}
	return nil
}

// runCommands is the hot loop of a replay. The lines stand together in batch.
func (s *Shell) runCommands(ctx context.Context, from *source, batch *resp.Batch, lines []script.Line) error {
	for len(lines) > 0 {
		n, err := s.runSome(ctx, from, batch, lines)
		if err == nil {
			err = s.settle(ctx, from, batch, &lines[n-1])
		}
		if err == nil && len(s.out.buf)+len(s.errs.buf) >= flushSize {
			err = s.flush()
		}
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		lines = lines[n:]
	}
	return nil
}

// runSome gives the back end one turn, prints what it answers, and tells how many lines are done.
func (s *Shell) runSome(ctx context.Context, from *source, batch *resp.Batch, lines []script.Line) (int, error) {
	first := place{from, lines[0].Number}
	refusal, err := s.prepare(ctx, first)
	if err != nil {
		return 0, err
	}
	var prompt string
	if from.echo {
		prompt = s.prompt()
		s.echo(prompt, &lines[0], batch)
	}
	if refusal != nil {
		return 1, s.complain(first, refusal)
	}
	if s.server != nil {
		_ = s.flush() // the server may keep us waiting; an error comes again at the next flush
		if s.options.Bail {
			lines = lines[:1] // a pipeline would run the lines after a failure
		}
	}
	replies, n, lost := s.backend.Run(ctx, batch, lines[0].Command, lines[0].Command+len(lines))
	if err := s.printReplies(from, prompt, batch, lines[:n], replies); err != nil {
		return 0, err
	}
	if lost != nil && ctx.Err() == nil {
		// Nobody knows which commands ran, so a script cannot go on.
		_ = s.complain(place{from, lines[min(n, len(lines)-1)].Number}, lost)
		return 0, ErrFailed
	}
	return n, lost
}
