// Package transcript finds the commands in a document and the replies printed
// under them, and compares a printed reply with a real one by meaning.
//
// Prose is never a command or a reply. A line that could be either counts as a
// reply when it is right, and is otherwise left alone.
package transcript

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"prevlen/repl/check/document"
)

// A Step is a command, and what the text prints for it.
type Step struct {
	Line   int
	Text   string // as written, without the prompt
	Prompt Prompt
	Source Source

	Forms       []Form // none for a shell command, or if the quoting is faulty
	Shell       bool   // a command of the shell, such as :show
	Placeholder bool   // it has "..." or "<value>" among its words
	Remarked    bool   // a remark stands beside it

	// Block counts the code blocks, and in plain text the runs of commands
	// between paragraphs. A block may start from an empty database.
	Block  int
	Before Interlude

	Reply   Reply            // for a client that waits, it may stand below a later command
	Picture []*document.Line // what the shell drew
	Strays  []int            // the lines nearby that look like replies and answer nothing

	at    int // the index of its line
	aside int // where a remark on that line begins
}

// A Source says how a line is known to be a command.
type Source uint8

// The sources of a command.
const (
	Prompted  Source = iota
	Listed           // in a code block that has no prompts
	Forgotten        // among commands that have one
)

// A Table knows the commands of Redis.
type Table interface {
	// Has reports whether name, in any case, is a command.
	Has(name string) bool
	// Fits reports whether words are a command with as many arguments as it takes.
	Fits(words []string) bool
}

type reader struct {
	lines   []document.Line
	table   Table
	steps   []Step
	words   map[string]bool // the arguments of steps[:indexed]
	indexed int
	latest  map[string]int // the latest step of each client
}

// partLines is how many lines are read at a time. An article has fewer, and a
// long log need not be held whole.
const partLines = 8 << 10

// Read yields the commands of a document in order, a part at a time.
func Read(doc *document.Document, table Table) iter.Seq[[]Step] {
	return func(yield func([]Step) bool) {
		var lines []document.Line
		var last *Step // of the part before, which is read again since its reply may go on
		size, numbers := partLines, gutter{table: table}
		for line := range doc.Lines {
			lines = append(lines, numbers.strip(line))
			if len(lines) < size {
				continue
			}
			steps := readPart(lines, last, table)
			if len(steps) < 2 {
				size *= 2
				continue
			}
			last, size = new(steps[len(steps)-1]), partLines
			lines = append(make([]document.Line, 0, size), lines[last.at:]...)
			if !yield(steps[:len(steps)-1]) {
				return
			}
		}
		yield(readPart(lines, last, table))
	}
}

func readPart(lines []document.Line, first *Step, table Table) []Step {
	r := reader{lines: lines, table: table, steps: make([]Step, 0, len(lines)/2), latest: map[string]int{}}
	names := r.redisPrompts()
	for from := 0; from < len(r.lines); {
		to := r.sectionEnd(from)
		r.readSection(from, to, names)
		from = to
	}
	unread := 0
	for i := range r.steps {
		step, end := &r.steps[i], len(r.lines)
		if i+1 < len(r.steps) {
			end = r.steps[i+1].at
		}
		step.Before = readInterlude(r.lines[unread:step.at])
		if i > 0 {
			r.placeAfter(&r.steps[i-1], step, unread)
		} else if first != nil {
			step.Before, step.Block = first.Before, first.Block
		}
		for at := 0; i == 0 && at < step.at; at++ {
			if isStray(&r.lines[at]) {
				step.Strays = append(step.Strays, r.lines[at].Number)
			}
		}
		if !step.Shell {
			r.latest[cmp.Or(step.Prompt.Client, mainClient)] = i
		}
		unread = r.readBelow(i, end)
	}
	return slices.DeleteFunc(r.steps, func(s Step) bool {
		return s.Source != Prompted && !s.Reply.Printed() && len(s.Forms) > 0 && isSyntax(s.Forms[0]) && !r.usesKey(s.Forms[0])
	})
}

// usesKey tells "RPUSH queue 1 2 ... 9", which leaves a key in doubt, from a line of syntax.
func (r *reader) usesKey(form Form) bool {
	return len(form.Words) > 1 && !isSyntax(Form{Words: form.Words[:2]})
}

// placeAfter tells whether a step begins a block, or is on another server.
func (r *reader) placeAfter(previous, step *Step, unread int) {
	block := r.lines[step.at].Block
	isProse := func(line document.Line) bool { return strings.Trim(trimSpace(line.Text), "> ") != "" }
	step.Block = previous.Block
	if block != r.lines[previous.at].Block || block == 0 && slices.ContainsFunc(r.lines[unread:step.at], isProse) {
		step.Block++
		step.Before.Pause = true
	}
	if from, to := previous.Prompt.Address, step.Prompt.Address; from != to && from != "" && to != "" {
		step.Before.Gap = true
	}
}

// sectionEnd returns the end of the code block or paragraph that begins at from.
func (r *reader) sectionEnd(from int) int {
	block, to := r.lines[from].Block, from+1
	for to < len(r.lines) && r.lines[to].Block == block && (block > 0 || trimSpace(r.lines[to].Text) != "") {
		to++
	}
	return to
}

// redisPrompts finds the names, such as "dragonfly", after which come mostly Redis commands.
func (r *reader) redisPrompts() map[string]bool {
	votes := map[string]int{}
	for _, line := range r.lines {
		if p, start, found := cutPrompt(line.Text); found && p.name != "" && !p.familiar() && !p.foreign() {
			votes[p.name] += r.vote(trimSpace(line.Text[start:]))
		}
	}
	names := map[string]bool{}
	for name, balance := range votes {
		names[name] = balance > 0
	}
	return names
}

// vote is positive for a line that begins with a command's name. One such line outweighs one typo.
func (r *reader) vote(line string) int {
	switch {
	case line == "":
		return 0
	case r.beginsWithCommand(line), isShellLine(line):
		return 3
	}
	return -2
}

// beginsWithCommand takes a line that is not empty.
func (r *reader) beginsWithCommand(line string) bool {
	return line != "OK" && unicode.IsLetter(rune(line[0])) && r.table.Has(line[:wordEnd(line, 0)])
}

// readSection finds the commands in a code block or a paragraph.
func (r *reader) readSection(from, to int, names map[string]bool) {
	first := len(r.steps)
	bare := r.barePromptCounts(from, to)
	for at := from; at < to; at++ {
		text := r.lines[at].Text
		p, start, found := cutPrompt(text)
		if found && (p.familiar() || names[p.name] || p.name == "" && bare) && !r.isHelpExample(p) {
			if step := r.newStep(at, start, p); r.standsOut(&step) {
				r.steps = append(r.steps, step)
			}
		} else if p, command, found := cutRedisCLI(text); found && (r.lines[at].Block > 0 || r.isAnswered(at)) {
			forms, _ := readForms(command)
			r.steps = append(r.steps, Step{Line: r.lines[at].Number, Text: command, Prompt: p, Forms: forms[len(forms)-1:], at: at, aside: len(text)})
		}
	}
	prompted := len(r.steps) - first
	r.readUnprompted(from, to, r.steps[first:])
	if len(r.steps)-first > prompted {
		slices.SortFunc(r.steps[first:], func(a, b Step) int { return a.at - b.at })
		r.indexed = min(r.indexed, first)
	}
}

// barePromptCounts reports whether ">" is a prompt here. In prose it opens a
// quotation, unless a reply proves otherwise.
func (r *reader) barePromptCounts(from, to int) bool {
	balance, answered := 0, r.lines[from].Block > 0
	for at := from; at < to; at++ {
		if !strings.HasPrefix(trimSpace(r.lines[at].Text), ">") {
			continue
		}
		if p, start, found := cutPrompt(r.lines[at].Text); found && p.name == "" {
			step := r.newStep(at, start, p)
			balance += r.vote(step.Text)
			answered = answered || r.fits(&step) && r.isAnswered(at)
		}
	}
	return answered && balance > 0
}

// isHelpExample reports whether a prompt is a part of the page that `help` printed.
func (r *reader) isHelpExample(p Prompt) bool {
	if len(r.steps) == 0 {
		return false
	}
	last := &r.steps[len(r.steps)-1]
	return last.Shell && strings.HasPrefix(strings.ToLower(last.Text), "help") && p.margin > last.Prompt.margin
}

// standsOut tells what follows a prompt from a sentence about the prompt, or in a quotation.
func (r *reader) standsOut(step *Step) bool {
	_, isComment := cutComment(step.Text)
	switch {
	case step.Text == "" || isComment:
		return false
	case r.lines[step.at].Block > 0 || step.Shell:
		return true
	case step.Prompt.name == "":
		return r.fits(step) && (r.isAnswered(step.at) || !isSentence(step.Text))
	}
	return r.vote(step.Text) > 0 || r.isAnswered(step.at) || !isSentence(step.Text) && !hasChinese(step.Text[:wordEnd(step.Text, 0)])
}

// readUnprompted finds the commands that have no prompt, given those that have one.
func (r *reader) readUnprompted(from, to int, prompted []Step) {
	source, inCode := Listed, r.lines[from].Block > 0
	if len(prompted) > 0 {
		source = Forgotten
	}
	var found []Step
	others, inPicture := 0, false
	for at := from; at < to; at++ {
		if len(prompted) > 0 && prompted[0].at == at {
			inPicture, prompted = prompted[0].Shell && !strings.HasPrefix(prompted[0].Text, ":client"), prompted[1:]
			continue
		}
		text := trimSpace(r.lines[at].Text)
		if _, isComment := cutComment(text); isComment || text == "" || inPicture {
			continue
		}
		if !r.beginsWithCommand(text) {
			if source == Listed && inCode && !isValue(parseLine(&r.lines[at], 0)) {
				others++
			}
			continue
		}
		step := r.newStep(at, 0, Prompt{DB: NoDB})
		step.Source = source
		if r.fits(&step) && (r.isAnswered(at) || inCode && r.looksTyped(&step)) {
			found = append(found, step)
		}
	}
	if others <= len(found) { // or else it is a program, in which a line happens to fit
		r.steps = append(r.steps, found...)
	}
}

// looksTyped judges a line of code that has neither a prompt nor a reply.
func (r *reader) looksTyped(step *Step) bool {
	form := step.Forms[0]
	switch name := form.Name(); {
	case isSentence(r.lines[step.at].Text[:step.aside]) && !step.Placeholder, name == "ECHO", slices.Contains(form.Words, "="):
		return false
	case step.Source == Listed, form.Words[0] == name, name == "MULTI", name == "EXEC":
		return true
	}
	return len(form.Words) > 1 && r.isArgument(form.Words[1])
}

// isSentence reports whether a line begins or ends as one.
func isSentence(line string) bool {
	line = trimSpace(line)
	return endsSentence(line) || len(line) > 1 && unicode.IsUpper(rune(line[0])) && unicode.IsLower(rune(line[1]))
}

// isAnswered reports whether the next line is a reply.
func (r *reader) isAnswered(at int) bool {
	if at+1 == len(r.lines) || r.lines[at+1].Block != r.lines[at].Block {
		return false
	}
	next := &r.lines[at+1]
	line := parseLine(next, len(next.Text)-len(strings.TrimLeft(next.Text, "> ")))
	return line.formatted() || isNumber(line.text())
}

func (r *reader) fits(step *Step) bool {
	return len(step.Forms) > 0 && r.table.Fits(step.Forms[0].Words)
}

func (r *reader) newStep(at, start int, p Prompt) Step {
	line := &r.lines[at]
	start += indentOf(line.Text[start:])
	step := Step{Line: line.Number, Text: trimSpace(line.Text[start:]), Prompt: p, at: at, aside: len(line.Text)}
	step.Reply.loose = p.graphical()
	step.Shell = isShellLine(step.Text)
	if step.Shell {
		return step
	}
	forms, aside := readForms(step.Text)
	step.Forms, step.aside = forms, start+aside
	if len(forms) > 1 {
		fitting := slices.DeleteFunc(slices.Clone(forms), func(f Form) bool { return !r.table.Fits(f.Words) })
		if len(fitting) > 0 {
			step.Forms = fitting
		}
		if len(step.Forms[0].Words) > len(forms[0].Words) { // what looked like a remark is an argument
			step.aside = len(line.Text)
		}
	}
	step.Remarked = trimSpace(line.Text[step.aside:]) != ""
	step.Placeholder = len(forms) > 0 && hasPlaceholder(step.Forms[0]) && !containsAny(step.Text, `..."`, `>"`)
	return step
}

// isArgument reports whether any command so far has that word among its arguments.
func (r *reader) isArgument(word string) bool {
	if r.words == nil {
		r.words = map[string]bool{}
	}
	for ; r.indexed < len(r.steps); r.indexed++ {
		for _, form := range r.steps[r.indexed].Forms {
			for _, argument := range form.Words[1:] {
				r.words[argument] = true
			}
		}
	}
	return r.words[word]
}
