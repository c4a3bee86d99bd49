package transcript

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// trimSpace also trims the invisible characters that web pages indent with.
func trimSpace(text string) string {
	if text != "" && isVisible(text[0]) && isVisible(text[len(text)-1]) {
		return text
	}
	return strings.TrimFunc(text, isSpace)
}

func isVisible(b byte) bool { return ' ' < b && b <= '~' }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// indentOf is where the text of a line begins.
func indentOf(line string) int { return len(line) - len(strings.TrimLeftFunc(line, isSpace)) }

func cutAnyPrefix(text string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if text != "" && text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return text[len(prefix):], true
		}
	}
	return text, false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	_, found := cutAnyPrefix(text, prefixes...)
	return found
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Trim(text, "0123456789-.") == ""
}

func hasChinese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// endsSentence reports whether text ends as prose does.
func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(".:!?,。：！？，；", last)
}

// cutComment takes the marker off a comment.
func cutComment(text string) (body string, isComment bool) {
	body, isComment = cutAnyPrefix(text, "#", "//", "--", "/*", "＃")
	if !isComment {
		return text, false
	}
	return trimSpace(strings.TrimLeft(body, "#/-")), true
}

// cutArrow takes off what leads from a command to its result.
func cutArrow(text string) (rest string, found bool) {
	rest, found = cutAnyPrefix(text, "=>", "==>", "->", "-->", "→", "⇒")
	return trimSpace(rest), found
}

// opensNote reports whether text begins as an author's remark does.
func opensNote(text string) bool {
	_, isComment := cutComment(text)
	_, isRemark := cutAnyPrefix(text, "<-", "<=", "←", "(", "（", "->", "→", "=>", "—")
	return isComment || isRemark
}

// isNote reports whether what follows a value is nothing or plainly a remark,
// and not the rest of a sentence.
func isNote(text string) bool {
	return trimSpace(text) == "" || opensNote(trimSpace(text)) || strings.HasPrefix(text, "  ") || text[0] == '\t'
}

// cutNote parts a value without quotes from a remark beside it.
func cutNote(text string) (value, note string) {
	for at, r := range text {
		if at == 0 {
			continue
		}
		if isSpace(r) && isNote(text[at:]) || r == '（' || (r == '#' || r == '/') && opensNote(text[at:]) && hasChinese(text[at:]) {
			return text[:at], text[at:]
		}
	}
	return text, ""
}
