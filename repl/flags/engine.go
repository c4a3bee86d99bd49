package flags

import (
	"cmp"
	"fmt"
	"os"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/encoding"
	"prevlen/engine/server"
	"prevlen/help/lang"
	"prevlen/repl/process"
)

// engineFlags are for the embedded engine and its server.
type engineFlags struct {
	groups []Group

	version   *encoding.Version // nil unless chosen
	maxMemory *int64

	listens        bool
	port           int
	bind, password string
}

// Storage is the flags of the embedded engine.
func (f *Flags) Storage() Group {
	g, e := NewGroup(lang.Mark("The embedded engine:")), &f.engine
	g.Func("encodings", lang.Mark("store values as Redis `VERSION` does: 3.0 (the default), 6.2 or 8"), func(name string) error {
		version, known := encoding.ParseVersion(name)
		if !known {
			return lang.Errorf("it must be 3.0, 6.2 or 8")
		}
		e.version = &version
		return nil
	})
	g.Func("maxmemory", lang.Mark("refuse writes past `SIZE` of data, such as 500mb; 0 is no limit (default 2gb, or less on a small machine)"),
		func(text string) error {
			size, err := commands.ParseSize(text)
			e.maxMemory = &size
			return err
		})
	e.groups = append(e.groups, g)
	return g
}

// Listening is the flags for a shell that also serves its data.
func (f *Flags) Listening() Group {
	g := NewGroup(lang.Mark("Serving:"))
	g.Func("listen", lang.Mark("also serve the data to Redis clients on `PORT`"), func(text string) (err error) {
		f.engine.listens = true
		f.engine.port, err = parsePort(text)
		return err
	})
	return f.addAccess(g)
}

// Serving is the flags of a server with no shell.
func (f *Flags) Serving() Group {
	g := NewGroup(lang.Mark("Serving:"))
	g.IntVarP(&f.engine.port, "port", "p", 6379, lang.Mark("the `PORT` to listen on (default 6379); 0 picks a free one"))
	return f.addAccess(g)
}

func (f *Flags) addAccess(g Group) Group {
	e := &f.engine
	g.StringVar(&e.bind, "bind", "127.0.0.1", lang.Mark("the `ADDRESS` to listen on (default 127.0.0.1); any but loopback needs a password"))
	g.StringVar(&e.password, "requirepass", "", lang.Mark("the `PASSWORD` that network clients must give (or set PREVLEN_PASSWORD)"))
	e.groups = append(e.groups, g)
	return g
}

// Listens reports whether --listen was given.
func (f *Flags) Listens() bool { return f.engine.listens }

// Encodings names the version that --encodings chose, or is empty.
func (f *Flags) Encodings() string {
	if f.engine.version == nil {
		return ""
	}
	return f.engine.version.String()
}

// EngineOptions describes the embedded engine.
func (f *Flags) EngineOptions() engine.Options {
	e := &f.engine
	o := engine.Options{Version: f.Version, Password: cmp.Or(e.password, os.Getenv("PREVLEN_PASSWORD"))}
	if e.version != nil {
		o.Encodings = *e.version
	}
	if e.maxMemory != nil {
		o.MaxMemory = *e.maxMemory
	} else {
		o.MaxMemory = process.DefaultMaxMemory()
	}
	return o
}

// NewServer binds the port for an engine.
func (f *Flags) NewServer(e *engine.Engine) (*server.Server, error) {
	s, err := server.Listen(e, f.engine.bind, f.engine.port)
	if err == nil && s.Warning != "" {
		fmt.Fprintln(os.Stderr, "prevlen:", s.Warning)
	}
	return s, err
}
