package old

import (
	"context"
	"errors"
	"io"

	"prevlen/engine/resp"
	"prevlen/repl/lineedit"
	"prevlen/repl/script"
)

// Interactive reports whether a person types the standard input.
func (o Options) Interactive() bool { return isTerminal(o.Stdin) }

// Interact replays the files to load, then answers a person at the prompt, or
// else the lines of standard input. ctx ends it; Ctrl-C does not.
func (s *Shell) Interact(ctx context.Context, load []string) error {
	if !s.options.Interactive() {
		for _, path := range load {
			if err := s.replayFile(ctx, path, s.options.Echo); err != nil {
				return err
			}
		}
		s.options.Echo = false
		return s.Run(ctx, []string{"-"})
	}
	keyboard, err := s.openKeyboard()
	if err != nil {
		return err
	}
	defer keyboard.close()
	s.errs.remark(s.banner())
	for _, path := range load {
		if err := keyboard.interruptible(ctx, func(ctx context.Context) error { return s.replayFile(ctx, path, s.options.Echo) }); err != nil {
			return err
		}
	}
	for err == nil {
		err = s.takeLine(ctx, keyboard)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, errExit) {
		return nil
	}
	return err
}

func (s *Shell) banner() string {
	where := "lists in memory, as real ziplists and linked lists"
	if s.server != nil {
		where = "connected to " + resp.Text(s.server.Addr())
	}
	return "prevlen " + s.options.Version + ": " + where + ".\n" +
		"Type help for the commands, or :learn walkthrough to start learning."
}

func (s *Shell) takeLine(ctx context.Context, keyboard *keyboard) error {
	line, err := s.readLine(ctx, keyboard, s.prompt())
	if errors.Is(err, lineedit.ErrInterrupt) {
		return s.cancelParked()
	}
	if errors.Is(err, io.EOF) && s.editor == nil {
		s.errs.print("\n") // the terminal does not echo Ctrl-D as a line end
	}
	if err != nil {
		return err
	}
	return keyboard.interruptible(ctx, func(ctx context.Context) error { return s.runTyped(ctx, line) })
}

func (s *Shell) runTyped(ctx context.Context, line string) error {
	script.ParseTyped(&s.typed, line, s.scriptOptions())
	return s.runChunk(ctx, &source{typed: true}, &s.typed)
}

// cancelParked is what Ctrl-C means at the prompt of a client that waits.
func (s *Shell) cancelParked() error {
	if s.current == nil || !s.current.waiting() {
		return nil
	}
	s.asides().remark("(" + s.current.name + " no longer waits)")
	return s.cancelWait(s.current)
}

// readLine prints news above the line while the person types.
func (s *Shell) readLine(ctx context.Context, keyboard *keyboard, prompt string) (string, error) {
	if err := s.flush(); err != nil {
		return "", err
	}
	type result struct {
		line string
		err  error
	}
	typed := make(chan result, 1)
	go func() {
		line, err := keyboard.readLine(prompt)
		typed <- result{line, err}
	}()
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case r := <-typed:
			return r.line, r.err
		case <-s.news.arrived:
			_ = s.printNews() // it has reported any failure, and --bail means nothing here
			keyboard.printAbove(s.out)
			keyboard.printAbove(s.errs)
		}
	}
}
