// Package start builds what the flags describe, and runs a subcommand on it with
// the standard streams and the signals that it needs.
package start

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl"
	"prevlen/repl/backend"
	"prevlen/repl/check"
	"prevlen/repl/cli"
	"prevlen/repl/flags"
	"prevlen/repl/local"
	"prevlen/repl/printer"
	"prevlen/repl/process"
	"prevlen/repl/remote"
	"prevlen/repl/shell"
)

// connect opens the back end that the flags describe. With remote.ErrLogin it is open all the same.
func connect(ctx context.Context, f *flags.Flags, clock local.Clock) (b backend.Backend, done func(), err error) {
	if f.NamesServer() {
		conn, err := f.Dial(ctx)
		if err != nil && !errors.Is(err, remote.ErrLogin) {
			return nil, nil, err
		}
		return conn, func() { conn.Close() }, err
	}
	e := process.NewEngine(f.EngineOptions())
	if !f.Listens() {
		return local.New(e, clock), func() {}, nil
	}
	listener, err := f.NewServer(e)
	if err != nil {
		return nil, nil, err
	}
	listener.Start()
	fmt.Fprintln(os.Stderr, lang.Sprintf("Listening on %s. Clients share this shell's data, in memory only.", listener.Addr()))
	return local.New(e, local.Real), listener.Close, nil
}

// Interact gives the prompt.
func Interact(f *flags.Flags) error {
	ctx, stop := untilSignal(syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT) // the terminal must be restored first
	defer stop()
	b, done, err := connect(ctx, f, local.Paused)
	if b == nil {
		return err
	}
	defer done()
	return repl.Interact(ctx, b, f.ShellOptions(), repl.Start{Version: f.Version, LoginError: err, Load: f.Load})
}

func newRunner(b backend.Backend, options shell.Options) *cli.Runner {
	options.Learn = repl.LearnInScript(options)
	out, errs := repl.Streams()
	return &cli.Runner{Shell: shell.New(b, options), Stdin: os.Stdin, Out: out, Errs: errs}
}

// A Job is work that needs no prompt.
type Job func(context.Context, *cli.Runner) error

// Run does a job after --load.
func Run(f *flags.Flags, work Job) error {
	b, done, err := connect(context.Background(), f, local.Paused)
	if err != nil {
		return err
	}
	defer done()
	return afterLoad(f, newRunner(b, f.ShellOptions()), work)
}

// afterLoad catches Ctrl-C, so that a blocked pop loses no job.
func afterLoad(f *flags.Flags, r *cli.Runner, work Job) error {
	ctx, stop := untilSignal(os.Interrupt)
	defer stop()
	if err := r.Load(ctx, f.Load); err != nil {
		return err
	}
	return work(ctx, r)
}

// OneCommand has redis-cli's exit status. It also goes on after a refused
// login as redis-cli does, unless the command would land in the wrong database.
func OneCommand(f *flags.Flags, words []string) error {
	args, err := f.CLI.Request(words, os.Stdin)
	if err != nil {
		return failed(err)
	}
	b, done, err := connect(context.Background(), f, local.Frozen)
	switch {
	case b == nil || err != nil && f.SelectsDatabase():
		return failed(err)
	case err != nil:
		Warn(err.Error())
	case !f.NamesServer() && len(f.Load) == 0 && !f.CLI.Pipe:
		Warn(lang.Sprintf("this is an empty embedded engine; for a real server, add -p 6379"))
	}
	defer done()
	r := newRunner(b, f.ShellOptions())
	return afterLoad(f, r, func(ctx context.Context, r *cli.Runner) error {
		f.AsRedisCLI(r.Shell.Settings(), r.Out.Terminal)
		return r.Do(ctx, args, f.CLI)
	})
}

// Warn prints a line of the program's own on standard error.
func Warn(text string) { fmt.Fprintln(os.Stderr, "prevlen:", resp.Text(text)) }

func failed(err error) error {
	Warn(err.Error())
	return shell.ErrFailed
}

// Check goes on after a file that cannot be checked.
func Check(f *flags.Flags, paths []string, options check.Options) error {
	ctx, stop := untilSignal(os.Interrupt)
	defer stop()
	shellOptions := f.ShellOptions()
	options.Files, options.Stdin = shellOptions.Files, os.Stdin
	options.Encodings, options.MaxMemory = f.Encodings(), f.EngineOptions().MaxMemory
	if f.NamesServer() {
		options.Dial = func(ctx context.Context) (backend.Backend, error) { return f.Dial(ctx) }
	}
	out, errs := repl.Streams()
	report := printer.New(&shell.Settings{Color: shellOptions.Color}, out, errs)
	var trouble, failure error
	for _, path := range paths {
		switch err := check.File(ctx, path, options, report); {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, shell.ErrFailed):
			failure = err
		case err != nil:
			if trouble != nil { // main prints the last
				Warn(trouble.Error())
			}
			trouble = err
		}
	}
	return cmp.Or(trouble, failure)
}

// Learn plays lessons in turn. An empty name lists them.
func Learn(f *flags.Flags, lessons []string, auto bool) error {
	if f.NamesServer() {
		return lang.Errorf("a lesson runs on an engine of its own, not on a real server")
	}
	ctx, stop := untilSignal(syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	for _, lesson := range lessons {
		if err := repl.Learn(ctx, lesson, repl.Lesson{Options: f.ShellOptions(), Engine: f.EngineOptions(), Auto: auto}); err != nil {
			return err
		}
	}
	return nil
}

// Serve binds its port before it loads, but accepts nobody until the data is whole.
func Serve(f *flags.Flags) error {
	ctx, stop := untilSignal(os.Interrupt, syscall.SIGTERM)
	defer stop()
	e := process.NewEngine(f.EngineOptions())
	listener, err := f.NewServer(e)
	if err != nil {
		return err
	}
	defer listener.Close()
	options := f.ShellOptions()
	options.Bail = true
	r := newRunner(local.New(e, local.Frozen), options)
	if err := cmp.Or(r.Seed(ctx, f.Load), r.Shell.Close()); err != nil {
		return err
	}
	e.ReleaseClock()
	process.ShareCores()
	listener.Start()
	fmt.Println(lang.Sprintf("prevlen is listening on %s. Data lives in memory only, and is gone when it stops.", listener.Addr()))
	<-ctx.Done()
	return nil
}

// untilSignal catches only the first signal, so that a second ends a program that is stuck.
func untilSignal(signals ...os.Signal) (context.Context, func()) {
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
