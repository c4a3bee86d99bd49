// Prevlen is a Redis-style shell over an in-memory engine whose lists are real
// ziplists and real doubly linked lists.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"prevlen/engine/resp"
	"prevlen/repl/flags"
	repl "prevlen/repl/old"
)

// version is set by the Makefile.
var version string

const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

func main() {
	switch err := rootCommand().Execute(); {
	case err == nil:
	case errors.Is(err, context.Canceled):
		os.Exit(statusInterrupted)
	case errors.Is(err, repl.ErrFailed):
		os.Exit(statusFailed)
	default:
		fmt.Fprintln(os.Stderr, "prevlen:", resp.Text(err.Error()))
		os.Exit(statusUsage)
	}
}

func rootCommand() *cobra.Command {
	info, _ := debug.ReadBuildInfo()
	f := flags.New(cmp.Or(version, info.Main.Version))
	root := &cobra.Command{
		Use:   "prevlen",
		Short: "A Redis-style shell that shows how lists are stored",
		Long: "A Redis-style shell whose lists are real ziplists and real doubly linked lists.\n" +
			"On its own it gives a prompt, or answers piped input line by line.",
		Version:       f.Version,
		Args:          noArguments,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: withShell(f, func(ctx context.Context, shell *repl.Shell, _ []string) error {
			return shell.Interact(ctx, f.Load)
		}),
	}
	root.PersistentFlags().Bool("help", false, "show this help") // -h is the host, as in redis-cli
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	f.Add(root, flags.Output|flags.Script|flags.Load|flags.Listen|flags.Engine|flags.Remote)
	root.AddCommand(runCommand(f), checkCommand(f), learnCommand(f), serveCommand(f))
	return root
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	advice := "see prevlen --help"
	cmd.SuggestionsMinimumDistance = 2
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		advice = "did you mean " + near[0] + "?"
	} else if _, err := os.Stat(args[0]); err == nil {
		advice = "to replay that file, use prevlen run " + args[0]
	}
	return fmt.Errorf("unknown command %q; %s", args[0], advice)
}

func someFiles(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs a file, or - for standard input", cmd.Name())
	}
	return nil
}

func runCommand(f *flags.Flags) *cobra.Command {
	var step bool
	cmd := &cobra.Command{
		Use:   "run FILE...",
		Short: "Replay scripts, printing each command and its reply",
		Args:  someFiles,
		RunE: withShell(f, func(ctx context.Context, shell *repl.Shell, paths []string) error {
			if !step {
				return shell.Run(ctx, paths)
			}
			for _, path := range paths {
				if err := shell.Learn(ctx, path, false); err != nil {
					return err
				}
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&step, "step", false, "play each file as a lesson, a step at a time")
	f.Add(cmd, flags.Output|flags.Script|flags.Listen|flags.Engine|flags.Remote)
	cmd.MarkFlagsMutuallyExclusive("step", "url")
	return cmd
}

func checkCommand(f *flags.Flags) *cobra.Command {
	var fix bool
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Run the commands in a text, and report the printed replies that are wrong",
		Args:  someFiles,
		RunE: withShell(f, func(ctx context.Context, shell *repl.Shell, paths []string) error {
			return shell.Check(ctx, paths, fix)
		}),
	}
	cmd.Flags().BoolVar(&fix, "fix", false, "rewrite the wrong replies in place")
	f.Add(cmd, flags.Output|flags.Remote)
	return cmd
}

func learnCommand(f *flags.Flags) *cobra.Command {
	var auto bool
	cmd := &cobra.Command{
		Use:   "learn [LESSON|FILE]",
		Short: "Take a lesson step by step, or list the lessons",
		Args:  cobra.MaximumNArgs(1),
		RunE: withShell(f, func(ctx context.Context, shell *repl.Shell, args []string) error {
			return shell.Learn(ctx, cmp.Or(args...), auto)
		}),
	}
	cmd.Flags().BoolVar(&auto, "auto", false, "play the lesson through without waiting")
	f.Add(cmd, flags.Output)
	return cmd
}

func serveCommand(f *flags.Flags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the engine to Redis clients",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return serve(f) },
	}
	f.Add(cmd, flags.Serve|flags.Load|flags.Engine)
	return cmd
}

// serve binds its port before it loads, but accepts nobody until the data is whole.
func serve(f *flags.Flags) error {
	ctx, stop := untilSignal(os.Interrupt, syscall.SIGTERM)
	defer stop()
	e := f.NewEngine()
	listener, err := f.NewServer(e)
	if err != nil {
		return err
	}
	defer listener.Close()
	seeder, _ := repl.New(ctx, repl.Options{Stdin: os.Stdin, Stdout: io.Discard, Stderr: os.Stderr, Engine: e, Bail: true})
	if err := errors.Join(seeder.Run(ctx, f.Load), seeder.Close()); err != nil {
		return err
	}
	// Commands run one at a time, and the clients are usually on this machine.
	// Given every core, the runtime spends more on waking threads than they repay.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0)/2, 1))
	listener.Start()
	fmt.Printf("prevlen is listening on %s. Data lives in memory only, and is gone when it stops.\n", listener.Addr())
	<-ctx.Done()
	return nil
}

// withShell builds the shell that the flags describe, with its server if they ask for one.
func withShell(f *flags.Flags, work func(context.Context, *repl.Shell, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		options, err := f.ShellOptions(cmd)
		if err != nil {
			return err
		}
		ctx := context.Background()
		if options.Interactive() { // the terminal must be restored first
			var stop func()
			ctx, stop = untilSignal(syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
			defer stop()
		}
		if options.Listening {
			listener, err := f.NewServer(options.Engine)
			if err != nil {
				return err
			}
			defer listener.Close()
			listener.Start()
			fmt.Fprintf(os.Stderr, "Listening on %s. Clients share this shell's data, in memory only.\n", listener.Addr())
		}
		shell, err := repl.New(ctx, options)
		if err != nil {
			return err
		}
		err = work(ctx, shell, args)
		return cmp.Or(shell.Close(), err)
	}
}

// untilSignal catches only the first signal, so that a second ends a program that is stuck.
func untilSignal(signals ...os.Signal) (context.Context, func()) {
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
