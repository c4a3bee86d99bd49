package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"

	"prevlen/help"
	"prevlen/repl/lineedit"
	"prevlen/repl/printer"
	"prevlen/repl/script"
	"prevlen/repl/shell"
	"prevlen/repl/tty"
)

// ErrInterrupt is Ctrl-C at the prompt. Ctrl-D is io.EOF.
var ErrInterrupt = lineedit.ErrInterrupt

// A Terminal is a person's keyboard and screen.
type Terminal struct {
	editor     *lineedit.Editor // nil where the terminal cannot take one
	plain      *bufio.Reader    // in its place
	out, errs  printer.Stream
	interrupts chan os.Signal // never read: catching Ctrl-C keeps it from ending the program

	// The editor asks for hints on its own goroutine, while late replies are
	// printed on ours, and a shell is for one at a time.
	mutex   sync.Mutex
	reading *Session
}

// A Session is a shell at a terminal.
type Session struct {
	*Terminal
	Shell   *shell.Shell
	Printer *printer.Printer

	completer *shell.Completer // for the line being read
}

// OpenTerminal takes over standard input until Close.
func OpenTerminal(ctx context.Context) (*Terminal, error) {
	t := &Terminal{interrupts: make(chan os.Signal, 1)}
	t.out, t.errs = Streams()
	if t.out.Terminal {
		editor, err := lineedit.Open(t.editorConfig(ctx), os.Stdin, os.Stdout)
		if err != nil {
			return nil, err
		}
		if t.errs.W == t.out.W {
			t.errs.W = editor
		}
		t.editor, t.out.W = editor, editor
	} else {
		t.plain = bufio.NewReader(os.Stdin)
	}
	signal.Notify(t.interrupts, os.Interrupt)
	return t, nil
}

func (t *Terminal) editorConfig(ctx context.Context) lineedit.Config {
	history := newHistory()
	return lineedit.Config{
		History:   history.load(),
		Keep:      history.add,
		Highlight: locked(t, func(s *Session, line string) string { return s.completer.Highlight(line, s.Printer.Palette()) }),
		Hint:      locked(t, func(s *Session, line string) string { return s.Printer.Palette().Dim.Paint(s.completer.Hint(line)) }),
		Complete:  locked(t, func(s *Session, head string) help.Completion { return s.completer.Complete(ctx, head, filesAndLessons) }),
		Paste:     locked(t, func(s *Session, text string) string { return script.Pasted(text, s.Shell.ScriptOptions()) }),
	}
}

// locked makes a hook for the editor, which runs on the session that is reading a line.
func locked[T any](t *Terminal, hook func(*Session, string) T) func(string) T {
	return func(text string) T {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		return hook(t.reading, text)
	}
}

// Close gives the terminal back as it was found.
func (t *Terminal) Close() {
	signal.Stop(t.interrupts)
	if t.editor != nil {
		t.editor.Close()
	}
}

// Height is the number of rows, or 0 if the screen cannot be redrawn.
func (t *Terminal) Height() int {
	if t.editor == nil {
		return 0
	}
	_, height := tty.Size(os.Stdout)
	return height
}

// Erase takes back the last rows that have been flushed.
func (t *Terminal) Erase(rows int) {
	if t.editor != nil {
		fmt.Fprint(t.editor, strings.Repeat("\x1b[A", rows), "\r\x1b[J")
	}
}

// Clear empties the screen.
func (t *Terminal) Clear() {
	if t.editor != nil {
		t.editor.Clear()
	}
}

// NewSession gives a shell a printer on this terminal. ctx ends any pager.
func (t *Terminal) NewSession(ctx context.Context, sh *shell.Shell) *Session {
	s := &Session{Terminal: t, Shell: sh, Printer: printer.New(sh.Settings(), t.out, t.errs)}
	s.Printer.Pager = func(page string) bool { return s.page(ctx, page) }
	return s
}

// Prompt is the shell's prompt, ready for ReadLine.
func (s *Session) Prompt() string { return s.Printer.Palette().Prompt.Paint(s.Shell.Prompt()) + " " }

// ReadLine flushes the printer and reads a line, with this shell's hints and
// completion. Late replies are printed above the line meanwhile.
func (s *Session) ReadLine(ctx context.Context, prompt string) (string, error) {
	if err := s.Printer.Flush(); err != nil {
		return "", err
	}
	s.mutex.Lock()
	s.reading, s.completer = s, s.Shell.Completer(ctx)
	s.mutex.Unlock()
	var line string
	done, ready := make(chan error, 1), s.Shell.Ready()
	go func() {
		var err error
		line, err = s.read(prompt)
		done <- err
	}()
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case err := <-done:
			return line, err
		case <-ready:
			s.mutex.Lock()
			_ = s.Shell.Drain(s.Printer) // it has reported any failure, and --bail means nothing here
			s.mutex.Unlock()
		}
	}
}

func (t *Terminal) read(prompt string) (string, error) {
	if t.editor != nil {
		return t.editor.ReadLine(prompt)
	}
	fmt.Fprint(os.Stderr, prompt)
	line, err := t.plain.ReadString('\n')
	if errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr) // the terminal does not echo Ctrl-D as a line end
	}
	if line == "" {
		return "", err
	}
	return strings.TrimRight(line, "\r\n"), nil
}
