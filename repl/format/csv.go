package format

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"prevlen/engine/resp"
)

// appendCSV flattens a reply into one row, as redis-cli --csv does.
func (f *Formatter) appendCSV(dst, replies []byte) (out, rest []byte) {
	var value resp.Value
	rest = value.Scan(replies)
	switch value.Kind {
	case resp.Bulk, resp.Status, resp.Verbatim:
		return f.appendField(dst, payload(&value)), rest
	case resp.Error:
		return f.appendField(append(dst, "ERROR,"...), value.Text), rest
	case resp.Integer, resp.Double, resp.BigNumber:
		return append(dst, value.Text...), rest
	case resp.Boolean:
		return append(dst, truth(&value, "true", "false")...), rest
	case resp.Null:
		return append(dst, "NULL"...), rest
	}
	for i := range value.Items {
		if i > 0 {
			dst = append(f.spill(dst), ',')
		}
		dst, rest = f.appendCSV(dst, rest)
	}
	return dst, rest
}

// appendField escapes the sign that would make a spreadsheet take a cell for a formula.
func (f *Formatter) appendField(dst, text []byte) []byte {
	dst = append(dst, '"')
	if !f.Strict && isFormula(text) {
		_, size := utf8.DecodeRune(text)
		for _, b := range text[:size] {
			dst = fmt.Appendf(dst, `\x%02x`, b)
		}
		text = text[size:]
	}
	return append(f.appendInPieces(dst, text, f.escapeCSV), '"')
}

func isFormula(text []byte) bool {
	first, _ := utf8.DecodeRune(text)
	if first == '+' || first == '-' {
		_, err := strconv.ParseFloat(string(text), 64)
		return err != nil || len(bytes.Trim(text, "+-.eE0123456789")) > 0
	}
	return strings.ContainsRune("=@＝＠＋－", first)
}

// escapeCSV doubles a quote where redis-cli writes \", which would end the
// field early for any CSV reader.
func (f *Formatter) escapeCSV(dst, text []byte) []byte {
	start := len(dst)
	dst = f.escape(dst, text)
	if f.Strict || len(dst)-start == len(text) {
		return dst
	}
	for at := start + 1; at < len(dst); at++ {
		if dst[at] == '"' {
			dst[at-1] = '"'
		}
	}
	return dst
}
