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
	name, source string
	edits        []edit
}

// A Line is a line as a reader sees it: without markup or colour codes, and
// without the margin of a code block.
type Line struct {
	Text    string
	Number  int // in the file, from 1
	Block   int // which code block holds it, from 1; 0 for prose
	Heading bool
	Gutter  bool // a line number, a bullet or emphasis was taken off it

	start, end int    // in the source, margin included
	textStart  int    // where Text begins, if it stands in the source as it is
	spans      []span // or else where each of its bytes comes from
	markup     markup
}

// WithoutGutter returns the line with only Text[from:to] for its text.
func (l Line) WithoutGutter(from, to int) Line {
	l.Text, l.Gutter = l.Text[from:to], true
	if l.spans == nil {
		l.textStart += from
	} else {
		l.spans = l.spans[from:to]
	}
	return l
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

// New returns a document. The file's name tells its format, and Markdown's
// rules serve for plain text too.
func New(name, source string) *Document { return &Document{name: name, source: source} }

// A reader passes on the lines of a document.
type reader struct {
	source  string
	blocks  int // how many code blocks have begun
	yield   func(Line) bool
	stopped bool
}

// Lines yields the lines, without the edits.
func (d *Document) Lines(yield func(Line) bool) {
	r := &reader{source: d.source, yield: yield}
	extension := strings.ToLower(filepath.Ext(d.name))
	opening := strings.ToLower(strings.TrimSpace(d.source[:min(len(d.source), 64)]))
	switch {
	case extension == ".html", extension == ".htm", extension == ".xhtml",
		strings.HasPrefix(opening, "<!doctype html"), strings.HasPrefix(opening, "<html"):
		readHTML(r, 0, 1, false)
	case extension == ".rst", extension == ".rest":
		r.readRST()
	case extension == ".redis":
		r.readScript()
	default:
		r.readMarkdown()
	}
}

func (r *reader) emit(line Line) { r.stopped = r.stopped || !r.yield(line) }

func (r *reader) readScript() {
	for line := range r.sourceLines() {
		line.Block = 1
		r.add(line)
	}
}

// sourceLines yields the lines of the file, which may end in LF, CRLF or CR.
func (r *reader) sourceLines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for start, number := 0, 1; start < len(r.source) && !r.stopped; number++ {
			end := start
			for end < len(r.source) && r.source[end] != '\n' && r.source[end] != '\r' {
				end++
			}
			if !yield(Line{Text: r.source[start:end], Number: number, start: start, end: end, textStart: start}) {
				return
			}
			start = end + len(lineEndAt(r.source, end))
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
func (r *reader) add(line Line) {
	if !strings.Contains(line.Text, "\x1b[") && !strings.Contains(line.Text, noBreakSpace) {
		r.emit(line)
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
	r.emit(line)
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
