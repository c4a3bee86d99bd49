package lineedit

import (
	"os"
	"sync"

	"prevlen/repl/tty"
)

const (
	clearAll       = "\x1b[H\x1b[2J"
	eraseDownwards = "\x1b[C\x1b[J\r\x1b[K" // from column 1: tmux takes ESC [ J in the corner for clearAll
)

// A screen keeps the line being edited below all other output. Any goroutine may use it.
type screen struct {
	out   *os.File
	mutex sync.Mutex
	shown *view // nil between lines
	frame frame
}

// update takes the line off the screen, prints text in its place, and then shows
// the view that next makes of the old one. One write does it all, so nothing flickers.
func (s *screen) update(text string, next func(shown *view) *view) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	width, height := tty.Size(s.out)
	if s.shown != nil {
		if width != s.frame.width {
			s.frame = s.shown.draw(width, height) // the terminal has rewrapped the line
		}
		text = up(s.frame.cursorRow) + eraseDownwards + text
	}
	s.shown = next(s.shown)
	if s.shown != nil {
		s.frame = s.shown.draw(width, height)
		text += s.frame.text
	}
	_, err := s.out.WriteString(text)
	return err
}

// show and commit ignore failure: a terminal that is gone also ends the next read.
func (s *screen) show(v view) { _ = s.update("", func(*view) *view { return &v }) }

// commit leaves the whole of a line on the screen, and moves below it.
func (s *screen) commit(text string) { _ = s.update(text+"\r\n", func(*view) *view { return nil }) }

// Write prints above the line being edited, if there is one, and then needs whole lines.
func (s *screen) Write(text []byte) (int, error) {
	return len(text), s.update(string(text), func(shown *view) *view { return shown })
}

// Clear empties the screen.
func (s *screen) Clear() { _, _ = s.Write([]byte(clearAll)) }

func (s *screen) redraw() { _, _ = s.Write(nil) }
