package printer

import (
	"io"
	"strings"

	"prevlen/help/lang"
	"prevlen/repl/palette"
	"prevlen/repl/wrap"
)

// A Stream is somewhere to print.
type Stream struct {
	W        io.Writer
	Width    func() int // in columns; 80 if nil or not positive
	Color    bool       // what shell.ColorAuto means here
	Terminal bool       // a person is watching, and a line can be redrawn
}

// flushSize is how much output is gathered before it is written.
const flushSize = 128 << 10

// A buffer gathers a stream's text, which is appended in place.
type buffer struct {
	Stream
	buf     []byte
	err     error // of the first write that failed
	colored bool
	palette palette.Palette
}

func (b *buffer) flush() {
	if len(b.buf) > 0 && b.err == nil {
		if _, err := b.W.Write(b.buf); err != nil {
			b.err = lang.Errorf("cannot write the output: %w", err)
		}
	}
	b.buf = b.buf[:0]
	if cap(b.buf) > 64*flushSize {
		b.buf = nil // a huge reply has stretched it
	}
}

func (b *buffer) width() int {
	if b.Width != nil && b.Width() > 0 {
		return b.Width()
	}
	return 80
}

// print and println take text that is already escaped.
func (b *buffer) print(text string) { b.buf = append(b.buf, text...) }

func (b *buffer) println(color palette.Color, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		b.buf = append(color.Append(b.buf, line), '\n')
	}
}

// fit breaks a sentence between words, where a terminal would break it inside one.
// A text of several lines has been laid out already.
func (b *buffer) fit(text string) string {
	if !b.Terminal || strings.Contains(text, "\n") {
		return text
	}
	return strings.Join(wrap.Lines(text, b.width()), "\n")
}

func (b *buffer) remark(text string) { b.println(b.palette.Dim, text) }
