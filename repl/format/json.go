package format

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"prevlen/engine/resp"
)

// What JSON has no type for becomes an object with one of these keys alone.
const (
	errorTag  = "error"
	binaryTag = "base64"
	pairsTag  = "pairs"
)

func (f *Formatter) appendJSON(dst, replies []byte) (out, rest []byte) {
	var value resp.Value
	rest = value.Scan(replies)
	switch value.Kind {
	case resp.Bulk, resp.Status, resp.Verbatim:
		return f.appendJSONString(dst, payload(&value)), rest
	case resp.Error:
		return append(f.appendJSONString(append(dst, `{"`+errorTag+`":`...), value.Text), '}'), rest
	case resp.Integer:
		return append(dst, value.Text...), rest
	case resp.Double, resp.BigNumber:
		if !json.Valid(value.Text) { // inf and nan
			return f.appendJSONString(dst, value.Text), rest
		}
		return append(dst, value.Text...), rest
	case resp.Boolean:
		return append(dst, truth(&value, "true", "false")...), rest
	case resp.Null:
		return append(dst, "null"...), rest
	case resp.Map:
		return f.appendJSONMap(dst, rest, value.Items/2)
	default:
		return f.appendJSONArray(dst, rest, value.Items)
	}
}

func (f *Formatter) appendJSONArray(dst, items []byte, count int) (out, rest []byte) {
	dst = append(dst, '[')
	for i := range count {
		dst, items = f.appendJSON(appendComma(f.spill(dst), i), items)
	}
	return append(dst, ']'), items
}

func (f *Formatter) appendJSONMap(dst, items []byte, pairs int) (out, rest []byte) {
	if !fitsObject(items, pairs) {
		dst = append(dst, `{"`+pairsTag+`":[`...)
		for i := range pairs {
			dst, items = f.appendJSONArray(appendComma(f.spill(dst), i), items, 2)
		}
		return append(dst, "]}"...), items
	}
	dst = append(dst, '{')
	for i := range pairs {
		dst, items = f.appendJSON(appendComma(f.spill(dst), i), items)
		dst, items = f.appendJSON(append(dst, ':'), items)
	}
	return append(dst, '}'), items
}

// fitsObject reports whether a map's keys are all text, and the object would
// not be taken for a tagged value.
func fitsObject(items []byte, pairs int) bool {
	for range pairs {
		key, rest := resp.Next(items)
		if key.Kind != resp.Bulk && key.Kind != resp.Status || !utf8.Valid(key.Text) {
			return false
		}
		if pairs == 1 {
			name := string(key.Text)
			return name != errorTag && name != binaryTag && name != pairsTag
		}
		items = resp.Skip(rest, 1)
	}
	return true
}

func appendComma(dst []byte, index int) []byte {
	if index > 0 {
		return append(dst, ',')
	}
	return dst
}

func (f *Formatter) appendJSONString(dst, text []byte) []byte {
	if utf8.Valid(text) {
		return append(f.appendInPieces(append(dst, '"'), text, escapeJSON), '"')
	}
	dst = append(dst, `{"`+binaryTag+`":"`...)
	for piece := range slices.Chunk(text, spillSize/3*3) { // base64 pads any other length
		dst = f.spill(base64.StdEncoding.AppendEncode(dst, piece))
	}
	return append(dst, `"}`...)
}

// escapeJSON escapes more than encoding/json does, which lets C1 and
// bidirectional controls through to the terminal.
func escapeJSON(dst, text []byte) []byte {
	if resp.PlainInQuotes(text) {
		return append(dst, text...)
	}
	return escapeJSONRunes(dst, text, func(r rune) bool { return r == '"' || r == '\\' || isUnprintable(r) })
}

func isUnprintable(r rune) bool { return (r < ' ' || r > '~') && !resp.Printable(r) }

func escapeJSONRunes(dst, text []byte, needsEscape func(rune) bool) []byte {
	for {
		at := bytes.IndexFunc(text, needsEscape)
		if at < 0 {
			return append(dst, text...)
		}
		r, size := utf8.DecodeRune(text[at:])
		dst, text = appendJSONEscape(append(dst, text[:at]...), r), text[at+size:]
	}
}

func appendJSONEscape(dst []byte, r rune) []byte {
	switch {
	case r == '"' || r == '\\':
		return append(dst, '\\', byte(r))
	case r == '\n':
		return append(dst, `\n`...)
	case r == '\r':
		return append(dst, `\r`...)
	case r == '\t':
		return append(dst, `\t`...)
	case utf16.RuneLen(r) == 2:
		high, low := utf16.EncodeRune(r)
		return appendJSONEscape(appendJSONEscape(dst, high), low)
	}
	return hex.AppendEncode(append(dst, `\u`...), []byte{byte(r >> 8), byte(r)})
}
