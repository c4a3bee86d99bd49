package repl

import (
	"context"
	"strings"
	"time"

	"prevlen/engine"
	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/repl/format"
	"prevlen/repl/lineedit"
	"prevlen/repl/script"
)

// An assistant colours, hints at and completes the line being typed.
type assistant struct {
	shell *Shell
	guide help.Guide
}

func (s *Shell) editorConfig() lineedit.Config {
	a := assistant{s, s.guide(context.Background())}
	return lineedit.Config{
		HistoryFile: lineedit.DefaultHistoryFile(),
		Secret:      func(line string) bool { return help.HoldsPassword(line[afterPrompt(line):]) },
		Highlight:   func(line string) string { return a.highlight(line, s.out.palette) },
		Hint:        a.hint,
		Complete:    a.complete,
	}
}

func (s *Shell) guide(ctx context.Context) (guide help.Guide) {
	for _, c := range shellCommands() {
		guide.Shell = append(guide.Shell, &engine.Command{Name: c.name, Syntax: c.syntax, Summary: c.summary})
	}
	if s.server != nil && !s.server.InMulti() {
		guide.Server = s.serverCommands(ctx)
	}
	return guide
}

// serverCommands is empty if the server is old, slow or wants a password first.
func (s *Shell) serverCommands(ctx context.Context) []*engine.Command {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	var docs resp.Batch
	docs.Add([]byte("COMMAND"), []byte("DOCS"))
	reply, _, _ := s.server.Run(ctx, &docs, 0, 1)
	return help.FromDocs(reply)
}

// afterPrompt is where a line begins, not counting a prompt that was pasted with it.
func afterPrompt(line string) int {
	if prompt, found := script.CutPrompt([]byte(line), isRedisCommand); found {
		return strings.LastIndex(line, string(prompt.Command))
	}
	return 0
}

// commandIn finds the part of a line that will run, between any prompt and comment.
func (a assistant) commandIn(line string) (start, end int) {
	var chunk script.Chunk
	script.ParseTyped(&chunk, line, a.shell.scriptOptions())
	if len(chunk.Lines) == 0 {
		return 0, 0
	}
	command := string(chunk.Lines[0].Text)
	if !a.shell.options.Strict {
		start = afterPrompt(line)
	}
	start += max(0, strings.Index(line[start:], command))
	if end = start + len(command); strings.TrimSpace(line[end:]) == "" {
		end = len(line)
	}
	return start, end
}

func (a assistant) highlight(line string, palette format.Palette) string {
	colors := [...]format.Color{
		help.Name: palette.Command, help.Keyword: palette.Keyword, help.Quoted: palette.String, help.Faulty: palette.Error,
	}
	start, end := a.commandIn(line)
	command, at := line[start:end], 0
	out := paintIfAny(nil, palette.Dim, line[:start])
	for _, span := range a.guide.Spans(command) {
		out = colors[span.Role].Append(append(out, command[at:span.Start]...), command[span.Start:span.End])
		at = span.End
	}
	return string(paintIfAny(append(out, command[at:]...), palette.Dim, line[end:]))
}

func paintIfAny(dst []byte, color format.Color, text string) []byte {
	if text == "" {
		return dst
	}
	return color.Append(dst, text)
}

func (a assistant) hint(line string) string {
	start, end := a.commandIn(line)
	if !a.shell.hints || end < len(line) {
		return ""
	}
	return a.shell.out.palette.Dim.Paint(a.guide.Hint(line[start:]))
}
