package document

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// A mark is what Markdown makes of one line.
type mark struct {
	start int // where the line's content begins
	kind  ast.NodeKind
	first bool // of its block
}

// maxMarkdown is the size past which a text is a log, and has no markup. Its
// tree would take twenty times as much memory.
const maxMarkdown = 4 << 20

func (r *reader) readMarkdown() {
	var marks []mark
	if len(r.source) <= maxMarkdown {
		marks = markLines(r.source)
	}
	htmlEnd := 0
	for line := range r.sourceLines() {
		var m mark
		for len(marks) > 0 && marks[0].start <= line.end {
			m, marks = marks[0], marks[1:]
		}
		if line.start < htmlEnd {
			continue
		}
		switch m.kind {
		case ast.KindCodeBlock:
			if m.first {
				r.blocks++
			}
			line.textStart = max(m.start, line.start)
			line.Text, line.Block = r.source[line.textStart:line.end], r.blocks
		case ast.KindHeading:
			line.Heading = true
		case ast.KindHTMLBlock:
			if strings.Contains(strings.ToLower(line.Text), "<pre") {
				htmlEnd = readHTML(r, line.start, line.Number, true)
				continue
			}
		}
		if line.Block == 0 {
			line.Text = strings.TrimSuffix(line.Text, "<br>")
		}
		r.add(line)
	}
}

// markLines finds the lines of code blocks, headings and HTML, in order.
func markLines(source string) (marks []mark) {
	input := []byte(source)
	if !strings.Contains(source, "\n") {
		input = bytes.ReplaceAll(input, []byte("\r"), []byte("\n")) // goldmark does not know CR alone
	}
	_ = ast.Walk(parser.New().Parse(input), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			for i, line := range linesOf(node) {
				marks = append(marks, mark{line.Start, node.Kind(), i == 0})
			}
		}
		return ast.WalkContinue, nil
	})
	return marks
}

func linesOf(node ast.Node) []text.Segment {
	switch node := node.(type) {
	case *ast.CodeBlock:
		return node.Value.Segments()
	case *ast.HTMLBlock:
		return node.Value.Segments()
	case *ast.Heading:
		return node.Source()
	}
	return nil
}
