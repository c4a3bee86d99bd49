package lineedit

import (
	"os"
	"os/signal"
	"sync"

	"prevlen/repl/tty"
)

const (
	clearAll       = "\x1b[H\x1b[2J"
	eraseDownwards = "\x1b[C\x1b[J\r\x1b[K" // from column 1: tmux takes ESC [ J in the corner for clearAll
)

// A screen is the terminal's mode and output. Any goroutine may use it.
type screen struct {
	out      *os.File
	terminal *tty.Terminal
	signals  chan os.Signal

	mutex  sync.Mutex
	mode   tty.Mode
	closed bool
	shown  *view // nil between lines
	frame  frame
}

func openScreen(in, out *os.File) (*screen, error) {
	terminal, err := tty.Open(in, out)
	if err != nil {
		return nil, err
	}
	s := &screen{out: out, terminal: terminal, signals: make(chan os.Signal, 2)}
	tty.Notify(s.signals)
	go func() {
		for range s.signals {
			s.locked(s.refresh)
		}
	}()
	return s, s.setMode(tty.Busy)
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

func (s *screen) setMode(to tty.Mode) (err error) {
	s.locked(func() { s.mode, err = to, s.terminal.Set(to) })
	return err
}

// refresh follows a resize, or a suspension during which a shell had the terminal.
func (s *screen) refresh() {
	if s.mode != tty.Original {
		_ = s.terminal.Set(s.mode)
	}
	if s.shown != nil {
		s.replace(*s.shown)
	}
}

// erasure is the text that takes the line off the screen.
func (s *screen) erasure() string {
	if s.shown == nil {
		return ""
	}
	if width, height := tty.Size(s.out); width != s.frame.width {
		s.frame = s.shown.draw(width, height) // the terminal has rewrapped the line
	}
	return up(s.frame.cursorRow) + eraseDownwards
}

func (s *screen) show(v view) { s.locked(func() { s.replace(v) }) }

func (s *screen) replace(v view) {
	erasure := s.erasure()
	s.shown, s.frame = &v, v.draw(tty.Size(s.out))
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
	before := s.mode
	_ = s.setMode(tty.Original)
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
		err, s.closed = s.terminal.Set(tty.Original), true
	})
	return err
}
