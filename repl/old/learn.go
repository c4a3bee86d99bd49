package old

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"prevlen/engine/resp"
	"prevlen/repl/lesson"
	"prevlen/scripts"
)

// Learn plays a bundled lesson or a file, on an engine of its own. With no name
// it lists the lessons. With auto, or with nobody to type, it does not wait.
func (s *Shell) Learn(ctx context.Context, nameOrFile string, auto bool) error {
	if nameOrFile == "" {
		return s.listLessons()
	}
	if s.frozen {
		return errors.New("a lesson is under way; :quit leaves it")
	}
	plan, err := s.readLesson(nameOrFile)
	if err != nil {
		return err
	}
	p := player{host: s, plan: plan, from: source{name: resp.Text(nameOrFile), dir: filepath.Dir(nameOrFile)}}
	finished, err := p.play(ctx, !auto && s.options.Interactive() && nameOrFile != "-")
	// A script that says :learn must not write to disk.
	if finished && slices.Contains(scripts.Lessons(), nameOrFile) && len(s.loading) == 0 {
		s.finishLesson(nameOrFile)
	}
	return err
}

// readLesson prefers a bundled lesson, since a file named lock or queue is rarely one.
func (s *Shell) readLesson(name string) (plan *lesson.Lesson, err error) {
	var file fs.File = s.options.Stdin
	if slices.Contains(scripts.Lessons(), name) {
		file, err = scripts.Files.Open(name + ".redis")
	} else if name != "-" {
		file, err = os.Open(name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such lesson or file; the lessons are %s", name, strings.Join(scripts.Lessons(), ", "))
	}
	if err == nil {
		defer file.Close()
		plan, err = lesson.Read(file, isRedisCommand)
	}
	if err != nil {
		return nil, fileError(name, err)
	}
	return plan, nil
}

func (s *Shell) listLessons() error {
	to := s.asides()
	for _, name := range scripts.Lessons() {
		plan, err := s.readLesson(name)
		if err != nil {
			return err
		}
		mark := "[ ]"
		if lesson.IsFinished(name) {
			mark = to.palette.String.Paint("[x]")
		}
		to.print(fmt.Sprintf("%s %s %s\n", mark, to.palette.Bold.Paint(fmt.Sprintf("%-12s", name)), plan.Title))
	}
	if next := s.nextLesson(); next != "" {
		to.remark("\nStart with: " + next)
	}
	return nil
}

func (s *Shell) finishLesson(name string) {
	_ = lesson.MarkFinished(name) // a read-only home costs only the mark
	lessons := scripts.Lessons()
	if next := slices.Index(lessons, name) + 1; next < len(lessons) {
		s.asides().remark("Next lesson: " + s.howToStart(lessons[next]))
	}
}

// nextLesson says how to start the first unfinished lesson, if there is one.
func (s *Shell) nextLesson() string {
	for _, name := range scripts.Lessons() {
		if !lesson.IsFinished(name) {
			return s.howToStart(name)
		}
	}
	return ""
}

func (s *Shell) howToStart(name string) string {
	if s.keyboard != nil {
		return ":learn " + name
	}
	return "prevlen learn " + name
}
