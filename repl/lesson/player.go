package lesson

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/encoding"
	"prevlen/help/lang"
	"prevlen/repl/local"
	"prevlen/repl/shell"
)

// Options are the choices of whoever plays a lesson.
type Options struct {
	Shell  shell.Options
	Source shell.Source   // names the lesson's file
	Engine engine.Options // but a bundled lesson chooses its own Encodings
	Store  Store          // nil keeps no progress
	// View is called for each shell, since going back makes a new one.
	View func(*shell.Shell) View
}

// A Player takes a lesson through its steps, on an engine of its own. Call Play,
// or else Start, and then Begin and Respond for each step, and then End.
type Player struct {
	*Lesson
	options  Options
	shell    *shell.Shell
	view     View
	progress Progress

	at      int  // the step on offer
	touched bool // the learner has run a line since the data was last the lesson's own
	failed  bool // a line of the lesson has
}

// NewPlayer returns a player at the first step.
func NewPlayer(l *Lesson, options Options) *Player {
	options.Shell.Strict, options.Shell.Changes, options.Shell.Announce = false, true, false
	options.Shell.Learn = func(context.Context, string, bool) error {
		return lang.Errorf("a lesson is under way; :quit leaves it")
	}
	if l.Name != "" {
		options.Engine.Encodings = encoding.Redis30
	}
	p := &Player{Lesson: l, options: options, progress: l.Progress(options.Store)}
	p.shell = p.newShell()
	p.view = options.View(p.shell)
	return p
}

func (p *Player) newShell() *shell.Shell {
	return shell.New(local.New(commands.NewEngine(p.options.Engine), local.Frozen), p.options.Shell)
}

// Shell holds the lesson's data, until the next Respond.
func (p *Player) Shell() *shell.Shell { return p.shell }

// Close lets go of the lesson's engine.
func (p *Player) Close() error { return cmp.Or(p.view.Flush(), p.shell.Close()) }

// Done reports whether every step has been taken.
func (p *Player) Done() bool { return p.at == len(p.Steps) }

// Step returns the step on offer.
func (p *Player) Step() *Step { return &p.Steps[p.at] }

// Play plays the whole lesson with no learner, as a test of it. It returns
// shell.ErrFailed if it found a fault.
func (p *Player) Play(ctx context.Context) (err error) {
	p.tell(Title, lang.Text(p.Title))
	for _, fault := range p.Faults {
		p.report(fault)
	}
	for !p.Done() && err == nil {
		err = p.playStep(ctx)
	}
	if errors.Is(err, shell.ErrExit) {
		err = nil
	}
	if p.Done() && err == nil {
		p.narrate()
		p.progress.Finished = p.progress.Finished || !p.failed
		p.save()
	}
	if err == nil && p.failed {
		return shell.ErrFailed
	}
	return err
}

func (p *Player) playStep(ctx context.Context) error {
	if err := p.Begin(ctx); err != nil {
		return err
	}
	p.view.Tell(Message{Prose, ""})
	p.TellGoals()
	if goals := p.Step().Goals; goals != nil && p.goalsHold(ctx) {
		p.report(Fault{goals[0].Number, lang.Sprintf("this @goal holds before its step, so the learner has nothing to do")})
	}
	return p.perform(ctx, "")
}

// Begin prepares the step on offer, and tells its narration.
func (p *Player) Begin(ctx context.Context) error {
	if err := p.runAll(ctx, p.Step().Setup, false, p.view); err != nil {
		return err
	}
	p.narrate()
	return nil
}

func (p *Player) narrate() {
	if p.Done() {
		p.tell(Heading, lang.Sprintf("the end of the lesson"))
	} else {
		p.tell(Heading, lang.Sprintf("%[1]d of %[2]d", p.at+1, len(p.Steps)))
	}
	p.tell(Prose, p.Narration())
}

// Narration is the text that the next Begin or End will tell.
func (p *Player) Narration() string {
	if p.Done() {
		return p.Closing.text()
	}
	step := p.Step()
	if step.Question == nil {
		return step.Narration.text()
	}
	return strings.TrimPrefix(step.Narration.text()+"\n\n"+step.Question.narration().text(), "\n\n")
}

// TellGoals says what the step on offer asks the learner to make.
func (p *Player) TellGoals() {
	for _, goal := range p.Step().Goals {
		p.tell(Task, goal.String())
	}
}

// perform runs the step and moves on. It judges the guess, if there is one.
func (p *Player) perform(ctx context.Context, guess string) error {
	step, seen := p.Step(), &recorder{Sink: p.view}
	if err := p.runAll(ctx, step.Commands, p.options.Shell.Echo, seen); err != nil {
		return err
	}
	if step.Question != nil {
		p.judge(ctx, guess, seen.reply)
	}
	if !p.goalsHold(ctx) {
		p.report(Fault{step.Goals[0].Number, lang.Sprintf("the commands after this @goal do not reach it")})
	}
	if !p.Draws || p.Plain && step.Pictures == nil {
		p.drawChanges(seen)
	}
	return p.conclude(ctx, seen)
}

// conclude draws the step's own pictures, and moves on.
func (p *Player) conclude(ctx context.Context, seen *recorder) error {
	seen.brief = true
	for _, line := range p.Step().Pictures {
		if err := p.run(ctx, line, p.options.Shell.Echo && shellCommand(line.Text) != "show", seen); err != nil {
			return err
		}
	}
	p.at++
	return nil
}

// drawChanges draws each key that has changed, unless a trace has shown it.
func (p *Player) drawChanges(seen *recorder) {
	seen.brief = true
	for _, item := range seen.pictures(p.Plain) {
		_ = seen.Write(&item) // the next Flush reports it
	}
}

func (p *Player) goalsHold(ctx context.Context) bool {
	return !slices.ContainsFunc(p.Step().Goals, func(g Goal) bool { return !g.holds(ctx, p.shell.Backend()) })
}

func (p *Player) runAll(ctx context.Context, lines []Line, echo bool, sink shell.Sink) error {
	for _, line := range lines {
		if err := p.run(ctx, line, echo, sink); err != nil {
			return err
		}
	}
	return nil
}

func (p *Player) run(ctx context.Context, line Line, echo bool, sink shell.Sink) error {
	source, seen := p.options.Source, &recorder{Sink: sink}
	source.Echo = echo
	err := p.shell.Exec(ctx, shell.Place{Source: &source, Line: line.Number}, line.Text, seen)
	p.failed = p.failed || seen.failed
	return err
}

func (p *Player) report(fault Fault) {
	p.failed = true
	at := shell.Place{Source: &p.options.Source, Line: fault.Number}
	_ = p.view.Write(&shell.Item{Kind: shell.Problem, Place: at, Text: fault.Text}) // the next Flush reports it
}

func (p *Player) tell(kind MessageKind, text string) {
	if text != "" {
		p.view.Tell(Message{kind, text})
	}
}

func (p *Player) save() {
	if p.options.Store != nil {
		p.options.Store.Save(p.id(), p.progress)
	}
}
