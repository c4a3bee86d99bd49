package repl

import (
	"cmp"

	"prevlen/help/lang"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

// Nobody reads the replies of a script that is longer than either of these.
const (
	longScriptBytes   = 64 << 10
	longScriptReplies = 1000 // a short file may repeat a command, or load another
)

// mostProblems is how many are shown of a long script, every line of which may fail.
const mostProblems = 10

// A loadSink prints what comes of a line. If the line loads a long script, that
// is only progress, problems and a summary.
type loadSink struct {
	*Session
	script   *shell.Source // the outermost, while it runs
	replies  int
	problems int
	quiet    *printer.Printer // once it has proved long
}

func (l *loadSink) Write(item *shell.Item) error {
	switch {
	case l.script == nil && item.Kind == shell.Progress:
		l.script = item.Source
	case l.script == nil:
		return l.Printer.Write(item)
	case item.Kind == shell.Loaded && item.Source == l.script:
		return l.finish(item)
	}
	isLong := l.replies == longScriptReplies || item.Kind == shell.Progress && item.Size > longScriptBytes
	if l.quiet == nil && isLong {
		if err := l.Printer.Flush(); err != nil {
			return err
		}
		l.quiet = printer.Quiet(l.Shell.Settings(), l.errs)
	}
	if l.quiet == nil && item.Kind == shell.Reply {
		l.replies++
	}
	if l.quiet != nil && item.Kind == shell.Problem {
		l.problems++
	}
	if l.problems > mostProblems && (item.Kind == shell.Problem || item.Kind == shell.Hint && item.Source == nil) { // its advice
		return nil
	}
	return l.printer().Write(item)
}

func (l *loadSink) printer() *printer.Printer { return cmp.Or(l.quiet, l.Printer) }

func (l *loadSink) Flush() error { return l.printer().Flush() }

func (l *loadSink) finish(item *shell.Item) error {
	err := cmp.Or(l.printer().Write(item), l.Flush())
	if more := l.problems - mostProblems; more > 0 {
		l.Printer.Remark(lang.Plural(more, "(%d more error; prevlen run prints them all)", "(%d more errors; prevlen run prints them all)", more))
	}
	if l.quiet != nil {
		l.Printer.Remark(lang.Plural(int(item.Commands), "(ran %d command from %s, which is too long to show)",
			"(ran %d commands from %s, which is too long to show)", item.Commands, item.Name))
	}
	*l = loadSink{Session: l.Session}
	return err
}
