package transcript

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"prevlen/engine/resp"
)

// A style is the way in which a value is printed.
type style uint8

const (
	bare style = iota // as --raw prints it, or a sentence that is no reply at all
	quoted
	integer
	double
	status
	failure
	null
	empty
	ellipsis // stands for any number of values
)

// An item is one printed value, such as `2) "b"`.
type item struct {
	style  style
	value  string // without its label or quotes
	text   string // as printed, with any note beside it
	number int    // its place in an array; 0 if none is printed, or anyPlace
	nested bool   // it has several numbers, as in `1) 1) "a"`
}

// anyPlace numbers an item of an array whose place is not printed, or does not count.
const anyPlace = -1

// parseItems reads one line of a reply. note is what the author wrote beside it.
func parseItems(line string) (items []item, note string) {
	if list, note, ok := parseList(line); ok {
		return list, note
	}
	for {
		var it item
		it, note = parseItem(line)
		items = append(items, it)
		line = trimSpace(strings.TrimPrefix(note, ","))
		if value, isPair := strings.CutPrefix(line, "=> "); isPair && it.number == anyPlace {
			line = "1# " + value
		} else if next, _ := cutNumber(line); it.number <= 0 || next != it.number+1 {
			return items, note
		}
	}
}

func parseItem(line string) (it item, note string) {
	for number, rest := cutNumber(line); number != 0; number, rest = cutNumber(line) {
		it.number, it.nested, line = number, it.number != 0, rest
	}
	it.text = line
	it.style, it.value, note = cutValue(line)
	return it, note
}

// cutNumber takes the "2)" off an item. Markdown editors make it "2." and may
// renumber it, and the "2#" and "2~" of RESP3 count pairs and unordered members.
func cutNumber(line string) (number int, rest string) {
	if line == "" || line[0] < '0' || line[0] > '9' {
		return 0, line
	}
	rest = strings.TrimLeft(line, "0123456789")
	number, err := strconv.Atoi(line[:len(line)-len(rest)])
	if err != nil || number == 0 {
		return 0, line
	}
	if after, found := cutAnyPrefix(rest, ")", "）", `\)`); found {
		return number, trimSpace(after)
	}
	if after, found := cutAnyPrefix(rest, ". ", "# ", "~ "); found {
		return anyPlace, trimSpace(after)
	}
	return 0, line
}

func cutValue(text string) (s style, value, note string) {
	if value, note, ok := cutQuoted(text); ok {
		return quoted, value, note
	}
	if label, rest, ok := cutLabel(text); ok {
		switch {
		case label == "integer", label == "double", label == "big number":
			rest = trimSpace(rest)
			note = strings.TrimLeft(rest, "0123456789+-.einf")
			if label == "double" {
				return double, rest[:len(rest)-len(note)], note
			}
			return integer, rest[:len(rest)-len(note)], note
		case label == "error":
			value, note = cutNote(trimSpace(rest))
			return failure, value, note
		case label == "nil", label == "null":
			return null, "", rest
		case label == "true", label == "false":
			return status, label, rest
		case strings.HasPrefix(label, "empty"):
			return empty, "", rest
		}
	}
	value, note = cutNote(text)
	code, message, _ := strings.Cut(value, " ")
	switch {
	case isEllipsis(value):
		return ellipsis, "", note
	case slices.Contains(statuses, code):
		return status, code, text[len(code):]
	case slices.Contains(errorCodes, code) && message != "", value == "Invalid argument(s)":
		return failure, value, note
	}
	return bare, value, note
}

var (
	statuses   = []string{"OK", "QUEUED", "PONG"}
	typeNames  = []string{"string", "list", "set", "zset", "hash", "none"}
	errorCodes = []string{"ERR", "WRONGTYPE", "EXECABORT", "NOSCRIPT", "NOAUTH", "BUSYKEY"}
)

// cutLabel reads the "(integer)" that opens a text, in lower case.
func cutLabel(text string) (label, rest string, ok bool) {
	inner, opened := cutAnyPrefix(text, "(", "（")
	end := strings.IndexAny(inner[:min(len(inner), 32)], ")）")
	if !opened || end < 0 {
		return "", "", false
	}
	rest, _ = cutAnyPrefix(inner[end:], ")", "）")
	return strings.ToLower(inner[:end]), rest, true
}

// cutQuoted reads a string in quotes of any kind. People paste JSON between
// quotes without escaping it, so a quote that text follows closes nothing.
func cutQuoted(text string) (value, note string, ok bool) {
	opener, size := utf8.DecodeRuneInString(text)
	closers := `"“”`
	if opener == '\'' || opener == '‘' {
		closers = "'’"
	} else if !strings.ContainsRune(closers, opener) {
		return "", "", false
	}
	escaped, inner := false, 0
	for at, r := range text[size:] {
		if escaped || !strings.ContainsRune(closers, r) {
			escaped = !escaped && r == '\\'
			continue
		}
		value, note = text[size:size+at], text[size+at+utf8.RuneLen(r):]
		next, _ := utf8.DecodeRuneInString(note)
		if inner%2 == 0 && (note == "" || unicode.IsSpace(next) || strings.ContainsRune("#/(（,，←", next)) {
			return unescape(value), note, true
		}
		inner++
	}
	return "", "", false
}

func unescape(value string) string {
	if !strings.Contains(value, `\`) {
		return value
	}
	if decoded, err := strconv.Unquote(`"` + value + `"`); err == nil { // also knows the \u0000 of web consoles
		return decoded
	}
	words, fault := resp.Words([]byte(`"` + value + `"`))
	if fault != nil || len(words) != 1 {
		return value
	}
	return string(words[0].Value)
}

// parseList reads an array on one line: [0, 2] as a program prints it, or "a","b" as --csv does.
func parseList(line string) (items []item, note string, ok bool) {
	rest, bracketed := strings.CutPrefix(line, "[")
	if !bracketed && !strings.Contains(line, `","`) && !strings.Contains(line, `", "`) {
		return nil, "", false
	}
	for {
		rest = strings.TrimLeft(rest, "[ ")
		end := strings.IndexAny(rest+",", ",]")
		if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
			end = closingQuote(rest) + 1
		} else if !bracketed {
			return nil, "", false
		}
		it := item{text: trimSpace(rest[:end]), number: anyPlace}
		it.style, it.value, _ = cutValue(it.text)
		if it.text != "" {
			items = append(items, it)
		}
		rest = rest[end:]
		note = strings.TrimLeft(rest, "]")
		next, more := strings.CutPrefix(trimSpace(note), ",")
		if more {
			rest = next
			continue
		}
		if len(items) == 0 {
			items = []item{{style: empty, text: line}}
		}
		return items, note, bracketed == (note != rest) && isNote(note)
	}
}

// closingQuote returns the index of the quote that ends the string which opens text, or -1.
func closingQuote(text string) int {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case text[0]:
			return at
		}
	}
	return -1
}

// isEllipsis knows "...", and words such as "(498 more)" between dots or brackets.
func isEllipsis(text string) bool {
	if strings.Trim(text, ".…。·⋮ ") == "" {
		return text != "" && text != "." && text != "。"
	}
	_, dotted := cutAnyPrefix(text, "...", "…", "(...", "[...")
	_, bracketed := cutAnyPrefix(text, "(", "（", "[", "<")
	return dotted || hasAnyPrefix(text, "省略", "以下省略", "etc.", "and so on") || bracketed && containsAny(text, "省略", "omitted", " more", "truncated", "snip")
}
