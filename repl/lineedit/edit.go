package lineedit

import (
	"io"
	"strings"
	"unicode"

	"github.com/chzyer/readline"
)

// An edit is one line in the making.
type edit struct {
	*Editor
	prompt string
	menu   *menu   // while choices are listed
	search *search // during Ctrl-R
}

func (e *edit) run() (string, error) {
	e.buffer.begin()
	for {
		if e.keyboard.settled() { // a burst of input is drawn once, at its end
			e.screen.show(e.view())
		}
		pressed, err := e.keyboard.next()
		switch {
		case err != nil:
			return e.abandon("", io.EOF)
		case e.search != nil && e.searchKey(pressed):
		case pressed.code == readline.CharEnter:
			e.screen.commit(e.text(""))
			return e.buffer.accept(), nil
		case pressed.code == readline.CharInterrupt:
			return e.abandon("^C", ErrInterrupt)
		case pressed.code == readline.CharDelete && len(e.buffer.line) == 0:
			return e.abandon("", io.EOF)
		default:
			e.apply(pressed)
		}
	}
}

func (e *edit) abandon(mark string, why error) (string, error) {
	e.screen.commit(e.text(mark))
	e.buffer.discard()
	return "", why
}

func (e *edit) apply(pressed key) {
	b, listed := e.buffer, e.menu
	e.menu = nil
	switch pressed.code {
	case keyText:
		b.replace(b.pos, b.pos, pressed.text)
	case readline.CharTab:
		e.complete(listed, +1)
	case keyBackTab:
		e.complete(listed, -1)
	case readline.CharBckSearch:
		e.startSearch()
	case readline.CharCtrlL:
		e.screen.clear()
	case readline.CharCtrlZ:
		e.screen.commit(e.text(""))
		e.screen.suspend()
	case readline.CharBackward:
		b.moveTo(b.previousCharacter())
	case readline.CharForward:
		b.moveTo(b.nextCharacter())
	case readline.MetaBackward:
		b.moveTo(b.wordStart(isPunctuation))
	case readline.MetaForward:
		b.moveTo(b.wordEnd(isPunctuation))
	case readline.CharBackspace, readline.CharCtrlH:
		b.replace(b.previousCharacter(), b.pos, "")
	case readline.CharDelete, keyDelete:
		b.replace(b.pos, b.nextCharacter(), "")
	case readline.CharCtrlW:
		b.kill(b.wordStart(unicode.IsSpace), b.pos)
	case readline.MetaBackspace:
		b.kill(b.wordStart(isPunctuation), b.pos)
	case readline.MetaDelete:
		b.kill(b.pos, b.wordEnd(isPunctuation))
	case readline.CharLineStart, readline.CharLineEnd, readline.CharPrev, readline.CharNext,
		readline.CharKill, readline.CharCtrlU, readline.CharCtrlY, readline.CharTranspose:
		b.press(pressed.code)
	}
}

func isPunctuation(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

// text is the prompt and the line, followed by mark.
func (e *edit) text(mark string) view {
	v := view{cells: colouredCells(e.prompt)}
	line := e.buffer.String()
	v.cursor = len(v.cells) + countCharacters(e.buffer.head())
	// An escape in the line itself could not be told from the colour added.
	if e.config.Highlight == nil || strings.Contains(line, escape) {
		v.cells = appendCells(v.cells, line, "")
	} else {
		v.cells = append(v.cells, colouredCells(e.config.Highlight(line))...)
	}
	v.cells = appendCells(v.cells, mark, "")
	return v
}

// view is the text with whatever helps to finish it.
func (e *edit) view() view {
	v := e.text("")
	switch {
	case e.search != nil:
		v.footer = e.search.footer
	case e.menu != nil:
		v.footer = e.menu.footer
	case e.config.Hint != nil && e.buffer.pos == len(e.buffer.line):
		v.hint = colouredCells(e.config.Hint(e.buffer.String()))
	}
	return v
}
