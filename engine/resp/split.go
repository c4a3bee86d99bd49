package resp

import (
	"bytes"
	"encoding/hex"
)

// A SyntaxError is a quoting fault in a command line.
type SyntaxError struct {
	Offset   int  // of the opening quote if Unclosed, else of the byte after the closing one
	Unclosed bool // otherwise, text follows a closing quote with no blank between
}

// Error is redis-cli's message for either fault.
func (*SyntaxError) Error() string { return "Invalid argument(s)" }

// A Word is one argument of a command line.
type Word struct {
	Value      []byte // with quotes removed and escapes decoded
	Start, End int    // where it stands in the line, quotes included
}

// Split adds the command on line, by redis-cli's rules. It adds nothing for a
// blank line or a faulty one.
func (b *Batch) Split(line []byte) *SyntaxError {
	first := len(b.args)
	for at := skipBlanks(line, 0); at < len(line); at = skipBlanks(line, at) {
		end := plainEnd(line, at)
		word := line[at:end]
		if end < len(line) && isQuote(line[end]) {
			var fault *SyntaxError
			word, end, fault = b.unquote(line, at, end)
			if fault != nil {
				b.args = b.args[:first]
				return fault
			}
		}
		b.args, at = append(b.args, word), end
	}
	if len(b.args) > first {
		b.Add()
	}
	return nil
}

// Words splits a line as Split does, and tells where each word stands. After a
// fault, the last word is the faulty one, decoded as far as it could be.
func Words(line []byte) (words []Word, fault *SyntaxError) {
	var scratch Batch
	for at := skipBlanks(line, 0); at < len(line) && fault == nil; {
		word := Word{Start: at, End: plainEnd(line, at)}
		word.Value = line[at:word.End]
		if word.End < len(line) && isQuote(line[word.End]) {
			word.Value, word.End, fault = scratch.unquote(line, at, word.End)
		}
		words, at = append(words, word), skipBlanks(line, word.End)
	}
	return words, fault
}

// Fields is Words for those who need only the values.
func Fields(line string) ([]string, error) {
	words, fault := Words([]byte(line))
	fields := make([]string, len(words))
	for i, word := range words {
		fields[i] = string(word.Value)
	}
	if fault != nil {
		return fields, fault
	}
	return fields, nil
}

// unquote reads the word that begins at start and opens a quote at open.
func (b *Batch) unquote(line []byte, start, open int) (word []byte, end int, fault *SyntaxError) {
	quote, at := line[open], len(line)
	for _, stop := range []byte{quote, '\\'} {
		if i := bytes.IndexByte(line[open+1:at], stop); i >= 0 {
			at = open + 1 + i
		}
	}
	word = line[open+1 : at]
	if start < open || at < len(line) && line[at] == '\\' {
		mark := len(b.decoded)
		b.decoded = append(append(b.decoded, line[start:open]...), word...)
		for at < len(line) && line[at] != quote {
			char, size := unescape(line[at:], quote)
			b.decoded, at = append(b.decoded, char), at+size
		}
		word = b.decoded[mark:]
	}
	switch {
	case at == len(line):
		return word, at, &SyntaxError{Offset: open, Unclosed: true}
	case at+1 < len(line) && !isBlank(line[at+1]):
		return word, at + 1, &SyntaxError{Offset: at + 1}
	}
	return word, at + 1, nil
}

// unescape decodes the first character of quoted text.
func unescape(text []byte, quote byte) (char byte, size int) {
	if text[0] != '\\' || len(text) == 1 || quote == '\'' && text[1] != '\'' {
		return text[0], 1
	}
	switch text[1] {
	case 'n':
		return '\n', 2
	case 'r':
		return '\r', 2
	case 't':
		return '\t', 2
	case 'b':
		return '\b', 2
	case 'a':
		return '\a', 2
	case 'x':
		var decoded [1]byte
		if n, _ := hex.Decode(decoded[:], text[2:min(4, len(text))]); n == 1 {
			return decoded[0], 4
		}
	}
	return text[1], 2
}

// endsPlain lacks \v and \f: redis-cli skips them between words, but keeps
// them inside one.
var endsPlain = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '"': true, '\'': true}

func plainEnd(line []byte, at int) int {
	for at < len(line) && !endsPlain[line[at]] {
		at++
	}
	return at
}

func skipBlanks(line []byte, at int) int {
	for at < len(line) && isBlank(line[at]) {
		at++
	}
	return at
}

func isBlank(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }
func isQuote(b byte) bool { return b == '"' || b == '\'' }
