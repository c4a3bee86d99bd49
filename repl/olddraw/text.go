package olddraw

import (
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"
)

// ink is the role of a piece of text, which decides its colour.
type ink uint8

const (
	plain ink = iota
	faint
	strong
	headerInk
	backInk  // prevlen and prev: the two ways back
	forthInk // encoding and next: the two ways forward
	valueInk
	newInk
	changedInk
	warningInk
)

var palette = [...]*color.Color{
	faint:      enabled(color.Faint),
	strong:     enabled(color.Bold),
	headerInk:  enabled(color.FgHiBlue),
	backInk:    enabled(color.FgMagenta),
	forthInk:   enabled(color.FgCyan),
	valueInk:   enabled(color.FgGreen),
	newInk:     enabled(color.FgGreen, color.Bold),
	changedInk: enabled(color.FgYellow, color.Bold),
	warningInk: enabled(color.FgYellow),
}

// enabled leaves it to Style, and not to the library, whether colour is wanted.
func enabled(attributes ...color.Attribute) *color.Color {
	c := color.New(attributes...)
	c.EnableColor()
	return c
}

// ruler measures text. Whatever the locale, it takes box-drawing characters to
// be one column wide, as terminals do unless told otherwise.
var ruler = &runewidth.Condition{StrictEmojiNeutral: true}

// text is part of a line. Colour is added last, so that text can be measured.
type text []span

type span struct {
	s     string
	ink   ink
	width int
}

func (i ink) of(s string) text { return text{{s, i, ruler.StringWidth(s)}} }

func (i ink) repeat(s string, count int) text {
	count = max(count, 0)
	return text{{strings.Repeat(s, count), i, count * ruler.StringWidth(s)}}
}

func join(parts ...text) text { return slices.Concat(parts...) }

func spaces(count int) text { return plain.repeat(" ", count) }

func (t text) width() (width int) {
	for _, span := range t {
		width += span.width
	}
	return width
}

func widest(texts ...text) (width int) {
	for _, t := range texts {
		width = max(width, t.width())
	}
	return width
}

func (t text) padded(width int) text { return join(t, spaces(width-t.width())) }

func (t text) flushRight(width int) text { return join(spaces(width-t.width()), t) }

func (t text) centred(width int) text { return join(spaces((width-t.width())/2), t).padded(width) }

// trimmed returns t without spaces at its end.
func (t text) trimmed() text {
	for i, last := range slices.Backward(t) {
		if s := strings.TrimRight(last.s, " "); s != "" {
			return join(t[:i], last.ink.of(s))
		}
	}
	return nil
}

// words cuts t after each space, except within a value.
func (t text) words() []text {
	words := []text{nil}
	for _, span := range t {
		pieces := []string{span.s}
		if span.ink != valueInk {
			pieces = strings.SplitAfter(span.s, " ")
		}
		for i, piece := range pieces {
			if i > 0 {
				words = append(words, nil)
			}
			words[len(words)-1] = join(words[len(words)-1], span.ink.of(piece))
		}
	}
	return words
}
