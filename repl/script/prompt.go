package script

import (
	"bytes"
	"cmp"
	"regexp"
	"unicode"
)

// A Prompt is a line such as "  redis[1]> LLEN k", in its parts.
type Prompt struct {
	Margin  []byte // the indentation, with any Markdown quote marks
	Client  []byte // "alice" in "alice@redis> "
	Command []byte // what follows the prompt, which may be nothing
}

// Prompts follows the prompts of one text, a line at a time.
type Prompts struct {
	IsCommand func(name []byte) bool

	client     string // named by the latest prompt
	switched   bool   // that prompt's command was :client
	inHelp     bool   // or help
	inPicture  bool   // or :show
	helpMargin int
}

// Next is CutPrompt, except that it passes over the examples that `help` has
// printed. If the text goes on as another client without saying so, it also
// returns the shell command that was left out.
func (p *Prompts) Next(line []byte) (prompt Prompt, implied string, found bool) {
	prompt, found = CutPrompt(line, p.IsCommand)
	if !found || p.inHelp && len(prompt.Margin) > p.helpMargin {
		return Prompt{}, "", false
	}
	if string(prompt.Client) != p.client {
		if p.client = string(prompt.Client); !p.switched {
			implied = ":client " + cmp.Or(p.client, "main")
		}
	}
	name := firstWord(prompt.Command)
	p.switched, p.inHelp, p.helpMargin = is(name, ":client"), is(name, "help"), len(prompt.Margin)
	p.inPicture = is(name, ":show")
	return prompt, implied, true
}

// label matches what prevlen, redis-cli and valkey-cli print before the ">".
var label = regexp.MustCompile(`^(?:[\w-]+@redis|(?:redis|valkey)(?: /[^\s@]+)?|(?:redis )?[\w.:\[\]-]+:\d{1,5}|not connected)` +
	`(?:\[\d+\]|\(TX\)|\(subscribed mode\))*$`)

const maxLabel = 300

// CutPrompt reports whether a line starts with a prompt. A bare "> " counts
// only before a command, since Markdown quotes prose with it.
func CutPrompt(line []byte, isCommand func(name []byte) bool) (Prompt, bool) {
	text := bytes.TrimLeftFunc(line, func(r rune) bool { return r == '>' || isIndent(r) })
	margin := line[:len(line)-len(text)]
	if end := bytes.IndexByte(text[:min(len(text), maxLabel)], '>'); end > 0 && isLabel(text[:end]) {
		return Prompt{margin, text[:max(0, bytes.IndexByte(text[:end], '@'))], trim(text[end+1:])}, true
	}
	if mark := bytes.LastIndexByte(margin, '>'); mark >= 0 && mark < len(margin)-1 &&
		!bytes.HasSuffix(margin[:mark], []byte(">")) && // Python's prompt
		(startsWithCommand(text, isCommand) || startsWithColonCommand(text)) {
		return Prompt{margin[:mark], nil, trim(text)}, true
	}
	return Prompt{}, false
}

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")

// StripColor removes the colour codes from text that was captured from a terminal.
func StripColor(text []byte) []byte { return colorCode.ReplaceAll(text, nil) }

// uncolor leaves the codes in a line that starts plainly, since they are its data.
func uncolor(line []byte) []byte {
	if len(line) > 0 && line[0] == '\x1b' {
		return StripColor(line)
	}
	return line
}

func isLabel(text []byte) bool {
	// Two quick answers, for the output of `run` and for a value that holds a ">".
	if string(text) == "redis" || string(text) == "127.0.0.1:6379" {
		return true
	}
	if first := firstWord(text); len(first) < len(text) && !is(first, "not") && !is(first, "redis") && !is(first, "valkey") &&
		!bytes.HasSuffix(first, []byte("(subscribed")) {
		return false
	}
	return label.Match(text)
}

// startsWithCommand tells a command from prose. A capitalized name, as in
// "Set up a queue", opens a sentence.
func startsWithCommand(text []byte, isCommand func(name []byte) bool) bool {
	name := firstWord(text)
	if len(name) > 0 && len(bytes.TrimLeft(name, "0123456789")) == 0 {
		name = firstWord(trim(text[len(name):]))
	}
	if len(name) < 2 || isCommand == nil || unicode.IsUpper(rune(name[0])) && unicode.IsLower(rune(name[1])) {
		return false
	}
	return isCommand(name)
}

// startsWithColonCommand tells ":show k" from an emoji code such as ":bulb:".
func startsWithColonCommand(text []byte) bool {
	name, ok := bytes.CutPrefix(firstWord(text), []byte(":"))
	return ok && len(name) > 0 && len(bytes.TrimLeftFunc(name, unicode.IsLower)) == 0
}
