// Package flags declares the options that prevlen's subcommands share, and
// turns them into an engine, a server and a shell's options.
package flags

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/server"
	"prevlen/repl/format"
	repl "prevlen/repl/old"
	"prevlen/repl/process"
	"prevlen/repl/remote"
)

// A Group is a set of related flags.
type Group uint8

// The groups.
const (
	Output Group = 1 << iota
	Script
	Load
	Listen
	Serve
	Engine
	Remote
)

// Flags holds the values of all the groups.
type Flags struct {
	Version string
	Load    []string

	shell                  repl.Options
	color                  string
	raw, csv, json, noEcho bool

	port                 int
	bind                 string
	password             string
	maxMemory            int64
	maxMemorySet         bool
	remote               remote.Options
	url                  string
	remoteSet, ownEngine *pflag.FlagSet
}

// New returns the defaults.
func New(version string) *Flags {
	f := &Flags{Version: version}
	f.remoteSet, f.ownEngine = f.remoteFlags(), f.engineFlags()
	return f
}

// Add gives a command some groups of flags.
func (f *Flags) Add(cmd *cobra.Command, groups Group) {
	set := cmd.Flags()
	set.SortFlags = false
	if groups&Load != 0 {
		set.StringArrayVar(&f.Load, "load", nil, "replay `FILE` first")
	}
	if groups&Script != 0 {
		f.addScriptFlags(cmd)
	}
	if groups&Output != 0 {
		set.StringVar(&f.color, "color", "auto", "use colour `WHEN`: auto, always or never")
		set.BoolVar(&f.shell.ASCII, "ascii", false, "draw pictures in ASCII")
	}
	if groups&Listen != 0 {
		set.IntVar(&f.port, "listen", 0, "also serve the data to Redis clients on `PORT`")
	}
	if groups&Serve != 0 {
		set.IntVar(&f.port, "port", 6379, "the `PORT` to listen on; 0 picks a free one")
	}
	if groups&Engine != 0 {
		set.AddFlagSet(f.ownEngine)
	}
	if groups&Remote != 0 {
		set.AddFlagSet(f.remoteSet)
	}
}

func (f *Flags) addScriptFlags(cmd *cobra.Command) {
	set := cmd.Flags()
	set.BoolVar(&f.shell.Bail, "bail", false, "stop a script at its first failing line")
	set.BoolVar(&f.noEcho, "no-echo", false, "print a script's replies without its commands")
	set.BoolVar(&f.shell.Trace, "trace", false, "follow each list command with what it did inside")
	set.BoolVar(&f.shell.Strict, "strict", false, "read and print exactly as redis-cli --no-raw does")
	set.BoolVar(&f.raw, "raw", false, "print values as they are, with no quotes or escapes")
	set.BoolVar(&f.csv, "csv", false, "print each reply as a CSV row")
	set.BoolVar(&f.json, "json", false, "print each reply as a JSON value")
	cmd.MarkFlagsMutuallyExclusive("raw", "csv", "json")
}

func (f *Flags) engineFlags() *pflag.FlagSet {
	set := &pflag.FlagSet{}
	set.StringVar(&f.bind, "bind", "127.0.0.1", "the `ADDRESS` to listen on; any but loopback needs a password")
	set.StringVar(&f.password, "requirepass", "", "the `PASSWORD` that network clients must give (or set PREVLEN_PASSWORD)")
	set.Func("maxmemory", "refuse writes past `SIZE` of data, such as 500mb; 0 is no limit (default 2gb, or a quarter of the machine if less)",
		func(text string) (err error) {
			f.maxMemory, err = commands.ParseSize(text)
			f.maxMemorySet = true
			return err
		})
	return set
}

func (f *Flags) remoteFlags() *pflag.FlagSet {
	set, o := &pflag.FlagSet{}, &f.remote
	set.StringVarP(&f.url, "url", "u", "", "drive the real server at `URL`: redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS")
	set.StringVarP(&o.Host, "host", "h", "127.0.0.1", "drive the real server on `HOST`")
	set.StringVarP(&o.Port, "port", "p", "6379", "drive the real server on `PORT`")
	set.StringVarP(&o.Password, "pass", "a", "", "its `PASSWORD` (or set REDISCLI_AUTH)")
	set.StringVar(&o.User, "user", "", "the `USER` to log in as")
	set.IntVarP(&o.DB, "db", "n", 0, "the database `NUMBER` to select")
	set.BoolVarP(&o.Cluster, "cluster", "c", false, "follow a cluster's redirects")
	set.BoolVarP(&o.RESP3, "resp3", "3", false, "speak RESP3")
	set.BoolVar(&o.TLS, "tls", false, "connect with TLS")
	set.StringVar(&o.CACert, "cacert", "", "trust the certificates in `FILE`")
	set.StringVar(&o.Cert, "cert", "", "the client's certificate `FILE`")
	set.StringVar(&o.Key, "key", "", "the client's private key `FILE`")
	set.StringVar(&o.SNI, "sni", "", "the server `NAME` for TLS")
	set.BoolVar(&o.Insecure, "insecure", false, "do not verify the server's certificate")
	return set
}

// NewEngine returns an empty engine.
func (f *Flags) NewEngine() *engine.Engine {
	if !f.maxMemorySet {
		f.maxMemory = process.DefaultMaxMemory()
	}
	return process.NewEngine(engine.Options{Version: f.Version, Password: cmp.Or(f.password, os.Getenv("PREVLEN_PASSWORD")), MaxMemory: f.maxMemory})
}

// NewServer binds the port for an engine.
func (f *Flags) NewServer(e *engine.Engine) (*server.Server, error) {
	s, err := server.Listen(e, f.bind, f.port)
	if err == nil && s.Warning != "" {
		fmt.Fprintln(os.Stderr, "prevlen:", s.Warning)
	}
	return s, err
}

// ShellOptions describes a shell on the standard streams.
func (f *Flags) ShellOptions(cmd *cobra.Command) (o repl.Options, err error) {
	o = f.shell
	o.Stdin, o.Stdout, o.Stderr = os.Stdin, os.Stdout, os.Stderr
	o.Version, o.Echo, o.Listening = f.Version, !f.noEcho, cmd.Flags().Changed("listen")
	color := slices.Index([]string{repl.ColorAuto: "auto", repl.ColorAlways: "always", repl.ColorNever: "never"}, f.color)
	if o.Color = repl.ColorMode(color); color < 0 {
		return o, errors.New("--color takes auto, always or never")
	}
	if mode := slices.Index([]bool{format.Raw: f.raw, format.CSV: f.csv, format.JSON: f.json}, true); mode > 0 {
		o.Format = format.Mode(mode)
	}
	switch {
	case !anyChanged(f.remoteSet):
		o.Engine = f.NewEngine()
	case o.Listening || o.Trace || anyChanged(f.ownEngine):
		err = errors.New("--listen, --trace and --maxmemory need the embedded engine, not a real server")
	default:
		o.Remote, err = f.remoteOptions()
	}
	return o, err
}

func (f *Flags) remoteOptions() (*remote.Options, error) {
	o := f.remote
	if f.url != "" {
		if err := o.SetURL(f.url); err != nil {
			return nil, err
		}
	}
	o.Password = cmp.Or(o.Password, os.Getenv("REDISCLI_AUTH"))
	return &o, nil
}

func anyChanged(set *pflag.FlagSet) (changed bool) {
	set.VisitAll(func(flag *pflag.Flag) { changed = changed || flag.Changed })
	return changed
}
