package web

import (
	"context"
	"errors"
	"strings"

	"prevlen/engine"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/lesson"
	"prevlen/repl/local"
	"prevlen/repl/process"
	"prevlen/repl/shell"
)

// maxMemory suits a tab on a phone. No script can raise it.
const maxMemory = 64 << 20

// An App is the page's shell, and the lesson that is under way, if one is.
type App struct {
	version string
	own     *shell.Shell // holds the person's own data
	player  *lesson.Player
	course  string // the name of its lesson or file
	wanted  string // the lesson that the line being run has asked for

	request Request
	out     *transcript
	picture picture
	journal journal
}

// New returns an app that gives its updates to send.
func New(version string, send func(Update)) *App {
	a := &App{version: version}
	a.own = shell.New(local.New(process.NewEngine(a.engineOptions()), local.Paused), a.shellOptions())
	a.out = newTranscript(send, a.own.Settings(), &a.picture)
	return a
}

func (a *App) engineOptions() engine.Options {
	return engine.Options{Version: a.version, MaxMemory: maxMemory, MemoryCeiling: maxMemory}
}

func (a *App) shellOptions() shell.Options {
	return shell.Options{Echo: true, Announce: true, Changes: true, Learn: a.learn, Clear: func() { a.out.clear() }}
}

// shell is the one that commands go to.
func (a *App) shell() *shell.Shell {
	if a.player != nil {
		return a.player.Shell()
	}
	return a.own
}

// Ready gets a value when a client's timeout has passed. Then call Drain.
func (a *App) Ready() <-chan struct{} { return a.shell().Ready() }

// Drain shows the replies that came while nothing was running.
func (a *App) Drain(ctx context.Context) {
	a.report(a.shell().Drain(a.out))
	if a.out.holdsAny() {
		a.out.update.State = a.state(ctx)
		a.out.send()
	}
}

// Handle acts on a request. Cancelling ctx stops it.
func (a *App) Handle(ctx context.Context, request Request) {
	language, _ := lang.Parse(request.Language)
	lang.Set(language)
	a.request = request
	a.out.begin(request.Columns)
	if request.Do == "hint" || request.Do == "complete" {
		a.out.update.Typing = a.typing(ctx)
	} else {
		a.report(a.act(ctx))
		a.out.update.State = a.state(context.WithoutCancel(ctx))
		a.out.update.Menus = a.menus()
	}
	a.out.end()
}

// Flush sends what a long request has printed so far.
func (a *App) Flush() { _ = a.out.Flush() } // it cannot fail

func (a *App) act(ctx context.Context) error {
	switch text := a.request.Text; a.request.Do {
	case "start":
		if lesson.Bundled(text) != nil { // it was under way when the page was last open
			return a.choose(ctx, text)
		}
		a.out.note(lang.Sprintf("Type help for the commands, or choose a lesson above to start learning."))
	case "line":
		if !shell.HoldsPassword(text) {
			a.out.update.History = text
		}
		return a.enter(ctx, text)
	case "command":
		return a.enter(ctx, text)
	case "version":
		return a.enter(ctx, "CONFIG SET encodings "+text)
	case "link":
		return a.openLink(ctx, text)
	case "file", "lessonFile":
		return a.open(ctx, text, a.request.Data, a.request.Do == "lessonFile")
	case "lesson":
		return a.choose(ctx, text)
	case "language":
		a.retell()
	case "key":
		a.picture.choose(text)
	case "view":
		a.picture.plain = text == "plain"
	case "share":
		return a.share(ctx)
	case "script":
		return a.downloadScript(ctx)
	case "svg":
		a.out.update.Download = &Download{"picture.svg", a.picture.file()}
	}
	return nil
}

// enter takes what was typed or pasted at the prompt.
func (a *App) enter(ctx context.Context, line string) error {
	switch {
	case a.player != nil:
		return a.respond(ctx, line)
	case strings.ContainsAny(strings.TrimSpace(line), "\r\n"):
		return a.replay(ctx, "", []byte(line))
	}
	a.wanted = ""
	typed := shell.Place{Source: &shell.Source{Typed: true, Echo: true}}
	err := a.journal.record(a.out, func(sink shell.Sink) error { return a.own.Exec(ctx, typed, line, sink) })
	if a.wanted != "" {
		return a.choose(ctx, a.wanted)
	}
	return err
}

// report tells why a request ended early, unless that has been said.
func (a *App) report(err error) {
	switch {
	case errors.Is(err, context.Canceled):
		a.out.note(lang.Sprintf("(cancelled)"))
	case err != nil && !errors.Is(err, shell.ErrFailed) && !errors.Is(err, shell.ErrExit):
		_ = a.out.Write(&shell.Item{Kind: shell.Problem, Text: resp.Text(err.Error())})
	}
}

func (a *App) state(ctx context.Context) *State {
	s := a.shell()
	state := &State{Prompt: s.Prompt(), Version: versionOf(ctx, s)}
	a.picture.describe(ctx, s.Backend(), a.request.PictureColumns, state)
	switch {
	case a.player == nil:
	case a.player.Done(): // its last picture stays, beside the closing words
		a.leaveLesson()
		state.Prompt = a.own.Prompt()
	default:
		offer := a.player.Offer()
		state.Lesson, state.Offer = a.course, offer.Label+offer.Command
		if offer.Guess != "" {
			state.Prompt = offer.Guess
		}
	}
	return state
}

func (a *App) typing(ctx context.Context) *Typing {
	head, completer := a.request.Text, a.shell().Completer(ctx)
	typing := &Typing{Head: head, Completed: head}
	if a.request.Do == "complete" {
		found := completer.Complete(ctx, head, lessonNames)
		if found.Insert != "" {
			typing.Completed = head[:found.Start] + found.Insert
		}
		if len(found.Choices) > 1 {
			typing.Choices = found.Choices
		}
		if found.Note != "" {
			typing.Choices = append(typing.Choices, found.Note)
		}
	}
	typing.Hint = completer.Hint(typing.Completed)
	return typing
}
