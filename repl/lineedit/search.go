package lineedit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// A search looks through the history as its query is typed, ignoring case. Like
// a menu, it is replaced and never changed, since the screen may be drawing it.
type search struct {
	query  string
	at     int // the history line on show, or one past the last
	failed bool
	before state // the line to go back to
}

func (e *edit) startSearch() {
	e.search = &search{at: len(e.history.lines), before: e.buffer.state}
}

// searchKey reports whether it used the key. Any other ends the search, and
// then acts on the line found.
func (e *edit) searchKey(pressed key) bool {
	s, newest := *e.search, len(e.history.lines)-1
	switch pressed.code {
	case keyText:
		s.query += pressed.text
		e.find(s, min(s.at, newest), -1, "")
	case readline.CharBackspace, readline.CharCtrlH:
		_, size := utf8.DecodeLastRuneInString(s.query)
		s.query = s.query[:len(s.query)-size]
		e.find(s, newest, -1, "")
	case readline.CharBckSearch:
		e.find(s, s.at-1, -1, e.buffer.String())
	case readline.CharFwdSearch:
		e.find(s, s.at+1, +1, e.buffer.String())
	case readline.CharBell, readline.CharInterrupt:
		e.buffer.set(slices.Clone(s.before.line), s.before.pos)
		e.search = nil
	default:
		e.search = nil
		return false
	}
	return true
}

// find shows the nearest match other than skip, from one history line onwards.
func (e *edit) find(s search, from, step int, skip string) {
	e.search, s.failed = &s, true
	query := strings.ToLower(s.query)
	for at := from; 0 <= at && at < len(e.history.lines); at += step {
		line := e.history.lines[at]
		if line != skip && strings.Contains(strings.ToLower(line), query) {
			s.at, s.failed = at, false
			e.buffer.replace(0, len(e.buffer.line), line)
			return
		}
	}
}

func (s *search) footer(_, _ int) [][]cell {
	label := "search history: "
	if s.failed {
		label = "search history (no match): "
	}
	return [][]cell{appendCells(nil, label+s.query+"_", "")}
}
