package lua

import (
	"strings"

	glua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures     = 32
	maxPatternDepth = 200
	noMatch         = -1
)

// The ends of captures that hold no text.
const (
	unfinished   = -1
	positionOnly = -2
)

// A matcher matches a Lua pattern by backtracking. That can take exponential
// time, so every step ticks the meter.
type matcher struct {
	frame            frame
	subject, pattern string
	anchored         bool

	start, end int // of the last match
	level      int // how many captures have been opened
	captures   [maxCaptures]struct{ start, end int }
}

func newMatcher(f frame, subject, pattern string) *matcher {
	pattern, anchored := strings.CutPrefix(pattern, "^")
	return &matcher{frame: f, subject: subject, pattern: pattern, anchored: anchored}
}

// find looks for the first match that starts at from or later.
func (m *matcher) find(from int) bool {
	for m.start = from; m.start <= len(m.subject); m.start++ {
		m.level = 0
		m.end = m.match(m.start, m.pattern, 0)
		if m.end != noMatch || m.anchored {
			return m.end != noMatch
		}
	}
	return false
}

// match returns where the rest of the pattern ends if it starts at subject[at], or noMatch.
func (m *matcher) match(at int, pattern string, depth int) int {
	if depth > maxPatternDepth {
		panic(m.frame.errorf("pattern too complex"))
	}
	for at != noMatch {
		m.frame.vm.meter.tick()
		switch {
		case pattern == "", pattern == "$" && at == len(m.subject):
			return at
		case pattern == "$":
			return noMatch
		case strings.HasPrefix(pattern, "()"):
			return m.open(at, positionOnly, pattern[2:], depth)
		case pattern[0] == '(':
			return m.open(at, unfinished, pattern[1:], depth)
		case pattern[0] == ')':
			return m.close(at, pattern[1:], depth)
		case strings.HasPrefix(pattern, "%b"):
			at, pattern = m.balanced(at, pattern[2:])
		case strings.HasPrefix(pattern, "%f"):
			at, pattern = m.frontier(at, pattern[2:])
		case len(pattern) > 1 && pattern[0] == '%' && isDigit(pattern[1]):
			at, pattern = m.repeatCapture(at, int(pattern[1])-'1'), pattern[2:]
		default:
			class, rest := m.cutClass(pattern)
			if rest != "" && strings.IndexByte("?*+-", rest[0]) >= 0 {
				return m.repeat(at, class, rest[0], rest[1:], depth)
			}
			if !m.accepts(class, at) {
				return noMatch
			}
			at, pattern = at+1, rest
		}
	}
	return noMatch
}

// repeat matches a class with a quantifier, and then the rest.
func (m *matcher) repeat(at int, class string, quantifier byte, rest string, depth int) int {
	if quantifier == '-' {
		for ; ; at++ {
			if end := m.match(at, rest, depth+1); end != noMatch || !m.accepts(class, at) {
				return end
			}
		}
	}
	n, fewest := 0, 0
	for m.accepts(class, at+n) && (quantifier != '?' || n == 0) {
		n++
	}
	if quantifier == '+' {
		fewest = 1
	}
	for ; n >= fewest; n-- {
		if end := m.match(at+n, rest, depth+1); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) open(at, kind int, rest string, depth int) int {
	if m.level == maxCaptures {
		panic(m.frame.errorf("too many captures"))
	}
	m.captures[m.level].start, m.captures[m.level].end = at, kind
	m.level++
	end := m.match(at, rest, depth+1)
	if end == noMatch {
		m.level--
	}
	return end
}

func (m *matcher) close(at int, rest string, depth int) int {
	for i := m.level - 1; i >= 0; i-- {
		if m.captures[i].end == unfinished {
			m.captures[i].end = at
			end := m.match(at, rest, depth+1)
			if end == noMatch {
				m.captures[i].end = unfinished
			}
			return end
		}
	}
	panic(m.frame.errorf("invalid pattern capture"))
}

// balanced matches %bxy.
func (m *matcher) balanced(at int, pattern string) (end int, rest string) {
	if len(pattern) < 2 {
		panic(m.frame.errorf("unbalanced pattern"))
	}
	if !strings.HasPrefix(m.subject[at:], pattern[:1]) {
		return noMatch, ""
	}
	for i, open := at+1, 1; i < len(m.subject); i++ {
		switch m.subject[i] {
		case pattern[1]:
			open--
		case pattern[0]:
			open++
		}
		if open == 0 {
			return i + 1, pattern[2:]
		}
	}
	return noMatch, ""
}

// frontier matches %f[set]: the place where the subject enters the set.
func (m *matcher) frontier(at int, pattern string) (end int, rest string) {
	if !strings.HasPrefix(pattern, "[") {
		panic(m.frame.errorf("missing '[' after '%%f' in pattern"))
	}
	set, rest := m.cutClass(pattern)
	var before, after byte
	if at > 0 {
		before = m.subject[at-1]
	}
	if at < len(m.subject) {
		after = m.subject[at]
	}
	if inSet(set, before) || !inSet(set, after) {
		return noMatch, ""
	}
	return at, rest
}

// repeatCapture matches %1 to %9.
func (m *matcher) repeatCapture(at, i int) int {
	if i < 0 || i >= m.level || m.captures[i].end == unfinished {
		panic(m.frame.errorf("invalid capture index"))
	}
	c := m.captures[i]
	if c.end == positionOnly || !strings.HasPrefix(m.subject[at:], m.subject[c.start:c.end]) {
		return noMatch
	}
	return at + c.end - c.start
}

// cutClass cuts off the part of a pattern that matches one byte: x, ., %a or [set].
func (m *matcher) cutClass(pattern string) (class, rest string) {
	switch pattern[0] {
	case '%':
		if len(pattern) == 1 {
			panic(m.frame.errorf("malformed pattern (ends with '%%')"))
		}
		return pattern[:2], pattern[2:]
	case '[':
		first := 1 // the first member may be ]
		if strings.HasPrefix(pattern, "[^") {
			first++
		}
		for i := first; i < len(pattern); i++ {
			if pattern[i] == '%' {
				i++
			} else if pattern[i] == ']' && i > first {
				return pattern[:i+1], pattern[i+1:]
			}
		}
		panic(m.frame.errorf("malformed pattern (missing ']')"))
	}
	return pattern[:1], pattern[1:]
}

// accepts reports whether subject[at] exists and is in a class.
func (m *matcher) accepts(class string, at int) bool {
	if at >= len(m.subject) {
		return false
	}
	switch c := m.subject[at]; class[0] {
	case '.':
		return true
	case '%':
		return inClass(class[1], c)
	case '[':
		m.frame.vm.meter.tick() // a set can be long
		return inSet(class, c)
	default:
		return class[0] == c
	}
}

func inSet(set string, c byte) bool {
	members, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for members != "" {
		found, size := members[0] == c, 1
		switch {
		case members[0] == '%' && len(members) > 1:
			found, size = inClass(members[1], c), 2
		case len(members) > 2 && members[1] == '-':
			found, size = members[0] <= c && c <= members[2], 3
		}
		if found {
			return !negated
		}
		members = members[size:]
	}
	return negated
}

// inClass matches %a and the like. A capital negates the class.
func inClass(name, c byte) bool {
	var found bool
	switch name | 0x20 {
	case 'a':
		found = isLetter(c)
	case 'c':
		found = c < ' ' || c == 0x7f
	case 'd':
		found = isDigit(c)
	case 'l':
		found = 'a' <= c && c <= 'z'
	case 'p':
		found = ' ' < c && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		found = strings.IndexByte(spaces, c) >= 0
	case 'u':
		found = 'A' <= c && c <= 'Z'
	case 'w':
		found = isLetter(c) || isDigit(c)
	case 'x':
		found = isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f'
	case 'z':
		found = c == 0
	default:
		return name == c
	}
	return found == (name >= 'a')
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// capture returns a capture of the last match. Without any, the first is the whole match.
func (m *matcher) capture(i int) glua.LValue {
	if i == 0 && m.level == 0 {
		return glua.LString(m.subject[m.start:m.end])
	}
	if i >= m.level {
		panic(m.frame.errorf("invalid capture index"))
	}
	switch c := m.captures[i]; c.end {
	case unfinished:
		panic(m.frame.errorf("unfinished capture"))
	case positionOnly:
		return glua.LNumber(c.start + 1)
	default:
		return glua.LString(m.subject[c.start:c.end])
	}
}

func (m *matcher) pushCaptures(f frame) int {
	n := max(m.level, 1)
	for i := range n {
		f.Push(m.capture(i))
	}
	return n
}
