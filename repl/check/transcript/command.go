package transcript

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"prevlen/engine/resp"
)

// A Form is one way to read a command line.
type Form struct {
	Words  []string
	Repeat int64 // 1 unless the line begins with a count
}

// Name is the command's name in upper case.
func (f Form) Name() string { return strings.ToUpper(f.Words[0]) }

// String spells the command for a shell.
func (f Form) String() string {
	if f.Repeat == 1 {
		return Spell(f.Words)
	}
	return strconv.FormatInt(f.Repeat, 10) + " " + Spell(f.Words)
}

// readForms returns the fair readings of a command line, the likeliest first.
// Authors write remarks after a command, and web pages change its quotes and
// spaces, but any of those could also be data. aside is where a remark begins.
func readForms(line string) (forms []Form, aside int) {
	if isPlain(line) {
		if form, ok := split(line); ok {
			forms = []Form{form}
		}
		return forms, len(line)
	}
	add := func(text string) {
		form, ok := split(text)
		if ok && !slices.ContainsFunc(forms, func(f Form) bool { return slices.Equal(f.Words, form.Words) }) {
			forms = append(forms, form)
		}
	}
	sure, possible := findAsides(line)
	for _, end := range []int{sure, possible, len(line)} {
		text := trimSpace(line[:end])
		if strings.HasPrefix(text, "**") || strings.HasPrefix(text, "`") { // Markdown's emphasis
			add(strings.Trim(text, "*`"))
		}
		if !isASCII(text) {
			add(straighten(text))
		}
		add(text)
		if command, found := strings.CutSuffix(text, ";"); found {
			add(command)
		}
	}
	return forms, sure
}

// isPlain reports whether a line has nothing that could open a remark or have been mangled.
func isPlain(line string) bool {
	return isASCII(line) && !strings.ContainsAny(line, "#/(<>=;*`\t") && !strings.Contains(line, "--") && !strings.Contains(line, "  ")
}

func split(line string) (form Form, ok bool) {
	form.Repeat = 1
	if isASCII(line) && !strings.ContainsAny(line, "\"'\v\f") {
		form.Words = strings.Fields(line)
	} else if words, fault := resp.Words([]byte(line)); fault == nil {
		form.Words = make([]string, len(words))
		for i, word := range words {
			form.Words[i] = string(word.Value)
		}
	}
	if len(form.Words) == 0 {
		return form, false
	}
	if first := form.Words[0]; len(form.Words) > 1 && first != "" && unicode.IsDigit(rune(first[0])) {
		if count, err := strconv.ParseInt(first, 10, 64); err == nil && count > 0 {
			form = Form{form.Words[1:], count}
		}
	}
	return form, true
}

// straighten undoes what word processors and web pages do to a command.
func straighten(line string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '“' || r == '”':
			return '"'
		case r == '‘' || r == '’':
			return '\''
		case r == '–' || r == '−':
			return '-'
		case isSpace(r):
			return ' '
		}
		return r
	}, line)
}

// findAsides returns where a remark surely begins, and where one may begin before that.
func findAsides(line string) (sure, possible int) {
	possible = len(line)
	previous := ""
	for at := wordEnd(line, 0); at < len(line); {
		start := at + indentOf(line[at:])
		end := wordEnd(line, start)
		word, rest := line[start:end], line[start:]
		first, _ := utf8.DecodeRuneInString(word)
		switch {
		case word == "#" && strings.EqualFold(previous, "get"): // as in SORT
		case isRemark(word, rest), isReplyColumn(line[at:]), start-at > 1 && unicode.Is(unicode.Han, first) && utf8.RuneCountInString(word) > 4:
			return at, min(possible, at)
		case start-at > 3 && strings.Count(rest, " ") > 1: // a sentence in the margin
			possible = min(possible, at)
		case word != "" && possible == len(line) && (opensNote(word) && first != '(' || unicode.Is(unicode.Han, first) && end == len(line) && !hasChinese(previous)):
			possible = at
		}
		if mark := strings.IndexAny(word, "#/（"); mark > 0 && opensNote(word[mark:]) && hasChinese(word[mark:]) && !strings.Contains(word[mark:], `"`) {
			return start + mark, min(possible, start+mark)
		}
		at, previous = end, word
	}
	return len(line), possible
}

// isReplyColumn reports whether the rest of a line is a reply, set apart by a wide gap.
func isReplyColumn(rest string) bool {
	if !strings.HasPrefix(rest, "   ") && !strings.HasPrefix(rest, "\t") {
		return false
	}
	it, note := parseItem(trimSpace(rest))
	return it.style != bare && it.style != ellipsis && isNote(note) && (it.style != quoted || note == "")
}

// isRemark reports whether a word opens a remark that takes the rest of the line.
func isRemark(word, rest string) bool {
	if !opensNote(word) {
		return false
	}
	if word[0] == '(' { // or an open end of a range, as in (1 5
		return word == "(integer)" || strings.HasSuffix(rest, ")") || strings.HasSuffix(rest, "）")
	}
	marker := strings.Trim(word, "#/-=<>*→←—") == ""
	return marker && strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) ||
		hasChinese(word) || strings.HasPrefix(word, "（")
}

// wordEnd passes over one word, with any quotes in it.
func wordEnd(line string, at int) int {
	for at < len(line) {
		r, size := utf8.DecodeRuneInString(line[at:])
		if isSpace(r) {
			break
		}
		if r == '"' || r == '\'' {
			size = max(closingQuote(line[at:])+1, 1)
		}
		at += size
	}
	return at
}

// hasPlaceholder reports whether a command line stands for others, as in
// "RPUSH k 1 2 ... 512" and "LPOP <key> [count]".
func hasPlaceholder(form Form) bool {
	return slices.ContainsFunc(form.Words[1:], func(word string) bool {
		isVariable := len(word) > 2 && word[0] == '$' && (word[1] == '{' || unicode.IsLetter(rune(word[1])))
		return isVariable || containsAny(word, "...", "…") || len(word) > 2 && word[0] == '<' && word[len(word)-1] == '>' && !strings.Contains(word, "</")
	})
}

// isSyntax reports whether a line with no reply gives a command's syntax and not an example.
func isSyntax(form Form) bool {
	isOptional := func(word string) bool {
		return strings.HasPrefix(word, "[") && strings.HasSuffix(form.Words[len(form.Words)-1], "]")
	}
	return hasPlaceholder(form) || slices.ContainsFunc(form.Words, isOptional) ||
		len(form.Words) > 1 && slices.Contains([]string{"key", "key_name", "source", "destination"}, strings.ToLower(form.Words[1]))
}

// isShellLine knows the commands of prevlen's own shell.
func isShellLine(line string) bool {
	name := line[:wordEnd(line, 0)]
	if rest, found := strings.CutPrefix(name, ":"); found {
		return rest != "" && isASCII(rest) && strings.TrimFunc(rest, unicode.IsLetter) == ""
	}
	return slices.ContainsFunc([]string{"help", "clear", "exit", "quit"}, func(own string) bool { return strings.EqualFold(name, own) })
}
