package old

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"prevlen/repl/format"
	"prevlen/repl/draw"
	"prevlen/repl/palette"
)

// A ColorMode says when to use colour.
type ColorMode uint8

// ColorAuto colours each stream that is a terminal, unless NO_COLOR is set.
const (
	ColorAuto ColorMode = iota
	ColorAlways
	ColorNever
)

// flushSize is how much output is gathered before it is written.
const flushSize = 128 << 10

// A console is the shell's two output streams.
type console struct {
	out, errs *stream // one and the same if they go to one place, which keeps their order
	formatter format.Formatter
	ascii     bool
	progress  *progress
}

// A stream is a buffer that text is appended to in place.
type stream struct {
	to       io.Writer
	buf      []byte
	err      error    // the first failed write
	terminal *os.File // nil if it goes elsewhere
	colored  bool
	palette  palette.Palette
}

func (c *console) openStreams(options Options) {
	c.out, c.errs = newStream(options.Stdout), newStream(options.Stderr)
	if sameFile(options.Stdout, options.Stderr) {
		c.errs = c.out
	}
	c.formatter = format.Formatter{Mode: options.Format, Strict: options.Strict}
	c.ascii = options.ASCII
	if options.Strict && options.Color == ColorAuto {
		options.Color = ColorNever
	}
	c.setColor(options.Color)
}

func newStream(to io.Writer) *stream {
	s := &stream{to: to}
	if file, ok := to.(*os.File); ok && isTerminal(file) {
		s.terminal = file
	}
	return s
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
func dumbTerminal() bool            { return os.Getenv("TERM") == "dumb" }

func sameFile(a, b io.Writer) bool {
	first, isFile := a.(*os.File)
	second, bothFiles := b.(*os.File)
	if !isFile || !bothFiles {
		return a == b
	}
	firstInfo, _ := first.Stat() // a nil info is the same as no other
	secondInfo, _ := second.Stat()
	return os.SameFile(firstInfo, secondInfo)
}

func (c *console) setColor(mode ColorMode) {
	for _, s := range []*stream{c.out, c.errs} {
		s.colored = mode == ColorAlways || mode == ColorAuto && s.terminal != nil && os.Getenv("NO_COLOR") == "" && !dumbTerminal()
		s.palette = palette.New(s.colored)
	}
	c.formatter.Palette = c.out.palette
}

// asides is where pictures and remarks go: with the replies, unless a program will parse those.
func (c *console) asides() *stream {
	if c.formatter.Mode == format.Text {
		return c.out
	}
	return c.errs
}

// style is how to draw a picture for asides.
func (c *console) style() draw.Style {
	return draw.Style{Width: c.asides().width(), Color: c.asides().colored, ASCII: c.ascii}
}

// flush reports a failure to write replies. There is nowhere to report one on stderr.
func (c *console) flush() error {
	if len(c.errs.buf) > 0 {
		c.progress.erase()
	}
	c.out.flush()
	c.errs.flush()
	return c.out.err
}

func (s *stream) flush() {
	if len(s.buf) > 0 && s.err == nil {
		if _, err := s.to.Write(s.buf); err != nil {
			s.err = fmt.Errorf("cannot write the output: %w", err)
		}
	}
	s.buf = emptied(s.buf)
}

// emptied lets go of a buffer that a huge reply has stretched.
func emptied(buffer []byte) []byte {
	if cap(buffer) > 64*flushSize {
		return nil
	}
	return buffer[:0]
}

func (s *stream) width() int {
	if s.terminal != nil {
		if width, _, err := term.GetSize(int(s.terminal.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 80
}

// print and println take text that is already escaped.
func (s *stream) print(text string) { s.buf = append(s.buf, text...) }

func (s *stream) println(color palette.Color, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		s.buf = append(color.Append(s.buf, line), '\n')
	}
}

// remark prints dim lines.
func (s *stream) remark(text string) { s.println(s.palette.Dim, text) }
