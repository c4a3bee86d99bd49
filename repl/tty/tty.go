// Package tty makes the system calls that a terminal needs: its size, its input
// modes and job control.
package tty

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime"
	"sync"

	"golang.org/x/term"
)

// A Mode is how a terminal treats input.
type Mode int

// In all but Original the terminal echoes nothing, and marks pastes.
const (
	Original Mode = iota // as it was found
	Editing              // every key is input
	Busy                 // Ctrl-C and Ctrl-Z raise signals
)

// A Terminal reads keys, in a mode that outlasts a suspension.
type Terminal struct {
	io.Reader
	in, out *os.File
	found   state
	signals chan os.Signal

	mutex sync.Mutex
	mode  Mode
}

// Open puts a terminal in Busy mode until Close. It calls redraw after a resize
// or a suspension.
func Open(in, out *os.File, redraw func()) (*Terminal, error) {
	found, err := readState(in, out)
	if err != nil {
		return nil, err
	}
	t := &Terminal{Reader: in, in: in, out: out, found: found, signals: make(chan os.Signal, 2)}
	if runtime.GOOS == "windows" {
		t.Reader = console{in}
	}
	notifyOfChanges(t.signals)
	go func() {
		for range t.signals {
			t.resume()
			redraw()
		}
	}()
	return t, t.Set(Busy)
}

// Set changes the mode.
func (t *Terminal) Set(mode Mode) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	from := t.mode
	t.mode = mode
	return t.apply(from)
}

// resume sets the mode again, since the system's shell may have had the terminal.
func (t *Terminal) resume() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.mode != Original {
		_ = t.apply(Original) // a terminal that is gone also ends the next read
	}
}

// apply minds the order, since Windows takes escape sequences only in our modes.
func (t *Terminal) apply(from Mode) error {
	const markPastes, stopMarking = "\x1b[?2004h", "\x1b[?2004l"
	if t.mode == Original {
		_, err := t.out.WriteString(stopMarking)
		return errors.Join(err, t.writeState())
	}
	if err := t.writeState(); err != nil || from != Original {
		return err
	}
	_, err := t.out.WriteString(markPastes)
	return err
}

// Lend runs use with the terminal as it was found. Nobody may call Set meanwhile.
func (t *Terminal) Lend(use func()) {
	before := t.mode
	_ = t.Set(Original)
	use()
	_ = t.Set(before)
}

// Close leaves the terminal as it was found.
func (t *Terminal) Close() error {
	signal.Stop(t.signals)
	close(t.signals)
	return t.Set(Original)
}

// A console gives Ctrl-Z as a key. On Windows, Go reads it as the end of input.
type console struct{ in io.Reader }

func (c console) Read(p []byte) (int, error) {
	n, err := c.in.Read(p)
	if errors.Is(err, io.EOF) {
		return copy(p, "\x1a"), nil
	}
	return n, err
}

// IsTerminal reports whether file is one.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Size is 80 by 24 if the terminal does not know, as on a serial line.
func Size(file *os.File) (width, height int) {
	width, height, _ = term.GetSize(int(file.Fd()))
	if width <= 0 || height <= 0 {
		return 80, 24
	}
	return width, height
}
