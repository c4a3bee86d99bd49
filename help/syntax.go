package help

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A term is one part of a command's syntax: a word, or else a choice among
// sequences of terms.
type term struct {
	text     string // as the syntax spells it
	keyword  bool   // a word to be typed as it is, not a placeholder
	choices  []sequence
	optional bool
	repeats  bool
}

type sequence []term

func (s sequence) String() string {
	texts := make([]string, len(s))
	for i, t := range s {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}

// A bar between blanks divides sequences, and a bare one divides single terms.
var syntaxToken = regexp.MustCompile(` \| |[][()|]|[^][()| ]+`)

type syntaxParser struct {
	source string
	tokens [][]int
	end    int // of the last token taken
}

func parseSyntax(source string) sequence {
	p := syntaxParser{source: source, tokens: syntaxToken.FindAllStringIndex(source, -1)}
	return p.sequence()
}

func (p *syntaxParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.source[p.tokens[0][0]:p.tokens[0][1]]
}

func (p *syntaxParser) take(token string) bool {
	if token == "" || p.peek() != token {
		return false
	}
	p.end, p.tokens = p.tokens[0][1], p.tokens[1:]
	return true
}

func (p *syntaxParser) sequence() (s sequence) {
	for !slices.Contains([]string{"", "]", ")", " | ", "..."}, p.peek()) {
		start := p.tokens[0][0]
		t := p.term()
		if p.peek() == "|" {
			choices := []sequence{{t}}
			for p.take("|") {
				choices = append(choices, sequence{p.term()})
			}
			t = choice(choices)
		}
		t.text = p.source[start:p.end]
		s = append(s, t)
	}
	return s
}

func (p *syntaxParser) term() term {
	word := p.peek()
	p.take(word)
	if word != "[" && word != "(" {
		return term{text: word, keyword: word == strings.ToUpper(word) || strings.HasPrefix(word, "--")}
	}
	choices := []sequence{p.sequence()}
	for p.take(" | ") {
		choices = append(choices, p.sequence())
	}
	t := choice(choices)
	t.repeats, t.optional = p.take("..."), p.take("]")
	p.take(")")
	return t
}

// choice takes words for keywords, even in lower case as in on|off, if they
// are all that tells its sequences apart.
func choice(choices []sequence) term {
	upper := func(s sequence) bool {
		return len(s) == 0 || s[0].keyword && s[0].text == strings.ToUpper(s[0].text)
	}
	if len(choices) > 1 && !slices.ContainsFunc(choices, upper) {
		for _, s := range choices {
			s[0].keyword = s[0].choices == nil
		}
	}
	return term{choices: choices}
}

// A step is a word that may come next, and the syntax that would then be left.
type step struct {
	term
	rest sequence
}

func (s sequence) steps() (steps []step) {
	var passed sequence
	for i, t := range s {
		rest := s[i+1:]
		if t.repeats {
			rest = s[i:]
		}
		if t.isOption() { // options may come in any order
			rest, passed = slices.Concat(passed, rest), append(passed, t)
		}
		for _, first := range t.steps() {
			steps = append(steps, step{first.term, slices.Concat(first.rest, rest)})
		}
		if !t.optional {
			break
		}
	}
	return steps
}

func (t term) steps() (steps []step) {
	if t.choices == nil {
		return []step{{term: t}}
	}
	for _, s := range t.choices {
		steps = append(steps, s.steps()...)
	}
	return steps
}

// isOption reports whether t may be left out, and begins with a keyword.
func (t term) isOption() bool {
	for optional := t.optional; optional; t = t.choices[0][0] {
		if t.choices == nil || len(t.choices[0]) == 0 {
			return t.keyword
		}
	}
	return false
}

// A parse is the ways to read the arguments so far, likeliest first, each as
// the syntax that it leaves. It is empty once they fit no reading.
type parse []sequence

func (p parse) steps() (steps []step) {
	for _, s := range p {
		steps = append(steps, s.steps()...)
	}
	return steps
}

// after reads one more argument, and reports whether it is a keyword.
func (p parse) after(word string) (next parse, keyword bool) {
	const mostReadings = 8
	best := poorFit
	for _, s := range p.steps() {
		switch fit := s.fit(word); {
		case fit > best:
			next, best = parse{s.rest}, fit
		case fit == best && len(next) < mostReadings:
			next = append(next, s.rest)
		}
	}
	return next, best == keywordFit
}

const (
	noFit = iota
	poorFit
	placeholderFit
	timeoutFit // which is all that ends the keys of BLPOP
	keywordFit
)

func (t term) fit(word string) int {
	switch {
	case t.keyword && strings.EqualFold(t.text, word):
		return keywordFit
	case t.keyword:
		return noFit
	case t.text != "timeout":
		return placeholderFit
	}
	if _, err := strconv.ParseFloat(word, 64); err != nil {
		return poorFit
	}
	return timeoutFit
}
