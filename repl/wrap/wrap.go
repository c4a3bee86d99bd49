// Package wrap measures text in a terminal's cells and breaks it into lines,
// in English and in Chinese. Colour codes take no cells.
package wrap

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/mattn/go-runewidth"
)

// ruler ignores the locale. Left to itself the library would count box-drawing
// characters as two cells under a Chinese one, and terminals give them one.
var ruler = &runewidth.Condition{StrictEmojiNeutral: true}

// Characters yields each character of s, with any marks that combine with it,
// and its width. A colour code is one character of no width.
func Characters(s string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for rest := s; rest != ""; {
			character, width := first(rest)
			if !yield(character, width) {
				return
			}
			rest = rest[len(character):]
		}
	}
}

func first(s string) (character string, width int) {
	if ' ' <= s[0] && s[0] <= '~' && (len(s) == 1 || s[1] < utf8.RuneSelf) {
		return s[:1], 1
	}
	if strings.HasPrefix(s, "\x1b[") {
		rest := strings.TrimPrefix(strings.TrimLeft(s[2:], "0123456789;"), "m")
		return s[:len(s)-len(rest)], 0
	}
	characters := graphemes.FromString(s)
	characters.Next()
	return characters.Value(), ruler.StringWidth(characters.Value())
}

// Width returns the cells that s takes.
func Width(s string) (cells int) {
	for _, width := range Characters(s) {
		cells += width
	}
	return cells
}

// Pad adds spaces after s, up to a width.
func Pad(s string, width int) string { return s + strings.Repeat(" ", max(width-Width(s), 0)) }

// Truncate returns as many whole characters of s as fit a width.
func Truncate(s string, width int) string {
	end := 0
	for character, cells := range Characters(s) {
		if width -= cells; width < 0 {
			break
		}
		end += len(character)
	}
	return s[:end]
}

// Punctuation stays with the text that it closes or opens.
const (
	closing = "，。、；：！？）］｝」』】》〉”’…％,.;:!?)]}%"
	opening = "（［｛「『【《〈“‘([{"
)

// Cut returns the first line of a paragraph and the rest, without the spaces
// between them. It breaks at spaces and beside Chinese characters. A word that
// is longer than the width overflows it.
func Cut(paragraph string, width int) (line, rest string) {
	var (
		at, used     int
		end, lastEnd int  // of the last character that is not a space; of the best line so far
		previous     rune // that character
		spaced       bool // spaces have followed it
	)
	for character, cells := range Characters(paragraph) {
		r, _ := utf8.DecodeRuneInString(character)
		at, used = at+len(character), used+cells
		switch {
		case r == ' ':
			spaced = true
		case cells == 0 && !spaced && end > 0:
			end = at
		case cells > 0:
			if end > 0 && canBreak(previous, r, spaced) {
				lastEnd = end
			}
			if used > width && lastEnd > 0 {
				return paragraph[:lastEnd], strings.TrimLeft(paragraph[lastEnd:], " ")
			}
			end, previous, spaced = at, r, false
		}
	}
	return strings.TrimRight(paragraph, " "), ""
}

func canBreak(before, after rune, spaced bool) bool {
	if spaced && after < utf8.RuneSelf || after == ':' && strings.ContainsRune("，。、；：", before) { // as before :show
		return true
	}
	if strings.ContainsRune(closing, after) || strings.ContainsRune(opening, before) {
		return false
	}
	return spaced || before != noBreakSpace && after != noBreakSpace && (isUnspaced(before) || isUnspaced(after))
}

// isUnspaced reports whether r is of a script with no spaces between words.
// Korean and emoji are wide too, but have them.
func isUnspaced(r rune) bool {
	return r >= utf8.RuneSelf && ruler.RuneWidth(r) == 2 && !unicode.In(r, unicode.Hangul, unicode.So)
}

const noBreakSpace = '\u00a0'

// Together marks the spaces of s, so that Lines and Hang do not break there.
func Together(s string) string { return strings.ReplaceAll(s, " ", string(noBreakSpace)) }

// Lines breaks a paragraph into lines of a width. There is at least one.
func Lines(paragraph string, width int) (lines []string) {
	for {
		line, rest := Cut(paragraph, width)
		lines = append(lines, strings.ReplaceAll(line, string(noBreakSpace), " "))
		if rest == "" {
			return lines
		}
		paragraph = rest
	}
}

// Hang returns lead, with a paragraph in a column beside it. The width includes
// the lead, and every line ends with a newline.
func Hang(lead, paragraph string, width int) string {
	indent := Width(lead)
	return lead + strings.Join(Lines(paragraph, width-indent), "\n"+strings.Repeat(" ", indent)) + "\n"
}

// Join makes one paragraph of lines. It puts a space between two, unless that
// would fall inside Chinese text.
func Join(lines ...string) string {
	var paragraph strings.Builder
	for _, line := range lines {
		before, _ := utf8.DecodeLastRuneInString(paragraph.String())
		after, _ := utf8.DecodeRuneInString(line)
		if paragraph.Len() > 0 && line != "" && needsSpace(before, after) {
			paragraph.WriteByte(' ')
		}
		paragraph.WriteString(line)
	}
	return paragraph.String()
}

// needsSpace follows the custom of a space between Chinese and Latin letters,
// and none beside Chinese punctuation.
func needsSpace(before, after rune) bool {
	isMark := func(r rune) bool { return isUnspaced(r) && unicode.IsPunct(r) }
	return !isMark(before) && !isMark(after) && (!isUnspaced(before) || !isUnspaced(after))
}
