package lineedit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"prevlen/help/lang"
	"prevlen/repl/tty"
	"prevlen/repl/wrap"
)

// beforeKey is readline's rune filter. For a key that readline lacks or gets
// wrong, it works out the line that afterKey should put in place.
func (e *Editor) beforeKey(key rune) (rune, bool) {
	l, searching := e.line, e.readline.Operation.IsSearchMode()
	e.ending = key == 0 || key == readline.CharEnter ||
		!searching && (key == readline.CharInterrupt || key == readline.CharDelete && len(l.runes) == 0)
	if e.ending || searching && (key == readline.CharBackspace || key == readline.CharCtrlH) {
		return key, true
	}
	listed := e.menu
	e.menu = nil
	if !searching {
		e.draft = l
	}
	switch key {
	case keyPaste:
		return e.become(l.replace(l.pos, l.pos, <-e.keyboard.pastes))
	case readline.CharTab:
		return e.become(e.complete(listed, +1))
	case keyBackTab:
		return e.become(e.complete(listed, -1))
	case readline.CharCtrlZ: // readline would stop the parent too, and hang on Windows
		e.commit(e.view().text)
		e.Lend(tty.Suspend)
		return e.become(l)
	case readline.CharCtrlL:
		e.Clear()
	case readline.CharBell, readline.CharInterrupt: // readline would go back only one match
		e.next = &e.draft

	// Readline splits emoji and accents, and knows only ASCII words.
	case readline.CharBackward:
		e.next = &line{l.runes, l.previousCharacter()}
	case readline.CharForward:
		e.next = &line{l.runes, l.nextCharacter()}
	case readline.CharBackspace, readline.CharCtrlH:
		return e.become(l.replace(l.previousCharacter(), l.pos, ""))
	case keyDelete:
		return e.become(l.replace(l.pos, l.nextCharacter(), ""))
	case readline.CharDelete:
		e.become(l.replace(l.pos, l.nextCharacter(), ""))
	case readline.MetaBackward:
		e.next = &line{l.runes, l.wordEdge(-1, isWordPart)}
	case readline.MetaForward:
		e.next = &line{l.runes, l.wordEdge(+1, isWordPart)}
	case readline.MetaBackspace:
		return e.kill(l.wordEdge(-1, isWordPart), l.pos)
	case readline.MetaDelete:
		return e.kill(l.pos, l.wordEdge(+1, isWordPart))
	case readline.CharCtrlW:
		return e.kill(l.wordEdge(-1, func(r rune) bool { return !unicode.IsSpace(r) }), l.pos)
	}
	return key, true
}

// become gives readline a harmless key, since one that is filtered out would
// let it read on past the next Enter.
func (e *Editor) become(next line) (rune, bool) {
	e.next = &next
	return readline.CharLineEnd, true
}

// kill has readline cut a part of the line, so that Ctrl-Y can put it back.
func (e *Editor) kill(from, to int) (rune, bool) {
	e.readline.Operation.SetBuffer(string(e.line.runes[from:to]))
	e.become(e.line.replace(from, to, ""))
	return readline.CharCtrlU, true
}

// afterKey is readline's Listener, which also hears key 0 as a line begins. It
// always hands back a copy, or edits after a search would change the history.
func (e *Editor) afterKey(runes []rune, pos int, key rune) ([]rune, int, bool) {
	switch {
	case key == 0:
		e.line, e.menu = line{}, nil
	case e.ending:
		return nil, 0, false
	case e.next != nil:
		e.line, e.next = *e.next, nil
	default:
		e.line = line{runes, min(pos, len(runes))} // Ctrl-T can step past the end
	}
	if !e.keyboard.waiting.Load() { // a burst of keys is drawn once
		e.draw()
	}
	return slices.Clone(e.line.runes), e.line.pos, true
}

// searchStatus is readline's Stdout, where it tells how a search is going.
type searchStatus struct{ editor *Editor }

func (s searchStatus) Write(output []byte) (int, error) {
	label, rest, _ := strings.Cut(string(output), "-i-search: ")
	switch query, _, found := strings.Cut(rest, "\x1b[4m"); {
	case found && strings.Contains(label, "failing"):
		s.editor.menu = &menu{note: lang.Sprintf("search history (no match): %s_", visible([]rune(query)))}
	case found:
		s.editor.menu = &menu{note: lang.Sprintf("search history: %s_", visible([]rune(query)))}
	}
	return len(output), nil
}

// A line is readline's text and cursor.
type line struct {
	runes []rune
	pos   int
}

func (l line) replace(from, to int, text string) line {
	runes := toRunes(text)
	return line{slices.Concat(l.runes[:from], runes, l.runes[to:]), from + len(runes)}
}

// A character is what the eye sees as one: a flag, or a letter with its accents.
func (l line) previousCharacter() int {
	last := ""
	for character := range wrap.Characters(string(l.runes[:l.pos])) {
		last = character
	}
	return l.pos - utf8.RuneCountInString(last)
}

func (l line) nextCharacter() int {
	for character := range wrap.Characters(string(l.runes[l.pos:])) {
		return l.pos + utf8.RuneCountInString(character)
	}
	return l.pos
}

// wordEdge is the far side of the nearest word, backwards (-1) or forwards (+1).
func (l line) wordEdge(step int, inWord func(rune) bool) int {
	ahead := min(step, 0) // from a position to the rune that a step passes over
	at := l.pos
	for _, passing := range []bool{false, true} {
		for 0 <= at+ahead && at+ahead < len(l.runes) && inWord(l.runes[at+ahead]) == passing {
			at += step
		}
	}
	return at
}

func isWordPart(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
