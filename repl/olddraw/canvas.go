package olddraw

import (
	"strings"
	"unicode/utf8"

	"prevlen/engine/list"
	"prevlen/engine/resp"
)

// canvas collects the lines of a picture.
type canvas struct {
	Style         // its Width leaves out the margin
	margin   text // starts every line
	ellipsis string
	out      strings.Builder
}

func newCanvas(style Style) *canvas {
	c := &canvas{Style: style, ellipsis: "…"}
	if c.Width <= 0 {
		c.Width = 80
	}
	if c.ASCII {
		c.ellipsis = ".."
	}
	return c
}

// toASCII keeps every character in its column. In ASCII style values are
// escaped, so it meets no character but the drawing's own.
var toASCII = strings.NewReplacer(
	"─", "-", "│", "|", "┌", "+", "┐", "+", "└", "+", "┘", "+", "├", "+", "┤", "+", "┬", "+", "┴", "+", "┼", "+",
	"━", "=", "┃", "#", "┏", "#", "┓", "#", "┗", "#", "┛", "#", "┳", "#", "┻", "#", "┲", "#", "┱", "#", "┺", "#", "┹", "#",
	"┝", "+", "┥", "+", "┠", "#", "┨", "#", "┣", "#", "┫", "#",
	"►", ">", "◄", "<", "▼", "v", "┊", ":", "█", "#", "░", ".",
)

func (c *canvas) String() string {
	if c.ASCII {
		return toASCII.Replace(c.out.String())
	}
	return c.out.String()
}

// line adds a line, cut to the width if the layout could not make it fit.
func (c *canvas) line(parts ...text) {
	t := join(c.margin, c.clip(join(parts...).trimmed(), c.Width)).trimmed()
	for len(t) > 0 {
		ink, run := t[0].ink, ""
		for ; len(t) > 0 && t[0].ink == ink; t = t[1:] {
			run += t[0].s
		}
		if c.Color && ink != plain && run != "" {
			run = palette[ink].Sprint(run)
		}
		c.out.WriteString(run)
	}
	c.out.WriteByte('\n')
}

// paragraph wraps body, and hangs it from lead.
func (c *canvas) paragraph(lead, body text) {
	line, indent := lead, lead.width()
	for _, word := range body.words() {
		if line.width() > indent && line.width()+word.trimmed().width() > c.Width {
			c.line(line)
			line = spaces(indent)
		}
		line = join(line, word)
	}
	c.line(line)
}

func (c *canvas) clip(t text, width int) (clipped text) {
	if t.width() <= width {
		return t
	}
	mark := ruler.Truncate(c.ellipsis, width, "")
	width -= ruler.StringWidth(mark)
	for _, span := range t {
		part := ruler.Truncate(span.s, width, "")
		if clipped, width = join(clipped, span.ink.of(part)), width-ruler.StringWidth(part); part != span.s {
			break
		}
	}
	return join(clipped, faint.of(mark))
}

// emojiSelector is invisible, but widens the character before it in some
// terminals and not in others, which would bend a picture's walls.
const emojiSelector = "\ufe0f"

// quote returns as many whole characters of a value as fit the width, escaped.
// The mark of a cut is outside the quotes, where it cannot pass for data.
func (c *canvas) quote(value list.Excerpt, width int) string {
	fitting := `""` + c.ellipsis
	for end := 0; ; {
		quoted := string(resp.AppendQuoted(nil, value.Bytes[:end], !c.ASCII))
		quoted = strings.ReplaceAll(quoted, emojiSelector, "")
		if end == value.Len && ruler.StringWidth(quoted) <= width {
			return quoted
		}
		if ruler.StringWidth(quoted) > width || end > 8*width { // combining marks have no width
			return fitting
		}
		if ruler.StringWidth(quoted+c.ellipsis) <= width {
			fitting = quoted + c.ellipsis
		}
		rest := value.Bytes[end:]
		if len(value.Bytes) < value.Len && !utf8.FullRune(rest) {
			return fitting
		}
		_, size := utf8.DecodeRune(rest)
		end += size
	}
}

// value shows an element's value: an integer entry bare, any other in quotes.
func (c *canvas) value(e *list.Element, width int) text {
	if e.IsInt {
		return c.clip(valueInk.of(string(e.Value.Bytes)), width)
	}
	return valueInk.of(c.quote(e.Value, width))
}
