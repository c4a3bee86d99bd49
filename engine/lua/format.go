package lua

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A directive is one of C's, such as %-8.3f.
type directive struct {
	flags            string
	width, precision int // precision is -1 if absent
	verb             byte
}

func stringFormat(f frame) int {
	format, meter := f.string(1), &f.vm.meter
	var out []byte
	for arg := 1; ; {
		meter.tick()
		literal, rest, found := strings.Cut(format, "%")
		out = meter.append(out, literal)
		if !found {
			return f.results(f.vm.newString(out))
		}
		if strings.HasPrefix(rest, "%") {
			out, format = meter.append(out, "%"), rest[1:]
			continue
		}
		arg++
		if arg > f.GetTop() {
			panic(f.badArgument(arg, "no value"))
		}
		var d directive
		d, format = cutDirective(f, rest)
		out = d.append(out, f, arg)
	}
}

func cutDirective(f frame, format string) (d directive, rest string) {
	rest = strings.TrimLeft(format, "-+ #0")
	d.flags, d.precision = format[:len(format)-len(rest)], -1
	if len(d.flags) > 5 {
		panic(f.errorf("invalid format (repeated flags)"))
	}
	cutNumber := func() int {
		after := strings.TrimLeft(rest, "0123456789")
		digits := rest[:len(rest)-len(after)]
		if len(digits) > 2 {
			panic(f.errorf("invalid format (width or precision too long)"))
		}
		rest = after
		n, _ := strconv.Atoi(digits) // none is 0
		return n
	}
	d.width = cutNumber()
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = cutNumber()
	}
	if rest == "" {
		panic(f.errorf("invalid option '%%' to 'format'"))
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func (d directive) append(out []byte, f frame, arg int) []byte {
	var s string
	switch d.verb {
	case 'd', 'i':
		s = fmt.Sprintf(d.goFormat('d'), truncate(f.number(arg)))
	case 'u':
		s = fmt.Sprintf(d.goFormat('d'), unsigned(f.number(arg)))
	case 'o', 'x', 'X':
		s = fmt.Sprintf(d.goFormat(d.verb), unsigned(f.number(arg)))
	case 'e', 'E', 'f', 'g', 'G':
		s = d.float(f.number(arg))
	case 'c':
		s = d.pad(string([]byte{byte(f.int(arg))}))
	case 's':
		s = f.string(arg)
		if d.precision >= 0 {
			s = s[:min(d.precision, len(s))]
		}
		s = d.pad(s)
	case 'q':
		return appendLuaString(out, &f.vm.meter, f.string(arg))
	default:
		panic(f.errorf("invalid option '%%%c' to 'format'", d.verb))
	}
	return f.vm.meter.append(out, s)
}

func unsigned(x float64) uint64 {
	if x >= 1<<63 && x < 1<<64 {
		return uint64(x)
	}
	return uint64(truncate(x))
}

func (d directive) float(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return d.pad(formatNumber(x))
	}
	if d.precision < 0 {
		d.precision = 6
	}
	return fmt.Sprintf(d.goFormat(d.verb), x)
}

// goFormat spells the directive for fmt, which agrees with C on numbers.
func (d directive) goFormat(verb byte) string {
	format := "%" + d.flags
	if d.width > 0 {
		format += strconv.Itoa(d.width)
	}
	if d.precision >= 0 {
		format += "." + strconv.Itoa(d.precision)
	}
	return format + string(verb)
}

// pad counts bytes, where fmt would count characters.
func (d directive) pad(s string) string {
	padding := strings.Repeat(" ", max(d.width-len(s), 0))
	if strings.Contains(d.flags, "-") {
		return s + padding
	}
	return padding + s
}

func appendLuaString(out []byte, meter *meter, s string) []byte {
	out = meter.append(out, `"`)
	for i := range len(s) {
		out = meter.grow(out, len(`\000`))
		switch c := s[i]; c {
		case '"', '\\', '\n':
			out = append(out, '\\', c)
		case '\r':
			out = append(out, `\r`...)
		case 0:
			out = append(out, `\000`...)
		default:
			out = append(out, c)
		}
	}
	return meter.append(out, `"`)
}
