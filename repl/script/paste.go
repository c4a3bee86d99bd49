package script

import (
	"strings"

	"prevlen/help/lang"
)

// Pasted returns the lines of a paste that should be entered at a prompt. Of a
// transcript, those are the commands that a replay would run, without their
// prompts. Any other text comes back as it is.
func Pasted(text string, o Options) string {
	s := newSurvey(o)
	if !o.Strict && strings.Contains(strings.TrimSpace(text), "\n") {
		s.add([]byte(text))
	}
	if s.prompted == 0 {
		return text
	}
	p := parser{Options: Options{IsCommand: o.IsCommand, IsValid: o.IsValid}, prompts: promptReader{IsCommand: o.IsCommand}, notes: s.isNotes()}
	var commands strings.Builder
	var c Chunk
	for line := range strings.Lines(text) {
		line, entered := strings.CutSuffix(line, "\n")
		c.reset()
		p.number++
		p.parse(&c, []byte(line))
		for i := range c.Lines {
			if i < len(c.Lines)-1 { // a change of client that the prompt implies
				commands.WriteString(string(c.Lines[i].Text) + "\n")
				continue
			}
			commands.WriteString(asTyped(&c.Lines[i], line, o))
			if entered || c.Lines[i].Kind == Note {
				commands.WriteString("\n")
			}
		}
	}
	return commands.String()
}

// asTyped keeps a trailing comment, which may yet earn a hint.
func asTyped(parsed *Line, line string, o Options) string {
	if parsed.Kind == Note {
		return lang.Sprintf("# not run, since it has no prompt: %s", strings.TrimSpace(line))
	}
	if prompt, found := CutPrompt(uncolor([]byte(line)), o.IsCommand); found {
		return string(prompt.Command)
	}
	return line
}
