package old

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/google/shlex"
	"golang.org/x/term"

	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/repl/format"
	"prevlen/repl/palette"
)

func helpCommand(ctx context.Context, s *Shell, at place, args []string) error {
	to, a := s.asides(), assistant{s, s.guide(ctx)}
	formatter := format.Formatter{Palette: to.palette}
	page, err := a.guide.Page(args, help.Style{
		Width:   to.width(),
		Palette: palette.New(to.colored),
		Reply: func(exchange help.Exchange) string {
			reply, _ := formatter.Append(nil, exchange.Args, exchange.Reply)
			return string(reply)
		},
	})
	if err != nil {
		return err
	}
	if pager := strings.TrimSpace(os.Getenv("PAGER")); pager != "" && at.typed && s.editor != nil && to.overflows(page) {
		if err = s.page(ctx, pager, page); err == nil {
			return nil
		}
		s.errs.remark("(cannot run $PAGER: " + resp.Text(err.Error()) + ")")
	}
	to.print(page)
	return nil
}

// overflows reports whether text and the next prompt are too tall for a terminal.
func (s *stream) overflows(text string) bool {
	if s.terminal == nil {
		return false
	}
	_, height, _ := term.GetSize(int(s.terminal.Fd()))
	return height > 0 && strings.Count(text, "\n") >= height
}

// page fails only if the pager never started.
func (s *Shell) page(ctx context.Context, pager, text string) error {
	words, err := shlex.Split(pager)
	if err != nil || len(words) == 0 {
		return errors.New("it is wrongly quoted")
	}
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(text), s.options.Stdout, s.options.Stderr
	cmd.Env = append(os.Environ(), "LESS=-R "+os.Getenv("LESS")) // or less would spell out the colours
	// A pager that is asked to stop can put the screen back first.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, time.Second
	_ = s.flush() // an error comes again at the next flush
	s.editor.Lend(func() {
		if err = cmd.Start(); err == nil {
			_ = cmd.Wait()
		}
	})
	return err
}
