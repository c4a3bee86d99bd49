// Package lesson reads a script as the steps of a lesson, and plays it. It knows
// no terminal. docs/lessons.md describes the format.
package lesson

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"prevlen/scripts"
)

// A Lesson is a script whose comments are narration.
type Lesson struct {
	Name    string // of a bundled lesson; empty for any other
	Title   string // the first line, if it is a comment that stands alone
	Steps   []Step
	Closing Narration
	Draws   bool    // it chooses its own pictures, with :show, :trace or the like
	Plain   bool    // the pictures that it does not choose show order, not bytes
	Faults  []Fault // for its author: it plays all the same
}

// A Step is what one press of Enter does.
type Step struct {
	Narration Narration
	Setup     []Line // :client and the like, run before the step is offered
	Commands  []Line // one, or all that the solution to its goals takes
	Pictures  []Line // :show and :clients, run after the commands

	// A step has a question, or goals, or neither.
	Question *Question
	Goals    []Goal
	Hint     string
}

// A Line is a line to run, as written.
type Line struct {
	Number int
	Text   string
}

// A Fault is a mistake in a lesson's file.
type Fault struct {
	Number int // of its line
	Text   string
}

// Bundled returns one of scripts.Lessons, or nil if there is none of that name.
func Bundled(name string) *Lesson {
	data, err := scripts.Files.ReadFile(name + ".redis")
	if err != nil || !slices.Contains(scripts.Lessons(), name) {
		return nil
	}
	lesson, err := Parse(data)
	if err != nil {
		panic(name + ": " + err.Error())
	}
	lesson.Name = name
	return lesson
}

// Next names the bundled lesson that follows this one, if any does.
func (l *Lesson) Next() string {
	names := scripts.Lessons()
	if at := slices.Index(names, l.Name); at >= 0 && at+1 < len(names) {
		return names[at+1]
	}
	return ""
}

// Asks reports whether the lesson has a question or a goal, as no mere script does.
func (l *Lesson) Asks() bool {
	return slices.ContainsFunc(l.Steps, func(s Step) bool { return s.asks() })
}

// asks reports whether the step counts towards the score.
func (s *Step) asks() bool { return s.Question != nil || s.Goals != nil }

// digest changes with the lesson's commands, and not with its words.
func (l *Lesson) digest() string {
	hash := sha256.New()
	for _, step := range l.Steps {
		fmt.Fprintln(hash, step.Commands[0].Text, step.asks())
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
