package help

import (
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// HoldsPassword reports whether a line may have a password in it, even a line
// that is mistyped, commented out, or meant for the system's shell.
func HoldsPassword(text string) bool {
	text = width.Fold.String(text) // a Chinese keyboard may be typing full-width letters
	words := split(text).values
	if len(words) == 0 {
		return false
	}
	// Splitting at blanks sees past a quoting fault.
	fields := strings.Fields(strings.ToLower(text))
	name := strings.ToUpper(words[0])
	known := lookup(name) != nil || lacks(name)
	switch {
	case slices.ContainsFunc(fields, containsPassword):
		return true
	case !known && strings.HasPrefix(name, "AUTH"): // the space is missing
		return true
	case name == "AUTH" || !known && slices.Contains(Nearest(name, names(engineCommands())), "AUTH"):
		return len(words) > 1
	case known && !slices.Contains([]string{"HELLO", "CONFIG", "ACL", "MIGRATE"}, name) && !slices.ContainsFunc(fields, isShellWord):
		return false // the rest is data
	}
	_, address, _ := strings.Cut(text, "://")
	return strings.Contains(address, "@") || slices.ContainsFunc(fields, isAttachedPassword) ||
		slices.ContainsFunc(fields[:max(0, len(fields)-1)], namesPassword)
}

// containsPassword finds scheme://user:password@host and NAME=password.
func containsPassword(field string) bool {
	_, address, _ := strings.Cut(field, "://")
	authority, _, _ := strings.Cut(address, "/")
	pieces := strings.Split(field, "=")
	return strings.Contains(authority, "@") || slices.ContainsFunc(pieces[:len(pieces)-1], namesPassword)
}

// namesPassword reports whether a password may follow a keyword, flag or variable.
func namesPassword(word string) bool {
	word = strings.Trim(word, `"'#/:=`)
	for _, ending := range []string{"auth", "auth2", "pass", "passwd", "password", "pwd"} {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return word == "-a" || word == "setuser"
}

// isAttachedPassword finds -aPASSWORD and user:password@host.
func isAttachedPassword(field string) bool {
	login, _, hasHost := strings.Cut(field, "@")
	return strings.HasPrefix(field, "-a") && len(field) > 2 || hasHost && strings.Contains(login, ":")
}

// isShellWord gives away a line for the system's shell that begins like a Redis
// command, with echo, time or watch.
func isShellWord(field string) bool {
	return field == "|" || strings.HasSuffix(field, "-cli") || strings.HasSuffix(field, "-server") ||
		strings.HasSuffix(field, "-benchmark") || strings.HasSuffix(field, "prevlen") || field == ">>"
}
