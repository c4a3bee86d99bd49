package help

import (
	"slices"
	"strconv"
	"strings"

	"prevlen/engine"
	"prevlen/engine/resp"
)

// A Role is what a word does in its line.
type Role int

// The roles that deserve a colour, and Plain.
const (
	Plain Role = iota
	Name
	Keyword
	Quoted
	Faulty
)

// A Span is a word of a line.
type Span struct {
	Start, End int
	Role       Role
}

// A line is split into words, less any repeat prefix.
type line struct {
	words  []resp.Word
	values []string
	fault  *resp.SyntaxError
	inWord bool // it ends inside its last word
}

func split(text string) (l line) {
	l.words, l.fault = resp.Words([]byte(text))
	for _, word := range l.words {
		l.values, l.inWord = append(l.values, string(word.Value)), word.End == len(text)
	}
	if len(l.words) > 0 && (len(l.words) > 1 || !l.inWord) {
		if _, err := strconv.ParseInt(l.values[0], 10, 64); err == nil {
			l.words, l.values = l.words[1:], l.values[1:]
		}
	}
	return l
}

// read follows words through their command's syntax.
func (g Guide) read(words []string) (left parse, roles []Role) {
	roles = make([]Role, len(words))
	cmd, used := g.find(words)
	if cmd == nil {
		if len(words) > 0 && engine.Lacks([]byte(words[0])) {
			roles[0] = Name
		}
		return nil, roles
	}
	left = parse{parseSyntax(g.syntax(cmd))}
	for i, word := range words {
		var keyword bool
		if i < used {
			roles[i] = Name
		} else if left, keyword = left.after(word); keyword {
			roles[i] = Keyword
		}
	}
	return left, roles
}

// Spans says what each word of a line is.
func (g Guide) Spans(text string) []Span {
	l := split(text)
	_, roles := g.read(l.values)
	spans := make([]Span, len(l.words))
	for i, word := range l.words {
		spans[i] = Span{word.Start, word.End, roles[i]}
		switch {
		case l.fault != nil && !l.fault.Unclosed && i == len(l.words)-1:
			spans[i].Role = Faulty
		case roles[i] == Plain && strings.ContainsAny(text[word.Start:word.End], `"'`):
			spans[i].Role = Quoted
		}
	}
	return spans
}

// Hint is the arguments still to come, ready to show right after text.
func (g Guide) Hint(text string) string {
	l := split(text)
	left, _ := g.read(l.values)
	if last := len(l.values) - 1; len(left) == 0 && l.inWord {
		// Half a keyword is as good as the whole, or the hint would flicker.
		if next := g.Expect(text); last > 0 && len(next.Keywords) > 0 {
			left, _ = g.read(append(l.values[:last], next.Keywords[0]))
		}
	}
	switch {
	case l.fault != nil || len(left) == 0 || len(left[0]) == 0:
		return ""
	case l.inWord:
		return " " + left[0].String()
	}
	return left[0].String()
}

// An Expectation is what the last word of a line could become.
type Expectation struct {
	Start        int      // where the word begins
	Typed        string   // its value so far
	Keywords     []string // names and keywords that begin that way, in any case
	Placeholders []string // such as "key" or "file", where the caller knows the values
}

// Expect looks at head, the line up to the cursor.
func (g Guide) Expect(head string) Expectation {
	l, next := split(head), Expectation{Start: len(head)}
	if l.fault != nil && !l.fault.Unclosed {
		return next
	}
	before := l.values
	if last := len(before) - 1; l.inWord {
		next.Start, next.Typed, before = l.words[last].Start, before[last], before[:last]
	}
	keywords, placeholders := g.expected(before)
	next.Keywords = slices.DeleteFunc(keywords, func(word string) bool { return !hasPrefixFold(word, next.Typed) })
	slices.Sort(next.Keywords)
	slices.Sort(placeholders)
	next.Keywords, next.Placeholders = slices.Compact(next.Keywords), slices.Compact(placeholders)
	return next
}

func (g Guide) expected(before []string) (keywords, placeholders []string) {
	if len(before) == 0 {
		return names(distinct(g.commands())), nil
	}
	if strings.EqualFold(before[0], "help") {
		return g.subjects(before[1:]), nil
	}
	left, _ := g.read(before)
	for _, s := range left.steps() {
		switch {
		case s.keyword:
			keywords = append(keywords, s.text)
		case s.text == "setting":
			keywords = append(keywords, engine.SettingNames()...)
		case s.text == "command":
			keywords = append(keywords, names(slices.Concat(engine.Commands(), g.Server))...)
		case s.text == "source" || s.text == "destination" || s.text == "newkey":
			placeholders = append(placeholders, "key")
		default:
			placeholders = append(placeholders, s.text)
		}
	}
	return keywords, placeholders
}
