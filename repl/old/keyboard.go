package old

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"prevlen/repl/lineedit"
)

// A keyboard is a person's input: through the line editor, or as plain lines
// where the terminal cannot take one.
type keyboard struct {
	shell      *Shell
	plain      *bufio.Reader
	interrupts chan os.Signal // never read: catching Ctrl-C keeps it from ending the program
}

func (s *Shell) openKeyboard() (k *keyboard, err error) {
	k = &keyboard{shell: s, interrupts: make(chan os.Signal, 1)}
	if s.out.terminal == nil || dumbTerminal() {
		k.plain = bufio.NewReader(s.options.Stdin)
	} else if s.editor, err = lineedit.Open(s.editorConfig(), os.Stdin, os.Stdout); err != nil {
		return nil, err
	}
	signal.Notify(k.interrupts, os.Interrupt)
	s.keyboard, s.typing = k, true
	s.observe()
	return k, nil
}

func (k *keyboard) close() {
	signal.Stop(k.interrupts)
	if k.shell.editor != nil {
		k.shell.editor.Close()
	}
	k.shell.keyboard, k.shell.editor = nil, nil
}

func (k *keyboard) readLine(prompt string) (string, error) {
	if k.plain == nil {
		return k.shell.editor.ReadLine(prompt)
	}
	fmt.Fprint(k.shell.options.Stderr, prompt)
	line, err := k.plain.ReadString('\n')
	if line != "" {
		err = nil
	}
	return strings.TrimRight(line, "\r\n"), err
}

func (k *keyboard) printAbove(s *stream) {
	if k.plain == nil && s.terminal != nil && len(s.buf) > 0 {
		_, _ = k.shell.editor.Write(s.buf)
		s.buf = s.buf[:0]
	}
	s.flush()
}

// interruptible runs work until it ends or Ctrl-C cancels it. Neither that nor a
// failure that has been reported is a reason to leave the prompt.
func (k *keyboard) interruptible(ctx context.Context, work func(context.Context) error) error {
	working, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	err := work(working)
	if working.Err() != nil && ctx.Err() == nil {
		if k.plain == nil {
			k.shell.editor.DropInput()
		}
		k.shell.errs.remark("(cancelled)")
		return nil
	}
	if errors.Is(err, ErrFailed) {
		return nil
	}
	return err
}
