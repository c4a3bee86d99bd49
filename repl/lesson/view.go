package lesson

import (
	"strings"

	"prevlen/help/lang"
	"prevlen/repl/palette"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
	"prevlen/repl/wrap"
	"prevlen/scripts"
)

// A View shows a lesson: what comes of its commands, and what the player says.
type View interface {
	shell.Sink
	Tell(Message)
}

// A Message is something that the player says.
type Message struct {
	Kind MessageKind
	Text string // translated and escaped, but not wrapped; see Narration for its lines
}

// A MessageKind says how a Message should look.
type MessageKind string

// The kinds of message.
const (
	Title   MessageKind = "title"
	Heading MessageKind = "heading" // begins a step
	Prose   MessageKind = "prose"
	Task    MessageKind = "task" // a goal
	Note    MessageKind = "note"
	Right   MessageKind = "right"
	Wrong   MessageKind = "wrong"
)

// TextView shows a lesson through a printer.
type TextView struct{ *printer.Printer }

// Tell implements View.
func (v TextView) Tell(m Message) {
	colors := v.Palette()
	color := map[MessageKind]palette.Color{
		Title: colors.Bold, Heading: colors.Dim, Task: colors.Bold, Note: colors.Dim, Right: colors.String, Wrong: colors.Warning,
	}[m.Kind]
	if m.Kind == Heading {
		v.Text("\n" + color.Paint(v.rule(m.Text)) + "\n")
		return
	}
	for _, line := range v.Lines(m.Text) {
		v.Text(color.Paint(line) + "\n")
	}
}

// Lines wraps the text of a message.
func (v TextView) Lines(text string) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		if isVerbatim(line) {
			lines = append(lines, line)
		} else {
			lines = append(lines, wrap.Lines(line, v.Width())...)
		}
	}
	return lines
}

// Width keeps prose readable on a wide terminal.
func (v TextView) Width() int { return min(v.Style().Width-1, 79) }

func (v TextView) rule(heading string) string {
	dash := "─"
	if v.Style().ASCII {
		dash = "-"
	}
	heading = dash + dash + " " + heading + " "
	return heading + strings.Repeat(dash, max(0, v.Width()-wrap.Width(heading)))
}

// List prints the bundled lessons with the learner's progress. A lesson's name
// after command starts it.
func (v TextView) List(store Store, command string) {
	var next string
	for _, name := range scripts.Lessons() {
		lesson, mark := Bundled(name), "[ ]"
		progress := lesson.Progress(store)
		if progress.Finished {
			mark = v.Palette().String.Paint("[x]")
		} else if next == "" {
			next = name
		}
		title := lang.Text(lesson.Title)
		if status := lesson.Status(progress); status != "" {
			title += "  " + v.Palette().Dim.Paint(wrap.Together(status))
		}
		v.Text(wrap.Hang(mark+" "+v.Palette().Bold.Paint(wrap.Pad(name, 12))+" ", title, v.Style().Width))
	}
	if next != "" {
		v.Text("\n")
		v.Tell(Message{Note, lang.Sprintf("Start with: %s", command+" "+next)})
	}
}
