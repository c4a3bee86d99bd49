package old

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"prevlen/engine/resp"
	"prevlen/repl/lesson"
	"prevlen/repl/lineedit"
	"prevlen/repl/script"
)

// A learner is the person at the keyboard during a lesson.
type learner struct {
	*player
	keyboard *keyboard
	early    string // typed while the lesson paused, and not yet dealt with
	warned   bool   // that typed commands change the lesson's data
}

func (l *learner) printKeys() {
	l.remark("Enter runs the next command. Type your own at any time: this lesson has its own data. " +
		"Also :back, :skip, :again (undoes what you typed) and :quit.")
}

func (l *learner) remark(text string) {
	l.shell.asides().remark(strings.Join(lesson.Wrap([]string{text}, l.width()), "\n"))
}

// attend offers the step until the learner takes it or moves to another.
func (l *learner) attend(ctx context.Context) error {
	for moved := false; !moved; {
		prompt := l.offer()
		line, err := l.read(ctx, prompt)
		if err == nil {
			err = l.keyboard.interruptible(ctx, func(ctx context.Context) (err error) {
				moved, err = l.respond(ctx, line)
				return err
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// offer says what Enter would do, and returns the prompt.
func (l *learner) offer() string {
	step, to := l.step(), l.shell.asides()
	to.print("\n")
	if step.Goal != nil {
		l.printGoal()
		l.remark("Type commands to get there. Enter alone shows one way.")
		return l.shell.prompt()
	}
	const label = "Next: "
	command := runewidth.Truncate(resp.Text(step.Commands[0].Text), l.width()-len(label), "...")
	to.print(to.palette.Bold.Paint(label) + assistant{l.shell, l.shell.guide(context.Background())}.highlight(command, to.colored) + "\n")
	if step.Question != "" {
		return to.palette.Keyword.Paint("your guess>") + " "
	}
	return l.shell.prompt()
}

func (l *learner) read(ctx context.Context, prompt string) (line string, err error) {
	if line, l.early = l.early, ""; line != "" {
		l.shell.asides().print(prompt + resp.Text(line) + "\n")
		return line, nil
	}
	for {
		if line, err = l.shell.readLine(ctx, l.keyboard, prompt); !errors.Is(err, lineedit.ErrInterrupt) {
			return strings.TrimSpace(line), err
		}
		l.remark("(:quit or Ctrl-D leaves the lesson)")
	}
}

// respond acts on a line, and reports whether the offer is over.
func (l *learner) respond(ctx context.Context, line string) (moved bool, err error) {
	step := l.step()
	switch word := strings.TrimPrefix(strings.ToLower(line), ":"); {
	case line == "" && step.Goal != nil:
		return true, l.solve(ctx)
	case line == "":
		l.erase(2) // the command is echoed in their place
		return true, l.perform(ctx, nil)
	case word == "back":
		return true, l.goTo(ctx, max(0, l.at-1))
	case word == "again":
		return true, l.goTo(ctx, l.at)
	case word == "skip":
		return true, l.goTo(ctx, l.at+1)
	case word == "quit" || word == "exit":
		return true, errExit
	case word == "help" || word == "?":
		l.printKeys()
		l.remark("help LPUSH explains a command, and help @list lists them.")
		return false, nil
	case step.Goal == nil && l.isNextCommand(line):
		l.erase(1)
		return true, l.perform(ctx, nil)
	case step.Question != "" && !looksLikeCommand(line):
		return true, l.perform(ctx, func() { l.judge(line) })
	}
	return l.experiment(ctx, line)
}

// solve shows the lesson's own way to a goal, from where that way starts.
func (l *learner) solve(ctx context.Context) error {
	l.erase(2)
	if err := errors.Join(l.goTo(ctx, l.at), l.setUp(ctx)); err != nil {
		return err
	}
	return l.perform(ctx, nil)
}

// experiment runs the learner's own line. Only reaching a goal moves the lesson on.
func (l *learner) experiment(ctx context.Context, line string) (moved bool, err error) {
	pictures, goal, to := l.watch(line), l.step().Goal, l.shell.asides()
	if err := l.shell.runTyped(ctx, line); err != nil {
		return false, err
	}
	changed := pictures()
	if goal != nil && l.reached(goal) {
		to.println(to.palette.String, "Goal reached.")
		if len(l.step().Pictures) == 0 {
			to.print(changed)
		}
		l.shell.switchClient(l.actor)
		return true, l.conclude(ctx)
	}
	if to.print(changed); goal == nil && !l.warned && l.shell.typed.Batch.Len() > 0 {
		l.warned = true
		l.remark("(If you change the data, later replies may surprise you. :again puts it back.)")
	}
	return false, nil
}

// isNextCommand lets a learner type the step out, where Enter would then run it twice.
func (l *learner) isNextCommand(line string) bool {
	typed, _ := splitRedisWords(line)
	next, _ := splitRedisWords(l.step().Commands[0].Text)
	return len(typed) > 0 && len(next) > 0 && strings.EqualFold(typed[0], next[0]) && slices.Equal(typed[1:], next[1:])
}

// looksLikeCommand takes one word for a guess, even if it names a command.
func looksLikeCommand(line string) bool {
	var chunk script.Chunk
	script.ParseTyped(&chunk, line, script.Options{IsCommand: isRedisCommand})
	if chunk.Batch.Len() == 0 {
		return len(chunk.Lines) > 0 && chunk.Lines[0].Kind == script.Shell
	}
	args := chunk.Batch.Command(0)
	return len(args) > 1 && isRedisCommand(args[0])
}

func (l *learner) judge(guess string) {
	client, to := l.shell.current, l.shell.asides()
	reply := client.replies
	if len(reply) == 0 && !client.waiting() { // it blocked, and timed out
		reply = []byte("_\r\n")
	}
	if len(reply) > 0 && lesson.IsRight(guess, reply) {
		to.println(to.palette.String, "Right.")
	} else {
		to.println(to.palette.Number, "Not quite: you said "+resp.Text(guess)+".")
	}
}

// makeRoom waits for Enter if narration of so many rows would scroll the reply
// and picture, which are yet to be flushed, off the screen.
func (l *learner) makeRoom(ctx context.Context, rows int) (err error) {
	const framing = 6 // the heading, the offer, the prompt and blank lines
	out := l.shell.out
	if l.shell.editor == nil || l.at == 0 {
		return nil
	}
	_, height, _ := term.GetSize(int(out.terminal.Fd()))
	used := bytes.Count(out.buf, []byte("\n")) + len(l.plan.Steps[l.at-1].Commands[0].Text)/out.width()
	if len(out.buf) == 0 || height <= 0 || used+rows+framing <= height {
		return nil
	}
	l.early, err = l.read(ctx, out.palette.Dim.Paint("Enter to go on")+" ")
	l.erase(1)
	return err
}

// erase takes back the last rows on the screen.
func (l *learner) erase(rows int) {
	if l.shell.editor != nil {
		l.shell.out.print(strings.Repeat("\x1b[A", rows) + "\r\x1b[J")
	}
}
