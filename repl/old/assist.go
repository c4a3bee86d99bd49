package old

import (
	"bytes"
	"context"
	"os"
	"strings"
	"time"

	"prevlen/engine"
	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/repl/lineedit"
	"prevlen/repl/palette"
	"prevlen/repl/script"
	"prevlen/repl/statedir"
)

// An assistant colours, hints at and completes the line being typed.
type assistant struct {
	shell *Shell
	guide help.Guide
}

func (s *Shell) editorConfig() lineedit.Config {
	a := assistant{s, s.guide(context.Background())}
	return lineedit.Config{
		Paste:     func(text string) string { return text },
		Keep:      func(line string) bool { return !help.HoldsPassword(line[afterPrompt(line):]) },
		Highlight: func(line string) string { return a.highlight(line, s.out.colored) },
		Hint:      a.hint,
		Complete:  a.complete,
	}
}

func (s *Shell) guide(ctx context.Context) (guide help.Guide) {
	for _, c := range shellCommands() {
		guide.Shell = append(guide.Shell, &engine.Command{Name: c.name, Syntax: c.syntax, Summary: c.summary})
	}
	if s.server != nil && !s.server.InMulti() {
		guide.Server = help.AskServer(func(args ...string) []byte { return s.ask(ctx, args) })
	}
	return guide
}

func (s *Shell) ask(ctx context.Context, args []string) []byte {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	var request resp.Batch
	request.Add(bytes.Fields([]byte(strings.Join(args, " ")))...)
	reply, _, _ := s.server.Run(ctx, &request, 0, 1)
	return reply
}

// historyFile is where history belongs, or "" if there is no such place.
func historyFile() string {
	if path, set := os.LookupEnv("PREVLEN_HISTORY"); set {
		return path
	}
	path, _ := statedir.Path("history")
	return path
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

func (a assistant) highlight(line string, colored bool) string {
	colors := palette.New(colored)
	start, end := a.commandIn(line)
	out := append(paintIfAny(nil, colors.Dim, line[:start]), a.guide.Highlight(line[start:end], colors)...)
	return string(paintIfAny(out, colors.Dim, line[end:]))
}

func paintIfAny(dst []byte, color palette.Color, text string) []byte {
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
