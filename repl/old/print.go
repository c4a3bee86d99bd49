package old

import (
	"bytes"
	"errors"
	"fmt"

	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/repl/format"
	"prevlen/repl/script"
)

// printReplies prints what lines that have run were answered. The first has been echoed already.
func (s *Shell) printReplies(from *source, prompt string, batch *resp.Batch, lines []script.Line, replies []byte) (err error) {
	for i := range lines {
		line := &lines[i]
		if from.echo && i > 0 {
			s.echo(prompt, line, batch)
		}
		if len(replies) > 0 { // a command that blocks has none yet
			if replies, err = s.printReply(place{from, line.Number}, batch.Command(line.Command), replies); err != nil {
				return err
			}
		}
		if line.Hint != "" {
			s.hint(place{from, line.Number}, line.Hint)
		}
	}
	return nil
}

// echo prints a line after its prompt. Programs that parse replies want neither.
func (s *Shell) echo(prompt string, line *script.Line, batch *resp.Batch) {
	if s.formatter.Mode != format.Text {
		return
	}
	s.out.buf = append(s.out.buf, prompt...)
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
	if advice := (help.Guide{}).Advice(args, errorText); advice != "" && s.hints {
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
