// Prevlen is a Redis-style shell over an in-memory engine that stores its values
// byte for byte as Redis does.
package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"prevlen/help/lang"
	"prevlen/repl"
	"prevlen/repl/check"
	"prevlen/repl/cli"
	"prevlen/repl/flags"
	"prevlen/repl/shell"
	"prevlen/repl/start"
)

// version is set by the Makefile.
var version string

const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

func main() {
	lang.Set(lang.FromEnv())
	switch err := execute(os.Args[1:]); {
	case err == nil:
	case errors.Is(err, context.Canceled):
		os.Exit(statusInterrupted)
	case errors.Is(err, shell.ErrFailed):
		os.Exit(statusFailed)
	default:
		start.Warn(err.Error())
		os.Exit(statusUsage)
	}
}

func execute(args []string) error {
	if err := flags.RefuseClusterManager(args); err != nil {
		return err
	}
	info, _ := debug.ReadBuildInfo()
	f := flags.New(cmp.Or(version, info.Main.Version))
	root, show := rootCommand(f), showCommand(f)
	root.AddCommand(runCommand(f), checkCommand(f), learnCommand(f), show, serveCommand(f))
	root.SetHelpCommand(helpCommand(f))
	if cmd, _, _ := root.Find(args); cmd == show {
		args = flags.ProtectRange(show, args)
	}
	root.SetArgs(args)
	return root.Execute()
}

func rootCommand(f *flags.Flags) *cobra.Command {
	cmd := &cobra.Command{
		Use: "prevlen [flags] [COMMAND ARG...]",
		Long: lang.Mark("A Redis-style shell that stores lists byte for byte as Redis does. " +
			"On its own it gives a prompt, or answers piped input line by line. Given a Redis command, it runs that and exits."),
		Version:           f.Version,
		Args:              cobra.ArbitraryArgs,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return f.Resolve() },
		RunE: func(cmd *cobra.Command, words []string) error {
			switch err := cmp.Or(f.CLI.Validate(words), misspelt(cmd, f, words)); {
			case err != nil:
				return err
			case f.CLI.Wanted(words):
				return start.OneCommand(f, words)
			case repl.Interactive():
				return start.Interact(f)
			}
			return start.Run(f, func(ctx context.Context, r *cli.Runner) error { return r.Replay(ctx, []string{"-"}, false) })
		},
	}
	cmd.Flags().SetInterspersed(false) // the words after a command's name are its data
	flags.Add(cmd, f.Loading(), f.Storage(), f.Scripts(), f.Display(), f.OneCommand(), f.Server(), f.Listening())
	return cmd
}

// misspelt refuses a first word that the embedded engine has never heard of.
func misspelt(cmd *cobra.Command, f *flags.Flags, words []string) error {
	if len(words) == 0 || f.NamesServer() || f.CLI.Eval != "" || shell.IsCommand([]byte(words[0])) {
		return nil
	}
	cmd.SuggestionsMinimumDistance = 2
	if near := cmd.SuggestionsFor(words[0]); len(near) > 0 {
		return lang.Errorf("unknown command %q; did you mean %s?", words[0], near[0])
	}
	if _, err := os.Stat(words[0]); err == nil {
		return lang.Errorf("unknown command %[1]q; to replay that file, use prevlen run %[1]s", words[0])
	}
	return lang.Errorf("unknown command %q; see prevlen --help", words[0])
}

// argumentCount refuses a wrong number of arguments. A negative most is no limit.
func argumentCount(fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < fewest || most >= 0 && len(args) > most {
			return lang.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

func someFiles(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return lang.Errorf("%s needs a file, or - for standard input", cmd.Name())
	}
	return nil
}

func runCommand(f *flags.Flags) *cobra.Command {
	own := flags.NewGroup(lang.Mark("Flags:"))
	step := own.Bool("step", false, lang.Mark("play each file as a lesson, a step at a time"))
	cmd := &cobra.Command{
		Use:   "run FILE...",
		Short: lang.Mark("Replay scripts, printing each command and its reply"),
		Args:  someFiles,
		RunE: func(_ *cobra.Command, paths []string) error {
			if *step {
				return start.Learn(f, paths, false)
			}
			return start.Run(f, func(ctx context.Context, r *cli.Runner) error { return r.Replay(ctx, paths, f.ShellOptions().Echo) })
		},
	}
	flags.Add(cmd, own, f.Scripts(), f.Storage(), f.Display(), f.Server(), f.Listening())
	return cmd
}

func checkCommand(f *flags.Flags) *cobra.Command {
	own := flags.NewGroup(lang.Mark("Flags:"))
	var options check.Options
	own.BoolVar(&options.Fix, "fix", false, lang.Mark("rewrite the wrong replies in place"))
	own.BoolVar(&options.Complete, "complete", false, lang.Mark("also fail on a reply that is missing or not checked, and verify pictures"))
	own.BoolVar(&options.JSON, "json", false, lang.Mark("print a JSON record for each command, in place of the report"))
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: lang.Mark("Run the commands in a text, and report the printed replies that are wrong"),
		Args:  someFiles,
		RunE:  func(_ *cobra.Command, paths []string) error { return start.Check(f, paths, options) },
	}
	flags.Add(cmd, own, f.Storage(), f.Display(), f.Server())
	return cmd
}

func learnCommand(f *flags.Flags) *cobra.Command {
	own := flags.NewGroup(lang.Mark("Flags:"))
	auto := own.Bool("auto", false, lang.Mark("play the lesson through without waiting"))
	cmd := &cobra.Command{
		Use:   "learn [LESSON|FILE]",
		Short: lang.Mark("Take a lesson step by step, or list the lessons"),
		Args:  argumentCount(0, 1),
		RunE:  func(_ *cobra.Command, args []string) error { return start.Learn(f, []string{cmp.Or(args...)}, *auto) },
	}
	flags.Add(cmd, own, f.Storage(), f.Display())
	return cmd
}

func showCommand(f *flags.Flags) *cobra.Command {
	var how cli.Picture
	own := flags.NewGroup(lang.Mark("Flags:"))
	own.BoolVar(&how.Plain, "plain", false, lang.Mark("draw only the order of the elements"))
	own.BoolVar(&how.SVG, "svg", false, lang.Mark("write the picture as SVG"))
	own.BoolVar(&how.Force, "force", false, lang.Mark("draw a real server's key even if it is over 32 MB"))
	cmd := &cobra.Command{
		Use:   "show KEY [START STOP]",
		Short: lang.Mark("Draw a key as it is stored, from --load FILE or a real server"),
		Args:  argumentCount(1, 3),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(f.Load) == 0 && !f.NamesServer() {
				return lang.Errorf("show needs data: give --load FILE, or name a real server with -u")
			}
			return start.Run(f, func(ctx context.Context, r *cli.Runner) error { return r.Show(ctx, args, how) })
		},
	}
	flags.Add(cmd, own, f.Loading(), f.Storage(), f.Display(), f.Server())
	return cmd
}

func serveCommand(f *flags.Flags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: lang.Mark("Serve the engine to Redis clients"),
		Args:  argumentCount(0, 0),
		RunE:  func(*cobra.Command, []string) error { return start.Serve(f) },
	}
	flags.Add(cmd, f.Serving(), f.Loading(), f.Storage())
	return cmd
}

func helpCommand(f *flags.Flags) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "help [SUBJECT]",
		Aliases: []string{"HELP"},
		Short:   lang.Mark("Explain a subcommand, a Redis command, a @group or a topic"),
		RunE: func(cmd *cobra.Command, subject []string) error {
			if sub, rest, _ := cmd.Root().Find(subject); len(rest) == 0 {
				return sub.Help()
			}
			return start.Run(f, func(ctx context.Context, r *cli.Runner) error { return r.Help(ctx, subject) })
		},
	}
	flags.Add(cmd, f.Storage(), f.Display(), f.Server())
	return cmd
}
