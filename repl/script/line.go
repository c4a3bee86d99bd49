// Package script turns the bytes of a file or a pipe into lines to run. It
// takes scripts as people write them: with comments, as any editor saves them,
// as notes with prompts and replies, or as raw RESP.
package script

import "prevlen/engine/resp"

// Options say how lines are read.
type Options struct {
	// Strict reads exactly as redis-cli does: no comments, prompts, shell
	// commands or hints. The repeat prefix stays.
	Strict bool
	// Comments delivers comment lines too.
	Comments bool
	// NoEcho leaves out the Text of commands that came as RESP, which takes time to spell.
	NoEcho bool
	// IsCommand knows the name of every Redis command, in any case.
	IsCommand func(name []byte) bool
	// IsValid reports whether a command would be accepted. If it is nil, there
	// are no hints on trailing comments.
	IsValid func(args [][]byte) bool
}

// A Kind says what to do with a line.
type Kind uint8

// The kinds of line.
const (
	Command Kind = iota // a Redis command
	Shell               // ":show k", help, clear, exit or quit
	Faulty              // not to be run; Error says why
	Comment             // only with Options.Comments; Text includes the marker
	Note                // nothing but a Hint
	Setting             // one that :save recorded; see ParseSetting
)

// A Line is one thing to do.
type Line struct {
	Number  int
	Kind    Kind
	Plain   bool   // Text is printable ASCII, so it needs no escaping
	Text    []byte // as written, without prompt or trailing comment
	Command int    // its index in the chunk's Batch; consecutive from one Command to the next
	Repeat  int64  // 1 unless there is a repeat prefix
	Error   string
	Hint    string // for stderr: already escaped, and maybe several lines
}

// A Chunk is a run of lines. It owns their memory until it is filled again, so
// one chunk can be run while another is read.
type Chunk struct {
	Lines  []Line
	Batch  resp.Batch
	Offset int64 // how many bytes of input have been consumed

	input []byte // what Lines and Batch borrow
	echo  []byte // the Text of commands that came as RESP
}

// reset empties the chunk, and lets go of the memory that a huge line took.
func (c *Chunk) reset() {
	if cap(c.input) > 16*readSize {
		*c = Chunk{}
	}
	c.Lines, c.input, c.echo = c.Lines[:0], c.input[:0], c.echo[:0]
	c.Batch.Reset()
}

func (c *Chunk) add(number int, kind Kind, text []byte) *Line {
	c.Lines = append(c.Lines, Line{})
	line := &c.Lines[len(c.Lines)-1]
	line.Number, line.Kind, line.Text, line.Repeat = number, kind, text, 1
	return line
}

func (l *Line) addHint(hint string) {
	if l.Hint != "" && hint != "" {
		l.Hint += "\n"
	}
	l.Hint += hint
}
