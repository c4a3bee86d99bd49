package resp

import (
	"encoding/binary"
	"unicode"
	"unicode/utf8"
)

// AppendQuoted appends value in double quotes, as redis-cli prints it and as
// Split reads it back. With keepUnicode, printable UTF-8 stays text; control,
// bidirectional and invalid bytes are escaped either way.
func AppendQuoted(dst, value []byte, keepUnicode bool) []byte {
	if PlainInQuotes(value) {
		return append(append(append(dst, '"'), value...), '"')
	}
	dst = appendEscaped(append(dst, '"'), value, &plainInQuotes, keepUnicode)
	return append(dst, '"')
}

// Quote is AppendQuoted for strings, keeping printable UTF-8.
func Quote(value string) string { return string(AppendQuoted(nil, []byte(value), true)) }

// AppendText appends text that is shown without quotes, such as an error or a
// file name, escaping only what a terminal must not receive.
func AppendText(dst, text []byte) []byte {
	if allPlain(text, false) {
		return append(dst, text...)
	}
	return appendEscaped(dst, text, &plainInText, true)
}

// Text is AppendText for strings.
func Text(text string) string { return string(AppendText(nil, []byte(text))) }

// AppendWord appends value as one would type it: in quotes only if it needs
// them. A word that could open a comment in a script needs them.
func AppendWord(dst, value []byte) []byte {
	mark := len(dst)
	dst = AppendQuoted(dst, value, true)
	escaped := len(dst)-mark > len(value)+2
	if escaped || len(value) == 0 || plainEnd(value, 0) < len(value) || opensComment(value) {
		return dst
	}
	return append(dst[:mark], value...)
}

// AppendLine appends a command as one would type it.
func AppendLine(dst []byte, args [][]byte) []byte {
	for i, arg := range args {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = AppendWord(dst, arg)
	}
	return dst
}

func opensComment(word []byte) bool {
	start := string(word[:min(2, len(word))])
	return word[0] == '#' || start == "//" || start == "--"
}

var plainInText, plainInQuotes = plainBytes()

func plainBytes() (inText, inQuotes [256]bool) {
	for b := ' '; b <= '~'; b++ {
		inText[b], inQuotes[b] = true, b != '"' && b != '\\'
	}
	return inText, inQuotes
}

// Printable reports whether a terminal shows r as text. Han characters skip
// the search of Unicode's tables, which would be most of the work on Chinese values.
func Printable(r rune) bool { return 0x4e00 <= r && r <= 0x9fff || unicode.IsPrint(r) }

// PlainInQuotes reports whether text is printable ASCII with no quote or backslash.
func PlainInQuotes(text []byte) bool { return allPlain(text, true) }

// allPlain is the usual case, so it tests eight bytes at a time.
func allPlain(text []byte, inQuotes bool) bool {
	if len(text) < 8 {
		for _, b := range text {
			if !plainInQuotes[b] && (inQuotes || !plainInText[b]) {
				return false
			}
		}
		return true
	}
	const each = 0x0101010101010101
	for at := 0; at < len(text); at += 8 {
		word := binary.LittleEndian.Uint64(text[min(at, len(text)-8):])
		odd := word | (word - ' '*each) | (word + each) // a top bit for a control, DEL, or what is not ASCII
		if inQuotes {
			odd |= ((word ^ '"'*each) - each) | ((word ^ '\\'*each) - each)
		}
		if odd&(0x80*each) != 0 {
			return false
		}
	}
	return true
}

var escapeLetters = [256]byte{'"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't', '\a': 'a', '\b': 'b'}

func appendEscaped(dst, text []byte, plain *[256]bool, keepUnicode bool) []byte {
	const hexDigits = "0123456789abcdef"
	copied := 0
	for at := 0; at < len(text); at++ {
		b := text[at]
		if plain[b] {
			continue
		}
		if keepUnicode && b >= utf8.RuneSelf {
			if r, size := utf8.DecodeRune(text[at:]); size > 1 && Printable(r) {
				at += size - 1
				continue
			}
		}
		dst, copied = append(dst, text[copied:at]...), at+1
		if letter := escapeLetters[b]; letter != 0 {
			dst = append(dst, '\\', letter)
		} else {
			dst = append(dst, '\\', 'x', hexDigits[b>>4], hexDigits[b&0xf])
		}
	}
	return append(dst, text[copied:]...)
}
