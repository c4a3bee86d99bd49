package shell

import (
	"context"
	"strings"

	"prevlen/help"
	"prevlen/repl/palette"
	"prevlen/repl/script"
)

// A Completer colours, hints at and completes a line that is being typed.
type Completer struct {
	shell *Shell
	guide help.Guide
}

// Completer may ask the server about itself, so call it once for a line, not for each key.
func (s *Shell) Completer(ctx context.Context) *Completer { return &Completer{s, s.Guide(ctx)} }

// Highlight returns line with colour added.
func (c *Completer) Highlight(line string, colors palette.Palette) string {
	start, end := c.command(line)
	return colors.Dim.Paint(line[:start]) + c.guide.Highlight(line[start:end], colors) + colors.Dim.Paint(line[end:])
}

// Hint is the arguments still to come, to show right after line.
func (c *Completer) Hint(line string) string {
	start, end := c.command(line)
	if c.shell.settings.NoHints || end < len(line) {
		return ""
	}
	return c.guide.Hint(line[start:])
}

// Complete finishes the last word of head, the line up to the cursor. The shell
// knows keys and clients; files and lessons come from others.
func (c *Completer) Complete(ctx context.Context, head string, others help.Values) help.Completion {
	if !c.guide.Server.IsReal() { // CONFIG SET encodings changes which settings there are
		c.guide = c.shell.freshGuide(ctx)
	}
	start := afterPrompt(head)
	found := c.guide.Complete(head[start:], func(kind, prefix string, limit int) ([]string, bool) {
		switch kind {
		case "key":
			return c.shell.backend.Keys(ctx, prefix, limit)
		case "client":
			return c.shell.clients, false
		}
		return others(kind, prefix, limit)
	})
	found.Start += start
	return found
}

// HoldsPassword reports whether a line must stay out of the history.
func HoldsPassword(line string) bool { return help.HoldsPassword(line[afterPrompt(line):]) }

// afterPrompt is where a line begins, not counting a prompt that was pasted with it.
func afterPrompt(line string) int {
	if prompt, found := script.CutPrompt([]byte(line), IsCommand); found {
		return strings.LastIndex(line, string(prompt.Command))
	}
	return 0
}

// command finds the part of a line that will run, between any prompt and comment.
func (c *Completer) command(line string) (start, end int) {
	strict := c.shell.settings.Strict
	parsed := new(script.Lines).Parse(line, false, script.Options{Strict: strict, IsCommand: IsCommand}).Lines
	if len(parsed) == 0 {
		return 0, 0
	}
	if !strict {
		start = afterPrompt(line)
	}
	text := string(parsed[0].Text)
	start += max(0, strings.Index(line[start:], text))
	end = min(start+len(text), len(line))
	if strings.TrimSpace(line[end:]) == "" {
		return start, len(line)
	}
	return start, end
}
