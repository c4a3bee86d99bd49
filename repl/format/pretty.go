package format

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

// isDocument reports whether a value is a JSON object or array that a person could read through.
func isDocument(value []byte) bool {
	const longest = 1 << 20
	text := bytes.TrimSpace(value)
	return len(text) > len("{}") && len(value) <= longest && (text[0] == '{' || text[0] == '[') &&
		utf8.Valid(value) && json.Valid(value)
}

// appendDocument lays out valid JSON, with a member or an item to a line. Only
// its white space changes, and the characters that a terminal must not receive.
func (f *Formatter) appendDocument(dst, text []byte, indent int) []byte {
	const deepest = 20 // or the indentation of a hostile value would dwarf it
	depth := 0
	newline := func() { dst = appendSpaces(append(f.spill(dst), '\n'), indent+2*min(depth, deepest)) }
	for previous := byte(0); ; {
		var token []byte
		token, text = nextToken(text)
		if token == nil {
			return dst
		}
		opened, closes := previous == '{' || previous == '[', token[0] == '}' || token[0] == ']'
		if opened {
			depth++
		}
		if closes {
			depth--
		}
		if opened != closes || previous == ',' {
			newline()
		}
		dst, previous = f.appendToken(dst, token, text), token[0]
	}
}

func (f *Formatter) appendToken(dst, token, rest []byte) []byte {
	switch token[0] {
	case '{', '}', '[', ']', ',':
		return append(dst, token...)
	case ':':
		return append(dst, ": "...)
	case '"':
		color := f.Palette.String
		if bytes.HasPrefix(bytes.TrimLeft(rest, jsonSpace), []byte(":")) {
			color = f.Palette.Keyword
		}
		return color.End(escapeJSONRunes(color.Begin(dst), token, isUnprintable))
	}
	return f.Palette.Number.End(append(f.Palette.Number.Begin(dst), token...))
}

const jsonSpace = " \t\r\n"

// nextToken cuts a string, a literal or a punctuation mark off valid JSON.
func nextToken(text []byte) (token, rest []byte) {
	text = bytes.TrimLeft(text, jsonSpace)
	if len(text) == 0 {
		return nil, nil
	}
	if text[0] != '"' {
		end := max(bytes.IndexAny(text, "{}[],:"+jsonSpace), 1)
		return text[:end], text[end:]
	}
	end := 1
	for ; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return text[:end+1], text[end+1:]
}
