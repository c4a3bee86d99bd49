package help

import (
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/repl/palette"
)

// A role is what a word does in its line.
type role int

const (
	valueRole role = iota
	nameRole
	keywordRole
)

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
func (g Guide) read(words []string) (left parse, roles []role) {
	roles = make([]role, len(words))
	cmd, used := g.find(words)
	if cmd == nil {
		if len(words) > 0 && lacks(words[0]) {
			roles[0] = nameRole
		}
		return nil, roles
	}
	left = parse{parseSyntax(syntaxOf(cmd))}
	for i, word := range words {
		if i < used {
			roles[i] = nameRole
			continue
		}
		var keyword bool
		left, keyword = left.after(word)
		if keyword {
			roles[i] = keywordRole
		}
	}
	return left, roles
}

// Highlight colours the names, keywords and quoted values of a command.
func (g Guide) Highlight(text string, colors palette.Palette) string {
	l := split(text)
	_, roles := g.read(l.values)
	var painted []byte
	at := 0
	for i, word := range l.words {
		var color palette.Color
		switch {
		case l.fault != nil && !l.fault.Unclosed && i == len(l.words)-1:
			color = colors.Error
		case roles[i] == nameRole:
			color = colors.Command
		case roles[i] == keywordRole:
			color = colors.Keyword
		case strings.ContainsAny(text[word.Start:word.End], `"'`):
			color = colors.String
		}
		painted = color.Append(append(painted, text[at:word.Start]...), text[word.Start:word.End])
		at = word.End
	}
	return string(painted) + text[at:]
}

// Hint is the arguments still to come, ready to show right after text.
func (g Guide) Hint(text string) string {
	l := split(text)
	left, _ := g.read(l.values)
	if last := len(l.values) - 1; len(left) == 0 && l.inWord && last > 0 {
		// Half a keyword is as good as the whole, or the hint would flicker.
		if keywords, _ := g.expected(l.values[:last], l.values[last]); len(keywords) > 0 {
			left, _ = g.read(append(l.values[:last], keywords[0]))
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
