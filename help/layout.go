package help

import (
	"strings"

	"prevlen/engine"
	"prevlen/help/lang"
	"prevlen/repl/palette"
	"prevlen/repl/wrap"
)

const (
	prompt = "redis> "
	margin = "    "
)

// A Style is how a page looks.
type Style struct {
	Width   int
	Palette palette.Palette
	Reply   func(Exchange) string // whole lines
}

type page struct {
	Guide
	Style
	strings.Builder
}

func (p *page) blank() { p.WriteString("\n") }

// hang writes lead, and a paragraph in a column beside it.
func (p *page) hang(lead, paragraph string) { p.WriteString(wrap.Hang(lead, paragraph, p.Width-1)) }

// A row is a paragraph with a label beside it.
type row struct{ label, text string }

func (p *page) rows(margin string, rows []row) {
	widest := 0
	for _, r := range rows {
		widest = max(widest, wrap.Width(r.label))
	}
	for _, r := range rows {
		p.hang(margin+wrap.Pad(p.Palette.Bold.Paint(r.label), widest+2), r.text)
	}
}

// usage breaks lines between arguments, not inside them, where it can.
func (p *page) usage(cmd *engine.Command) {
	name := p.Palette.Command.Paint(cmd.Name)
	var pieces []string
	for _, t := range parseSyntax(cmd.Syntax) {
		if len(cmd.Name)+1+len(t.text) < p.Width {
			t.text = wrap.Together(t.text)
		}
		pieces = append(pieces, t.text)
	}
	switch {
	case cmd.Subcommands != nil:
		p.hang(name+" ", "subcommand ...")
	case pieces == nil:
		p.hang(name, "")
	default:
		p.hang(name+" ", strings.Join(pieces, " "))
	}
}

func (p *page) summaries(commands ...*engine.Command) {
	for _, cmd := range commands {
		p.usage(cmd)
		if cmd.Summary != "" {
			p.hang(margin, lang.Text(cmd.Summary))
		}
	}
}

func (p *page) example(lines string) {
	for _, exchange := range Play(lines) {
		p.WriteString(margin + p.Palette.Dim.Paint(prompt) + p.Highlight(exchange.Line, p.Palette) + "\n")
		for line := range strings.Lines(p.Reply(exchange)) {
			p.WriteString(margin + line)
		}
	}
}
