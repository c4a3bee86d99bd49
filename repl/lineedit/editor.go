// Package lineedit reads lines from a terminal, with hints, completion and
// history.
//
// chzyer/readline holds the line, the kill buffer and the walk through history
// (buffer.go). It never meets the terminal: its own decoding cuts pastes and
// its own drawing garbles wide text, so keyboard.go and screen.go stand on
// either side of it.
package lineedit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

// ErrInterrupt is Ctrl-C on a line. Ctrl-D on an empty one is io.EOF.
var ErrInterrupt = errors.New("interrupted")

// Config holds what the editor must be told about the language being typed.
// Any field may be left out. The functions run on ReadLine's goroutine.
type Config struct {
	HistoryFile string
	Secret      func(line string) bool       // whether to keep a line out of the history
	Highlight   func(line string) string     // the same text, with colour added
	Hint        func(line string) string     // text to show after the line, with its colour
	Complete    func(head string) Completion // head is the line up to the cursor
}

// An Editor owns the terminal from Open until Close. Between calls of ReadLine,
// Ctrl-C raises SIGINT, and anything else typed waits unseen for the next call.
type Editor struct {
	config   Config
	keyboard *keyboard
	screen   *screen
	history  *history
	buffer   *buffer

	reading sync.Mutex // held throughout ReadLine
	closing sync.Once
	closed  chan struct{}
}

// Open takes over stdin and stdout, which must both be terminals.
func Open(config Config) (*Editor, error) { return open(config, os.Stdin, os.Stdout) }

func open(config Config, in, out *os.File) (*Editor, error) {
	history := loadHistory(config.HistoryFile)
	buffer, err := newBuffer(history.lines)
	if err != nil {
		return nil, err
	}
	screen, err := openScreen(in, out)
	if err != nil {
		return nil, fmt.Errorf("setting up the terminal: %w", err)
	}
	closed := make(chan struct{})
	go screen.follow(closed)
	return &Editor{
		config:   config,
		keyboard: &keyboard{in: in, closed: closed},
		screen:   screen,
		history:  history,
		buffer:   buffer,
		closed:   closed,
	}, nil
}

// ReadLine shows prompt, which may hold colour, and returns the line entered.
func (e *Editor) ReadLine(prompt string) (string, error) {
	e.reading.Lock()
	defer e.reading.Unlock()
	select {
	case <-e.closed:
		return "", io.EOF
	default:
	}
	e.screen.setMode(editing)
	defer e.screen.setMode(busy)
	line, err := (&edit{Editor: e, prompt: prompt}).run()
	if err == nil && (e.config.Secret == nil || !e.config.Secret(line)) && e.history.add(line) {
		e.buffer.remember(line)
	}
	return line, err
}

// Print shows whole lines above the line being edited, if there is one. Any
// goroutine may call it.
func (e *Editor) Print(text string) { e.screen.print(text) }

// Clear empties the screen.
func (e *Editor) Clear() { e.screen.clear() }

// Lend runs use, between lines, with the terminal as it was found.
func (e *Editor) Lend(use func()) {
	e.screen.setMode(original)
	defer e.screen.setMode(busy)
	use()
}

// DropInput forgets what was typed or pasted ahead. Call it between lines when
// Ctrl-C has cancelled a command, so that the rest of a paste does not run.
func (e *Editor) DropInput() { e.keyboard.drop() }

// Close restores the terminal. It may be called twice, and during a ReadLine,
// which then returns io.EOF.
func (e *Editor) Close() (err error) {
	e.closing.Do(func() {
		err = e.screen.close()
		close(e.closed)
		e.reading.Lock()
		defer e.reading.Unlock()
		err = errors.Join(err, e.buffer.close())
	})
	return err
}
