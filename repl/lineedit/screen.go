package lineedit

import (
	"os"
	"os/signal"
	"sync"

	"golang.org/x/term"
)

const (
	markPastes     = "\x1b[?2004h"
	stopMarking    = "\x1b[?2004l"
	clearAll       = "\x1b[H\x1b[2J"
	eraseDownwards = "\x1b[C\x1b[J\r\x1b[K" // from column 1: tmux takes ESC [ J in the corner for clearAll
)

// A mode is how the terminal treats input.
type mode int

const (
	original mode = iota // as it was found
	editing              // every key is a byte for readline
	busy                 // as editing, but Ctrl-C and Ctrl-Z raise signals
)

// A screen is the terminal's modes and output. Any goroutine may use it.
type screen struct {
	out     *os.File
	modes   modes
	signals chan os.Signal

	mutex  sync.Mutex
	mode   mode
	closed bool
	shown  *view // nil between lines
	frame  frame
}

func openScreen(in, out *os.File) (*screen, error) {
	modes, err := saveModes(in, out)
	if err != nil {
		return nil, err
	}
	s := &screen{out: out, modes: modes, signals: make(chan os.Signal, 2)}
	notifyOfChanges(s.signals)
	go func() {
		for range s.signals {
			s.locked(s.refresh)
		}
	}()
	return s, s.setMode(busy)
}

// locked runs change unless the terminal has been given back.
func (s *screen) locked(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.closed {
		change()
	}
}

// write ignores failure: a terminal that is gone also ends the next read.
func (s *screen) write(text string) { _, _ = s.out.WriteString(text) }

func (s *screen) setMode(to mode) (err error) {
	s.locked(func() { err = s.switchMode(s.mode, to) })
	return err
}

func (s *screen) switchMode(from, to mode) error {
	s.mode = to
	err := s.modes.set(to)
	if to == original {
		s.write(stopMarking)
	} else if from == original {
		s.write(markPastes)
	}
	return err
}

// refresh follows a resize, or a stop during which a shell had the terminal.
func (s *screen) refresh() {
	if s.mode != original {
		_ = s.switchMode(original, s.mode)
	}
	if s.shown != nil {
		s.replace(*s.shown)
	}
}

func (s *screen) size() (width, height int) {
	width, height, _ = term.GetSize(int(s.out.Fd()))
	if width <= 0 || height <= 0 { // as on a serial line
		return 80, 24
	}
	return width, height
}

// erasure is the text that takes the line off the screen.
func (s *screen) erasure() string {
	if s.shown == nil {
		return ""
	}
	if width, height := s.size(); width != s.frame.width {
		s.frame = s.shown.draw(width, height) // the terminal has rewrapped the line
	}
	return up(s.frame.cursorRow) + eraseDownwards
}

func (s *screen) show(v view) { s.locked(func() { s.replace(v) }) }

func (s *screen) replace(v view) {
	erasure := s.erasure()
	s.shown, s.frame = &v, v.draw(s.size())
	s.write(erasure + s.frame.text)
}

// commit leaves the whole of a line on the screen, and moves below it.
func (s *screen) commit(text string) {
	s.locked(func() {
		s.write(s.erasure() + text + "\r\n")
		s.shown, s.frame = nil, frame{}
	})
}

// Write prints above the line being edited, if there is one, and then needs whole lines.
func (s *screen) Write(text []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.shown != nil && !s.closed {
		s.write(s.erasure())
		defer s.write(s.frame.text)
	}
	return s.out.Write(text)
}

// Clear empties the screen.
func (s *screen) Clear() { s.locked(func() { s.write(clearAll + s.frame.text) }) }

// Lend runs use with the terminal as it was found.
func (s *screen) Lend(use func()) {
	var before mode
	s.locked(func() { before = s.mode })
	_ = s.setMode(original)
	use()
	_ = s.setMode(before)
}

func (s *screen) close() (err error) {
	s.locked(func() {
		if s.shown != nil {
			s.write(s.erasure() + s.shown.text + "\r\n")
		}
		signal.Stop(s.signals)
		close(s.signals)
		err, s.closed = s.switchMode(s.mode, original), true
	})
	return err
}
