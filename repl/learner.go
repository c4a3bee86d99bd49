package repl

import (
	"cmp"
	"context"
	"errors"
	"io"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/lesson"
	"prevlen/repl/shell"
	"prevlen/repl/wrap"
)

// A learner is the person at the terminal during a lesson.
type learner struct {
	*Session
	player *lesson.Player
	view   lesson.TextView
	rows   int    // printed since the last line was read, besides those that wait in the printer
	early  string // typed during a pause, and not yet dealt with
}

// heldView prints only when a line is to be read, so that its rows can be counted.
type heldView struct{ lesson.TextView }

func (heldView) Flush() error { return nil }

func attend(ctx context.Context, terminal *Terminal, plan *lesson.Lesson, options lesson.Options) (finished bool, err error) {
	if terminal == nil {
		terminal, err = OpenTerminal(ctx)
		if err != nil {
			return false, err
		}
		defer terminal.Close()
	}
	l := new(learner)
	options.Shell.Clear = terminal.Clear
	options.View = func(s *shell.Shell) lesson.View {
		if l.Session != nil {
			l.rows += l.Printer.Rows()
			_ = l.Printer.Flush() // the next one will fail too
		}
		l.Session = terminal.NewSession(ctx, s)
		l.view = lesson.TextView{Printer: l.Printer}
		return heldView{l.view}
	}
	l.player = lesson.NewPlayer(plan, options)
	err = l.Interruptible(ctx, l.player.Start)
	for err == nil && !l.player.Done() {
		err = l.takeStep(ctx)
	}
	if l.player.Done() {
		l.player.End()
	}
	if errors.Is(err, shell.ErrExit) || errors.Is(err, io.EOF) {
		err = nil
	}
	return l.player.Done(), cmp.Or(err, l.Printer.Flush(), l.player.Close())
}

func (l *learner) takeStep(ctx context.Context) error {
	step := l.player.Step()
	err := l.Interruptible(ctx, l.player.Begin)
	for moved := false; !moved && err == nil; {
		var line string
		line, err = l.read(ctx, l.offer(ctx))
		if err != nil {
			return err
		}
		if line == "" {
			l.Erase(2) // the offer and the prompt, in whose place the command is echoed
		} else if l.player.Takes(line) {
			l.Erase(1)
		}
		err = l.Interruptible(ctx, func(ctx context.Context) (err error) {
			moved, err = l.player.Respond(ctx, line)
			return err
		})
	}
	if err != nil {
		return err
	}
	l.rows += wrap.Width(step.Commands[0].Text) / l.view.Width()
	return l.makeRoom(ctx)
}

// offer says what Enter would do, and returns the prompt.
func (l *learner) offer(ctx context.Context) string {
	offer, colors := l.player.Offer(), l.Printer.Palette()
	l.Printer.Text("\n")
	l.player.TellGoals()
	if offer.Command == "" {
		l.view.Tell(lesson.Message{Kind: lesson.Note, Text: offer.Label})
		return l.Prompt()
	}
	if room := l.view.Width() - wrap.Width(offer.Label); wrap.Width(offer.Command) > room {
		offer.Command = wrap.Truncate(offer.Command, room-3) + "..."
	}
	l.Printer.Text(colors.Bold.Paint(offer.Label) + l.Shell.Completer(ctx).Highlight(offer.Command, colors) + "\n")
	if offer.Guess != "" {
		return colors.Keyword.Paint(offer.Guess) + " "
	}
	return l.Prompt()
}

func (l *learner) read(ctx context.Context, prompt string) (line string, err error) {
	line, l.early, l.rows = l.early, "", 0
	if line != "" {
		l.Printer.Text(prompt + resp.Text(line) + "\n")
		return line, l.Printer.Flush()
	}
	for {
		line, err = l.ReadLine(ctx, prompt)
		if !errors.Is(err, ErrInterrupt) {
			return line, err
		}
		l.Printer.Remark(lang.Sprintf("(:quit or Ctrl-D leaves the lesson)"))
	}
}

// makeRoom waits for Enter if the next narration would scroll the reply and its
// picture off the screen.
func (l *learner) makeRoom(ctx context.Context) (err error) {
	const framing = 6 // the heading, the offer, the prompt and blank lines
	used, needed := l.rows+l.Printer.Rows(), len(l.view.Lines(l.player.Narration()))+framing
	if l.Height() == 0 || l.Printer.Rows() == 0 || used+needed <= l.Height() {
		return nil
	}
	l.early, err = l.read(ctx, l.Printer.Palette().Dim.Paint(lang.Sprintf("Enter to go on"))+" ")
	l.Erase(1)
	return err
}
