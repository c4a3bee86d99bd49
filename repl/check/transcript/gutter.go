package transcript

import (
	"strconv"
	"strings"

	"prevlen/repl/check/document"
)

// A gutter takes off what a page has put on every line of a session: line
// numbers, bullets or emphasis. It begins at a prompt, and lasts while the lines go on alike.
type gutter struct {
	table Table
	next  string // the mark that the next line would have
}

func (g *gutter) strip(line document.Line) document.Line {
	mark, from, to := findMark(line)
	if mark == "" || mark != g.next && !g.isCommand(line.Text[from:to]) {
		if trimSpace(line.Text) != "" {
			g.next = ""
		}
		return line
	}
	g.next = mark
	if number, err := strconv.Atoi(mark); err == nil {
		g.next = strconv.Itoa(number + 1)
	}
	return line.WithoutGutter(from, to)
}

func (g *gutter) isCommand(text string) bool {
	_, start, found := cutPrompt(text)
	command := trimSpace(text[start:])
	return found && g.table.Has(command[:wordEnd(command, 0)])
}

// findMark returns the number, bullet or emphasis of a line, and the bounds of the rest.
func findMark(line document.Line) (mark string, from, to int) {
	text, start := trimSpace(line.Text), indentOf(line.Text)
	rest := strings.TrimLeft(text, "0123456789")
	if number := text[:len(text)-len(rest)]; number != "" {
		rest, _ = cutAnyPrefix(rest, ".", ":", "|", " |")
		if rest != "" && indentOf(rest) == 0 {
			return "", 0, 0
		}
		return strings.TrimLeft(number, "0"), start + len(text) - len(rest), len(line.Text)
	}
	if line.Block > 0 {
		return "", 0, 0
	}
	if hasAnyPrefix(text, "- ", "* ") {
		return text[:1], start + 1, len(line.Text)
	}
	for _, mark := range [...]string{"**", "`"} {
		if strings.HasPrefix(text, mark) && strings.HasSuffix(text[len(mark):], mark) && strings.Count(text, mark) == 2 {
			return mark, start + len(mark), start + len(text) - len(mark)
		}
	}
	return "", 0, 0
}
