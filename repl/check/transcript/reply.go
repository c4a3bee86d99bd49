package transcript

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"prevlen/repl/check/document"
)

// A Reply is what a text prints as the answer to a command.
type Reply struct {
	Client string // of a late reply, which is printed as "[alice] ..."

	// Tentative says that the lines may be a part of the reply, or answer another command.
	Tentative bool
	InComment bool // or beside the command

	lines   []replyLine
	last    int  // the index in the document of the last of them
	certain int  // how many of the lines are surely no prose
	inline  bool // it stands on the command's own line
	loose   bool // from a graphical console, which quotes and numbers everything
}

// A replyLine is a line of a reply. Its Text[from:to] are the values, and the rest is the author's.
type replyLine struct {
	*document.Line
	from, to int
	items    []item
}

func parseLine(line *document.Line, from int) replyLine {
	text := trimSpace(line.Text[from:])
	from += indentOf(line.Text[from:])
	items, note := parseItems(text)
	return replyLine{line, from, from + len(strings.TrimRightFunc(text[:len(text)-len(note)], isSpace)), items}
}

func (l replyLine) text() string  { return trimSpace(l.Text[l.from:]) }
func (l replyLine) value() string { return l.Text[l.from:l.to] }
func (l replyLine) note() string  { return strings.TrimRightFunc(l.Text[l.to:], isSpace) }

// formatted reports whether a line is unmistakably a part of a reply.
func (l replyLine) formatted() bool {
	first := l.items[0]
	switch first.style {
	case bare, ellipsis:
		return false
	case integer, double:
		return first.value != "" && (l.Block > 0 || isNote(l.note()))
	}
	return isNote(l.note()) || l.Block > 0 && first.number > 0
}

// Printed reports whether the text surely prints a reply.
func (r *Reply) Printed() bool { return r.certain > 0 }

// Unclear reports whether a line of code below the command may or may not be its reply.
func (r *Reply) Unclear() bool { return r.certain == 0 && len(r.lines) > 0 && r.lines[0].Block > 0 }

// Lines returns the reply as it is printed.
func (r *Reply) Lines() []string {
	lines := make([]string, r.certain)
	for i, line := range r.lines[:r.certain] {
		deeper := max(0, line.from-r.margin())
		lines[i] = strings.Repeat(" ", deeper) + line.text()
	}
	return lines
}

// margin is where the least indented line of the reply begins.
func (r *Reply) margin() int {
	first := r.lines[0]
	if last := r.lines[max(r.certain-1, 0)]; first.items[0].number > 0 && last.items[0].number > 9 {
		return min(first.from, last.from) // numbers are aligned to the right
	}
	return first.from
}

func (r *Reply) items(lines int) []item {
	items := make([]item, 0, lines)
	for _, line := range r.lines[:lines] {
		items = append(items, line.items...)
	}
	return items
}

// only returns the value of a reply that is no array.
func (r *Reply) only() (it item, ok bool) {
	if r.certain == 0 || len(r.lines[0].items) > 1 || r.lines[0].items[0].number != 0 {
		return item{}, false
	}
	return r.lines[0].items[0], true
}

// Integer returns the number that the reply is.
func (r *Reply) Integer() (n int64, ok bool) {
	it, ok := r.only()
	if !ok || it.style == quoted && !r.loose {
		return 0, false
	}
	n, err := strconv.ParseInt(it.value, 10, 64)
	return n, err == nil
}

// Word returns the string or status that the reply is, or "".
func (r *Reply) Word() string {
	it, _ := r.only()
	return it.value
}

// Failure returns the error that the reply is, or "".
func (r *Reply) Failure() string {
	if it, _ := r.only(); it.style == failure {
		return it.value
	}
	return ""
}

// Nothing reports whether the reply is a nil or an empty array.
func (r *Reply) Nothing() bool {
	it, ok := r.only()
	return ok && (it.style == null || it.style == empty || it.style == bare && strings.EqualFold(it.value, "nil"))
}

// Elided reports whether the text leaves out a part of the reply.
func (r *Reply) Elided() bool {
	return slices.ContainsFunc(r.lines[:r.certain], func(l replyLine) bool {
		return slices.ContainsFunc(l.items, func(it item) bool { return it.style == ellipsis })
	})
}

// Values returns the strings in the reply.
func (r *Reply) Values() (values []string) {
	for _, it := range r.items(r.certain) {
		if it.style == quoted || it.style == bare {
			values = append(values, it.value)
		}
	}
	return values
}

// Rewrite puts other lines in place of the reply. Its margin stays, and so do
// the notes beside it. It reports false if there is no room for them.
func (r *Reply) Rewrite(doc *document.Document, lines []string) bool {
	if r.inline && max(len(lines), r.certain) > 1 || r.lines[0].Gutter && len(lines) != r.certain {
		return false
	}
	kept := min(r.certain, len(lines))
	last := r.lines[kept-1]
	notes := "" // of the lines that go
	for _, line := range r.lines[kept:r.certain] {
		notes += line.note()
		doc.Remove(line.Line)
	}
	margin := r.margin()
	for i, line := range r.lines[:kept] {
		text, from := lines[i], line.from
		if i == kept-1 {
			text += notes
		}
		if margin < from && trimSpace(line.Text[margin:from]) == "" && isASCII(line.Text[:from]) {
			from = margin
		}
		doc.Replace(line.Line, from, line.to, text)
	}
	lead := r.lines[0].Text[:r.lines[0].from]
	lead = lead[:len(lead)-min(len(lead)-len(strings.TrimRight(lead, " ")), r.lines[0].from-margin)]
	if r.Client != "" {
		label := "[" + r.Client + "]"
		lead = strings.Replace(lead, label, strings.Repeat(" ", len(label)), 1)
	}
	for _, text := range lines[kept:] {
		doc.InsertAfter(last.Line, lead+text)
	}
	return true
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }
