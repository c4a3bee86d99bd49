package commands

import (
	"bytes"
	"strings"

	"prevlen/engine"
)

// A glob matches names against one of Redis's patterns: * ? [a-z] [^a] and \.
// Only the latest star is ever retried, so a match takes at most the product of
// the two lengths. Even that can be hours, so the work is also rationed.
type glob struct {
	pattern string
	prefix  int // how many plain bytes it begins with
	steps   int // left to spend
}

const (
	globStartingSteps = 20_000_000
	globStepsPerByte  = 32

	special = `*?[\`
)

const errPatternTooSlow engine.Error = "ERR the pattern needs too much backtracking"

func newGlob(pattern string) *glob {
	return &glob{pattern, strings.IndexAny(pattern+"*", special), globStartingSteps}
}

// exhausted reports that the last answer of matches is not to be trusted.
func (g *glob) exhausted() bool { return g.steps < 0 }

func (g *glob) matches(name []byte) bool {
	if len(name) == 0 {
		return g.pattern == "" || g.pattern == "*" // Redis's rule: "**" does not match
	}
	g.steps += globStepsPerByte * len(name)
	return len(name) >= g.prefix && string(name[:g.prefix]) == g.pattern[:g.prefix] && g.matchRest(name[g.prefix:])
}

func (g *glob) matchRest(name []byte) bool {
	pattern := g.pattern[g.prefix:]
	var afterStar string
	var retry []byte
	for len(name) > 0 && !g.exhausted() {
		if pattern == "*" {
			return true
		}
		if strings.HasPrefix(pattern, "*") {
			pattern = pattern[1:]
			afterStar, retry = pattern, name
			g.steps--
			continue
		}
		if len(name) == len(retry) && strings.IndexByte(special, pattern[0]) < 0 { // go straight to where a match could start
			skipped := bytes.IndexByte(name, pattern[0])
			if skipped < 0 {
				return false
			}
			name, retry = name[skipped:], retry[skipped:]
		}
		size, ok := matchByte(pattern, name[0])
		g.steps -= size + 1
		switch {
		case ok:
			pattern, name = pattern[size:], name[1:]
		case len(retry) == 0:
			return false
		default:
			retry = retry[1:]
			pattern, name = afterStar, retry
		}
	}
	rest := strings.TrimLeft(pattern, "*")
	g.steps -= len(pattern) - len(rest)
	return rest == ""
}

// matchByte matches b against the first item of pattern, and gives that item's size.
func matchByte(pattern string, b byte) (size int, ok bool) {
	switch {
	case pattern == "":
		return 0, false
	case pattern[0] == '?':
		return 1, true
	case pattern[0] == '[':
		return matchClass(pattern, b)
	case pattern[0] == '\\' && len(pattern) > 1:
		return 2, pattern[1] == b
	}
	return 1, pattern[0] == b
}

// matchClass lets the end of the pattern close a class, as Redis does.
func matchClass(pattern string, b byte) (size int, ok bool) {
	rest, negated := strings.CutPrefix(pattern[1:], "^")
	for rest != "" && rest[0] != ']' {
		switch {
		case rest[0] == '\\' && len(rest) > 1:
			ok, rest = ok || rest[1] == b, rest[2:]
		case len(rest) > 2 && rest[1] == '-':
			from, to := int8(rest[0]), int8(rest[2]) // Redis compares C chars
			ok, rest = ok || min(from, to) <= int8(b) && int8(b) <= max(from, to), rest[3:]
		default:
			ok, rest = ok || rest[0] == b, rest[1:]
		}
	}
	return len(pattern) - len(strings.TrimPrefix(rest, "]")), ok != negated
}
