package repl

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/repl/format"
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
	for lines := chunk.Lines; len(lines) > 0; {
		n := 0
		for n < len(lines) && lines[n].Kind == script.Command && lines[n].Repeat == 1 {
			n++
		}
		var err error
		if n > 0 {
			err = s.runCommands(ctx, from, &chunk.Batch, lines[:n])
		} else {
			err = s.runOther(ctx, from, &chunk.Batch, &lines[0])
		}
		if err != nil {
			return err
		}
		lines = lines[max(n, 1):]
	}
	return nil
}

// runOther takes the lines that are not one plain command.
func (s *Shell) runOther(ctx context.Context, from *source, batch *resp.Batch, line *script.Line) (err error) {
	at := place{from, line.Number}
	if from.echo && line.Kind != script.Note && line.Kind != script.Comment {
		s.echoLine = s.appendPrompt(s.echoLine[:0])
		if bytes.EqualFold(line.Text[:min(len(line.Text), 5)], []byte(":load")) {
			// The file's lines are echoed next, and a replay of this output must not run them twice.
			s.echoLine = append(s.echoLine[:0], "# "...)
		}
		s.echo(line, batch)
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
			err = s.settle(ctx, place{from, lines[n-1].Number}, batch.Command(lines[n-1].Command))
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
	if from.echo {
		s.echoLine = s.appendPrompt(s.echoLine[:0])
		s.echo(&lines[0], batch)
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
	for i := range lines[:n] {
		line := &lines[i]
		if from.echo && i > 0 {
			s.echo(line, batch)
		}
		if len(replies) > 0 { // a command that blocks has none yet
			if replies, err = s.printReply(place{from, line.Number}, batch.Command(line.Command), replies); err != nil {
				return 0, err
			}
		}
		if line.Hint != "" {
			s.hint(place{from, line.Number}, line.Hint)
		}
	}
	if lost != nil && ctx.Err() == nil {
		// Nobody knows which commands ran, so a script cannot go on.
		_ = s.complain(place{from, lines[min(n, len(lines)-1)].Number}, lost)
		return 0, ErrFailed
	}
	return n, lost
}

// echo prints a line after the prompt in echoLine. Programs that parse replies want none.
func (s *Shell) echo(line *script.Line, batch *resp.Batch) {
	if s.formatter.Mode != format.Text {
		return
	}
	s.out.buf = append(s.out.buf, s.echoLine...)
	start := len(s.out.buf)
	s.out.buf = resp.AppendText(s.out.buf, line.Text)
	if len(s.out.buf) > start+len(line.Text) && line.Kind == script.Command {
		// Escapes mean nothing outside quotes, so spell the command afresh.
		if s.out.buf = s.out.buf[:start]; line.Repeat != 1 {
			s.out.buf = fmt.Appendf(s.out.buf, "%d ", line.Repeat)
		}
		s.out.buf = resp.AppendLine(s.out.buf, batch.Command(line.Command))
	}
	s.out.buf = append(s.out.buf, '\n')
}

// printReply prints the first of replies, and returns the rest.
func (s *Shell) printReply(at place, args [][]byte, replies []byte) (rest []byte, err error) {
	s.out.buf, rest = s.formatter.Append(s.out.buf, args, replies)
	if resp.IsError(replies) || resp.Kind(replies[0]) == resp.Array && bytes.EqualFold(args[0], []byte("EXEC")) {
		err = s.reportErrors(at, args, replies[:len(replies)-len(rest)])
	}
	return rest, err
}

// reportErrors fails a line for the first error in its reply, which may be inside an EXEC's.
func (s *Shell) reportErrors(at place, args [][]byte, reply []byte) error {
	const mostScriptHints = 100
	for len(reply) > 0 {
		var value resp.Value
		if value, reply = resp.Next(reply); value.Kind != resp.Error {
			continue
		}
		err := s.failLine(at, string(value.Text))
		if !s.options.Strict && (at.typed || s.advised < mostScriptHints) {
			s.advised++
			s.advise(args, value.Text)
		}
		return err
	}
	return nil
}

func (s *Shell) advise(args [][]byte, errorText []byte) {
	if advice := help.Advice(args, errorText); advice != "" && s.hints {
		s.errs.remark(advice)
	}
}

// printFault stands in for the reply to a line that could not be read.
func (s *Shell) printFault(message string) {
	if s.formatter.Mode == format.Text {
		s.out.println(s.out.palette.Error, message)
		return
	}
	var reply resp.Writer
	reply.Error(message)
	s.out.buf, _ = s.formatter.Append(s.out.buf, nil, reply.Buf)
}

// failLine follows an error reply, which is all that a person at the prompt needs.
func (s *Shell) failLine(at place, message string) error {
	if at.typed {
		return nil
	}
	return s.complain(at, errors.New(message))
}

// complain reports a line's failure on stderr. It returns an error if that ends the script.
func (s *Shell) complain(at place, problem error) error {
	s.errs.println(s.errs.palette.Error, at.prefix()+resp.Text(problem.Error()))
	s.failed = true
	if s.options.Bail && !at.typed {
		return ErrFailed
	}
	return nil
}

func (s *Shell) hint(at place, text string) {
	if text != "" {
		s.errs.remark(at.prefix() + text)
	}
}
