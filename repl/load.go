package repl

import (
	"cmp"

	"prevlen/help/lang"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

const (
	longScript = 1000    // replies; nobody reads more
	mostHeld   = 1 << 20 // bytes
)

// A loadSink prints a short script's replies, and only progress, problems and a
// summary for a long one. It holds a script's items back until it knows which.
type loadSink struct {
	*Session
	quiet          *printer.Printer // once the script has proved long
	script         *shell.Source    // the outermost
	held           shell.Result
	replies, bytes int
}

func (s *Session) newLoadSink() *loadSink { return &loadSink{Session: s} }

func (l *loadSink) Write(item *shell.Item) error {
	if l.script == nil && item.Source != nil && !item.Typed && item.Kind != shell.Late {
		l.script = item.Source
	}
	switch {
	case l.script == nil:
		return l.Printer.Write(item)
	case item.Kind == shell.Loaded && item.Source == l.script:
		return l.finish(item)
	case l.quiet != nil:
		return l.quiet.Write(item)
	}
	if item.Kind == shell.Reply {
		l.replies++
	}
	l.bytes += len(item.Input) + len(item.Reply)
	if l.replies > longScript {
		if err := l.Printer.Flush(); err != nil {
			return err
		}
		l.quiet = printer.Quiet(l.Shell.Settings(), l.errs)
	}
	if l.quiet == nil && l.bytes <= mostHeld {
		return l.held.Write(item)
	}
	if err := l.Flush(); err != nil {
		return err
	}
	return l.printer().Write(item)
}

func (l *loadSink) printer() *printer.Printer { return cmp.Or(l.quiet, l.Printer) }

func (l *loadSink) Flush() error {
	held := l.held
	l.held, l.bytes = shell.Result{}, 0
	return l.printer().Print(&held)
}

func (l *loadSink) finish(item *shell.Item) error {
	err := cmp.Or(l.printer().Write(item), l.Flush())
	if l.quiet != nil {
		l.Printer.Remark(lang.Sprintf("(ran %d commands from %s; their replies are not shown)", item.Commands, item.Name))
	}
	*l = loadSink{Session: l.Session}
	return err
}
