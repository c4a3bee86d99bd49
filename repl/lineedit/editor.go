// Package lineedit sets up chzyer/readline for a prompt with colour, hints,
// completion and history.
//
// Readline takes the keys, edits the line, and walks and searches the history.
// Its faults are cured through its hooks: pastes and missing keys through Stdin
// (keyboard.go), wrong edits through the rune filter (keys.go), and wide or
// wrapped text by drawing from the Listener (screen.go).
package lineedit

import (
	"errors"
	"io"
	"math"
	"os"
	"strings"
	"sync"

	"github.com/chzyer/readline"

	"prevlen/help"
	"prevlen/repl/tty"
	"prevlen/repl/wrap"
)

// ErrInterrupt is Ctrl-C on a line. Ctrl-D on an empty one is io.EOF.
var ErrInterrupt = readline.ErrInterrupt

// Config describes the language being typed. Its functions run only during
// ReadLine, but on readline's goroutines.
type Config struct {
	History   []string                          // oldest first
	Keep      func(line string) bool            // whether a line that was entered joins the history
	Highlight func(line string) string          // the same text, with colour added
	Hint      func(line string) string          // text to show after the line, with its colour
	Complete  func(head string) help.Completion // head is the line up to the cursor
	Paste     func(text string) string          // the lines of a paste that should be entered
}

// An Editor owns the terminal from Open until Close. Between calls of ReadLine,
// Ctrl-C raises SIGINT, and anything else typed waits unseen for the next call.
type Editor struct {
	*screen
	terminal *tty.Terminal
	config   Config
	readline *readline.Instance
	keyboard *keyboard
	reading  sync.Mutex // held throughout ReadLine

	prompt string
	line   line  // as of the last key
	next   *line // replaces what readline makes of the current key
	draft  line  // as it was before the search
	menu   *menu // the choices after Tab, or how a search is going
	ending bool  // the current key makes Readline return
}

// Open takes over a terminal.
func Open(config Config, in, out *os.File) (*Editor, error) {
	screen := &screen{out: out}
	terminal, err := tty.Open(in, out, screen.redraw)
	if err != nil {
		return nil, err
	}
	e := &Editor{screen: screen, terminal: terminal, config: config, keyboard: newKeyboard(terminal, config.Paste)}
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin:                  e.keyboard,
		Stdout:                 searchStatus{e},
		FuncFilterInputRune:    e.beforeKey,
		Listener:               readline.FuncListener(e.afterKey),
		HistoryLimit:           math.MaxInt,
		HistorySearchFold:      true,
		DisableAutoSaveHistory: true,
		FuncMakeRaw:            func() error { return terminal.Set(tty.Editing) },
		FuncExitRaw:            func() error { return terminal.Set(tty.Busy) },
		FuncIsTerminal:         func() bool { return false }, // the Listener draws the line
		FuncGetWidth:           func() int { return 80 },     // any width but 0 allows a search
		FuncOnWidthChanged:     func(func()) {},
	})
	if err != nil {
		return nil, errors.Join(err, terminal.Close())
	}
	for _, text := range config.History {
		e.remember(text)
	}
	e.remember("") // a search panics if the history has no entry at all
	return e, nil
}

// ReadLine shows prompt, which may hold colour, and returns the line entered.
func (e *Editor) ReadLine(prompt string) (string, error) {
	e.reading.Lock()
	defer e.reading.Unlock()
	if e.keyboard.ended.Load() {
		return "", io.EOF
	}
	e.prompt = prompt
	entered, err := e.readline.Readline()
	if errors.Is(err, ErrInterrupt) {
		e.commit(e.view().text + "^C")
		return "", err
	}
	e.commit(e.view().text)
	if err != nil || e.keyboard.ended.Load() { // readline would enter a half-typed line at a hang-up
		return "", io.EOF
	}
	text := fromRunes([]rune(entered))
	e.remember("") // or a recalled line's edit would be saved in place of text
	if e.config.Keep(text) {
		e.remember(text)
	}
	return text, nil
}

// remember cannot fail, since readline has no history file of its own.
func (e *Editor) remember(text string) { _ = e.readline.SaveHistory(string(toRunes(text))) }

// view is the prompt and the line, safe to send to the terminal.
func (e *Editor) view() view {
	text, head := visible(e.line.runes), visible(e.line.runes[:e.line.pos])
	if !strings.Contains(text, escape) {
		text = e.config.Highlight(text)
	}
	return view{text: e.prompt + text, cursor: wrap.Width(e.prompt + head), menu: e.menu}
}

// draw shows the line with whatever helps to finish it.
func (e *Editor) draw() {
	v := e.view()
	if v.menu == nil && e.line.pos == len(e.line.runes) {
		v.hint = e.config.Hint(fromRunes(e.line.runes))
	}
	e.show(v)
}

// Lend runs use with the terminal as it was found.
func (e *Editor) Lend(use func()) { e.terminal.Lend(use) }

// DropInput forgets what was typed or pasted ahead. Call it between lines.
func (e *Editor) DropInput() {
	e.keyboard.keys = nil
	e.keyboard.waiting.Store(false)
}

// Close restores the terminal. A ReadLine under way returns io.EOF.
func (e *Editor) Close() error {
	e.keyboard.Close()
	e.reading.Lock()
	defer e.reading.Unlock()
	return errors.Join(e.readline.Close(), e.terminal.Close())
}
