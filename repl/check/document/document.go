// Package document reads Markdown, reStructuredText, HTML and plain text as
// lines of code and lines of prose. Each line knows where its bytes are in the
// file, so an edit changes those bytes and no others.
package document

import (
	"iter"
	"path/filepath"
	"strings"
)

// A Document is a text, and the edits that have been made to it.
type Document struct {
	Lines []Line

	source string
	blocks int
	edits  []edit
}

// A Line is a line as a reader sees it: without markup or colour codes, and
// without the margin of a code block.
type Line struct {
	Text    string
	Number  int // in the file, from 1
	Block   int // which code block holds it, from 1; 0 for prose
	Heading bool

	start, end int    // in the source, margin included
	textStart  int    // where Text begins, if it stands in the source as it is
	spans      []span // or else where each of its bytes comes from
	markup     markup
}

// A span is a range of the source.
type span struct{ start, end int }

// markup says how new text and new lines are written.
type markup uint8

const (
	plain      markup = iota
	htmlPre           // escaped
	htmlBreaks        // escaped, with <br> between lines
)

// Parse reads a text. The file's name tells its format, and Markdown's rules
// serve for plain text too.
func Parse(name, source string) *Document {
	d := &Document{source: source}
	extension := strings.ToLower(filepath.Ext(name))
	opening := strings.ToLower(strings.TrimSpace(source[:min(len(source), 64)]))
	switch {
	case extension == ".html", extension == ".htm", extension == ".xhtml",
		strings.HasPrefix(opening, "<!doctype html"), strings.HasPrefix(opening, "<html"):
		d.readHTML(0, 1, false)
	case extension == ".rst", extension == ".rest":
		d.readRST()
	case extension == ".redis":
		d.readScript()
	default:
		d.readMarkdown()
	}
	return d
}

func (d *Document) readScript() {
	d.blocks = 1
	for line := range d.sourceLines() {
		line.Block = 1
		d.add(line)
	}
}

// sourceLines yields the lines of the file, which may end in LF, CRLF or CR.
func (d *Document) sourceLines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for start, number := 0, 1; start < len(d.source); number++ {
			end := start
			for end < len(d.source) && d.source[end] != '\n' && d.source[end] != '\r' {
				end++
			}
			if !yield(Line{Text: d.source[start:end], Number: number, start: start, end: end, textStart: start}) {
				return
			}
			start = end + len(lineEndAt(d.source, end))
		}
	}
}

// lineEndAt returns the line end that begins at an offset, if one does.
func lineEndAt(source string, offset int) string {
	for _, end := range [...]string{"\r\n", "\n", "\r"} {
		if strings.HasPrefix(source[offset:], end) {
			return end
		}
	}
	return ""
}

// noBreakSpace is what web pages write for a space in code.
const noBreakSpace = "\u00a0"

// add appends a line of the source, with plain spaces and without the colour
// codes of a captured terminal.
func (d *Document) add(line Line) {
	if !strings.Contains(line.Text, "\x1b[") && !strings.Contains(line.Text, noBreakSpace) {
		d.Lines = append(d.Lines, line)
		return
	}
	var text []byte
	line.spans = []span{}
	for at := 0; at < len(line.Text); {
		if size := colorCodeSize(line.Text[at:]); size > 0 {
			at += size
			continue
		}
		raw, shown := firstByte(line.Text[at:])
		text = append(text, shown...)
		line.spans = append(line.spans, span{line.textStart + at, line.textStart + at + len(raw)})
		at += len(raw)
	}
	line.Text = string(text)
	d.Lines = append(d.Lines, line)
}

// firstByte returns the first byte that a reader sees, and its source.
func firstByte(text string) (raw, shown string) {
	if strings.HasPrefix(text, noBreakSpace) {
		return noBreakSpace, " "
	}
	return text[:1], text[:1]
}

func colorCodeSize(text string) int {
	rest, found := strings.CutPrefix(text, "\x1b[")
	rest = strings.TrimLeft(rest, "0123456789;")
	if !found || rest == "" || rest[0] != 'm' && rest[0] != 'K' {
		return 0
	}
	return len(text) - len(rest) + 1
}
