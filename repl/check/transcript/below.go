package transcript

import (
	"slices"
	"strings"
	"unicode"

	"prevlen/repl/check/document"
)

// readBelow reads what is printed between a command and the line at end. It
// returns the first line that is the author's again.
func (r *reader) readBelow(i, end int) (unread int) {
	step := &r.steps[i]
	at, block := step.at+1, r.lines[step.at].Block
	blockEnd := at
	for blockEnd < end && r.lines[blockEnd].Block == block {
		blockEnd++
	}
	if !step.Shell {
		at = r.readReply(step, &step.Reply, at, blockEnd)
		if lines := step.Reply.lines; len(lines) == 0 || strings.HasPrefix(lines[0].text(), "2)") {
			r.readInline(step)
		}
		if !step.Reply.Printed() && !step.Reply.Unclear() {
			at = r.readApart(i, at, blockEnd, end)
		}
	}
	unread = at
	inRemark := false // of the shell, which may take several lines
	for at < end {
		line, next := &r.lines[at], at+1
		text := trimSpace(line.Text[r.contentStart(step, line):])
		_, isComment := cutComment(text)
		switch client, isLate := lateClient(text); {
		case isLate && at < blockEnd:
			late := Reply{Client: client}
			next = max(next, r.readReply(step, &late, at, blockEnd))
			r.giveLate(late, i)
			unread = next
		case at < blockEnd && (step.Shell && (block > 0 || at == unread && text != "") || isDrawn(text) || inRemark):
			step.Picture = append(step.Picture, line)
			inRemark = (inRemark || strings.HasPrefix(text, `("`)) && text != "" && !strings.HasSuffix(text, ")")
			unread = next
		case at <= step.Reply.last: // it may be a part of the reply
		case text != "" && !isComment && at < blockEnd && (block > 0 || at == unread):
			r.noteStray(step, parseLine(line, r.contentStart(step, line)))
		case isStray(line):
			r.noteStray(step, parseLine(line, 0))
		}
		at = next
	}
	return unread
}

// mainClient is the client of a prompt that names none.
const mainClient = "main"

// giveLate gives a reply below step i to the command that waited for it. No new
// example begins while it waits.
func (r *reader) giveLate(late Reply, i int) {
	waiter, known := r.latest[late.Client]
	if !known || r.steps[waiter].Reply.Printed() {
		return
	}
	r.steps[waiter].Reply = late
	for at := waiter + 1; at <= i; at++ {
		r.steps[at].Before.Pause = false
	}
}

// isStray reports whether a line far from any command looks like a reply. Other
// programs print strings and lists too, so in their code only a label counts.
func isStray(line *document.Line) bool {
	if trimSpace(line.Text) == "" {
		return false
	}
	parsed := parseLine(line, 0)
	return parsed.formatted() && (line.Block == 0 || parsed.items[0].style == integer)
}

// noteStray keeps a line that looks like a reply, and that no command has taken.
func (r *reader) noteStray(step *Step, line replyLine) {
	if !line.formatted() {
		// With --raw, a nil is a blank line, and the reply goes on below it.
		isRaw := step.Reply.Printed() && !step.Reply.lines[0].formatted()
		step.Reply.Tentative = step.Reply.Tentative || isRaw && isValue(line)
		return
	}
	step.Strays = append(step.Strays, line.Number)
	isAlternative := step.Reply.Printed() && line.Number == r.lines[step.Reply.last].Number+1
	if isAlternative || line.items[0].number > 1 || r.followsUnanswered(step) {
		step.Reply.Tentative = true
	}
}

// followsUnanswered reports whether the command before has no reply, as when several are pasted at once.
func (r *reader) followsUnanswered(step *Step) bool {
	i, _ := slices.BinarySearchFunc(r.steps, step.at, func(s Step, at int) int { return s.at - at })
	return i > 0 && r.steps[i-1].Block == step.Block && !r.steps[i-1].Shell && !r.steps[i-1].Reply.Printed()
}

// contentStart passes over the marks of a quotation that holds the command too.
func (r *reader) contentStart(step *Step, line *document.Line) int {
	if line.Block > 0 || !strings.HasPrefix(trimSpace(r.lines[step.at].Text), ">") {
		return 0
	}
	return len(line.Text) - len(strings.TrimLeft(line.Text, "> "))
}

// readReply takes the lines of a reply from lines[at:end], and returns the first line after it.
func (r *reader) readReply(step *Step, reply *Reply, at, end int) (next int) {
	next = at
	scalars := int64(1)
	if len(step.Forms) > 0 {
		scalars = step.Forms[0].Repeat
	}
	var numbers numbering
	apart := false
	for ; at < end; at++ {
		line := &r.lines[at]
		from := r.contentStart(step, line)
		text := trimSpace(line.Text[from:])
		first := len(reply.lines) == 0
		if _, isLate := lateClient(text); isLate && (reply.Client == "" || !first) {
			break
		} else if isLate {
			from += strings.IndexByte(line.Text[from:], ']') + 1
		}
		if text == "" || isChatter(text) || isDrawn(text) && scalars > 1 {
			apart = apart || text == ""
			continue
		}
		parsed, isComment, marked := parseMarked(line, from)
		if isComment && (!first && !reply.InComment || !r.isCommentReply(step, parsed, marked, first)) {
			reply.Tentative = reply.Tentative || !first && parsed.items[0].style == ellipsis && reply.lines[0].items[0].number != 0
			if line.Block == 0 || !first && reply.InComment {
				break
			}
			apart = true
			continue
		}
		it := parsed.items[0]
		repeats := it.number == 0 && scalars > 1 && parsed.formatted()
		if !first && !repeats && !reply.goesOn(parsed, &numbers) || apart && !parsed.formatted() && (!first || line.Block == 0) || isDrawn(text) {
			break
		}
		numbers.note(parsed)
		reply.lines, reply.last = append(reply.lines, parsed), at
		if reply.certain == len(reply.lines)-1 && r.isCertain(parsed, reply, apart) {
			reply.certain++
			next = at + 1
		}
		if repeats && !first {
			scalars--
		}
		reply.Tentative = reply.Tentative || strings.HasPrefix(trimSpace(parsed.note()), `"`) // a table of pairs
		apart, reply.InComment = false, isComment
	}
	return next
}

// parseMarked reads a line that may give a reply in a comment or after an arrow.
func parseMarked(line *document.Line, from int) (parsed replyLine, isComment, marked bool) {
	text := trimSpace(line.Text[from:])
	body, marked := cutArrow(text)
	if !marked && line.Block > 0 {
		body, isComment = cutComment(text)
		if !isComment {
			body = text
		}
		body, marked = cutArrow(body)
	}
	if isComment {
		rest, labelled := cutAnyPrefix(body, "Output:", "Returns:", "Result:", "输出：", "输出:", "返回：", "返回:", "结果：", "结果:")
		body, marked = trimSpace(rest), marked || labelled
	}
	end := len(strings.TrimRightFunc(line.Text, isSpace))
	return parseLine(line, max(from, end-len(body))), isComment, marked
}

// isCommentReply tells "# (integer) 2" from a comment in words.
func (r *reader) isCommentReply(step *Step, line replyLine, marked, first bool) bool {
	if line.value() == "" {
		return false
	}
	if line.formatted() {
		return isNote(line.note()) && (step.Source != Prompted || marked || !first || !r.isAnswered(step.at+1))
	}
	return line.items[0].style == ellipsis && !first || (marked || step.Source != Prompted && line.note() == "") && isNumber(line.value())
}

// readInline takes a reply from the command's own line, as in "LLEN k  # => 2".
// An array may go on below.
func (r *reader) readInline(step *Step) {
	if !step.Remarked {
		return
	}
	parsed, _, marked := parseMarked(&r.lines[step.at], step.aside)
	if parsed.value() != "" && parsed.note() == "" && (parsed.formatted() || marked && isNumber(parsed.value())) {
		step.Reply.lines = slices.Insert(step.Reply.lines, 0, parsed)
		step.Reply.certain++
		step.Reply.inline, step.Reply.InComment = true, true
	}
}

// readApart takes a reply from the next code block, where a text shows output on its own.
func (r *reader) readApart(i, at, blockEnd, end int) (next int) {
	step := &r.steps[i]
	start, prose := blockEnd, 0
	for ; start < end && r.lines[start].Block == 0; start++ {
		if text := trimSpace(r.lines[start].Text); text != "" && !strings.HasPrefix(text, "```") {
			prose += len(text)
		}
	}
	stop := start
	for stop < end && r.lines[stop].Block == r.lines[start].Block {
		stop++
	}
	reply := Reply{loose: step.Reply.loose}
	next = r.readReply(step, &reply, start, stop)
	if !reply.Printed() || !reply.lines[0].formatted() && !isNumber(reply.lines[0].text()) {
		return at
	}
	const shortLeadIn = 60 // a longer one may well say "if the key did not exist, you would see"
	reply.Tentative = prose > shortLeadIn || slices.ContainsFunc(r.lines[next:stop], func(l document.Line) bool { return trimSpace(l.Text) != "" }) ||
		r.followsUnanswered(step) && reply.certain == 1
	step.Reply = reply
	return next
}

// A numbering follows the numbers down a reply, to tell where a numbered list of prose begins.
type numbering struct {
	open   []int // the last number at each depth
	elided bool
}

func (n *numbering) note(line replyLine) {
	const deepest = 32
	n.elided = line.items[0].style == ellipsis
	for number, rest := cutNumber(line.text()); number > 0; number, rest = cutNumber(rest) {
		if depth := slices.Index(n.open, number-1); depth >= 0 {
			n.open = slices.Delete(n.open, depth, depth+1)
		}
		n.open = append(n.open[max(0, len(n.open)-deepest):], number)
	}
}

func (n *numbering) follows(line replyLine) bool {
	number, _ := cutNumber(line.text())
	return number == anyPlace || n.elided || slices.Contains(n.open, number-1)
}

// goesOn reports whether a line can be the next of the reply.
func (r *Reply) goesOn(line replyLine, numbers *numbering) bool {
	first, it := r.lines[0].items[0], line.items[0]
	switch {
	case it.style == ellipsis && it.number == 0:
		return first.number != 0 || first.style == bare
	case first.number != 0 || first.style == ellipsis:
		return it.number != 0 && (numbers.follows(line) || line.formatted() && it.number > 1 || line.formatted() && line.Block > 0)
	}
	return it.number == 0 && it.style == first.style && (it.style == bare || it.style == quoted)
}

// isCertain reports whether the last line of a reply can be nothing else. A
// value without quotes is, if it is a number or a word that the commands use.
func (r *reader) isCertain(line replyLine, reply *Reply, apart bool) bool {
	first, it := reply.lines[0].items[0], line.items[0]
	switch {
	case line.formatted():
		return it.number != 0 || first.style != quoted || len(reply.lines) == 1 || line.Block > 0
	case it.style == ellipsis:
		return len(reply.lines) > 1
	case it.style != bare:
		return false
	case first.style != bare && first.style != ellipsis:
		return false // one array is not printed in two styles
	case r.isArgument(it.text) || slices.Contains(typeNames, it.text) || isNote(line.note()) && (isNumber(it.value) || r.isArgument(it.value)):
		return !apart || isNumber(it.value)
	}
	return !apart && isWord(it.value) && line.note() == "" && (line.Block > 0 || it.number > 1)
}

// isWord reports whether text is one short word such as a value, and no caption.
func isWord(text string) bool {
	if text == "" || !isASCII(text) || strings.ContainsAny(text, " $(){}<>=") || endsSentence(text) {
		return false
	}
	return unicode.IsLower(rune(text[0])) || unicode.IsUpper(rune(text[0])) && len(text) == 1
}

// isValue reports whether a line could be a part of a reply.
func isValue(line replyLine) bool {
	return line.formatted() || line.items[0].number != 0 || isNumber(line.value()) || isWord(line.value())
}

// isChatter knows the lines that come before a reply and are no part of it.
func isChatter(text string) bool {
	_, found := cutAnyPrefix(text, "-> Redirected to slot", "Warning: Using a password", "[secondary_label")
	return found || text == "Output" || isRemarkInBrackets(text)
}

// isRemarkInBrackets knows "(alice waits)" and "(blocks)" from "(nil)".
func isRemarkInBrackets(text string) bool {
	if _, rest, found := cutLabel(text); !found || rest != "" {
		return false
	}
	style, _, _ := cutValue(text)
	return style == bare
}

// isDrawn knows what prevlen adds to a reply: the lines of a trace, and the
// remark that a value has changed its encoding.
func isDrawn(text string) bool {
	return strings.HasPrefix(text, "┊") || strings.HasPrefix(text, ": ") || strings.HasPrefix(text, `("`)
}

// lateClient reads the name in `[alice] 1) "jobs"`.
func lateClient(text string) (client string, ok bool) {
	if !strings.HasPrefix(text, "[") {
		return "", false
	}
	client, rest, found := strings.Cut(text[1:], "] ")
	if !found || client == "" || strings.ContainsAny(client, ` ,"`) {
		return "", false
	}
	return client, parseLine(&document.Line{Text: rest}, 0).formatted()
}
