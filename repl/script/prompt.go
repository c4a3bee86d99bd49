package script

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A Prompt is a line such as "  redis[1]> LLEN k", in its parts.
type Prompt struct {
	Margin  []byte // the indentation, with any Markdown quote marks
	Client  []byte // "alice" in "alice@redis> "
	Command []byte // what follows the prompt, which may be nothing
}

// A promptReader follows the prompts of one text, a line at a time.
type promptReader struct {
	IsCommand func(name []byte) bool

	client      string // named by the latest prompt
	switched    bool   // that prompt's command was :client
	inHelp      bool   // or help
	inPicture   bool   // or :show
	afterPrompt bool   // only its reply has come since
	helpMargin  int
}

// next is CutPrompt, except that it passes over the examples that `help` has
// printed. If the text goes on as another client without saying so, it also
// returns the shell command that was left out.
func (p *promptReader) next(line []byte) (prompt Prompt, implied string, found bool) {
	prompt, found = CutPrompt(line, p.IsCommand)
	if !found || p.inHelp && len(prompt.Margin) > p.helpMargin {
		return Prompt{}, "", false
	}
	if string(prompt.Client) != p.client {
		p.client = string(prompt.Client)
		if !p.switched {
			implied = ":client " + cmp.Or(p.client, "main")
		}
	}
	name := firstWord(prompt.Command)
	p.switched, p.inHelp, p.helpMargin = is(name, ":client"), is(name, "help"), len(prompt.Margin)
	p.inPicture, p.afterPrompt = is(name, ":show") || is(name, ":compare"), true
	return prompt, implied, true
}

// isOutput reports whether a trimmed line with no prompt was printed by the latest line with one.
func (p *promptReader) isOutput(line []byte) bool {
	return p.inHelp || p.inPicture || p.isReply(line)
}

// isReply is isOutput for a script, where anything that could be a command must run.
func (p *promptReader) isReply(line []byte) bool {
	p.afterPrompt = p.afterPrompt && len(line) > 0 && readsAsReply(line, p.IsCommand)
	return p.afterPrompt
}

func readsAsReply(line []byte, isCommand func(name []byte) bool) bool {
	word := firstWord(line)
	afterDigits := bytes.TrimLeft(word, "-0123456789")
	switch {
	case strings.IndexByte(`("[`, line[0]) >= 0 || bytes.HasPrefix(line, []byte("# ")):
		return true
	case len(afterDigits) == 1 && len(word) > 1:
		return strings.IndexByte(").#~", afterDigits[0]) >= 0
	case len(word) < len(line):
		return string(word) == "ERR" || string(word) == "WRONGTYPE" || string(line) == "Invalid argument(s)"
	case slices.Contains([]string{"OK", "PONG", "QUEUED", "set"}, string(word)):
		return true
	}
	// One word is a status or a line of INFO, unless it is a command, or in capitals like a mistyped one.
	return !isShell(word) && (isCommand == nil || !isCommand(word)) && (len(afterDigits) == 0 || bytes.ContainsFunc(word, unicode.IsLower))
}

const maxLabel = 300

// CutPrompt reports whether a line starts with a prompt. One that Redis's own
// tools do not print, such as "myapp>" or a bare ">", counts only before a
// command, since Markdown quotes prose with ">".
func CutPrompt(line []byte, isCommand func(name []byte) bool) (Prompt, bool) {
	if bytes.IndexByte(line[:min(len(line), maxLabel)], '>') < 0 {
		return Prompt{}, false
	}
	text := bytes.TrimLeftFunc(line, func(r rune) bool { return r == '>' || isIndent(r) })
	margin := line[:len(line)-len(text)]
	if end := bytes.IndexByte(text[:min(len(text), maxLabel)], '>'); end > 0 {
		label, command := text[:end], trim(text[end+1:])
		if isRedisLabel(label) {
			client, _, named := bytes.Cut(label, []byte("@redis"))
			if !named {
				client = nil
			}
			return Prompt{margin, client, command}, true
		}
		if isOtherLabel(label) && startsWithCommand(command, isCommand) {
			return Prompt{margin, nil, command}, true
		}
	}
	if mark := bytes.LastIndexByte(margin, '>'); mark >= 0 &&
		!bytes.HasSuffix(margin[:mark], []byte(">")) && // Python's prompt
		(startsWithCommand(text, isCommand) || startsWithColonCommand(text)) {
		return Prompt{margin[:mark], nil, trim(text)}, true
	}
	return Prompt{}, false
}

// redisLabel matches what prevlen, redis-cli and valkey-cli print before the ">".
var redisLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\w-]+@redis|(?:redis|valkey)(?: /[^\s@]+)?|(?:redis )?[\w.:\[\]-]+:\d{1,5}|not connected)` +
		`(?:\[\d+\]|\(TX\)|\(subscribed mode\))*$`)
})

func isRedisLabel(text []byte) bool {
	// Two quick answers, for the output of `run` and for a value that holds a ">".
	if string(text) == "redis" || string(text) == "127.0.0.1:6379" {
		return true
	}
	if first := firstWord(text); len(first) < len(text) && !is(first, "not") && !is(first, "redis") && !is(first, "valkey") &&
		!bytes.HasSuffix(first, []byte("(subscribed")) {
		return false
	}
	return redisLabel().Match(text)
}

// isOtherLabel takes any name, but for the shells of other databases, which have SELECT and SET too.
func isOtherLabel(text []byte) bool {
	foreign := slices.ContainsFunc([]string{"mysql", "sqlite", "sql", "cqlsh", "hive", "mongo"}, func(name string) bool { return is(text, name) })
	notInName := func(r rune) bool { return !isWordy(r) && !strings.ContainsRune("_.:@/-[]()", r) }
	return !foreign && text[len(text)-1] != '-' && !bytes.ContainsFunc(text, notInName)
}

var colorCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*[mK]") })

// uncolor removes the colour codes from a line that was captured from a terminal.
// In a line that starts plainly, they are data.
func uncolor(line []byte) []byte {
	if len(line) > 0 && line[0] == '\x1b' {
		return colorCode().ReplaceAll(line, nil)
	}
	return line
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
