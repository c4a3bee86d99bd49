package repl

import (
	"cmp"
	"context"
	"path/filepath"

	"prevlen/engine"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/lesson"
	"prevlen/repl/printer"
	"prevlen/repl/process"
	"prevlen/repl/shell"
)

// A Lesson says how to play one.
type Lesson struct {
	Options shell.Options
	Engine  engine.Options
	Auto    bool // play through without waiting

	terminal *Terminal // the prompt's, if it is open
	inScript bool      // a script never writes to disk
}

// LearnInScript is the command :learn where there is no prompt.
func LearnInScript(options shell.Options) func(context.Context, string, bool) error {
	return func(ctx context.Context, name string, _ bool) error {
		return Learn(ctx, name, Lesson{Options: options, Engine: usualEngine(), Auto: true, inScript: true})
	}
}

// learn is the command :learn at the prompt. Only ctx ends a lesson that was
// typed, since Ctrl-C there cancels one command.
func (s *Session) learn(ctx, line context.Context, options shell.Options, name string, inScript bool) error {
	options.Settings = *s.Shell.Settings()
	if inScript {
		ctx = line
	}
	return Learn(ctx, name, Lesson{Options: options, Engine: usualEngine(), Auto: inScript, terminal: s.Terminal, inScript: inScript})
}

func usualEngine() engine.Options { return engine.Options{MaxMemory: process.DefaultMaxMemory()} }

// Learn plays a bundled lesson or a file. With no name, it lists the lessons.
func Learn(ctx context.Context, name string, how Lesson) error {
	view, command := how.view(&how.Options.Settings), "prevlen learn"
	if how.terminal != nil {
		command = ":learn"
	}
	if name == "" {
		view.List(lesson.Disk{}, command)
		return view.Flush()
	}
	plan, err := lesson.Open(name)
	if err != nil {
		return err
	}
	options := lesson.Options{
		Shell: how.Options, Source: shell.Source{Name: resp.Text(name), Dir: filepath.Dir(name)}, Engine: how.Engine,
		View: func(s *shell.Shell) lesson.View { return how.view(s.Settings()) },
	}
	attended := !how.Auto && Interactive() && name != "-"
	if attended || plan.Name != "" && !how.inScript {
		options.Store = lesson.Disk{}
	}
	var finished bool
	if attended {
		finished, err = attend(ctx, how.terminal, plan, options)
	} else {
		player := lesson.NewPlayer(plan, options)
		err = cmp.Or(player.Play(ctx), player.Close())
		finished = err == nil && !how.inScript
	}
	if finished && plan.Next() != "" {
		view.Tell(lesson.Message{Kind: lesson.Note, Text: lang.Sprintf("Next lesson: %s", command+" "+plan.Next())})
	}
	return cmp.Or(err, view.Flush())
}

func (how Lesson) view(settings *shell.Settings) lesson.TextView {
	out, errs := Streams()
	if how.terminal != nil {
		out, errs = how.terminal.out, how.terminal.errs
	}
	return lesson.TextView{Printer: printer.New(settings, out, errs)}
}
