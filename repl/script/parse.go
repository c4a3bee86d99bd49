package script

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"unicode"

	"prevlen/engine/resp"
	"prevlen/help/lang"
)

// A parser holds what one line of a file needs to know of those before it.
type parser struct {
	Options
	prompts     promptReader
	number      int
	typed       bool // at the prompt, every line runs
	notes       bool // only the lines with a prompt run
	commentFrom int  // the line that opened a /* comment, while it is open

	cutComments, falseComments, skipped tally
	toldOfRune                          map[rune]int

	fault *resp.SyntaxError // of the latest faulty line
}

// A tally counts the lines that deserve one kind of hint.
type tally struct{ count, lastLine int }

const mostNamed = 10

// mayTell counts a line, and reports whether it is one of the first few, which get the hint.
func (p *parser) mayTell(t *tally) bool {
	t.count, t.lastLine = t.count+1, p.number
	return t.count <= mostNamed
}

// finish adds what can only be said at the end of the input.
func (p *parser) finish(c *Chunk) {
	note := func(t tally, text string) {
		if t.count > mostNamed {
			c.add(t.lastLine, Note, nil).Hint = text
		}
	}
	note(p.cutComments, lang.Sprintf("%d lines in all have a trailing comment that could be arguments", p.cutComments.count))
	note(p.falseComments, lang.Sprintf("%d lines in all have arguments that read as a comment", p.falseComments.count))
	note(p.skipped, lang.Sprintf("%d commands in all were not run, since they have no prompt", p.skipped.count))
	if p.commentFrom > 0 {
		c.add(p.commentFrom, Faulty, []byte("/*")).Error = lang.Sprintf("this /* is never closed, so nothing after it was run")
	}
}

// Traits mark the bytes that may take a line off the fast path.
const (
	mayComment uint8 = 1 << iota
	mayPrompt
	mayBeOdd
	hasDash
	notPlain // outside printable ASCII
)

var traitsOf = func() (traits [256]uint8) {
	for b := range traits {
		if b < ' ' || b > '~' {
			traits[b] = notPlain
		}
	}
	traits['#'], traits['/'], traits['>'], traits['-'] = mayComment, mayComment, mayPrompt, hasDash
	for _, b := range []byte{';', 0xc2, 0xe2, 0xe3, 0xef} { // how odd runes begin in UTF-8
		traits[b] |= mayBeOdd
	}
	return traits
}()

func traitsIn(text []byte) (traits uint8) {
	for ; len(text) >= 4; text = text[4:] { // four at a time, since every line pays for this
		traits |= traitsOf[text[0]] | traitsOf[text[1]] | traitsOf[text[2]] | traitsOf[text[3]]
	}
	for _, b := range text {
		traits |= traitsOf[b]
	}
	return traits
}

// parse adds what one line asks for, if anything.
func (p *parser) parse(c *Chunk, text []byte) {
	if p.Strict {
		text, _, _ = bytes.Cut(text, []byte{0}) // redis-cli holds a line as a C string
		p.addCommand(c, text)
		return
	}
	text = uncolor(text)
	traits, prompted := traitsIn(text), false
	if (traits&mayComment != 0 || p.commentFrom > 0) && !p.notes {
		text = p.skipBlockComments(text)
	}
	if traits&mayPrompt != 0 {
		text, prompted = p.cutPrompt(c, text)
	}
	text = trim(text)
	switch {
	case !prompted && p.prompts.afterPrompt && !isComment(text) && p.prompts.isReply(text):
	case len(text) == 0:
	case !isLetter(text[0]) && isComment(text):
		if p.Comments {
			c.add(p.number, Comment, text)
		}
	case p.notes && !prompted:
		p.passOver(c, text)
	case traits&(mayComment|mayBeOdd) != 0 || traits&hasDash != 0 && bytes.Contains(text, []byte("--")):
		p.addUnusual(c, text, traits)
	case isShell(text):
		c.add(p.number, Shell, text)
	case isSetting(text):
		c.add(p.number, Setting, text)
	default:
		if line := p.addCommand(c, text); line != nil {
			line.Plain = traits&notPlain == 0
		}
	}
}

func (p *parser) cutPrompt(c *Chunk, text []byte) (rest []byte, found bool) {
	p.prompts.IsCommand = p.IsCommand
	prompt, implied, found := p.prompts.next(text)
	if !found {
		return text, false
	}
	if !p.typed && implied != "" {
		c.add(p.number, Shell, []byte(implied))
	}
	return prompt.Command, true
}

// addUnusual adds a line that may have a trailing comment or an odd character.
func (p *parser) addUnusual(c *Chunk, whole []byte, traits uint8) {
	text, marker := whole, []byte(nil)
	if traits&mayComment != 0 {
		text, marker = cutComment(whole)
	}
	if isShell(text) {
		c.add(p.number, Shell, text)
		return
	}
	line := p.addCommand(c, text)
	if line == nil {
		return
	}
	if traits&mayBeOdd != 0 {
		line.addHint(p.oddRuneHint(text))
	}
	if marker != nil {
		line.addHint(p.commentHint(whole, marker))
	} else if line.Kind == Command {
		line.addHint(p.falseCommentHint(text))
	}
}

// addCommand adds a Command or a Faulty line. It returns nil for a blank one.
func (p *parser) addCommand(c *Chunk, text []byte) *Line {
	repeat, start := int64(1), 0
	if len(text) > 0 && !isLetter(text[0]) {
		repeat, start = readRepeat(text)
	}
	if repeat <= 0 {
		line := c.add(p.number, Faulty, text)
		line.Error, p.fault = "Invalid redis-cli repeat command option value.", nil
		return line
	}
	index := c.Batch.Len()
	if fault := c.Batch.Split(text[start:]); fault != nil {
		line := c.add(p.number, Faulty, text)
		line.Error, p.fault = fault.Error(), fault
		if !p.Strict {
			line.Hint = p.quotingHint(text)
		}
		return line
	}
	if c.Batch.Len() == index {
		return nil
	}
	line := c.add(p.number, Command, text)
	line.Command, line.Repeat = index, repeat
	return line
}

// readRepeat reads a repeat prefix as redis-cli does, and tells where the
// command starts. A count below 1 is a fault.
func readRepeat(text []byte) (count int64, start int) {
	words, fault := resp.Words(text)
	if fault != nil || len(words) < 2 {
		return 1, 0
	}
	count, err := strconv.ParseInt(string(words[0].Value), 10, 64)
	switch {
	case err == nil:
		return count, words[1].Start
	case errors.Is(err, strconv.ErrRange) || len(words[0].Value) == 0:
		return 0, 0
	}
	return 1, 0
}

// passOver skips a line of notes, and says so if it looks meant to run.
func (p *parser) passOver(c *Chunk, text []byte) {
	if !p.prompts.isOutput(text) && (p.isUnprompted(text) || p.callsRedisCLI(text)) && p.mayTell(&p.skipped) {
		c.add(p.number, Note, nil).Hint = lang.Sprintf("not run: this file is mostly notes, so only its lines with a prompt run")
	}
}

// callsRedisCLI finds a command for the system's shell, as in "$ redis-cli -n 1 LLEN k".
func (p *parser) callsRedisCLI(text []byte) bool {
	before, words, found := bytes.Cut(text, []byte("redis-cli "))
	before = bytes.TrimRight(before, " ./")
	afterPrompt := len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], "$#%>")
	return found && afterPrompt && slices.ContainsFunc(bytes.Fields(words), func(word []byte) bool {
		return startsWithCommand(word, p.IsCommand)
	})
}

func isShell(text []byte) bool {
	switch text[0] | ' ' {
	case 'c', 'e', 'h', 'q':
		name := firstWord(text)
		return is(name, "clear") || is(name, "exit") || is(name, "help") || is(name, "quit")
	}
	return text[0] == ':' || bytes.HasPrefix(text, []byte("："))
}

// is compares a word with an ASCII name, in any case.
func is(word []byte, name string) bool {
	return len(word) == len(name) && bytes.EqualFold(word, []byte(name))
}

func firstWord(text []byte) []byte {
	end := 0
	for end < len(text) && !isBlank(text[end]) {
		end++
	}
	return text[:end]
}

// trim keeps odd spaces at the end of a line, where redis-cli would store them.
func trim(text []byte) []byte {
	for len(text) > 0 && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	if len(text) > 0 && isLetter(text[0]) {
		return text
	}
	return bytes.TrimLeftFunc(text, isIndent)
}

// isIndent takes in what web pages indent with, and the byte order mark that
// joining two files leaves at the start of a line.
func isIndent(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func isBlank(b byte) bool  { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }
func isLetter(b byte) bool { return (b|' ')-'a' < 26 }
