package lesson

import (
	"regexp"
	"slices"
	"strings"

	"prevlen/engine/resp"
)

// decoration is what a learner may or may not type around values.
var decoration = regexp.MustCompile(`(?i)\(integer\)|(^|\s)\d+\)|[\[\](),"'“”]`)

// IsRight reports whether a prediction names the values of a RESP reply, in
// order. It judges understanding, so it minds neither quotes nor case.
func IsRight(guess string, reply []byte) bool {
	guessed := words(guess)
	var values []string
	for rest := reply; len(rest) > 0; {
		var value resp.Value
		switch value, rest = resp.Next(rest); {
		case value.Kind == resp.Error && resp.IsError(reply):
			code, _, _ := strings.Cut(strings.ToLower(string(value.Text)), " ")
			return slices.Contains(guessed, "error") || slices.Contains(guessed, code)
		case value.Kind == resp.Null:
			values = append(values, "nil")
		default:
			values = append(values, plainWords(string(value.Text))...)
		}
	}
	if len(values) == 0 {
		return len(guessed) == 0 || slices.Contains(guessed, "empty")
	}
	return slices.Equal(guessed, values)
}

// words also decodes the escapes of a guess that is quoted as a reply would be.
func words(guess string) []string {
	if split, fault := resp.Words([]byte(guess)); fault == nil {
		guess = ""
		for _, word := range split {
			guess += " " + string(word.Value)
		}
	}
	return plainWords(guess)
}

func plainWords(text string) []string {
	return strings.Fields(decoration.ReplaceAllString(strings.ToLower(text), " "))
}
