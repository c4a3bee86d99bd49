package document

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// An edit puts text in place of a span of the source.
type edit struct {
	span
	text string
}

// Replace puts text in place of line.Text[from:to], which is not empty. Tags
// and colour codes in that part stay.
func (d *Document) Replace(line *Line, from, to int, text string) {
	if line.spans == nil {
		d.edits = append(d.edits, edit{span{line.textStart + from, line.textStart + to}, text})
		return
	}
	// What is the same at both ends keeps its spelling and its highlighting.
	for text != "" && to-from > 1 && text[0] < utf8.RuneSelf && text[0] == line.Text[from] {
		from, text = from+1, text[1:]
	}
	for last := len(text) - 1; last >= 0 && to-from > 1 && text[last] < utf8.RuneSelf && text[last] == line.Text[to-1]; last-- {
		to, text = to-1, text[:last]
	}
	text = line.escape(text)
	for _, part := range line.spans[from:to] {
		d.edits = append(d.edits, edit{part, text})
		text = ""
	}
}

// InsertAfter adds a line below another, with the same margin.
func (d *Document) InsertAfter(line *Line, text string) {
	lineEnd := d.lineEndBefore(line)
	if line.markup == htmlBreaks {
		lineEnd = "<br>"
	}
	end := line.end
	if line.markup != plain && len(line.spans) > 0 {
		end = line.spans[len(line.spans)-1].end // inside any </code>
	}
	d.edits = append(d.edits, edit{span{end, end}, lineEnd + d.source[line.start:line.textStart] + line.escape(text)})
}

// Remove deletes a line, with the line end before it.
func (d *Document) Remove(line *Line) {
	start := line.start
	if before := d.source[:start]; strings.HasSuffix(before, d.lineEndBefore(line)) {
		start -= len(d.lineEndBefore(line))
	} else if tag := strings.LastIndexByte(before, '<'); tag >= 0 && strings.HasPrefix(strings.ToLower(before[tag:]), "<br") {
		start = tag
	}
	if line.markup == plain {
		d.edits = append(d.edits, edit{span{start, line.end}, ""})
		return
	}
	d.edits = append(d.edits, edit{span{start, line.start}, ""})
	for _, part := range line.spans {
		d.edits = append(d.edits, edit{part, ""})
	}
}

// lineEndBefore returns the nearest line end above a line.
func (d *Document) lineEndBefore(line *Line) string {
	const reach = 4 << 10 // a page may be one long line
	before := d.source[max(0, line.start-reach):line.start]
	last := strings.LastIndexAny(before, "\r\n")
	switch {
	case last < 0 || before[last] == '\n' && !strings.HasSuffix(before[:last], "\r"):
		return "\n"
	case before[last] == '\r':
		return "\r"
	}
	return "\r\n"
}

func (l *Line) escape(text string) string {
	if l.markup == plain {
		return text
	}
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}

// String returns the source with its edits.
func (d *Document) String() string {
	slices.SortStableFunc(d.edits, func(a, b edit) int { return a.start - b.start })
	var text strings.Builder
	copied := 0
	for _, e := range d.edits {
		text.WriteString(d.source[copied:max(copied, e.start)]) // the bytes of an entity share one span
		text.WriteString(e.text)
		copied = max(copied, e.end)
	}
	text.WriteString(d.source[copied:])
	return text.String()
}
