package shell

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strconv"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/script"
)

// A runner is a shell at work for one sink.
type runner struct {
	*Shell
	sink     Sink
	sinkErr  error // the first; nothing is written after it
	commands int64 // how many have run

	changed map[keyName]int // the number of each key's latest change
	changes int

	echoed, replied Item // reused, since every line needs them
	spelling        []byte
}

func (s *Shell) start(sink Sink) *runner {
	s.backend.Idle(false)
	return &runner{Shell: s, sink: sink}
}

func (r *runner) end(err error) error {
	r.reportChanges()
	return cmp.Or(r.flush(), err)
}

func (r *runner) write(item *Item) {
	if r.sinkErr == nil {
		r.sinkErr = r.sink.Write(item)
	}
}

func (r *runner) flush() error {
	if r.sinkErr == nil {
		r.sinkErr = r.sink.Flush()
	}
	return r.sinkErr
}

func (r *runner) remark(at Place, text string) { r.write(&Item{Kind: Remark, Place: at, Text: text}) }

func (r *runner) hint(at Place, text string) {
	if text != "" {
		r.write(&Item{Kind: Hint, Place: at, Text: text})
	}
}

// complain reports a line's failure. It returns an error if that ends the script.
func (r *runner) complain(at Place, problem error) error {
	r.write(&Item{Kind: Problem, Place: at, Text: resp.Text(problem.Error())})
	r.failed = true
	if r.options.Bail && !at.Typed {
		return ErrFailed
	}
	return nil
}

// fail follows an error reply, which is all that a person at the prompt needs.
func (r *runner) fail(at Place, message string) error {
	if at.Typed {
		return nil
	}
	return r.complain(at, errors.New(message))
}

// runLines runs lines in order. An error ends the script or the typed line.
func (r *runner) runLines(ctx context.Context, from *Source, batch *resp.Batch, lines []script.Line) (err error) {
	for len(lines) > 0 && err == nil {
		n := plainCommands(lines)
		if n > 0 {
			err = r.runCommands(ctx, from, batch, lines[:n])
		} else {
			err = r.runOther(ctx, from, batch, &lines[0])
		}
		lines = lines[max(n, 1):]
	}
	return err
}

// plainCommands counts the lines, from the first, that are each one command.
func plainCommands(lines []script.Line) (n int) {
	for n < len(lines) && lines[n].Kind == script.Command && lines[n].Repeat == 1 {
		n++
	}
	return n
}

// runOther takes a line that is not one plain command.
func (r *runner) runOther(ctx context.Context, from *Source, batch *resp.Batch, line *script.Line) (err error) {
	at := Place{from, line.Number}
	if from.Echo && line.Kind != script.Note && line.Kind != script.Comment {
		prompt := r.Prompt()
		if bytes.EqualFold(line.Text[:min(len(line.Text), 5)], []byte(":load")) {
			// The file's lines are echoed next, and a replay of this output must not run them twice.
			prompt = "#"
		}
		r.echo(at, prompt, line, batch)
	}
	switch line.Kind {
	case script.Command:
		err = r.repeat(ctx, at, batch, line)
	case script.Shell:
		err = r.runShellCommand(ctx, at, string(line.Text))
	case script.Setting:
		err = r.restoreSetting(ctx, at, string(line.Text))
	case script.Faulty:
		r.write(&Item{Kind: Fault, Place: at, Text: line.Error})
		err = r.fail(at, line.Error)
	}
	r.hint(at, line.Hint)
	return cmp.Or(err, r.sinkErr)
}

func (r *runner) repeat(ctx context.Context, at Place, batch *resp.Batch, line *script.Line) error {
	const perBatch, mostRepeats = 512, 1_000_000_000
	if line.Repeat > mostRepeats {
		return r.complain(at, lang.Errorf("a command may be repeated %d times at most", mostRepeats))
	}
	quiet, args := *at.Source, batch.Command(line.Command)
	quiet.Echo = false
	var copies resp.Batch
	lines := make([]script.Line, min(line.Repeat, perBatch, int64(1+(1<<16)/len(args))))
	for i := range lines {
		copies.Add(args...)
		lines[i] = script.Line{Number: line.Number, Command: i}
	}
	for left := line.Repeat; left > 0; left -= int64(len(lines)) {
		if err := r.runCommands(ctx, &quiet, &copies, lines[:min(left, int64(len(lines)))]); err != nil {
			return err
		}
	}
	return nil
}

// runCommands runs lines that stand together in batch.
func (r *runner) runCommands(ctx context.Context, from *Source, batch *resp.Batch, lines []script.Line) error {
	for len(lines) > 0 {
		n, err := r.runSome(ctx, from, batch, lines)
		if stop := cmp.Or(err, r.sinkErr, ctx.Err()); stop != nil {
			return stop
		}
		lines = lines[n:]
	}
	return nil
}

// runSome gives the back end one turn, and tells how many lines are done.
func (r *runner) runSome(ctx context.Context, from *Source, batch *resp.Batch, lines []script.Line) (int, error) {
	first := Place{from, lines[0].Number}
	if err := r.awaitTurn(ctx, first); err != nil {
		return 0, err
	}
	state := r.backend.State()
	var prompt string
	if from.Echo {
		prompt = promptOf(state)
		r.echo(first, prompt, &lines[0], batch)
	}
	if state.Waiting {
		return 1, r.refuse(first, clientOf(state))
	}
	if state.Slow && r.flush() != nil {
		return 0, r.sinkErr
	}
	if r.options.Bail && state.Slow {
		lines = lines[:1] // or the lines after a failure would run
	}
	replies, n, lost := r.backend.Run(ctx, batch, lines[0].Command, lines[0].Command+len(lines))
	r.commands += int64(n)
	r.replied.Kind, r.replied.Source, r.replied.Client = Reply, from, clientOf(state)
	if err := r.deliver(ctx, prompt, batch, lines[:n], replies); err != nil {
		return 0, err
	}
	switch {
	case lost != nil && ctx.Err() != nil:
		return 0, ctx.Err()
	case lost != nil:
		// Nobody knows which commands ran, so a script cannot go on.
		_ = r.complain(Place{from, lines[min(n, len(lines)-1)].Number}, lost)
		return 0, ErrFailed
	}
	after, last := r.backend.State(), &lines[n-1]
	switch {
	case after.Waiting:
		return n, r.beginWait(ctx, Place{from, last.Number}, batch.Command(last.Command)[0])
	case !after.InMulti:
		delete(r.multis, clientOf(after))
	case !state.InMulti && !from.Typed:
		r.multis[clientOf(after)] = Place{from, last.Number}
	}
	return n, nil
}

// endTransactions fails each MULTI that is still open, since its commands never ran.
func (r *runner) endTransactions() (err error) {
	for _, client := range r.clients {
		if at, open := r.multis[client]; open && !r.settings.Strict {
			err = cmp.Or(err, r.complain(at, lang.Errorf("this MULTI has no EXEC, so the commands after it were not run")))
		}
	}
	clear(r.multis)
	return err
}

func clientOf(state backend.State) string { return cmp.Or(state.Client, backend.MainClient) }

// deliver writes the replies of lines that have run, and the events among and
// after them. The first line has been echoed already.
func (r *runner) deliver(ctx context.Context, prompt string, batch *resp.Batch, lines []script.Line, replies []byte) (err error) {
	item, events := &r.replied, r.backend.Events()
	for i := 0; i < len(lines) && err == nil; i++ {
		for len(events) > 0 && isAmongReplies(&events[0]) && events[0].After <= i {
			err, events = r.report(&events[0]), events[1:]
		}
		line := &lines[i]
		item.Line = line.Number
		if item.Echo && i > 0 {
			r.echo(item.Place, prompt, line, batch)
		}
		if len(replies) > 0 { // a command that blocks has none yet
			item.Args = batch.Command(line.Command)
			item.Reply, replies = backend.Cut(replies)
			r.write(item)
			if mayHoldError(item.Args, item.Reply) {
				err = r.reportError(ctx, item.Place, item.Args, item.Reply)
			}
			if item.Typed && r.advises() && findsNoSetting(item.Args, item.Reply) {
				r.hint(Place{}, r.settingAdvice(ctx, string(item.Args[2])))
			}
		}
		r.hint(item.Place, line.Hint)
	}
	item.Reply = nil // or a huge one would stay in memory during the next command
	return cmp.Or(err, r.reportAll(events))
}

func (r *runner) advises() bool { return !r.settings.Strict && !r.settings.NoHints }

func isAmongReplies(event *backend.Event) bool {
	return event.Kind == backend.Push || event.Kind == backend.Notice
}

func mayHoldError(args [][]byte, reply []byte) bool {
	return resp.IsError(reply) || resp.Kind(reply[0]) == resp.Array && bytes.EqualFold(args[0], []byte("EXEC"))
}

// reportError fails a line for the first error in its reply, which may be inside an EXEC's.
func (r *runner) reportError(ctx context.Context, at Place, args [][]byte, reply []byte) error {
	const mostScriptHints = 100
	for len(reply) > 0 {
		var value resp.Value
		value, reply = resp.Next(reply)
		if value.Kind != resp.Error {
			continue
		}
		err := r.fail(at, string(value.Text))
		if r.advises() && (at.Typed || r.advised < mostScriptHints) {
			r.advised++
			r.hint(Place{}, cmp.Or(r.versionAdvice(ctx, args, value.Text), r.advice(ctx, args, value.Text)))
		}
		return err
	}
	return nil
}

func (r *runner) echo(at Place, prompt string, line *script.Line, batch *resp.Batch) {
	item := &r.echoed
	item.Place, item.Prompt, item.Input = at, prompt, line.Text
	if !line.Plain {
		item.Input = r.spell(line, batch)
	}
	r.write(item)
}

// spell makes a line safe to print. Escapes mean nothing outside quotes, so a
// command that needs any is spelt afresh.
func (r *runner) spell(line *script.Line, batch *resp.Batch) []byte {
	r.spelling = resp.AppendText(r.spelling[:0], line.Text)
	if len(r.spelling) == len(line.Text) || line.Kind != script.Command {
		return r.spelling
	}
	r.spelling = r.spelling[:0]
	if line.Repeat != 1 {
		r.spelling = append(strconv.AppendInt(r.spelling, line.Repeat, 10), ' ')
	}
	r.spelling = resp.AppendLine(r.spelling, batch.Command(line.Command))
	return r.spelling
}
