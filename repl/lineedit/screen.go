package lineedit

import (
	"os"
	"os/signal"
	"strings"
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
	editing              // every key is a byte for the editor
	busy                 // as editing, but Ctrl-C and Ctrl-Z raise signals
)

// A screen is the terminal's modes and output. Any goroutine may use it.
type screen struct {
	mutex  sync.Mutex
	out    *os.File
	modes  modes
	mode   mode
	closed bool
	view   *view // nil unless a line is on show
	frame  frame
}

func openScreen(in, out *os.File) (*screen, error) {
	modes, err := saveModes(in, out)
	if err != nil {
		return nil, err
	}
	s := &screen{out: out, modes: modes}
	return s, s.enter(busy)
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
func (s *screen) write(out []byte) { _, _ = s.out.Write(out) }

func (s *screen) setMode(m mode) { s.locked(func() { _ = s.enter(m) }) }

func (s *screen) enter(m mode) error {
	if m == original {
		s.write([]byte(stopMarking))
	} else if s.mode == original {
		s.write([]byte(markPastes))
	}
	s.mode = m
	return s.modes.set(m)
}

func (s *screen) size() (width, height int) {
	width, height, _ = term.GetSize(int(s.out.Fd()))
	if width <= 0 || height <= 0 { // as on a serial line
		return 80, 24
	}
	return width, height
}

// erased is the bytes that take the line off the screen.
func (s *screen) erased() []byte {
	if s.view == nil {
		return nil
	}
	if width, height := s.size(); width != s.frame.width {
		s.frame = s.view.draw(width, height) // the terminal has rewrapped the line
	}
	return append(appendUp(nil, s.frame.cursorRow), eraseDownwards...)
}

func (s *screen) show(v view) { s.locked(func() { s.replace(v) }) }

func (s *screen) replace(v view) {
	out := s.erased()
	s.view, s.frame = &v, v.draw(s.size())
	s.write(append(out, s.frame.bytes...))
}

// commit leaves the whole of a line on the screen, and moves below it.
func (s *screen) commit(v view) { s.locked(func() { s.leave(v) }) }

func (s *screen) leave(v view) {
	s.write(append(paint(s.erased(), v.cells), "\r\n"...))
	s.view, s.frame = nil, frame{}
}

func (s *screen) print(text string) {
	if text == "" {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	out := append(s.erased(), strings.TrimSuffix(text, "\n")+"\n"...)
	s.write(append(out, s.frame.bytes...))
}

func (s *screen) clear() {
	s.locked(func() { s.write(append([]byte(clearAll), s.frame.bytes...)) })
}

// suspend is Ctrl-Z. It returns once the program is in the foreground again.
func (s *screen) suspend() {
	s.setMode(original)
	stopUntilContinued()
	s.setMode(editing)
}

// follow keeps up with what happens to the terminal from outside.
func (s *screen) follow(closed <-chan struct{}) {
	resized, continued := make(chan os.Signal, 1), make(chan os.Signal, 1)
	notify(resized, continued)
	defer signal.Stop(resized)
	defer signal.Stop(continued)
	for {
		select {
		case <-resized:
			s.locked(s.redraw)
		case <-continued:
			s.locked(s.reclaim)
		case <-closed:
			return
		}
	}
}

func (s *screen) redraw() {
	if s.view != nil {
		s.replace(*s.view)
	}
}

// reclaim sets the modes again, since a shell has had the terminal meanwhile.
func (s *screen) reclaim() {
	if m := s.mode; m != original {
		s.mode = original
		_ = s.enter(m)
	}
}

func (s *screen) close() (err error) {
	s.locked(func() {
		if s.view != nil {
			s.leave(*s.view)
		}
		err, s.closed = s.enter(original), true
	})
	return err
}
