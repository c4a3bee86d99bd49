package check

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/check/transcript"
	"prevlen/repl/shell"
)

const (
	maxReplyBytes = 64 << 20    // of one command, beyond the size of the text
	maxWait       = time.Second // for a blocking command on a real server
)

// A session runs the commands of a text from some block on, as its author may have.
type session struct {
	shell  *shell.Shell
	source shell.Source
	limit  int // on the replies to one command, in bytes

	prompt  transcript.Prompt   // of the latest command
	current *outcome            // takes the shell's items
	waiting map[string]*outcome // by client
	loaded  []loadedLine
}

// A loadedLine has been run by :load. The shell echoes such lines, so a text
// may show them too, and they must not run twice.
type loadedLine struct {
	input  string
	actual []byte
}

func newSession(b backend.Backend, text *text) *session {
	options := shell.Options{Settings: shell.Settings{NoHints: true}, Announce: text.options.Complete, Files: text.options.Files}
	return &session{
		shell: shell.New(b, options), source: shell.Source{Dir: text.dir}, limit: len(text.source) + maxReplyBytes,
		prompt: transcript.Prompt{DB: transcript.NoDB}, waiting: map[string]*outcome{},
	}
}

// runBlock returns an outcome for each command. An error means that the session cannot go on.
func (s *session) runBlock(ctx context.Context, block []*command) ([]outcome, error) {
	outcomes := make([]outcome, len(block))
	for i, c := range block {
		outcomes[i].command = c
		if err := s.run(ctx, &outcomes[i]); err != nil {
			return nil, lang.Errorf("line %s: cannot check the reply: %w", strconv.Itoa(c.Line), err)
		}
	}
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.waited && o.Reply.Printed() }) {
		s.current = new(outcome)
		_ = s.shell.Finish(ctx, s) // fires the timeouts; that commands have failed is no fault of the text
	}
	clear(s.waiting)
	for i := range outcomes {
		outcomes[i].compare()
	}
	return outcomes, nil
}

func (s *session) run(ctx context.Context, o *outcome) error {
	if len(s.loaded) > 0 && s.loaded[0].input == o.Text {
		o.actual, s.loaded = s.loaded[0].actual, s.loaded[1:]
		return nil
	}
	s.loaded = nil
	if err := s.prepare(ctx, o.command); err != nil {
		return err
	}
	s.current, o.settings = o, *s.shell.Settings()
	switch {
	case o.streams(), o.Shell && !isSafe(o.Text):
		return nil
	case o.Shell || len(o.form.Words) == 0:
		return s.exec(ctx, o.Text)
	case o.form.Repeat > 1:
		return s.exec(ctx, o.form.String())
	case o.blocks() && s.shell.State().Addr != "":
		return s.sendBriefly(ctx, o.request)
	}
	return s.send(ctx, o.request)
}

// isSafe knows the shell commands that replies and pictures depend on. The
// others write a file, play a lesson or leave.
func isSafe(line string) bool {
	name := strings.Fields(strings.ToLower(line))[0]
	return slices.Contains([]string{":client", ":clients", ":sleep", ":load", ":set", ":trace", ":show", ":compare"}, name)
}

// prepare does what a command's prompt shows to have happened since the last.
func (s *session) prepare(ctx context.Context, c *command) (err error) {
	if c.abandoned == nil && c.Prompt == s.prompt {
		return nil
	}
	s.current = new(outcome)
	if c.abandoned != nil {
		err = s.exec(ctx, "DISCARD")
	}
	if c.Source != transcript.Prompted {
		return err
	}
	before := s.prompt
	s.prompt = c.Prompt
	if c.Prompt.Client != before.Client {
		_ = s.shell.Use(cmp.Or(c.Prompt.Client, backend.MainClient)) // a real server has just the one
	}
	db, state := max(c.Prompt.DB, 0), s.shell.State()
	if c.Prompt.DB != before.DB && db != state.DB && !state.InMulti && !state.Waiting {
		err = cmp.Or(err, s.exec(ctx, "SELECT "+strconv.Itoa(db)))
	}
	return err
}

func (s *session) exec(ctx context.Context, line string) error {
	from := s.source
	from.Echo = strings.HasPrefix(line, ":load")
	return s.explain(s.shell.Exec(ctx, shell.Place{Source: &from}, line, s))
}

func (s *session) send(ctx context.Context, request [][]byte) error {
	return s.explain(s.shell.ExecArgs(ctx, shell.Place{Source: &s.source}, request, s))
}

func (s *session) explain(err error) error {
	if errors.Is(err, shell.ErrFailed) { // the connection is lost
		return errors.New(s.current.problem)
	}
	return err
}

// sendBriefly gives up a wait that some other client was meant to end.
func (s *session) sendBriefly(ctx context.Context, request [][]byte) error {
	brief, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	err := s.send(brief, request)
	if errors.Is(err, context.DeadlineExceeded) {
		return ctx.Err()
	}
	return err
}

// Write implements shell.Sink.
func (s *session) Write(item *shell.Item) error {
	o := s.current
	switch item.Kind {
	case shell.Echo:
		if item.Name != "" { // a line of the file, and not the :load
			s.loaded = append(s.loaded, loadedLine{input: string(item.Input)})
		}
	case shell.Reply:
		return s.keep(item.Reply)
	case shell.Fault:
		var reply resp.Writer
		reply.Error(item.Text)
		return s.keep(reply.Buf)
	case shell.Waits:
		o.waited, s.waiting[item.Client] = true, o
	case shell.Late:
		waiter := cmp.Or(s.waiting[item.Client], o)
		waiter.actual = append(waiter.actual, item.Reply...)
		delete(s.waiting, item.Client)
	case shell.Problem:
		if len(s.loaded) == 0 {
			o.problem = cmp.Or(o.problem, item.Text)
		}
	case shell.Picture, shell.Comparison, shell.Trace, shell.Converted, shell.Clients:
		if o.command != nil && len(o.Picture) > 0 {
			o.drawn = append(o.drawn, *item)
		}
	}
	return nil
}

func (s *session) keep(reply []byte) error {
	actual := &s.current.actual
	if len(s.loaded) > 0 {
		actual = &s.loaded[len(s.loaded)-1].actual
	}
	if len(*actual)+len(reply) > s.limit {
		return lang.Errorf("it is far longer than the whole text")
	}
	*actual = append(*actual, reply...)
	return nil
}

// Flush implements shell.Sink.
func (s *session) Flush() error { return nil }
