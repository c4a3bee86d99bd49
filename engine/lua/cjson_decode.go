package lua

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	glua "github.com/yuin/gopher-lua"
)

// The kinds of token, as cjson's errors name them.
const (
	objectBegin = "T_OBJ_BEGIN"
	objectEnd   = "T_OBJ_END"
	arrayBegin  = "T_ARR_BEGIN"
	arrayEnd    = "T_ARR_END"
	colon       = "T_COLON"
	comma       = "T_COMMA"
	jsonString  = "T_STRING"
	jsonNumber  = "T_NUMBER"
	jsonBoolean = "T_BOOLEAN"
	jsonNull    = "T_NULL"
	jsonEnd     = "T_END"
)

type token struct {
	kind  string      // one of the above, or what is wrong with it
	value glua.LValue // nil unless it is a scalar
	at    int
}

type jsonDecoder struct {
	f     frame
	input string
	at    int
}

func cjsonDecode(f frame) int {
	if f.GetTop() != 1 {
		panic(f.badArgument(1, "expected 1 argument"))
	}
	d := jsonDecoder{f: f, input: f.string(1)}
	value := d.value(d.next(), 0)
	d.expect(d.next(), jsonEnd, "the end")
	return f.results(value)
}

func (d *jsonDecoder) unexpected(t token, wanted string) *failure {
	return d.f.errorf("Expected %s but found %s at character %d", wanted, t.kind, t.at+1)
}

func (d *jsonDecoder) expect(t token, kind, wanted string) {
	if t.kind != kind {
		panic(d.unexpected(t, wanted))
	}
}

func (d *jsonDecoder) value(t token, depth int) glua.LValue {
	switch {
	case t.value != nil:
		return t.value
	case t.kind != objectBegin && t.kind != arrayBegin:
		panic(d.unexpected(t, "value"))
	case depth == maxJSONDepth:
		panic(d.f.errorf("Found too many nested data structures (%d) at character %d", depth+1, d.at))
	case t.kind == objectBegin:
		return d.object(depth + 1)
	}
	return d.array(depth + 1)
}

func (d *jsonDecoder) object(depth int) glua.LValue {
	object, t := d.f.CreateTable(0, 1), d.next()
	for more := t.kind != objectEnd; more; t, more = d.separator(objectEnd, "comma or object end") {
		d.expect(t, jsonString, "object key string")
		d.expect(d.next(), colon, "colon")
		object.RawSet(t.value, d.value(d.next(), depth))
	}
	return object
}

func (d *jsonDecoder) array(depth int) glua.LValue {
	array, t, n := d.f.CreateTable(1, 0), d.next(), 0
	for more := t.kind != arrayEnd; more; t, more = d.separator(arrayEnd, "comma or array end") {
		n++
		array.RawSetInt(n, d.value(t, depth))
	}
	return array
}

// separator reads what follows an item. After a comma, it returns the next token.
func (d *jsonDecoder) separator(end, wanted string) (next token, more bool) {
	t := d.next()
	if t.kind == end {
		return t, false
	}
	d.expect(t, comma, wanted)
	return d.next(), true
}

func (d *jsonDecoder) next() token {
	d.f.vm.meter.tick()
	rest := strings.TrimLeft(d.input[d.at:], " \t\r\n")
	d.at = len(d.input) - len(rest)
	take := func(size int, kind string, value glua.LValue) token {
		d.at += size
		return token{kind, value, d.at - size}
	}
	if rest == "" {
		return take(0, jsonEnd, nil)
	}
	if i := strings.IndexByte("{}[]:,", rest[0]); i >= 0 {
		return take(1, [...]string{objectBegin, objectEnd, arrayBegin, arrayEnd, colon, comma}[i], nil)
	}
	switch {
	case rest[0] == '"':
		return d.string()
	case strings.HasPrefix(rest, "true"):
		return take(4, jsonBoolean, glua.LTrue)
	case strings.HasPrefix(rest, "false"):
		return take(5, jsonBoolean, glua.LFalse)
	case strings.HasPrefix(rest, "null"):
		return take(4, jsonNull, d.f.vm.null)
	}
	if x, size := cutNumber(rest); size > 0 {
		return take(size, jsonNumber, glua.LNumber(x))
	}
	if rest[0] == '-' {
		return take(0, "invalid number", nil)
	}
	return take(0, "invalid token", nil)
}

// cutNumber reads the number that s begins with. As in cjson, that is whatever
// strtod takes, so "2024-01-01" begins with 2024.
func cutNumber(s string) (x float64, size int) {
	const longest = 400
	if !isDigit(s[0]) && strings.IndexByte("+-iInN", s[0]) < 0 {
		return 0, 0
	}
	size = strings.IndexAny(s[:min(len(s), longest)], ",]} \t\r\n")
	if size < 0 {
		size = min(len(s), longest)
	}
	for ; size > 0; size-- {
		if x, ok := parseNumber(s[:size]); ok {
			return x, size
		}
	}
	return 0, 0
}

func (d *jsonDecoder) string() token {
	start, meter := d.at, &d.f.vm.meter
	var out []byte
	for d.at++; ; {
		rest := d.input[d.at:]
		n := strings.IndexAny(rest, "\"\\\x00")
		if n < 0 {
			return token{kind: "unexpected end of string", at: len(d.input)}
		}
		d.at += n
		switch {
		case rest[n] == 0:
			return token{kind: "unexpected end of string", at: d.at}
		case rest[n] == '"' && out == nil:
			d.at++
			return token{jsonString, glua.LString(rest[:n]), start}
		case rest[n] == '"':
			d.at++
			return token{jsonString, d.f.vm.newString(meter.append(out, rest[:n])), start}
		}
		r, size, problem := unescape(rest[n:])
		if problem != "" {
			return token{kind: problem, at: d.at}
		}
		meter.tick()
		out = meter.append(meter.append(out, rest[:n]), string(r))
		d.at += size
	}
}

// unescape reads the escape that s begins with.
func unescape(s string) (r rune, size int, problem string) {
	if !strings.HasPrefix(s, `\u`) {
		if len(s) < 2 || strings.IndexByte(jsonLetters, s[1]) < 0 {
			return 0, 0, "invalid escape code"
		}
		return rune(jsonEscaped[strings.IndexByte(jsonLetters, s[1])]), 2, ""
	}
	r, ok := codeUnit(s)
	if ok && !utf16.IsSurrogate(r) {
		return r, 6, ""
	}
	if ok {
		low, _ := codeUnit(s[6:])
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, 12, ""
		}
	}
	return 0, 0, "invalid unicode escape code"
}

// codeUnit reads \uXXXX.
func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}
