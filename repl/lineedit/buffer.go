package lineedit

import (
	"io"
	"slices"
	"unicode/utf8"

	"github.com/chzyer/readline"
	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A buffer is the line as readline holds it. Readline runs in lockstep: it is
// given one key, and its Listener reports the result before the next is sent.
type buffer struct {
	state
	readline *readline.Instance
	keys     *io.PipeWriter
	wanted   *state // what the Listener should put in place of the line
	reports  chan state
	finished chan struct{}
}

type state struct {
	line []rune
	pos  int
}

func newBuffer(history []string) (*buffer, error) {
	stdin, keys := io.Pipe()
	b := &buffer{keys: keys, reports: make(chan state), finished: make(chan struct{})}
	leaveTerminal := func() error { return nil }
	var err error
	b.readline, err = readline.NewEx(&readline.Config{
		Stdin:                  stdin,
		Stdout:                 io.Discard,
		Listener:               readline.FuncListener(b.report),
		HistoryLimit:           historyLines + 1, // readline counts the line being edited
		DisableAutoSaveHistory: true,
		FuncIsTerminal:         func() bool { return false },
		FuncMakeRaw:            leaveTerminal,
		FuncExitRaw:            leaveTerminal,
		FuncOnWidthChanged:     func(func()) {},
	})
	if err != nil {
		return nil, err
	}
	for _, line := range history {
		b.remember(line)
	}
	return b, nil
}

func (b *buffer) close() error {
	b.keys.Close()
	return b.readline.Close()
}

// report is readline's Listener.
func (b *buffer) report(line []rune, pos int, pressed rune) ([]rune, int, bool) {
	if pressed == 0 { // the start of a line, not a key
		return nil, 0, false
	}
	if b.wanted != nil {
		line, pos = b.wanted.line, b.wanted.pos
	}
	b.reports <- state{slices.Clone(line), pos}
	return line, pos, true
}

// press has readline act on a control key.
func (b *buffer) press(code rune) {
	_, _ = b.keys.Write([]byte{byte(code)}) // the pipe is open until close
	b.state = <-b.reports
}

// set swaps in a whole line for the price of one key that does nothing.
func (b *buffer) set(line []rune, pos int) {
	b.wanted = &state{line, pos}
	b.press(readline.CharBell)
	b.wanted = nil
}

// begin starts a line, which accept or discard must end.
func (b *buffer) begin() {
	go func() {
		_, _ = b.readline.Readline() // the Listener has told all that this returns
		b.finished <- struct{}{}
	}()
}

func (b *buffer) accept() string {
	line := b.String()
	b.discard()
	return line
}

// discard also undoes any edits to recalled lines, and leaves the history at
// its end, where remember needs it.
func (b *buffer) discard() {
	b.press(readline.CharInterrupt)
	<-b.finished
}

func (b *buffer) remember(line string) {
	_ = b.readline.SaveHistory(string(toRunes(line))) // fails only in writing a file, and it has none
}

func (b *buffer) String() string { return fromRunes(b.line) }
func (b *buffer) head() string   { return fromRunes(b.line[:b.pos]) }
func (b *buffer) moveTo(pos int) { b.set(b.line, pos) }

// replace puts text in place of line[from:to], and the cursor after it.
func (b *buffer) replace(from, to int, text string) {
	runes := toRunes(text)
	b.set(slices.Concat(b.line[:from], runes, b.line[to:]), from+len(runes))
}

// kill removes line[from:to] and keeps it for Ctrl-Y.
func (b *buffer) kill(from, to int) {
	rest := slices.Concat(b.line[:from], b.line[to:])
	b.set(b.line[:to], from)
	b.press(readline.CharKill)
	b.set(rest, from)
}

// A character is what the eye sees as one: a flag, or a letter with its accents.
func (b *buffer) previousCharacter() int {
	last := ""
	for characters := graphemes.FromString(string(b.line[:b.pos])); characters.Next(); {
		last = characters.Value()
	}
	return b.pos - utf8.RuneCountInString(last)
}

func (b *buffer) nextCharacter() int {
	characters := graphemes.FromString(string(b.line[b.pos:]))
	characters.Next()
	return b.pos + utf8.RuneCountInString(characters.Value())
}

func (b *buffer) wordStart(separates func(rune) bool) int {
	at := b.pos
	for at > 0 && separates(b.line[at-1]) {
		at--
	}
	for at > 0 && !separates(b.line[at-1]) {
		at--
	}
	return at
}

func (b *buffer) wordEnd(separates func(rune) bool) int {
	at := b.pos
	for at < len(b.line) && separates(b.line[at]) {
		at++
	}
	for at < len(b.line) && !separates(b.line[at]) {
		at++
	}
	return at
}

// Readline holds runes, but a line may hold any bytes. Those that are not UTF-8
// travel as the last 256 runes, which are for private use.
const firstByteRune = utf8.MaxRune - 255

func toRunes(text string) []rune {
	runes := make([]rune, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 || r >= firstByteRune {
			r, size = firstByteRune+rune(text[0]), 1
		}
		runes, text = append(runes, r), text[size:]
	}
	return runes
}

func fromRunes(runes []rune) string {
	text := make([]byte, 0, len(runes))
	for _, r := range runes {
		if r >= firstByteRune {
			text = append(text, byte(r-firstByteRune))
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}
