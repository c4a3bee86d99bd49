// Package flags declares the options that prevlen's subcommands share, and
// turns them into an engine or a connection, and a shell's options.
package flags

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"prevlen/help/lang"
	"prevlen/repl/cli"
	"prevlen/repl/disk"
	"prevlen/repl/format"
	"prevlen/repl/shell"
)

// A Group is a set of flags under one heading of the help.
type Group struct {
	title string
	*pflag.FlagSet
}

// NewGroup returns an empty group. Its title and usages are translated when they are shown.
func NewGroup(title string) Group { return Group{title, &pflag.FlagSet{}} }

// given names a flag of these groups that is on the command line, or is empty.
func given(groups []Group) (name string) {
	for _, g := range groups {
		g.VisitAll(func(flag *pflag.Flag) {
			if flag.Changed {
				name = flag.Name
			}
		})
	}
	return name
}

// Flags holds the values of all the groups.
type Flags struct {
	Version string
	Load    []string
	CLI     cli.Options

	options                       shell.Options
	raw, noRaw, csv, json, noEcho bool

	engine engineFlags
	server serverFlags
}

// New returns the defaults.
func New(version string) *Flags { return &Flags{Version: version} }

// Add gives a command some groups of flags, and the help that lists them.
func Add(cmd *cobra.Command, groups ...Group) {
	general := NewGroup(lang.Mark("General:"))
	general.Func("lang", lang.Mark("speak `LANGUAGE`: en or zh (by default, the locale's)"), setLanguage)
	general.Bool("help", false, lang.Mark("show this help")) // -h is the host, as in redis-cli
	if cmd.Version != "" {
		general.BoolP("version", "v", false, lang.Mark("show the version"))
	}
	groups = append(groups, general)
	for _, group := range groups {
		cmd.Flags().AddFlagSet(group.FlagSet)
	}
	cmd.SetHelpFunc(func(shown *cobra.Command, _ []string) { printUsage(shown, cmd, groups) })
	cmd.SetFlagErrorFunc(explain)
}

func setLanguage(name string) error {
	language, known := lang.Parse(name)
	if !known {
		return lang.Errorf("it must be en or zh")
	}
	lang.Set(language)
	return nil
}

// Loading is --load.
func (f *Flags) Loading() Group {
	g := NewGroup(lang.Mark("Data:"))
	g.StringArrayVar(&f.Load, "load", nil, lang.Mark("replay `FILE` first"))
	return g
}

// Display is the flags for how text looks.
func (f *Flags) Display() Group {
	g := NewGroup(lang.Mark("Display:"))
	g.Func("color", lang.Mark("use colour `WHEN`: auto (the default), always or never"), func(when string) error {
		mode := slices.Index([]string{shell.ColorAuto: "auto", shell.ColorAlways: "always", shell.ColorNever: "never"}, when)
		if mode < 0 {
			return lang.Errorf("it must be auto, always or never")
		}
		f.options.Color = shell.ColorMode(mode)
		return nil
	})
	g.BoolVar(&f.options.ASCII, "ascii", false, lang.Mark("draw pictures in ASCII"))
	return g
}

// Scripts is the flags for how lines are run and replies are printed.
func (f *Flags) Scripts() Group {
	g := NewGroup(lang.Mark("Scripts and replies:"))
	g.BoolVar(&f.options.Bail, "bail", false, lang.Mark("stop a script at its first failing line"))
	g.BoolVar(&f.noEcho, "no-echo", false, lang.Mark("print a script's replies without its commands"))
	g.BoolVar(&f.options.Trace, "trace", false, lang.Mark("follow each list command with what it did inside"))
	g.BoolVar(&f.options.Strict, "strict", false, lang.Mark("read and print exactly as redis-cli --no-raw does"))
	g.BoolVar(&f.raw, "raw", false, lang.Mark("print values as they are, with no quotes or escapes"))
	g.BoolVar(&f.noRaw, "no-raw", false, lang.Mark("print one command's reply as redis-cli does on a terminal, even into a pipe"))
	g.BoolVar(&f.csv, "csv", false, lang.Mark("print each reply as a CSV row"))
	g.BoolVar(&f.json, "json", false, lang.Mark("print each reply as a JSON value"))
	return g
}

// OneCommand is redis-cli's flags for work that needs no prompt.
func (f *Flags) OneCommand() Group {
	g, o := NewGroup(lang.Mark("One command, as with redis-cli:")), &f.CLI
	g.BoolVarP(&o.ExitOnError, "exit-on-error", "e", false, lang.Mark("exit with 1 after an error reply"))
	g.BoolVarP(&o.LastFromStdin, "stdin", "x", false, lang.Mark("read the last argument from standard input"))
	g.Int64VarP(&o.Repeat, "repeat", "r", 1, lang.Mark("run the command `N` times; -1 is for ever"))
	g.FuncP("interval", "i", lang.Mark("wait `SECONDS` between repeats, or between the steps of --scan"), seconds(&o.Interval))
	g.StringVar(&o.Eval, "eval", "", lang.Mark("run the Lua script in `FILE`, with the words KEY... , ARG..."))
	g.BoolVar(&o.Scan, "scan", false, lang.Mark("list the keys, with SCAN"))
	g.StringVar(&o.Pattern, "pattern", "*", lang.Mark("list only the keys that match `PATTERN`"))
	g.IntVar(&o.Count, "count", 100, lang.Mark("look at about `N` keys in each step (default 100)"))
	g.BoolVar(&o.Pipe, "pipe", false, lang.Mark("send standard input to the server as it is, and count the replies"))
	return g
}

// Resolve follows the parsing. It refuses flags that clash, and asks for a password if it was told to.
func (f *Flags) Resolve() error {
	chosen := []bool{format.Text: f.noRaw, format.Raw: f.raw, format.CSV: f.csv, format.JSON: f.json}
	mode := slices.Index(chosen, true)
	if slices.Contains(chosen[mode+1:], true) {
		return lang.Errorf("choose only one of --raw, --no-raw, --csv and --json")
	}
	f.options.Format = format.Mode(max(mode, 0))
	if !f.NamesServer() {
		return nil
	}
	needsEngine := given(f.engine.groups)
	if f.options.Trace {
		needsEngine = "trace"
	}
	if needsEngine != "" {
		return lang.Errorf("--%s needs the embedded engine, not a real server", needsEngine)
	}
	return f.server.resolve()
}

// ShellOptions describes a shell for scripts or for the prompt.
func (f *Flags) ShellOptions() shell.Options {
	o := f.options
	o.Echo, o.KeepEncodings, o.Files = !f.noEcho, f.Encodings() != "", disk.Files{}
	return o
}

// AsRedisCLI changes the format to what redis-cli gives for one command.
func (f *Flags) AsRedisCLI(settings *shell.Settings, toTerminal bool) {
	settings.Strict = settings.Strict || f.noRaw
	settings.NoHints = !toTerminal
	if !toTerminal && !settings.Strict && settings.Format == format.Text {
		settings.Format = format.Raw
	}
}
