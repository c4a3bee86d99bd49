package lua

import (
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

func stringLibrary() library {
	return library{
		"byte":    stringByte,
		"char":    stringChar,
		"find":    func(f frame) int { return search(f, true) },
		"format":  stringFormat,
		"gfind":   stringGMatch,
		"gmatch":  stringGMatch,
		"gsub":    stringGSub,
		"len":     func(f frame) int { return f.results(glua.LNumber(len(f.string(1)))) },
		"lower":   editBytes(func(b []byte) { flipCase(b, 'A', 'Z') }),
		"match":   func(f frame) int { return search(f, false) },
		"rep":     stringRep,
		"reverse": editBytes(slices.Reverse[[]byte]),
		"sub":     func(f frame) int { return f.results(glua.LString(substring(f.string(1), f.int(2), f.intOr(3, -1)))) },
		"upper":   editBytes(func(b []byte) { flipCase(b, 'a', 'z') }),
	}.lacking("string", "dump")
}

// newString copies bytes into a Lua string.
func (vm *VM) newString(b []byte) glua.LValue {
	vm.meter.reserve(len(b))
	return glua.LString(b)
}

// editBytes makes a function that returns an edited copy of its argument.
func editBytes(edit func([]byte)) func(frame) int {
	return func(f frame) int {
		b := f.vm.meter.append(nil, f.string(1))
		edit(b)
		return f.results(f.vm.newString(b))
	}
}

func flipCase(b []byte, first, last byte) {
	for i, c := range b {
		if first <= c && c <= last {
			b[i] = c ^ 0x20
		}
	}
}

// absolute resolves a position that counts from the end if negative.
func absolute(i int, s string) int {
	if i < 0 {
		return max(i+len(s)+1, 0)
	}
	return i
}

func substring(s string, first, last int) string {
	first, last = max(absolute(first, s), 1), min(absolute(last, s), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func stringByte(f frame) int {
	first := f.intOr(2, 1)
	s := substring(f.string(1), first, f.intOr(3, first))
	if len(s) >= maxResults {
		panic(f.errorf("stack overflow (string slice too long)"))
	}
	for i := range len(s) {
		f.Push(glua.LNumber(s[i]))
	}
	return len(s)
}

func stringChar(f frame) int {
	b := make([]byte, f.GetTop())
	for i := range b {
		c := f.int(i + 1)
		if c < 0 || c > 255 {
			panic(f.badArgument(i+1, "invalid value"))
		}
		b[i] = byte(c)
	}
	return f.results(glua.LString(b))
}

func stringRep(f frame) int {
	s, n := f.string(1), max(f.int(2), 0)
	f.vm.meter.reserve(int(min(float64(len(s))*float64(n), 1<<60)))
	return f.results(glua.LString(strings.Repeat(s, n)))
}

// search is string.find, which also returns where the match is, and string.match.
func search(f frame, find bool) int {
	s, pattern := f.string(1), f.string(2)
	from := min(max(absolute(f.intOr(3, 1), s)-1, 0), len(s))
	if find && (glua.LVAsBool(f.Get(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-")) {
		at := strings.Index(s[from:], pattern)
		if at < 0 {
			return f.results(glua.LNil)
		}
		return f.results(glua.LNumber(from+at+1), glua.LNumber(from+at+len(pattern)))
	}
	m := newMatcher(f, s, pattern)
	switch {
	case !m.find(from):
		return f.results(glua.LNil)
	case !find:
		return m.pushCaptures(f)
	case m.level == 0:
		return f.results(glua.LNumber(m.start+1), glua.LNumber(m.end))
	}
	return f.results(glua.LNumber(m.start+1), glua.LNumber(m.end)) + m.pushCaptures(f)
}

func stringGMatch(f frame) int {
	m, from := &matcher{subject: f.string(1), pattern: f.string(2)}, 0
	return f.results(f.vm.function("gmatch", func(f frame) int {
		m.frame = f
		if !m.find(from) {
			return 0
		}
		from = max(m.end, m.start+1)
		return m.pushCaptures(f)
	}))
}

func stringGSub(f frame) int {
	s, meter := f.string(1), &f.vm.meter
	m, limit := newMatcher(f, s, f.string(2)), f.intOr(4, len(s)+1)
	switch f.Get(3).Type() {
	case glua.LTString, glua.LTNumber, glua.LTTable, glua.LTFunction:
	default:
		panic(f.badArgument(3, "string/function/table expected"))
	}
	if m.anchored {
		limit = min(limit, 1)
	}
	var out []byte
	count, copied := 0, 0
	for from := 0; count < limit && m.find(from); count++ {
		out = m.appendReplacement(meter.append(out, s[copied:m.start]), f.Get(3))
		copied, from = m.end, max(m.end, m.start+1)
	}
	return f.results(f.vm.newString(meter.append(out, s[copied:])), glua.LNumber(count))
}

// appendReplacement appends what gsub's third argument makes of the match.
func (m *matcher) appendReplacement(out []byte, with glua.LValue) []byte {
	f := m.frame
	if template, ok := toString(with); ok {
		return m.appendTemplate(out, template)
	}
	var value glua.LValue
	if with.Type() == glua.LTTable {
		value = f.GetTable(with, m.capture(0))
	} else {
		f.Push(with)
		f.Call(m.pushCaptures(f), 1)
		value = f.Get(-1)
		f.Pop(1)
	}
	replacement, ok := toString(value)
	if glua.LVIsFalse(value) {
		replacement = m.subject[m.start:m.end]
	} else if !ok {
		panic(f.errorf("invalid replacement value (a %s)", value.Type()))
	}
	return f.vm.meter.append(out, replacement)
}

func (m *matcher) appendTemplate(out []byte, template string) []byte {
	meter := &m.frame.vm.meter
	for {
		meter.tick()
		literal, rest, _ := strings.Cut(template, "%")
		out = meter.append(out, literal)
		switch {
		case rest == "":
			return out
		case rest[0] == '0':
			out = meter.append(out, m.subject[m.start:m.end])
		case isDigit(rest[0]):
			out = meter.append(out, display(m.capture(int(rest[0]-'1'))))
		default:
			out = meter.append(out, rest[:1])
		}
		template = rest[1:]
	}
}
