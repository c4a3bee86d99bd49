package lineedit

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"
)

// Readline passes only runes. The last ones, which are for private use, stand
// for keys that it lacks and for the 256 bytes of text that is not UTF-8.
const (
	keyPaste rune = utf8.MaxRune - 258 + iota
	keyDelete
	keyBackTab
	firstByte
)

const (
	escape     = "\x1b"
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	longestKey = 16  // bytes
	pasteSize  = 256 // nobody types this much at once
)

var (
	controlKey    = pattern(`^(\x1b[[O][0-9;]*[@-~]?|\x1b[bfd\x7f\x08]|.)`)
	knownKey      = pattern(`^(\x1b[[O][0-9;]*[A-DHF]|\x1b[bfd\x7f]|[\x01-\x0e\x10\x12-\x15\x17\x19\x1a\x7f])$`)
	unfinishedKey = pattern(`(\x1b([[O][0-9;]*)?|\x{fffd})$`) // half a rune reads as U+FFFD
)

func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// aliases respells the keys that readline ignores or misreads.
var aliases = map[string]string{
	"\x1b[1~": "\x01", "\x1b[7~": "\x01", "\x1b[4~": "\x05", "\x1b[8~": "\x05", "\x1bOM": "\r",
	"\x1b[1;5D": "\x1bb", "\x1b[1;3D": "\x1bb", "\x1b[1;5C": "\x1bf", "\x1b[1;3C": "\x1bf",
	"\x1b[3;5~": "\x1bd", "\x1b\b": "\x1b\x7f", "\x1b[3~": string(keyDelete), "\x1b[Z": string(keyBackTab),
}

// A keyboard is readline's Stdin. It gives one key at a time, and reads the
// terminal only when asked, so that a pager can have it between lines.
type keyboard struct {
	in          io.Reader
	filter      func(text string) string
	arrival     chan []byte // the read under way, if any
	closed      chan struct{}
	closing     sync.Once
	keys        []key
	pastes      chan string // the text of each keyPaste
	afterReturn bool

	waiting, ended atomic.Bool // there are more keys; there will be none
}

type key struct{ code, pasted string }

func newKeyboard(in io.Reader, filter func(string) string) *keyboard {
	return &keyboard{in: in, filter: filter, closed: make(chan struct{}), pastes: make(chan string, 1)}
}

func (k *keyboard) Close() error {
	k.ended.Store(true)
	k.closing.Do(func() { close(k.closed) })
	return nil
}

func (k *keyboard) Read(p []byte) (int, error) {
	for len(k.keys) == 0 {
		burst := k.readBurst()
		if burst == "" {
			k.ended.Store(true)
			return 0, io.EOF
		}
		k.decode(burst)
	}
	next := k.keys[0]
	k.keys = k.keys[1:]
	k.waiting.Store(len(k.keys) > 0)
	if next.pasted != "" {
		k.pastes <- next.pasted
	}
	return copy(p, next.code), nil
}

// readBurst waits for whole keys, and for the whole of a paste before any line
// of it runs.
func (k *keyboard) readBurst() string {
	var burst []byte
	var timeout <-chan time.Time
	for inPaste := false; ; {
		chunk := k.readChunk(timeout)
		burst = append(burst, chunk...)
		tail := burst[max(0, len(burst)-len(chunk)-len(pasteEnd)):]
		start, end := bytes.LastIndex(tail, []byte(pasteStart)), bytes.LastIndex(tail, []byte(pasteEnd))
		inPaste = start > end || inPaste && end < 0
		switch {
		case len(chunk) == 0:
			return string(burst)
		case inPaste:
			timeout = time.After(2 * time.Second)
		case unfinishedKey().Match(burst[max(0, len(burst)-longestKey):]):
			timeout = time.After(300 * time.Millisecond)
		case len(burst) >= pasteSize && end < 0:
			timeout = time.After(30 * time.Millisecond)
		default:
			return string(burst)
		}
	}
}

func (k *keyboard) readChunk(timeout <-chan time.Time) []byte {
	if k.arrival == nil {
		arrival := make(chan []byte, 1)
		k.arrival = arrival
		go func() {
			chunk := make([]byte, 4096)
			n, _ := k.in.Read(chunk)
			arrival <- chunk[:n] // empty if the terminal is gone
		}()
	}
	select {
	case chunk := <-k.arrival:
		k.arrival = nil
		return chunk
	case <-timeout:
	case <-k.closed:
	}
	return nil
}

func (k *keyboard) decode(input string) {
	for input != "" {
		text := input
		if at := strings.IndexFunc(input, func(r rune) bool { return isControl(r) && !strings.ContainsRune("\t\r\n", r) }); at >= 0 {
			text = input[:at]
		}
		switch {
		case strings.HasPrefix(input, pasteStart):
			text, input, _ = strings.Cut(input[len(pasteStart):], pasteEnd)
			k.addLines(text)
			continue
		case text == "":
			text = controlKey().FindString(input)
			k.addControl(text)
		case len(text) >= pasteSize || strings.ContainsAny(text, "\r\n"): // Enter, or a paste without marks
			k.addLines(text)
		default:
			k.addTyped(text)
		}
		input = input[len(text):]
	}
}

func isControl(r rune) bool { return r < ' ' || r == '\x7f' }

func (k *keyboard) addTyped(text string) {
	for _, r := range toRunes(text) {
		k.keys = append(k.keys, key{code: string(r)})
	}
}

// addControl drops a key that readline would insert as text, or take for Enter.
func (k *keyboard) addControl(code string) {
	if aliases[code] != "" || knownKey().MatchString(code) {
		k.keys = append(k.keys, key{code: cmp.Or(aliases[code], code)})
	}
}

// addLines passes a long line as one key, since readline copies the whole line
// for every key. That also keeps tabs and control bytes from acting as keys.
func (k *keyboard) addLines(text string) {
	endsInReturn := strings.HasSuffix(text, "\r")
	if k.afterReturn {
		text = strings.TrimPrefix(text, "\n")
	}
	k.afterReturn = endsInReturn
	text = k.filter(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
	for line := range strings.Lines(text) {
		line, entered := strings.CutSuffix(line, "\n")
		if line != "" && len(text) >= pasteSize || strings.ContainsFunc(line, isControl) {
			k.keys = append(k.keys, key{string(keyPaste), line})
		} else {
			k.addTyped(line)
		}
		if entered {
			k.keys = append(k.keys, key{code: "\r"})
		}
	}
}

func toRunes(text string) []rune {
	runes := make([]rune, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 || r >= keyPaste {
			r, size = firstByte+rune(text[0]), 1
		}
		runes, text = append(runes, r), text[size:]
	}
	return runes
}

func fromRunes(runes []rune) string {
	text := make([]byte, 0, len(runes))
	for _, r := range runes {
		if r >= firstByte {
			text = append(text, byte(r-firstByte))
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}
