package old

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"prevlen/engine"
	"prevlen/engine/resp"
	"prevlen/repl/lesson"
	draw "prevlen/repl/olddraw"
	"prevlen/repl/script"
)

// A player takes a lesson through its steps.
type player struct {
	host  *Shell // lends its terminal, and nothing else
	shell *Shell // holds the lesson's data
	plan  *lesson.Lesson
	from  source
	at    int    // the step on offer
	actor string // the client that takes it
	chunk script.Chunk

	learner *learner // nil if the lesson plays itself
}

// play reports whether the end was reached.
func (p *player) play(ctx context.Context, attended bool) (finished bool, err error) {
	if attended {
		keyboard := p.host.keyboard
		if keyboard == nil {
			if keyboard, err = p.host.openKeyboard(); err != nil {
				return false, err
			}
			defer keyboard.close()
		}
		p.learner = &learner{player: p, keyboard: keyboard}
	}
	if err := p.host.flush(); err != nil {
		return false, err
	}
	p.reset()
	defer func() { err, p.host.lesson = cmp.Or(p.shell.Close(), err), nil }()
	p.printOpening()
	for p.at < len(p.plan.Steps) && err == nil {
		err = p.takeStep(ctx)
	}
	if err == nil {
		err = p.narrate(ctx, "the end", p.plan.Closing)
	}
	if errors.Is(err, errExit) || errors.Is(err, io.EOF) {
		return p.at == len(p.plan.Steps), nil
	}
	if err == nil && p.shell.failed && !attended {
		err = ErrFailed
	}
	return err == nil, err
}

func (p *player) reset() {
	p.shell = p.host.scratch(p.host.options.Stdout, p.host.options.Stderr)
	p.shell.options.Strict, p.shell.typing, p.shell.editor = false, true, p.host.editor
	p.shell.options.Bail = p.shell.options.Bail && p.learner == nil
	p.shell.ascii, p.host.lesson = p.host.ascii, p.shell
	p.shell.observe()
}

func (p *player) step() *lesson.Step { return &p.plan.Steps[p.at] }

func (p *player) takeStep(ctx context.Context) error {
	step := p.step()
	if err := p.setUp(ctx); err != nil {
		return err
	}
	narration := slices.Clone(step.Narration)
	if step.Question != "" {
		narration = append(narration, "", step.Question)
	}
	if err := p.narrate(ctx, fmt.Sprintf("%d of %d", p.at+1, len(p.plan.Steps)), narration); err != nil {
		return err
	}
	if p.learner != nil {
		return p.learner.attend(ctx)
	}
	p.shell.asides().print("\n")
	p.printGoal()
	return p.perform(ctx, nil)
}

func (p *player) setUp(ctx context.Context) error {
	for _, line := range p.step().Setup {
		if err := p.run(ctx, line, false); err != nil {
			return err
		}
	}
	p.actor = p.shell.current.name
	return nil
}

// perform runs the step and moves on. afterReply, if set, may print before the pictures.
func (p *player) perform(ctx context.Context, afterReply func()) error {
	step := p.step()
	p.shell.switchClient(p.actor)
	pictures := p.watch(step.Commands[0].Text)
	for _, line := range step.Commands {
		if err := p.run(ctx, line, p.shell.options.Echo); err != nil {
			return err
		}
	}
	if afterReply != nil {
		afterReply()
	}
	if goal := step.Goal; goal != nil && !p.reached(goal) {
		_ = p.shell.complain(place{&p.from, goal.Number}, errors.New("the commands after this @goal do not reach it"))
	}
	if !p.plan.Draws {
		p.shell.asides().print(pictures())
	}
	return p.conclude(ctx)
}

// conclude draws the step's own pictures and moves on.
func (p *player) conclude(ctx context.Context) error {
	for _, line := range p.step().Pictures {
		words, _ := splitRedisWords(line.Text)
		if len(words) == 2 && p.picture(words[1]) != "" {
			p.shell.asides().print(p.picture(words[1]))
		} else if err := p.run(ctx, line, p.shell.options.Echo); err != nil {
			return err
		}
	}
	p.at++
	return nil
}

func (p *player) run(ctx context.Context, line lesson.Line, echo bool) error {
	script.ParseTyped(&p.chunk, line.Text, p.shell.scriptOptions())
	for i := range p.chunk.Lines {
		p.chunk.Lines[i].Number = line.Number
	}
	from := p.from
	from.echo = echo
	return p.shell.runChunk(ctx, &from, &p.chunk)
}

// goTo replays the lesson unseen up to a step, which also undoes what was typed.
func (p *player) goTo(ctx context.Context, step int) error {
	if err := p.shell.Close(); err != nil {
		return err
	}
	p.reset()
	p.at = 0
	return p.unseen(func() (err error) {
		for p.at < step && err == nil {
			if err = p.setUp(ctx); err == nil {
				err = p.perform(ctx, nil)
			}
		}
		return err
	})
}

func (p *player) unseen(work func() error) error {
	s := p.shell
	if err := s.flush(); err != nil {
		return err
	}
	out, errs := s.out.to, s.errs.to
	s.out.to, s.errs.to = io.Discard, io.Discard
	defer func() { s.out.to, s.errs.to = out, errs }()
	return cmp.Or(work(), s.flush())
}

// watch returns a function that draws the lists that a line has changed by then.
func (p *player) watch(line string) func() string {
	var chunk script.Chunk
	script.ParseTyped(&chunk, line, p.shell.scriptOptions())
	var keys, before []string
	if chunk.Batch.Len() > 0 {
		args := chunk.Batch.Command(0)
		for _, arg := range slices.CompactFunc(args[1:min(3, len(args))], bytes.Equal) { // LMOVE has two
			keys, before = append(keys, string(arg)), append(before, p.picture(string(arg)))
		}
	}
	return func() (changed string) {
		for i, key := range keys {
			if after := p.picture(key); after != before[i] && !p.shell.options.Trace {
				changed += after
			}
		}
		return changed
	}
}

// picture draws a list without the figures below it, to leave room for the narration.
func (p *player) picture(key string) string {
	snapshot, err := p.shell.current.client.Snapshot([]byte(key), 0, -1)
	if err != nil {
		return ""
	}
	whole := draw.List(key, snapshot, p.shell.style())
	return "\n" + strings.Replace(whole[:strings.LastIndex(whole, "\n\n")+1], "\n\n", "\n", 1)
}

// reached asks a client of its own, since the learner's may be blocked or inside MULTI.
func (p *player) reached(goal *lesson.Goal) bool {
	judge := p.shell.engine.NewClient(engine.Peer{})
	defer judge.Close()
	judge.Do([][]byte{[]byte("SELECT"), fmt.Append(nil, p.shell.current.DB())})
	got := judge.Do([][]byte{[]byte("LRANGE"), goal.Key, []byte("0"), []byte("-1")})
	p.shell.engine.Events() // its reading is nothing to trace
	var want resp.Writer
	want.Command(goal.Values)
	return bytes.Equal(got, want.Buf)
}

func (p *player) printOpening() {
	to := p.shell.asides()
	if p.plan.Title != "" {
		to.println(to.palette.Bold, strings.Join(lesson.Wrap([]string{p.plan.Title}, p.width()), "\n"))
	}
	if p.learner != nil {
		p.learner.printKeys()
	}
}

// narrate begins a step. It waits first if that would scroll the last reply away.
func (p *player) narrate(ctx context.Context, heading string, narration []string) error {
	lines := lesson.Wrap(narration, p.width())
	if p.learner != nil {
		if err := p.learner.makeRoom(ctx, len(lines)); err != nil {
			return err
		}
	}
	to, rule := p.shell.asides(), "─"
	if p.shell.ascii {
		rule = "-"
	}
	heading = rule + rule + " " + heading + " "
	to.print("\n")
	to.remark(heading + strings.Repeat(rule, max(0, p.width()-runewidth.StringWidth(heading))))
	for _, line := range lines {
		to.print(line + "\n")
	}
	return nil
}

func (p *player) printGoal() {
	goal, to := p.step().Goal, p.shell.asides()
	if goal == nil {
		return
	}
	state := "holds " + string(resp.AppendLine(nil, goal.Values))
	if len(goal.Values) == 0 {
		state = "is gone"
	}
	to.print(to.palette.Bold.Paint("Goal: ") + asWord(string(goal.Key)) + " " + state + "\n")
}

// width keeps prose readable on a wide terminal.
func (p *player) width() int { return min(p.shell.asides().width()-1, 79) }
