package help

import (
	"slices"
	"strings"

	"prevlen/engine"
)

// HoldsPassword reports whether a line may have a password in it, even a line
// that is mistyped or commented out.
func HoldsPassword(text string) bool {
	words := split(text).values
	if len(words) == 0 {
		return false
	}
	switch name := strings.ToUpper(words[0]); name {
	case "AUTH":
		return len(words) > 1
	case "HELLO", "CONFIG", "ACL", "MIGRATE":
	default:
		if engine.Lookup([]byte(name)) != nil || engine.Lacks([]byte(name)) {
			return false
		}
		if slices.Contains(nearest(name, names(engine.Commands())), "AUTH") {
			return true
		}
	}
	// Splitting at blanks sees past a quoting fault.
	fields := strings.Fields(strings.ToLower(text))
	return len(fields) > 0 && slices.ContainsFunc(fields[:len(fields)-1], precedesPassword)
}

func precedesPassword(word string) bool {
	switch word = strings.Trim(word, `"'#/`); word {
	case "auth", "auth2", "setuser", "requirepass", "masterauth", "primaryauth", "-a":
		return true
	}
	return strings.HasSuffix(word, "-pass")
}
