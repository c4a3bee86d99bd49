package flags

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"prevlen/help/lang"
	"prevlen/repl/remote"
	"prevlen/repl/tty"
)

// serverFlags name a real server.
type serverFlags struct {
	groups []Group

	options                       remote.Options
	urlErr                        error
	askPassword, resp2, noWarning bool
}

// Server is redis-cli's flags for a connection.
func (f *Flags) Server() Group {
	g, s, o := NewGroup(lang.Mark("A real server, in place of the embedded engine:")), &f.server, &f.server.options
	g.FuncP("url", "u", lang.Mark("its `URL`: redis://[USER:PASSWORD@]HOST[:PORT][/DB], rediss:// for TLS, or unix://PATH"), s.setURL)
	g.FuncP("host", "h", lang.Mark("its `HOST` (default 127.0.0.1)"), notEmpty(&o.Host))
	g.FuncP("port", "p", lang.Mark("its `PORT` (default 6379)"), notEmpty(&o.Port))
	g.FuncP("socket", "s", lang.Mark("the `PATH` of its unix socket"), notEmpty(&o.Socket))
	g.FuncP("timeout", "t", lang.Mark("give up connecting after `SECONDS` (default 10)"), seconds(&o.Timeout))
	g.StringVarP(&o.Password, "pass", "a", "", lang.Mark("its `PASSWORD` (or set REDISCLI_AUTH or VALKEYCLI_AUTH)"))
	g.BoolVar(&s.askPassword, "askpass", false, lang.Mark("ask for the password"))
	g.BoolVar(&s.noWarning, "no-auth-warning", false, lang.Mark("do not warn of a password on the command line"))
	g.StringVar(&o.User, "user", "", lang.Mark("the `USER` to log in as"))
	g.IntVarP(&o.DB, "db", "n", 0, lang.Mark("the database `NUMBER` to select"))
	g.BoolVarP(&o.Cluster, "cluster", "c", false, lang.Mark("follow a cluster's redirects"))
	g.BoolVarP(&s.resp2, "resp2", "2", false, lang.Mark("speak RESP2, even with --json"))
	g.BoolVarP(&o.RESP3, "resp3", "3", false, lang.Mark("speak RESP3"))
	g.BoolVar(&o.TLS, "tls", false, lang.Mark("connect with TLS"))
	g.StringVar(&o.CACert, "cacert", "", lang.Mark("trust the certificates in `FILE`"))
	g.StringVar(&o.Cert, "cert", "", lang.Mark("the client's certificate `FILE`"))
	g.StringVar(&o.Key, "key", "", lang.Mark("the client's private key `FILE`"))
	g.StringVar(&o.SNI, "sni", "", lang.Mark("the server `NAME` for TLS"))
	g.BoolVar(&o.Insecure, "insecure", false, lang.Mark("do not verify the server's certificate"))
	s.groups = append(s.groups, g)
	return g
}

// NamesServer reports whether the flags ask for a real server.
func (f *Flags) NamesServer() bool { return given(f.server.groups) != "" }

// SelectsDatabase reports whether they name any database but 0.
func (f *Flags) SelectsDatabase() bool { return f.server.options.DB != 0 }

// Dial connects to that server. For --json it speaks RESP3 if it can, so that a map is an object.
func (f *Flags) Dial(ctx context.Context) (*remote.Conn, error) {
	o := f.server.options
	if f.json && !f.server.resp2 && !o.RESP3 {
		o.RESP3 = true
		conn, err := remote.Dial(ctx, o)
		if !errors.Is(err, remote.ErrLogin) {
			return conn, err
		}
		conn.Close()
	}
	return remote.Dial(ctx, f.server.options)
}

// setURL acts at once, so that a later flag overrides the URL, as in redis-cli.
// Its error waits, since the parser would quote the URL and its password.
func (s *serverFlags) setURL(url string) error {
	s.urlErr = cmp.Or(s.urlErr, s.options.SetURL(url))
	return nil
}

func (s *serverFlags) resolve() (err error) {
	if s.urlErr != nil {
		return s.urlErr
	}
	o := &s.options
	if o.Password != "" && !s.noWarning {
		fmt.Fprintln(os.Stderr, "prevlen:", lang.Sprintf("other users of this machine can see a password on the command line; REDISCLI_AUTH and --askpass are safer"))
	}
	o.Password = cmp.Or(o.Password, os.Getenv("REDISCLI_AUTH"), os.Getenv("VALKEYCLI_AUTH"))
	if s.askPassword {
		o.Password, err = askPassword()
	}
	return err
}

func askPassword() (string, error) {
	if !tty.IsTerminal(os.Stdin) {
		return firstLine(os.Stdin), nil
	}
	fmt.Fprint(os.Stderr, lang.Sprintf("Password: "))
	defer fmt.Fprintln(os.Stderr)
	password, err := term.ReadPassword(int(os.Stdin.Fd()))
	return string(password), err
}

// firstLine reads a byte at a time, since the rest of the input is a script.
func firstLine(input io.Reader) string {
	var line []byte
	for b := make([]byte, 1); ; line = append(line, b[0]) {
		if _, err := io.ReadFull(input, b); err != nil || b[0] == '\n' {
			return strings.TrimSuffix(string(line), "\r")
		}
	}
}
