package format

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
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

func appendJSON(dst, replies []byte) (out, rest []byte) {
	var value resp.Value
	rest = value.Scan(replies)
	switch value.Kind {
	case resp.Bulk, resp.Status, resp.Verbatim:
		return appendJSONString(dst, payload(&value)), rest
	case resp.Error:
		return append(appendJSONString(append(dst, `{"`+errorTag+`":`...), value.Text), '}'), rest
	case resp.Integer:
		return append(dst, value.Text...), rest
	case resp.Double, resp.BigNumber:
		if !json.Valid(value.Text) { // inf and nan
			return appendJSONString(dst, value.Text), rest
		}
		return append(dst, value.Text...), rest
	case resp.Boolean:
		return append(dst, truth(&value, "true", "false")...), rest
	case resp.Null:
		return append(dst, "null"...), rest
	case resp.Map:
		return appendJSONMap(dst, rest, value.Items/2)
	default:
		return appendJSONArray(dst, rest, value.Items)
	}
}

func appendJSONArray(dst, items []byte, count int) (out, rest []byte) {
	dst = append(dst, '[')
	for i := range count {
		dst, items = appendJSON(appendComma(dst, i), items)
	}
	return append(dst, ']'), items
}

func appendJSONMap(dst, items []byte, pairs int) (out, rest []byte) {
	if !fitsObject(items, pairs) {
		dst = append(dst, `{"`+pairsTag+`":[`...)
		for i := range pairs {
			dst, items = appendJSONArray(appendComma(dst, i), items, 2)
		}
		return append(dst, "]}"...), items
	}
	dst = append(dst, '{')
	for i := range pairs {
		dst, items = appendJSON(appendComma(dst, i), items)
		dst, items = appendJSON(append(dst, ':'), items)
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

// appendJSONString escapes more than encoding/json does, which lets C1 and
// bidirectional controls through to the terminal.
func appendJSONString(dst, text []byte) []byte {
	if resp.PlainInQuotes(text) {
		return append(append(append(dst, '"'), text...), '"')
	}
	start, copied := len(dst), 0
	dst = append(dst, '"')
	for at := 0; at < len(text); {
		if b := text[at]; ' ' <= b && b <= '~' && b != '"' && b != '\\' {
			at++
			continue
		}
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size == 1 {
			dst = append(dst[:start], `{"`+binaryTag+`":"`...)
			return append(base64.StdEncoding.AppendEncode(dst, text), `"}`...)
		}
		if size == 1 || !resp.Printable(r) {
			dst, copied = appendJSONEscape(append(dst, text[copied:at]...), r), at+size
		}
		at += size
	}
	return append(append(dst, text[copied:]...), '"')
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
