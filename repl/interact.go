// Package repl is the prompt: it reads lines from a person at a terminal, and
// gives them to a shell.
package repl

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/shell"
)

// A Start is what comes before the first prompt.
type Start struct {
	Version    string
	LoginError error    // the server refused the login, which can be typed again
	Load       []string // files to replay
}

// Interact answers a person at the prompt. ctx ends it; Ctrl-C does not.
func Interact(ctx context.Context, b backend.Backend, options shell.Options, start Start) error {
	terminal, err := OpenTerminal(ctx)
	if err != nil {
		return err
	}
	defer terminal.Close()
	options.Announce, options.Clear = true, terminal.Clear
	var s *Session
	options.Learn = func(line context.Context, name string, inScript bool) error {
		return s.learn(ctx, line, options, name, inScript)
	}
	s = terminal.NewSession(ctx, shell.New(b, options))
	defer s.Printer.Flush()

	err = s.begin(ctx, start, options.Echo)
	for err == nil {
		err = s.answerLine(ctx)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, shell.ErrExit) {
		return nil
	}
	return err
}

func (s *Session) begin(ctx context.Context, start Start, echo bool) error {
	if addr := s.Shell.State().Addr; addr != "" {
		s.Printer.Remark(lang.Sprintf("prevlen %s: connected to %s.", start.Version, resp.Text(addr)))
	} else {
		s.Printer.Remark(lang.Sprintf("prevlen %s: data lives in memory only.", start.Version))
	}
	s.Printer.Remark(lang.Sprintf("Type help for the commands, or :learn walkthrough to start learning."))
	if start.LoginError != nil {
		_ = s.Printer.Write(&shell.Item{Kind: shell.Problem, Text: resp.Text(start.LoginError.Error())})
		s.Printer.Remark(lang.Sprintf("To log in, type AUTH [username] password."))
		if len(start.Load) > 0 {
			s.Printer.Remark(lang.Sprintf("Nothing was loaded; :load FILE does that once you are in."))
		}
		return nil
	}
	return s.Interruptible(ctx, func(ctx context.Context) error {
		for _, path := range start.Load {
			if err := s.Shell.Load(ctx, path, echo, &loadSink{Session: s}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Session) answerLine(ctx context.Context) error {
	line, err := s.ReadLine(ctx, s.Prompt())
	if errors.Is(err, ErrInterrupt) {
		return s.Shell.Cancel(s.Printer)
	}
	if err != nil {
		return err
	}
	return s.Interruptible(ctx, func(ctx context.Context) error {
		return s.Shell.Exec(ctx, shell.Place{Source: &shell.Source{Typed: true}}, line, &loadSink{Session: s})
	})
}

// Interruptible runs work until it ends or Ctrl-C cancels it. Neither that nor a
// failure that has been reported is a reason to leave the prompt.
func (s *Session) Interruptible(ctx context.Context, work func(context.Context) error) error {
	working, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	err := work(working)
	if working.Err() != nil && ctx.Err() == nil {
		if s.editor != nil {
			s.editor.DropInput() // or the rest of a paste would run
		}
		s.Printer.Remark(lang.Sprintf("(cancelled)"))
		return nil
	}
	if errors.Is(err, shell.ErrFailed) {
		return nil
	}
	return err
}
