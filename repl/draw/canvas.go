package draw

import (
	"strings"

	"prevlen/engine/layout"
	"prevlen/repl/wrap"
)

const (
	screenHeight = 22 // lines; of 24, the command and the next prompt take two
	narrowWidth  = 60 // below it, margins and padding give way to the bytes
)

// canvas collects the lines of a picture.
type canvas struct {
	Style           // its Width leaves out the margin
	height   int    // the lines that it should keep to
	margin   string // starts every line
	ellipsis string
	peers    []layout.Excerpt // the values that a shortened one must be told from
	lines    []string
}

func newCanvas(style Style, v layout.Value) *canvas {
	c := &canvas{Style: style, height: screenHeight, ellipsis: "…"}
	if c.Width <= 0 {
		c.Width = 80
	}
	if c.Width < narrowWidth {
		c.height *= 2 // its sentences and entries take two lines each
	}
	if c.ASCII {
		c.ellipsis = ".."
	}
	for _, e := range v.Elements() {
		c.peers = append(c.peers, e.Value)
	}
	return c
}

func (c *canvas) spareLines() int { return c.height - len(c.lines) }

// scratch returns an empty canvas as large as the rest of this one.
func (c *canvas) scratch() *canvas {
	s := *c
	s.height, s.lines = c.spareLines(), nil
	return &s
}

// add appends what was drawn on a scratch canvas.
func (c *canvas) add(drawn *canvas) { c.lines = append(c.lines, drawn.lines...) }

// fit draws with the largest amount that keeps to the height, or else the least.
func (c *canvas) fit(least, most int, draw func(c *canvas, amount int)) {
	for amount := max(most, least); ; amount-- {
		s := c.scratch()
		draw(s, amount)
		if s.spareLines() >= 0 || amount == least {
			c.add(s)
			return
		}
	}
}

// line adds lines, cut to the width if the layout could not make them fit.
func (c *canvas) line(lines ...string) {
	for _, line := range lines {
		c.lines = append(c.lines, c.margin+c.clip(strings.TrimRight(line, " "), c.Width))
	}
}

// paragraph wraps body, and hangs it from lead.
func (c *canvas) paragraph(lead, body string) {
	indent := wrap.Width(lead)
	for _, line := range wrap.Lines(body, c.Width-indent) {
		c.line(lead + line)
		lead = spaces(indent)
	}
}

// labelled adds a sentence beside its label, which is what comes before a tab.
func (c *canvas) labelled(sentence string, indent int) {
	label, body, found := strings.Cut(sentence, "\t")
	if !found {
		label, body = "", sentence
	}
	switch {
	case c.Width >= narrowWidth:
		c.paragraph(wrap.Pad(strong.of(label), indent), body)
	case label == "":
		c.paragraph("  ", body)
	default:
		line, rest := wrap.Cut(strong.of(label)+" "+body, c.Width)
		c.paragraph("", line)
		if rest != "" {
			c.paragraph("  ", rest)
		}
	}
}

// note adds a paragraph that explains the drawing.
func (c *canvas) note(sentence string) { c.paragraph("", faint.of(sentence)) }

// clip cuts s to a width. It keeps the marks of what it cuts, so they still pair.
func (c *canvas) clip(s string, width int) string {
	if wrap.Width(s) <= width {
		return s
	}
	mark := wrap.Truncate(c.ellipsis, width)
	kept := wrap.Truncate(s, width-wrap.Width(mark))
	clipped := kept + faint.of(mark)
	for character := range wrap.Characters(s[len(kept):]) {
		if strings.HasPrefix(character, markStart) {
			clipped += character
		}
	}
	return clipped
}
