package format

import (
	"bytes"

	"prevlen/engine/resp"
)

// printsReport reports whether the first reply is printed as plain lines.
// redis-cli does that even to the error from such a command.
func (f *Formatter) printsReport(args [][]byte, replies []byte) bool {
	kind := resp.Kind(replies[0])
	isText := kind == resp.Bulk && replies[1] != '-' || kind == resp.Verbatim
	return (isText || f.Strict && kind == resp.Error) && len(args) > 0 && asksForReport(args)
}

// asksForReport reports whether a command answers with lines meant for people.
func asksForReport(args [][]byte) bool {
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
	if f.Mode == Raw {
		out = append(dst, payload(value)...)
	} else {
		out = appendLines(dst, payload(value))
	}
	if len(out) > len(dst) && out[len(out)-1] == '\n' {
		out = out[:len(out)-1]
	}
	return out, rest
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
