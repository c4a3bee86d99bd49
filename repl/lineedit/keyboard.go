package lineedit

import (
	"bytes"
	"io"
	"time"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// A key is a control character, one of readline's Meta keys, or one of those
// below.
type key struct {
	code rune
	text string // for keyText
}

const (
	keyText rune = -100 - iota // a run of typed or pasted text
	keyDelete
	keyBackTab
	keyUnknown
)

const (
	escape     = "\x1b"
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"

	// How long to wait for the rest of a key, or of a paste, before going on
	// with the part that has come.
	keyPatience   = 300 * time.Millisecond
	pastePatience = 2 * time.Second

	// A read this large is part of a paste, whether the terminal says so or not.
	floodSize     = 256
	floodPatience = 10 * time.Millisecond
)

// sequences maps what follows the escape byte to a key.
var sequences = map[string]rune{
	"[A": readline.CharPrev, "OA": readline.CharPrev,
	"[B": readline.CharNext, "OB": readline.CharNext,
	"[C": readline.CharForward, "OC": readline.CharForward,
	"[D": readline.CharBackward, "OD": readline.CharBackward,
	"[H": readline.CharLineStart, "OH": readline.CharLineStart, "[1~": readline.CharLineStart, "[7~": readline.CharLineStart,
	"[F": readline.CharLineEnd, "OF": readline.CharLineEnd, "[4~": readline.CharLineEnd, "[8~": readline.CharLineEnd,
	"b": readline.MetaBackward, "[1;5D": readline.MetaBackward, "[1;3D": readline.MetaBackward,
	"f": readline.MetaForward, "[1;5C": readline.MetaForward, "[1;3C": readline.MetaForward,
	"d": readline.MetaDelete, "[3;5~": readline.MetaDelete,
	"\x7f": readline.MetaBackspace, "\b": readline.MetaBackspace,
	"[3~": keyDelete, "[Z": keyBackTab, "OM": readline.CharEnter,
}

// A keyboard turns the terminal's bytes into keys. It reads only when asked for
// a key, so that a pager can have the terminal between lines.
type keyboard struct {
	in       io.Reader
	closed   <-chan struct{}
	arrival  chan []byte // the read under way, if any
	lastRead int
	ended    bool

	typed   []byte
	pasted  []byte // comes before typed, and holds no keys but Enter
	afterCR bool
}

func (k *keyboard) idle() bool { return len(k.typed)+len(k.pasted) == 0 }
func (k *keyboard) drop()      { k.typed, k.pasted = nil, nil }

// settled reports that no input is waiting, or about to follow a flood of it.
func (k *keyboard) settled() bool {
	return k.idle() && (k.lastRead < floodSize || !k.fill(time.After(floodPatience)))
}

// next waits for a key. Its only error is io.EOF.
func (k *keyboard) next() (key, error) {
	if k.idle() && !k.fill(nil) {
		return key{}, io.EOF
	}
	pressed := k.decode()
	secondOfCRLF := k.afterCR && pressed.code == '\n'
	k.afterCR = pressed.code == '\r'
	switch {
	case secondOfCRLF:
		pressed.code = keyUnknown
	case pressed.code == '\n':
		pressed.code = readline.CharEnter
	}
	return pressed, nil
}

func (k *keyboard) decode() key {
	if len(k.pasted) > 0 {
		pressed, size := firstKey(k.pasted, isLineEnd)
		k.pasted = k.pasted[size:]
		return pressed
	}
	for more := true; more && !wholeKey(k.typed); {
		more = k.fill(time.After(keyPatience))
	}
	switch {
	case bytes.HasPrefix(k.typed, []byte(pasteStart)):
		k.readPaste()
		return key{code: keyUnknown}
	case k.typed[0] == escape[0]:
		return k.sequence()
	case k.typed[0] == '\t' && bytes.ContainsFunc(k.typed, isLineEnd):
		// Nobody types that fast: this terminal does not mark its pastes.
		k.typed = k.typed[1:]
		return key{keyText, "\t"}
	}
	pressed, size := firstKey(k.typed[:max(1, wholeRunes(k.typed))], isControl)
	k.typed = k.typed[size:]
	return pressed
}

func isLineEnd(r rune) bool { return r == '\r' || r == '\n' }
func isControl(r rune) bool { return r < ' ' || r == readline.CharBackspace }

// firstKey is input's first byte if that is a key, or else the text up to one.
func firstKey(input []byte, isKey func(rune) bool) (first key, size int) {
	switch size = bytes.IndexFunc(input, isKey); size {
	case 0:
		return key{code: rune(input[0])}, 1
	case -1:
		size = len(input)
	}
	return key{keyText, string(input[:size])}, size
}

func (k *keyboard) sequence() key {
	size, _ := sequenceSize(k.typed)
	code, known := sequences[string(k.typed[1:size])]
	k.typed = k.typed[size:]
	if !known {
		code = keyUnknown
	}
	return key{code: code}
}

// sequenceSize measures the escape sequence that input begins with.
func sequenceSize(input []byte) (size int, whole bool) {
	switch {
	case len(input) == 1:
		return 1, false
	case input[1] != '[' && input[1] != 'O':
		if _, known := sequences[string(input[1:2])]; known {
			return 2, true
		}
		return 1, true // the Esc key, then another
	}
	for size = 2; size < len(input); size++ {
		if b := input[size]; b < ' ' || b > '~' {
			return size, true
		} else if b >= '@' {
			return size + 1, true
		}
	}
	return size, false
}

func wholeKey(input []byte) bool {
	if input[0] == escape[0] {
		_, whole := sequenceSize(input)
		return whole
	}
	return utf8.FullRune(input)
}

// wholeRunes is the length of input, less a last rune that a read cut short.
func wholeRunes(input []byte) int {
	for at := max(0, len(input)-utf8.UTFMax); at < len(input); at++ {
		if !utf8.FullRune(input[at:]) {
			return at
		}
	}
	return len(input)
}

// readPaste takes in the whole of a paste before any line of it runs, while a
// Ctrl-C in it is still only a byte.
func (k *keyboard) readPaste() {
	k.typed = k.typed[len(pasteStart):]
	for searched := 0; !bytes.Contains(k.typed[searched:], []byte(pasteEnd)); {
		searched = max(0, len(k.typed)-len(pasteEnd))
		if !k.fill(time.After(pastePatience)) {
			break
		}
	}
	k.pasted, k.typed, _ = bytes.Cut(k.typed, []byte(pasteEnd))
}

// fill waits for more input, and reports whether any came.
func (k *keyboard) fill(timeout <-chan time.Time) bool {
	if k.ended {
		return false
	}
	if k.arrival == nil {
		k.arrival = make(chan []byte, 1)
		go read(k.in, k.arrival)
	}
	select {
	case chunk := <-k.arrival:
		k.typed, k.arrival = append(k.typed, chunk...), nil
		k.lastRead, k.ended = len(chunk), len(chunk) == 0
		return !k.ended
	case <-timeout:
	case <-k.closed:
	}
	return false
}

func read(in io.Reader, arrival chan<- []byte) {
	chunk := make([]byte, 4096)
	n, _ := io.ReadAtLeast(in, chunk, 1) // any error means that the terminal is gone
	arrival <- chunk[:n]
}
