package document

import (
	"html"
	"slices"
	"strings"

	tokenizer "golang.org/x/net/html"
)

// An htmlReader gathers the text of a page into lines, as a browser shows them.
type htmlReader struct {
	*reader
	number  int    // of the source line that is being read
	depth   int    // of the open <pre> elements
	hidden  string // the element whose text is not a part of the page, if one is open
	heading bool

	line Line
	text []byte
}

// readHTML reads from an offset to the end of the source, or with onePre to the
// end of the line that closes a <pre>. It returns the offset that it reached.
func readHTML(outer *reader, at, number int, onePre bool) (end int) {
	r := htmlReader{reader: outer, number: number}
	r.line.start = at
	tokens := tokenizer.NewTokenizer(strings.NewReader(r.source[at:]))
	for kind := tokens.Next(); kind != tokenizer.ErrorToken; kind = tokens.Next() {
		token := span{at, at + len(tokens.Raw())}
		raw := r.source[token.start:token.end]
		at = token.end
		if kind != tokenizer.TextToken || r.hidden != "" {
			name, _ := tokens.TagName()
			r.readTag(string(name), kind != tokenizer.EndTagToken, token)
			r.number += strings.Count(raw, "\n")
			continue
		}
		if lineEnd := strings.IndexAny(raw, "\r\n"); onePre && r.depth == 0 && lineEnd >= 0 {
			at = token.start + lineEnd
			r.readText(span{token.start, at})
			break
		}
		r.readText(token)
	}
	r.endLine(span{at, at}, htmlPre)
	return at
}

func (r *htmlReader) readTag(name string, opens bool, tag span) {
	if r.hidden != "" {
		if name == r.hidden && !opens {
			r.hidden = ""
		}
		return
	}
	source := r.source[tag.start:tag.end]
	if name != "pre" && name != "table" && (strings.Contains(source, `"gutter`) || strings.Contains(source, `"lineno`)) { // a highlighter's line numbers
		r.hidden = name
	}
	switch name {
	case "br":
		r.endLine(tag, htmlBreaks)
	case "script", "style", "title":
		if opens {
			r.hidden = name
		}
	case "pre", "p", "div", "li", "tr", "td", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6":
		if len(r.text) > 0 {
			r.endLine(tag, htmlPre)
		}
		r.heading = opens && name[0] == 'h'
	}
	switch {
	case name == "pre" && opens:
		r.depth++
		r.blocks++
	case name == "pre":
		r.depth = max(r.depth-1, 0)
	}
}

func (r *htmlReader) readText(token span) {
	for at := token.start; at < token.end; {
		rest := r.source[at:token.end]
		if lineEnd := lineEndAt(rest, 0); lineEnd != "" {
			if len(r.text) > 0 || r.depth > 0 {
				r.endLine(span{at, at + len(lineEnd)}, htmlPre)
			}
			r.number++
			at += len(lineEnd)
			continue
		}
		raw, decoded := firstCharacter(rest)
		if len(r.text) == 0 {
			r.line.Number = r.number
		}
		r.text = append(r.text, decoded...)
		r.line.spans = append(r.line.spans, slices.Repeat([]span{{at, at + len(raw)}}, len(decoded))...)
		at += len(raw)
	}
}

// firstCharacter returns the entity that opens text, or else its first byte.
func firstCharacter(text string) (raw, decoded string) {
	const longestEntity = 33
	if text[0] == '&' {
		raw = text[:strings.IndexByte(text[:min(len(text), longestEntity)], ';')+1]
		decoded = html.UnescapeString(raw)
		if decoded != raw && !strings.ContainsAny(raw[1:], "& \r\n") {
			return raw, strings.ReplaceAll(decoded, noBreakSpace, " ")
		}
	}
	return firstByte(text)
}

func (r *htmlReader) endLine(lineEnd span, style markup) {
	line := r.line
	line.Text, line.Heading, line.markup = string(r.text), r.heading, style
	line.textStart, line.end = line.start, lineEnd.start
	if r.depth > 0 {
		line.Block = r.blocks
	} else {
		line.markup = htmlBreaks
	}
	if line.Number == 0 {
		line.Number = r.number
	}
	r.emit(line)
	r.line, r.text = Line{start: lineEnd.end}, r.text[:0]
}
