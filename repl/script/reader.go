package script

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"

	"prevlen/engine/resp"
	"prevlen/help/lang"
)

// ErrBinary refuses input that is not text.
var ErrBinary = lang.Errorf("binary data, not text (prevlen reads UTF-8, or UTF-16 with a byte order mark)")

var errLongLine = lang.Errorf("longer than the limit of 512 MB")

type layout uint8

const (
	unknown layout = iota
	textLines
	rawRESP
)

// A Reader streams the lines of a script in constant memory.
type Reader struct {
	parser
	source  *source
	layout  layout
	rest    []byte // read, but left for the next chunk
	err     error  // to return once the lines before it are delivered
	maxLine int

	started, finished bool
	isFile            bool // as opposed to a pipe, where reading ahead could block
	survey            survey
	toldOfEncoding    bool

	requests resp.Parser
}

// NewReader reads a script from r. Pass a file unwrapped: one that can seek is
// judged as a whole to be a script or notes, and a pipe by what has arrived.
func NewReader(r io.Reader, o Options) *Reader {
	return &Reader{parser: parser{Options: o}, source: newSource(r, o.Strict), maxLine: resp.MaxValue}
}

// Read fills c with the next lines, about 64 KB of them. It never waits for
// more input when it has a line to deliver. An error, io.EOF included, comes
// with no lines, after all those before it.
func (r *Reader) Read(c *Chunk) error {
	if !r.started {
		r.err = r.start()
	}
	for c.reset(); len(c.Lines) == 0; {
		if errors.Is(r.err, io.EOF) && !r.finished {
			r.finished = true
			r.finish(c)
			continue
		}
		if r.err != nil {
			return r.err
		}
		c.reset()
		c.input = append(c.input, r.rest...)
		rest := r.readInto(c)
		r.rest, c.Offset = append(r.rest[:0], rest...), r.source.consumed
		if r.err == nil && r.source.err != nil {
			r.err = r.source.err
		}
	}
	return nil
}

// readInto reads and parses what it can, and returns what is left over.
func (r *Reader) readInto(c *Chunk) (rest []byte) {
	if r.layout == unknown {
		c.input = r.open(c.input)
		if r.layout == textLines {
			return r.parseLines(c, r.completeLine(c, 0))
		}
	}
	switch r.layout {
	case textLines:
		return r.parseLines(c, r.completeLine(c, len(c.input)))
	case rawRESP:
		return r.parseRequests(c)
	}
	return nil
}

// open reads enough of the input to tell its layout.
func (r *Reader) open(text []byte) []byte {
	for r.source.err == nil && len(text) < readSize && !bytes.ContainsAny(text, "\r\n") {
		text = append(text, r.source.next()...)
	}
	switch {
	case !r.Strict && opensRequest(text):
		r.layout = rawRESP
	case r.opensBinary(text):
		r.err = ErrBinary
	case r.Strict:
		r.layout = textLines
	default:
		r.layout, text = textLines, r.source.unifyLineEnds(text)
	}
	return text
}

// opensBinary reports whether a NUL comes before any command. It spares the
// user an error for each stray line break in a file's header.
func (r *Reader) opensBinary(text []byte) bool {
	nul := bytes.IndexByte(text, 0)
	if nul < 0 {
		return false
	}
	for line := range bytes.Lines(text[:nul]) {
		if r.isMeantToRun(line) {
			return false
		}
	}
	return true
}

func (r *Reader) isMeantToRun(line []byte) bool {
	_, prompted := CutPrompt(line, r.IsCommand)
	return prompted || startsWithCommand(trim(line), r.IsCommand)
}

// completeLine reads until a line ends past c.input[:old], or the input does.
// It returns how much of c.input is whole lines.
func (r *Reader) completeLine(c *Chunk, old int) (end int) {
	for {
		if whole := wholeLines(c.input[old:]); whole > 0 && r.source.err == nil {
			return old + whole
		}
		switch {
		case errors.Is(r.source.err, io.EOF):
			return len(c.input)
		case r.source.err != nil:
			return wholeLines(c.input) // a line cut short must not run
		case len(c.input) > r.maxLine:
			r.fail(r.number+1, errLongLine)
			return 0
		}
		text := r.source.next()
		if !r.Strict {
			text = r.source.unifyLineEnds(text)
		}
		old = len(c.input)
		c.extend(text)
	}
}

// wholeLines is the length of text up to its last line end. Searching forwards
// is many times faster, so that rules out the middle of a long line first.
func wholeLines(text []byte) int {
	if bytes.IndexByte(text, '\n') < 0 {
		return 0
	}
	return bytes.LastIndexByte(text, '\n') + 1
}

// extend doubles the buffer where append would add a quarter, which would copy
// a huge line five times over.
func (c *Chunk) extend(text []byte) {
	if size := len(c.input) + len(text); size > cap(c.input) {
		c.input = append(make([]byte, 0, size+min(len(c.input), resp.MaxValue/4)), c.input...)
	}
	c.input = append(c.input, text...)
}

// parseLines parses c.input[:end], and returns what it leaves of c.input.
func (r *Reader) parseLines(c *Chunk, end int) (rest []byte) {
	text := c.input[:end]
	if !r.isFile && !r.Strict {
		r.survey.add(text)
	}
	r.notes = r.survey.isNotes()
	hasNUL, isUTF8 := bytes.IndexByte(text, 0) >= 0, r.Strict || r.toldOfEncoding || utf8.Valid(text)
	for len(text) > 0 {
		line, after := cutLine(text)
		r.number++
		if hasNUL && bytes.IndexByte(line, 0) >= 0 && !r.isMeantToRun(line) {
			r.fail(r.number, ErrBinary)
			return nil
		}
		if !isUTF8 {
			r.checkEncoding(c, line)
		}
		count := len(c.Lines)
		r.parse(c, line)
		if len(c.Lines) > count && c.Lines[count].Kind == Faulty && r.mayContinue() {
			if len(after) < maxSpan && r.isFile && r.source.err == nil {
				// The string may close just past this chunk.
				c.Lines, r.number = c.Lines[:count], r.number-1
				return c.input[end-len(text):]
			}
			after = r.skipRestOfString(&c.Lines[count], after)
		}
		text = after
	}
	if r.err != nil {
		return nil
	}
	return c.input[end:]
}

func cutLine(text []byte) (line, rest []byte) {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return text[:end], text[end+1:]
	}
	return text, nil
}

func (r *Reader) fail(number int, err error) {
	r.err = lang.Errorf("line %s: %w", strconv.Itoa(number), err)
}

// start surveys a file, so that the prose before its first prompt does not run.
func (r *Reader) start() (err error) {
	file, offset := asFile(r.source.input)
	r.started, r.isFile = true, file != nil
	r.prompts.IsCommand, r.survey = r.IsCommand, newSurvey(r.Options)
	if r.isFile && !r.Strict {
		err = r.survey.addFile(file, offset)
	}
	return err
}

// checkEncoding names the first line that is not UTF-8. Its bytes may be meant, so it runs.
func (r *Reader) checkEncoding(c *Chunk, line []byte) {
	if !r.toldOfEncoding && !utf8.Valid(line) {
		r.toldOfEncoding = true
		c.add(r.number, Note, nil).Hint = lang.Sprintf("this line is not UTF-8, and its bytes are taken as they are; if the file is in GBK or the like, save it as UTF-8")
	}
}
