package web

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/lesson"
	"prevlen/repl/shell"
	"prevlen/scripts"
)

// learn is the command :learn. Only a person may start a lesson, so that a
// stranger's link touches no progress.
func (a *App) learn(_ context.Context, name string, inScript bool) error {
	switch {
	case inScript:
		return lang.Errorf("a lesson cannot be started from here")
	case name == "":
		a.out.listLessons(store{a})
	default:
		a.wanted = name // it starts once this line is done
	}
	return nil
}

func lessonNames(kind, _ string, _ int) (names []string, partial bool) {
	if kind == "lesson" {
		return scripts.Lessons(), false
	}
	return nil, false
}

// choose starts a bundled lesson, or with no name goes back to the person's own data.
func (a *App) choose(ctx context.Context, name string) error {
	if name == "" {
		a.leaveLesson()
		return nil
	}
	plan := lesson.Bundled(name)
	if plan == nil {
		return lang.Errorf("no such lesson or file; the lessons are %s", strings.Join(scripts.Lessons(), ", "))
	}
	return a.play(ctx, name, plan)
}

func (a *App) play(ctx context.Context, name string, plan *lesson.Lesson) error {
	a.leaveLesson()
	a.out.clear()
	a.picture.plain = plan.Plain
	a.course = resp.Text(name)
	a.player = lesson.NewPlayer(plan, lesson.Options{
		Shell: a.shellOptions(), Source: shell.Source{Name: a.course}, Engine: a.engineOptions(), Store: store{a},
		View: func(s *shell.Shell) lesson.View {
			a.follow(s)
			return a.out
		},
	})
	return errors.Join(a.player.Start(ctx), a.beginStep(ctx))
}

func (a *App) leaveLesson() {
	if a.player != nil {
		a.report(a.player.Close())
		a.player = nil
		a.follow(a.own)
	}
}

// follow shows another shell's output and data from now on.
func (a *App) follow(s *shell.Shell) {
	a.out.follow(s.Settings())
	a.picture.fresh = false
}

// respond takes the lines of a paste one by one, as a terminal would.
func (a *App) respond(ctx context.Context, text string) error {
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		if !a.player.Takes(line) && a.request.Do != "command" {
			a.out.add("echo", cmp.Or(a.player.Offer().Guess, a.shell().Prompt())+" "+resp.Text(line)+"\n")
		}
		moved, err := a.player.Respond(ctx, line)
		if errors.Is(err, shell.ErrExit) {
			a.leaveLesson()
			a.out.note(lang.Sprintf("You have left the lesson, and are back with your own data."))
		}
		if moved && err == nil {
			err = a.beginStep(ctx)
		}
		if err != nil || a.player.Done() {
			return err
		}
	}
	return nil
}

func (a *App) beginStep(ctx context.Context) error {
	if a.player.Done() {
		a.player.End()
		if next := a.player.Next(); next != "" {
			a.out.note(lang.Sprintf("Next lesson: %s", ":learn "+next))
		}
		return nil
	}
	err := a.player.Begin(ctx)
	a.player.TellGoals()
	return err
}

// retell says the step again, once the language has changed.
func (a *App) retell() {
	if a.player != nil {
		a.out.Tell(lesson.Message{Kind: lesson.Prose, Text: a.player.Narration()})
		a.player.TellGoals()
	}
}

// A store keeps progress in the browser, which only the page can reach.
type store struct{ *App }

func (s store) Load(id string) lesson.Progress { return s.request.Progress[id] }

func (s store) Save(id string, progress lesson.Progress) {
	if s.request.Progress == nil {
		s.request.Progress = map[string]lesson.Progress{}
	}
	s.request.Progress[id] = progress
	s.out.update.Progress = s.request.Progress
}
