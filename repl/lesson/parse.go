package lesson

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/script"
	"prevlen/repl/shell"
)

// MaxSize is the most bytes that a lesson's file may have.
const MaxSize = 16 << 20

// Parse reads a lesson. Any script is one.
func Parse(data []byte) (*Lesson, error) {
	if len(data) > MaxSize {
		return nil, lang.Errorf("a lesson may have %d MB at most", MaxSize>>20)
	}
	text, err := script.Decode(data)
	if err != nil {
		return nil, err
	}
	reader := script.NewReader(bytes.NewReader(text), script.Options{Comments: true, IsCommand: shell.IsCommand})
	var p parser
	var chunk script.Chunk
	for {
		if err := reader.Read(&chunk); errors.Is(err, io.EOF) {
			return p.finish()
		} else if err != nil {
			return nil, err
		}
		for _, line := range chunk.Lines {
			if err := p.add(line); err != nil {
				return nil, atLine(line.Number, err)
			}
		}
	}
}

func atLine(number int, err error) error {
	return lang.Errorf("line %s: %w", strconv.Itoa(number), err)
}

type parser struct {
	Lesson
	next     Step     // still without its command
	comments []string // its narration so far
	line     int      // the number of the latest line
	waiting  int      // the line of a directive that waits for its command
}

func (p *parser) add(line script.Line) error {
	adjacent := line.Number == p.line+1
	p.line = line.Number
	switch line.Kind {
	case script.Note:
		return nil
	case script.Comment:
		return p.addComment(line.Text, adjacent)
	}
	return p.addCommand(line, adjacent)
}

func (p *parser) addComment(comment []byte, adjacent bool) error {
	if script.IsFence(comment) || p.line == 1 && bytes.HasPrefix(comment, []byte("#!")) {
		return nil
	}
	if !adjacent && p.comments != nil {
		p.comments = append(p.comments, "")
	}
	text := commentText(string(comment))
	name, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	if strings.HasPrefix(name, "@") && slices.Contains(directives(), name[1:]) {
		return p.addDirective(name, strings.TrimSpace(rest))
	}
	if meant := mistypedDirective(name); meant != "" {
		p.Faults = append(p.Faults, Fault{p.line, lang.Sprintf("%s is not a directive; did you mean %s?", resp.Text(name), meant)})
	}
	p.comments = append(p.comments, resp.Text(text))
	return nil
}

func (p *parser) addCommand(line script.Line, adjacent bool) error {
	command := Line{line.Number, string(line.Text)}
	name := shellCommand(command.Text)
	isPicture := name == "show" || name == "clients"
	p.Draws = p.Draws || isPicture || name == "trace" || name == "compare"

	var open *Step // the step before, if nothing has begun another
	if len(p.Steps) > 0 && p.waiting == 0 && p.comments == nil && p.next.Setup == nil {
		open = &p.Steps[len(p.Steps)-1]
	}
	switch {
	case open != nil && isPicture:
		open.Pictures = append(open.Pictures, command)
	case open != nil && open.Goals != nil && open.Pictures == nil && adjacent:
		open.Commands = append(open.Commands, command)
	case name == "client" || name == "trace" || name == "set" || line.Kind == script.Setting:
		p.next.Setup = append(p.next.Setup, command)
	default:
		if err := p.checkStep(line.Kind == script.Command); err != nil {
			return err
		}
		if p.Steps == nil && len(p.comments) > 1 && p.comments[1] == "" {
			p.Title, p.comments = strings.TrimSpace(p.comments[0]), p.comments[2:]
		}
		p.next.Narration, p.next.Commands = narrationOf(p.comments), []Line{command}
		p.Steps = append(p.Steps, p.next)
		p.next, p.comments, p.waiting = Step{}, nil, 0
	}
	return nil
}

// shellCommand returns the name after the colon, or "" if the line has none.
func shellCommand(line string) string {
	word := strings.Fields(fold(line) + " .")[0]
	if name, found := strings.CutPrefix(word, ":"); found {
		return name
	}
	return ""
}

// checkStep looks at the directives of a step once it has its command.
func (p *parser) checkStep(isRedisCommand bool) error {
	switch q := p.next.Question; {
	case q == nil && p.next.Goals == nil && p.next.Hint != "":
		return lang.Errorf("@hint needs a question or a goal before this command")
	case q == nil:
		return nil
	case q.Subject == Reply && !isRedisCommand:
		return lang.Errorf("@predict needs a Redis command, and this line is not one")
	case q.Subject == Choice && (len(q.Choices) < 2 || !slices.ContainsFunc(q.Choices, func(o Option) bool { return o.Right })):
		return lang.Errorf("@choose needs a @right answer and at least one other before this command")
	}
	return nil
}

func (p *parser) finish() (*Lesson, error) {
	switch {
	case p.waiting > 0:
		return nil, atLine(p.waiting, lang.Errorf("a command must follow a question or a goal"))
	case len(p.Steps) == 0:
		return nil, lang.Errorf("no commands")
	}
	p.Closing = narrationOf(p.comments)
	return &p.Lesson, nil
}
