package script

import (
	"bytes"
	"errors"
	"strconv"
	"unicode"

	"prevlen/engine/resp"
)

// A parser holds what one line of a file needs to know of those before it.
type parser struct {
	Options
	prompts Prompts
	number  int
	typed   bool // at the prompt, every line runs
	notes   bool // the input has prompts, so only their lines run

	toldOfComments, toldOfNotes bool
	toldOfRune                  map[rune]int

	fault *resp.SyntaxError // of the latest faulty line
}

// Traits mark the bytes that may take a line off the fast path.
const (
	mayComment uint8 = 1 << iota
	mayPrompt
	mayBeOdd
)

var traitsOf = [256]uint8{
	'#': mayComment, '/': mayComment, '>': mayPrompt, ';': mayBeOdd,
	0xc2: mayBeOdd, 0xe2: mayBeOdd, 0xe3: mayBeOdd, 0xef: mayBeOdd, // how odd runes begin in UTF-8
}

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
	if traits&mayPrompt != 0 {
		text, prompted = p.cutPrompt(c, text)
	}
	switch text = trim(text); {
	case len(text) == 0:
	case !isLetter(text[0]) && isComment(text):
		if p.Comments {
			c.add(p.number, Comment, text)
		}
	case p.notes && !prompted:
		p.passOver(c, text)
	case traits&^mayPrompt != 0:
		p.addUnusual(c, text, traits)
	case isShell(text):
		c.add(p.number, Shell, text)
	case isSetting(text):
		c.add(p.number, Setting, text)
	default:
		p.addCommand(c, text)
	}
}

func (p *parser) cutPrompt(c *Chunk, text []byte) (rest []byte, found bool) {
	p.prompts.IsCommand = p.IsCommand
	prompt, implied, found := p.prompts.Next(text)
	if !found {
		return text, false
	}
	if p.notes = !p.typed; p.notes && implied != "" {
		c.add(p.number, Shell, []byte(implied))
	}
	return prompt.Command, true
}

// addUnusual adds a line that may have a trailing comment or an odd character.
func (p *parser) addUnusual(c *Chunk, text []byte, traits uint8) {
	var marker []byte
	if traits&mayComment != 0 {
		text, marker = cutComment(text)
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
	if marker != nil && !p.toldOfComments {
		p.toldOfComments = true
		line.addHint(commentHint(marker))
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

// passOver skips a line of notes, saying so once if it looks meant to run.
func (p *parser) passOver(c *Chunk, text []byte) {
	if !p.toldOfNotes && !p.prompts.inHelp && !p.prompts.inPicture && startsWithCommand(text, p.IsCommand) {
		p.toldOfNotes = true
		c.add(p.number, Note, nil).Hint = "not run: in a file with prompts, only the lines that have one run"
	}
}

// isComment also takes the fence around a block copied from Markdown.
func isComment(text []byte) bool {
	start := string(text[:min(2, len(text))])
	return text[0] == '#' || start == "//" || start == "--" || IsFence(text)
}

// IsFence reports whether a trimmed line opens or closes a Markdown code block.
func IsFence(text []byte) bool {
	start := string(text[:min(3, len(text))])
	return start == "```" || start == "~~~"
}

// cutComment removes a trailing comment: a bare # or //, and words after it.
func cutComment(text []byte) (command, marker []byte) {
	if !hasMarker(text) {
		return text, nil
	}
	words, _ := resp.Words(text)
	sorts := false
	for i := 1; i < len(words)-1; i++ {
		word, before := text[words[i].Start:words[i].End], words[i-1]
		sorts = sorts || i <= 2 && (is(before.Value, "sort") || is(before.Value, "sort_ro"))
		if string(word) == "//" || string(word) == "#" && (!sorts || !is(before.Value, "get")) {
			return text[:before.End], word
		}
	}
	return text, nil
}

// hasMarker is a quick test that spares tags and URLs from being split twice.
func hasMarker(text []byte) bool {
	for at := 2; at < len(text); at++ {
		if isBlank(text[at]) && (text[at-1] == '#' || text[at-1] == '/' && text[at-2] == '/') {
			return true
		}
	}
	return false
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
