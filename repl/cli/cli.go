// Package cli does a shell's work where there is no prompt: it replays files,
// draws a key, and stands in for redis-cli's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"prevlen/engine/resp"
	"prevlen/repl/draw"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

// A Runner is a shell with the streams that it reads and prints.
type Runner struct {
	Shell     *shell.Shell
	Stdin     io.Reader
	Out, Errs printer.Stream
}

func (r *Runner) printer() *printer.Printer { return printer.New(r.Shell.Settings(), r.Out, r.Errs) }

// commandLine is where a line comes from that is in no file.
func commandLine() shell.Place { return shell.Place{Source: &shell.Source{Typed: true}} }

// Load replays files, and prints only what went wrong.
func (r *Runner) Load(ctx context.Context, paths []string) error {
	return r.replay(ctx, paths, false, r.quietPrinter())
}

// Seed is Load for files that nothing will follow.
func (r *Runner) Seed(ctx context.Context, paths []string) error {
	if err := r.Load(ctx, paths); err != nil {
		return err
	}
	return r.Shell.Finish(ctx, r.quietPrinter())
}

func (r *Runner) quietPrinter() *printer.Printer { return printer.Quiet(r.Shell.Settings(), r.Errs) }

// Replay runs files in order, and returns shell.ErrFailed if any line has failed.
func (r *Runner) Replay(ctx context.Context, paths []string, echo bool) error {
	p := r.printer()
	if err := r.replay(ctx, paths, echo, p); err != nil {
		return err
	}
	return r.Shell.Finish(ctx, p)
}

// replay takes "-" for standard input.
func (r *Runner) replay(ctx context.Context, paths []string, echo bool, sink shell.Sink) (err error) {
	for _, path := range paths {
		// A slip in the last name should not be found after the first file has run.
		if _, err := os.Stat(path); err != nil && path != "-" {
			return shell.FileError(path, err)
		}
	}
	for _, path := range paths {
		if path == "-" {
			err = r.Shell.Replay(ctx, &shell.Source{Name: "stdin", Dir: ".", Echo: echo}, r.Stdin, sink)
		} else {
			err = r.Shell.Load(ctx, path, echo, sink)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Help prints a page of the shell's help.
func (r *Runner) Help(ctx context.Context, subject []string) error {
	line := "help"
	for _, word := range subject {
		line += " " + string(resp.AppendWord(nil, []byte(word)))
	}
	result, err := r.Shell.Eval(ctx, line)
	if err != nil {
		return err
	}
	if problem := result.Problem(); problem != "" {
		return errors.New(problem)
	}
	return r.printer().Print(result)
}

// A Picture is how to draw a key.
type Picture struct{ Plain, Force, SVG bool }

// Show draws a key. args is its name, and perhaps a range.
func (r *Runner) Show(ctx context.Context, args []string, how Picture) error {
	query, err := shell.ParseRange(args[1:])
	if err != nil {
		return err
	}
	query.Force = how.Force
	p := r.printer()
	item, err := r.Shell.Show(ctx, args[0], query, how.Plain)
	switch {
	case err != nil:
		return r.fail(err)
	case how.SVG:
		p.Text(draw.Show(item.Key, item.Value, item.View, draw.Style{ASCII: p.Style().ASCII}).SVG(draw.Auto))
	default:
		_ = p.Write(item) // Finish reports a failure to write
	}
	return r.Shell.Finish(ctx, p)
}

// fail reports why the work could not be done.
func (r *Runner) fail(problem error) error {
	if errors.Is(problem, context.Canceled) {
		return problem
	}
	r.Warn(problem.Error())
	return shell.ErrFailed
}

// Warn prints a line with the diagnostics.
func (r *Runner) Warn(text string) { fmt.Fprintln(r.Errs.W, resp.Text(text)) }
