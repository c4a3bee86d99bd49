// Package palette holds every colour that the product uses in a terminal.
package palette

import (
	"strings"
	"sync"

	"github.com/fatih/color"
)

// A Palette names colours by their use. The zero Palette has no colour.
type Palette struct {
	Prompt, Command, Keyword, String, Number, Status, Error, Warning, Dim, Bold Color

	// For pictures.
	Header, Back, Forward, New, Changed Color
}

// New returns the colours, or none unless enabled.
func New(enabled bool) Palette {
	if !enabled {
		return Palette{}
	}
	return colors()
}

var colors = sync.OnceValue(func() Palette {
	return Palette{
		Prompt:  newColor(color.FgRed, color.Bold),
		Command: newColor(color.FgCyan, color.Bold),
		Keyword: newColor(color.FgMagenta),
		String:  newColor(color.FgGreen),
		Number:  newColor(color.FgYellow),
		Status:  newColor(color.FgCyan),
		Error:   newColor(color.FgRed),
		Warning: newColor(color.FgYellow),
		Dim:     newColor(color.FgHiBlack),
		Bold:    newColor(color.Bold),

		Header:  newColor(color.FgHiBlue),
		Back:    newColor(color.FgMagenta),
		Forward: newColor(color.FgCyan),
		New:     newColor(color.FgGreen, color.Bold),
		Changed: newColor(color.FgYellow, color.Bold),
	}
})

// A Color wraps text in escape sequences. The zero Color leaves text as it is.
type Color struct{ on, off string }

// newColor asks the library for its sequences once, since it allocates each
// time it paints.
func newColor(attributes ...color.Attribute) Color {
	painter := color.New(attributes...)
	painter.EnableColor()
	on, off, _ := strings.Cut(painter.Sprint(" "), " ")
	return Color{on, off}
}

// Paint returns text in this colour.
func (c Color) Paint(text string) string { return c.on + text + c.off }

// Append appends text in this colour.
func (c Color) Append(dst []byte, text string) []byte {
	return c.End(append(c.Begin(dst), text...))
}

// Begin colours whatever is appended next, up to End.
func (c Color) Begin(dst []byte) []byte {
	if c.on == "" {
		return dst
	}
	return append(dst, c.on...)
}

// End goes back to the plain colour.
func (c Color) End(dst []byte) []byte {
	if c.off == "" {
		return dst
	}
	return append(dst, c.off...)
}
