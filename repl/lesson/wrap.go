package lesson

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"prevlen/engine/resp"
)

// Wrap escapes narration and fills its paragraphs to a width. Indented lines
// stay as they are, and each item of a list starts a line.
func Wrap(narration []string, width int) []string {
	var lines []string
	open := false // the last line can take more words
	for _, text := range narration {
		text = resp.Text(strings.TrimRight(text, " "))
		if text == "" && (len(lines) == 0 || lines[len(lines)-1] == "") {
			continue
		}
		if text == "" || text[0] == ' ' {
			lines, open = append(lines, text), false
			continue
		}
		if open && !opensItem(text) {
			text, lines = join(lines[len(lines)-1], text), lines[:len(lines)-1]
		}
		lines, open = append(lines, fill(text, width)...), true
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func opensItem(text string) bool {
	marker, _, _ := strings.Cut(text, " ")
	number := strings.TrimLeft(marker, "0123456789")
	return marker == "-" || marker == "*" || number != marker && (number == "." || number == ")")
}

// join puts no space into Chinese or Japanese text.
func join(line, next string) string {
	if runes := []rune(line); isWide(runes[len(runes)-1]) && isWide([]rune(next)[0]) {
		return line + next
	}
	return line + " " + next
}

// fill breaks text at spaces and before wide letters. A longer word overflows.
func fill(text string, width int) (lines []string) {
	start, lastBreak, used := 0, 0, 0
	for at, r := range text {
		if r == ' ' || isWide(r) && !strings.ContainsRune("，。、；：！？）」", r) {
			lastBreak = at
		}
		if used += runewidth.RuneWidth(r); used > width && lastBreak > start {
			lines = append(lines, strings.TrimSpace(text[start:lastBreak]))
			start = lastBreak
			used = runewidth.StringWidth(strings.TrimLeft(text[start:at]+string(r), " "))
		}
	}
	return append(lines, strings.TrimSpace(text[start:]))
}

// isWide leaves out Korean and emoji, which have spaces between their words.
func isWide(r rune) bool {
	return runewidth.RuneWidth(r) == 2 && !unicode.In(r, unicode.Hangul, unicode.So)
}
