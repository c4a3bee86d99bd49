package help

import (
	"strings"

	"prevlen/engine"
	"prevlen/engine/resp"
)

const prompt = "redis> "

// A Style is how a page looks.
type Style struct {
	Width     int
	Label     func(text string) string
	Dim       func(text string) string
	Highlight func(line string) string // of a command line
	Reply     func(Exchange) string    // whole lines
}

type page struct {
	Guide
	Style
	strings.Builder
}

func (p *page) blank() { p.WriteString("\n") }

// fill writes a paragraph with a margin.
func (p *page) fill(margin, text string) { p.hang(margin, len(margin), strings.Fields(text)) }

// entry writes a paragraph with a label beside it.
func (p *page) entry(label string, width int, text string) {
	p.hang(p.Label(label)+strings.Repeat(" ", width+2-len(label)), width+2, strings.Fields(text))
}

// usage breaks lines between arguments, not inside them, where it can.
func (p *page) usage(cmd *engine.Command) {
	var pieces []string
	indent := len(cmd.Name) + 1
	for _, t := range parseSyntax(p.syntax(cmd)) {
		switch {
		case cmd.Subcommands != nil:
			pieces = []string{"subcommand ..."}
		case indent+len(t.text) < p.Width:
			pieces = append(pieces, t.text)
		default:
			pieces = append(pieces, strings.Fields(t.text)...)
		}
	}
	if pieces == nil {
		p.WriteString(p.Highlight(cmd.Name) + "\n")
		return
	}
	p.hang(p.Highlight(cmd.Name)+" ", indent, pieces)
}

// hang writes lead, which is indent wide, and then words in a column beside it.
func (p *page) hang(lead string, indent int, words []string) {
	p.WriteString(lead)
	used := indent
	for i, word := range words {
		switch {
		case i == 0:
		case used+1+len(word) >= p.Width:
			p.WriteString("\n" + strings.Repeat(" ", indent))
			used = indent
		default:
			word = " " + word
		}
		p.WriteString(resp.Text(word))
		used += len(word)
	}
	p.blank()
}

func (p *page) example(lines string) {
	for _, exchange := range Play(lines) {
		p.WriteString("    " + p.Dim(prompt) + p.Highlight(exchange.Line) + "\n")
		for line := range strings.Lines(p.Reply(exchange)) {
			p.WriteString("    " + line)
		}
	}
}
