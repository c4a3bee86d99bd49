package format

import (
	"bytes"

	"prevlen/engine/resp"
)

// mayBeReport reports whether the first reply is of a kind that can be printed
// as plain lines. redis-cli does that even to an error.
func (f *Formatter) mayBeReport(replies []byte) bool {
	kind := resp.Kind(replies[0])
	return kind == resp.Bulk && replies[1] != '-' || kind == resp.Verbatim || f.Strict && kind == resp.Error
}

// asksForReport reports whether a command answers with lines meant for people.
func asksForReport(args [][]byte) bool {
	if len(args) == 0 {
		return false
	}
	var sub []byte
	if len(args) > 1 {
		sub = args[1]
	}
	switch name := args[0]; len(name) { // the length rules out most commands at once
	case 4:
		return is(name, "info")
	case 5:
		return is(name, "debug") && (is(sub, "htstats") || is(sub, "htstats-key") || is(sub, "client-eviction"))
	case 6:
		return is(name, "lolwut") ||
			is(name, "client") && (is(sub, "list") || is(sub, "info")) ||
			is(name, "memory") && (is(sub, "doctor") || is(sub, "malloc-stats"))
	case 7:
		return is(name, "cluster") && (is(sub, "nodes") || is(sub, "info")) ||
			is(name, "latency") && (is(sub, "graph") || is(sub, "doctor"))
	}
	return false
}

func is(word []byte, lower string) bool {
	return len(word) == len(lower) && word[0]|0x20 == lower[0] && bytes.EqualFold(word, []byte(lower))
}

// appendReport leaves out the report's own last newline, since Append adds one.
func (f *Formatter) appendReport(dst, replies []byte) (out, rest []byte) {
	value, rest := resp.Next(replies)
	start := len(dst)
	if f.Mode == Raw {
		dst = append(dst, payload(&value)...)
	} else {
		dst = appendLines(dst, payload(&value))
	}
	if bytes.HasSuffix(dst[start:], []byte("\n")) {
		dst = dst[:len(dst)-1]
	}
	return dst, rest
}

// appendLines escapes text but keeps its line ends.
func appendLines(dst, text []byte) []byte {
	for line := range bytes.Lines(text) {
		body, ended := bytes.CutSuffix(line, []byte("\n"))
		if ended {
			body = bytes.TrimSuffix(body, []byte("\r"))
		}
		dst = append(resp.AppendText(dst, body), line[len(body):]...)
	}
	return dst
}
