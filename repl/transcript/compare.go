package transcript

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"prevlen/engine/resp"
)

// Compare judges a printed reply against the actual one, in redis-cli's format.
// It tells how many of the lines are the printed reply, and the first of them
// that is wrong. That is -1 if none is, or if no reply is printed.
func Compare(printed, actual []string) (n, firstWrong int) {
	actual = firstParagraph(actual)
	bare := len(printed) > 0 && !isFormatted(printed[0]) // values alone, as --raw prints them
	firstWrong = -1
	for ; n < len(printed); n++ {
		if n < len(actual) && sameLine(printed[n], actual[n], bare) {
			continue
		}
		if !belongs(printed[n], n == 0 && len(actual) > 0, bare && n > 0) {
			break
		}
		if firstWrong < 0 {
			firstWrong = n
		}
	}
	if firstWrong < 0 && 0 < n && n < len(actual) {
		firstWrong = n
	}
	return n, firstWrong
}

// firstParagraph is as much of a report such as INFO's as a transcript can hold.
func firstParagraph(lines []string) []string {
	if blank := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" }); blank >= 0 {
		return lines[:blank]
	}
	return lines
}

// belongs tells a wrong line of a reply from a comment, a picture or prose,
// which --fix must not overwrite.
func belongs(line string, first, bare bool) bool {
	value, _ := cutNote(" " + line)
	switch value = strings.TrimSpace(value); {
	case value == "":
		return false
	case first || isFormatted(value):
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(value)
	return bare && !strings.Contains(value, " ") && !strings.ContainsRune(".:!?。：！？", last)
}

var formatted = regexp.MustCompile(`^(?:\d+[)#~](?:\s|"|$)|\d+\. *"|` +
	`\((?:integer|error|double|big number|nil|true|false|empty [a-z ]+|[\w-]+ waits)\)|(?:".*"|OK|QUEUED)$)`)

// isFormatted reports whether a line is unmistakably part of a reply.
func isFormatted(line string) bool {
	value, _ := cutNote(line)
	return formatted.MatchString(strings.TrimSpace(value))
}

// cutNote parts a line from an author's remark beside it, such as "  # the length".
func cutNote(line string) (value, note string) {
	quoted := false
	for at := 0; at < len(line); at++ {
		switch {
		case line[at] == '\\' && quoted:
			at++
		case line[at] == '"':
			quoted = !quoted
		case !quoted && (line[at] == ' ' || line[at] == '\t') && opensNote(line[at+1:]):
			value = strings.TrimRight(line[:at], " \t")
			return value, line[len(value):]
		}
	}
	return line, ""
}

func opensNote(text string) bool {
	for _, marker := range []string{"#", "//", "--", "<-", "←"} {
		if rest, found := strings.CutPrefix(text, marker); found {
			rest = strings.TrimLeft(rest, "#-")
			return rest != "" && (rest[0] == ' ' || rest[0] >= utf8.RuneSelf)
		}
	}
	return false
}

func sameLine(printed, actual string, bare bool) bool {
	if printed == actual {
		return true
	}
	value, note := cutNote(printed)
	return sameItem(printed, actual, bare) || note != "" && sameItem(value, actual, bare)
}

// sameItem compares the numbering of two lines, then their values.
func sameItem(printed, actual string, bare bool) bool {
	printed, actual = strings.TrimSpace(printed), strings.TrimSpace(actual)
	for number, rest := cutNumber(actual); number != ""; number, rest = cutNumber(actual) {
		actual = rest
		if printedNumber, printedRest := cutNumber(printed); printedNumber == number {
			printed = printedRest
		} else if !bare {
			return false
		}
	}
	return sameValue(printed, actual)
}

// cutNumber takes "1." for "1)", which Markdown editors turn into it.
func cutNumber(line string) (number, rest string) {
	rest = strings.TrimLeft(line, "0123456789")
	if len(rest) == len(line) || rest == "" || !strings.ContainsAny(rest[:1], ")#~") && !strings.HasPrefix(rest, ". ") {
		return "", line
	}
	return line[:len(line)-len(rest)], strings.TrimLeftFunc(rest[1:], unicode.IsSpace)
}

func sameValue(printed, actual string) bool {
	label, text, labelled := strings.Cut(actual, ") ")
	switch {
	case printed == actual:
		return true
	case strings.HasPrefix(actual, `"`):
		value, whole := unquote(actual)
		return whole && spells(printed, value)
	case actual == "(nil)":
		return slices.Contains([]string{"nil", "null", "(null)", "none"}, strings.ToLower(printed))
	case strings.HasPrefix(actual, "(empty "):
		return strings.HasPrefix(printed, "(empty ") || printed == "[]"
	case labelled && strings.HasPrefix(label, "("):
		if label += ")"; len(printed) >= len(label) && strings.EqualFold(printed[:len(label)], label) {
			printed = strings.TrimSpace(printed[len(label):])
		}
		return printed == text
	}
	return printed == `"`+actual+`"` // a status, as redis.io prints it
}

// spells reports whether printed is a string's value, quoted in any way or not at all.
func spells(printed, value string) bool {
	if decoded, whole := unquote(printed); whole && decoded == value {
		return true
	}
	if printed == value {
		return !isFormatted(printed) || value == "OK" || value == "QUEUED"
	}
	return printed == `"`+value+`"` || printed == "“"+value+"”"
}

func unquote(text string) (value string, whole bool) {
	words, fault := resp.Words([]byte(text))
	if fault != nil || len(words) != 1 || text[0] != '"' && text[0] != '\'' {
		return "", false
	}
	return string(words[0].Value), true
}
