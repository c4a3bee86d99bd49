// Package format turns RESP replies into what the shell prints: redis-cli's
// terminal format, raw values, CSV or JSON. Only raw output can carry a
// control character from a reply.
package format

import (
	"slices"

	"prevlen/repl/palette"
)

// A Mode is an output format.
type Mode uint8

// The output formats.
const (
	Text Mode = iota
	Raw
	CSV
	JSON
	Pretty // Text, with the values that hold JSON laid out
)

var modeNames = []string{Text: "text", Raw: "raw", CSV: "csv", JSON: "json", Pretty: "pretty"}

// ParseMode finds a format by its name.
func ParseMode(name string) (mode Mode, known bool) {
	at := slices.Index(modeNames, name)
	return Mode(max(at, 0)), at >= 0
}

func (m Mode) String() string { return modeNames[m] }

// ForPeople reports whether the format is one that no program is meant to parse.
func (m Mode) ForPeople() bool { return m == Text || m == Pretty }

// A Formatter prints replies. The zero Formatter gives Text without colour.
type Formatter struct {
	Mode    Mode
	Strict  bool            // quote strings exactly as redis-cli does
	Palette palette.Palette // for Text and Pretty

	// Spill, if set, is handed the text so far whenever it grows large, and Append
	// goes on from nothing. So a huge reply is never held a second time.
	Spill func(text []byte)
}

// Append formats the first of replies, with its final newline, and returns the
// others. args is the command that it answers, and may be nil.
func (f *Formatter) Append(dst []byte, args [][]byte, replies []byte) (out, rest []byte) {
	switch {
	case f.Mode == CSV:
		out, rest = f.appendCSV(dst, replies)
	case f.Mode == JSON:
		out, rest = f.appendJSON(dst, replies)
	case f.mayBeReport(replies) && asksForReport(args):
		out, rest = f.appendReport(dst, replies)
	case f.Mode == Raw:
		out, rest = f.appendRaw(dst, replies)
	default:
		out, rest = f.appendText(dst, replies, 0)
	}
	return append(out, '\n'), rest
}
