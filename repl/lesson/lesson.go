// Package lesson reads a script as the steps of a lesson, and remembers which
// lessons are finished. docs/lessons.md describes the format.
package lesson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/script"
)

// A Lesson is a script whose comments are narration.
type Lesson struct {
	Title   string // the first line, if it is a comment that stands alone
	Steps   []Step
	Closing []string // the narration after the last step
	Draws   bool     // it chooses its own pictures, with :show, :trace or :clients
}

// A Step is what one press of Enter does.
type Step struct {
	Narration []string // lines without their comment marks, not yet escaped
	Setup     []Line   // :client and the like, run before the step is offered
	Commands  []Line   // one, or all that a goal's solution takes
	Pictures  []Line   // :show and :clients, run after the commands
	Question  string   // asks the learner to predict the reply
	Goal      *Goal
}

// A Line is a line to run, as written.
type Line struct {
	Number int
	Text   string
}

// A Goal is a list for the learner to make. With no values, the key must be gone.
type Goal struct {
	Number int // of its line
	Key    []byte
	Values [][]byte
}

// Read parses a lesson. Any script is one.
func Read(r io.Reader, isCommand func(name []byte) bool) (*Lesson, error) {
	reader := script.NewReader(r, script.Options{Comments: true, IsCommand: isCommand})
	var b builder
	var chunk script.Chunk
	for {
		if err := reader.Read(&chunk); errors.Is(err, io.EOF) {
			return b.finish()
		} else if err != nil {
			return nil, err
		}
		for _, line := range chunk.Lines {
			if err := b.add(line); err != nil {
				return nil, lang.Errorf("line %s: %w", strconv.Itoa(line.Number), err)
			}
		}
	}
}

type builder struct {
	Lesson
	next     Step // still without its command
	previous int  // the number of the line before
	asked    int  // the line of a directive that waits for its command
}

func (b *builder) add(line script.Line) error {
	adjacent := line.Number == b.previous+1
	b.previous = line.Number
	switch line.Kind {
	case script.Note:
		return nil
	case script.Comment:
		return b.addComment(line, adjacent)
	}
	b.addCommand(Line{line.Number, string(line.Text)}, adjacent)
	if line.Kind != script.Command && b.asked == 0 && len(b.Steps) > 0 {
		if last := b.Steps[len(b.Steps)-1]; last.Question != "" && last.Commands[0].Number == line.Number {
			return errors.New("@predict needs a Redis command, and this line is not one")
		}
	}
	return nil
}

func (b *builder) addComment(line script.Line, adjacent bool) error {
	if script.IsFence(line.Text) || line.Number == 1 && bytes.HasPrefix(line.Text, []byte("#!")) {
		return nil
	}
	text := strings.Map(plainRune, strings.ReplaceAll(string(line.Text), "\t", "    "))
	text = strings.TrimPrefix(strings.TrimLeft(text, text[:1]), " ")
	if !adjacent && len(b.next.Narration) > 0 {
		b.next.Narration = append(b.next.Narration, "")
	}
	name, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	if name != "@predict" && name != "@goal" {
		b.next.Narration = append(b.next.Narration, text)
		return nil
	}
	if b.asked > 0 {
		return errors.New("a step takes one @predict or @goal")
	}
	if b.asked = line.Number; name == "@goal" {
		return b.setGoal(rest)
	}
	if b.next.Question = strings.TrimSpace(rest); b.next.Question == "" {
		b.next.Question = "What will the reply be?"
	}
	return nil
}

// plainRune deals with the invisible characters of pasted prose, which would
// otherwise be shown as escapes.
func plainRune(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r):
		return -1
	}
	return r
}

func (b *builder) setGoal(text string) error {
	var batch resp.Batch
	if batch.Split([]byte(text)) != nil || batch.Len() == 0 {
		return errors.New("write @goal KEY ELEMENT ..., quoted as in a command")
	}
	words := batch.Command(0)
	b.next.Goal = &Goal{Number: b.asked, Key: words[0], Values: words[1:]}
	return nil
}

func (b *builder) addCommand(line Line, adjacent bool) {
	name := strings.ToLower(strings.Fields(line.Text + " .")[0])
	b.Draws = b.Draws || name == ":show" || name == ":trace" || name == ":clients"
	var open *Step // the step before, if nothing has begun another
	if len(b.Steps) > 0 && b.asked == 0 && len(b.next.Narration)+len(b.next.Setup) == 0 {
		open = &b.Steps[len(b.Steps)-1]
	}
	switch {
	case open != nil && (name == ":show" || name == ":clients"):
		open.Pictures = append(open.Pictures, line)
	case open != nil && open.Goal != nil && adjacent && len(open.Pictures) == 0:
		open.Commands = append(open.Commands, line)
	case name == ":client" || name == ":trace" || name == ":set":
		b.next.Setup = append(b.next.Setup, line)
	default:
		b.next.Commands = []Line{line}
		b.Steps, b.next, b.asked = append(b.Steps, b.next), Step{}, 0
	}
}

func (b *builder) finish() (*Lesson, error) {
	switch {
	case b.asked > 0:
		return nil, fmt.Errorf("line %d: a command must follow @predict or @goal", b.asked)
	case len(b.Steps) == 0:
		return nil, lang.Errorf("no commands")
	}
	if opening := b.Steps[0].Narration; len(opening) > 1 && opening[1] == "" {
		b.Title, b.Steps[0].Narration = opening[0], opening[2:]
	}
	b.Closing = b.next.Narration
	return &b.Lesson, nil
}
