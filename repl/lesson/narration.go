package lesson

import (
	"strings"
	"unicode"

	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// Narration is escaped prose, as lines that are yet to be wrapped: one for each
// paragraph or item of a list, and an empty one between paragraphs. A line that
// is indented stays as it is.
type Narration []string

// narrationOf joins the lines of comments into paragraphs.
func narrationOf(comments []string) (narration Narration) {
	var open []string // the lines of the paragraph under way
	end := func() {
		if open != nil {
			narration, open = append(narration, wrap.Join(open...)), nil
		}
	}
	for _, line := range comments {
		switch {
		case line == "":
			end()
			if len(narration) > 0 && narration[len(narration)-1] != "" {
				narration = append(narration, "")
			}
		case isVerbatim(line):
			end()
			narration = append(narration, line)
		case opensItem(line):
			end()
			fallthrough
		default:
			open = append(open, line)
		}
	}
	end()
	if len(narration) > 0 && narration[len(narration)-1] == "" {
		return narration[:len(narration)-1]
	}
	return narration
}

func isVerbatim(line string) bool { return strings.HasPrefix(line, " ") }

func opensItem(line string) bool {
	marker, _, _ := strings.Cut(line, " ")
	number := strings.TrimLeft(marker, "0123456789")
	return marker == "-" || marker == "*" || number != marker && (number == "." || number == ")")
}

// commentText takes the marker off a comment, and the invisible characters of
// pasted prose, which would otherwise be shown as escapes.
func commentText(comment string) string {
	text := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, strings.ReplaceAll(comment, "\t", "    "))
	marker := string([]rune(text)[:1])
	return strings.TrimRight(strings.TrimPrefix(strings.TrimLeft(text, marker), " "), " ")
}

// text translates the narration, and puts a newline between its lines.
func (n Narration) text() string {
	lines := make([]string, len(n))
	for i, line := range n {
		lines[i] = lang.Text(line)
	}
	return strings.Join(lines, "\n")
}
