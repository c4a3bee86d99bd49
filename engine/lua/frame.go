package lua

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// A frame is a call of a library function. Its methods read the arguments,
// counted from 1, with Lua's conversions and error messages.
type frame struct {
	*glua.LState
	vm   *VM
	name string
}

// errorf makes an error for panic, at the line that made the call.
func (f frame) errorf(format string, args ...any) *failure {
	return &failure{value: glua.LString(position(f.LState, 1) + fmt.Sprintf(format, args...))}
}

func (f frame) badArgument(n int, problem string) *failure {
	return f.errorf("bad argument #%d to '%s' (%s)", n, f.name, problem)
}

func (f frame) expected(n int, kind string) *failure {
	got := "no value"
	if n <= f.GetTop() {
		got = f.Get(n).Type().String()
	}
	return f.badArgument(n, kind+" expected, got "+got)
}

func (f frame) value(n int) glua.LValue {
	if n > f.GetTop() {
		panic(f.badArgument(n, "value expected"))
	}
	return f.Get(n)
}

func (f frame) string(n int) string {
	s, ok := toString(f.Get(n))
	if !ok {
		panic(f.expected(n, "string"))
	}
	return s
}

func (f frame) number(n int) float64 {
	x, ok := toNumber(f.Get(n))
	if !ok {
		panic(f.expected(n, "number"))
	}
	return x
}

// int is clamped, so that sums of indexes cannot overflow.
func (f frame) int(n int) int {
	return int(max(-1<<53, min(truncate(f.number(n)), 1<<53)))
}

func (f frame) intOr(n, absent int) int {
	if f.Get(n) == glua.LNil {
		return absent
	}
	return f.int(n)
}

func (f frame) stringOr(n int, absent string) string {
	if f.Get(n) == glua.LNil {
		return absent
	}
	return f.string(n)
}

// table is the first argument, to read. It must not be handed to the script.
func (f frame) table() *glua.LTable {
	t, ok := f.Get(1).(*glua.LTable)
	if !ok {
		panic(f.expected(1, "table"))
	}
	return f.vm.contents(t)
}

// writableTable is the first argument, for a function that changes it.
func (f frame) writableTable() *glua.LTable {
	t := f.table()
	if t != f.Get(1) {
		panic(&failure{value: glua.LString(readOnlyMessage)})
	}
	return t
}

// results pushes what a library function returns.
func (f frame) results(values ...glua.LValue) int {
	for _, value := range values {
		f.Push(value)
	}
	return len(values)
}

// call calls a function for one result.
func (f frame) call(function glua.LValue, args ...glua.LValue) glua.LValue {
	f.Push(function)
	f.Call(f.results(args...), 1)
	result := f.Get(-1)
	f.Pop(1)
	return result
}

// truncate converts as C does on x86, whatever the machine.
func truncate(x float64) int64 {
	if !(x >= -1<<63 && x < 1<<63) {
		return math.MinInt64
	}
	return int64(x)
}

// toString converts a string or a number.
func toString(value glua.LValue) (string, bool) {
	switch v := value.(type) {
	case glua.LString:
		return string(v), true
	case glua.LNumber:
		return formatNumber(float64(v)), true
	}
	return "", false
}

// display is tostring without metamethods.
func display(value glua.LValue) string {
	if s, ok := toString(value); ok {
		return s
	}
	if value.Type() == glua.LTUserData { // cjson.null is the only one
		return "userdata: (nil)"
	}
	return value.String()
}

// formatNumber is C's "%.14g".
func formatNumber(x float64) string {
	switch {
	case x != 0 && math.Abs(x) < 1e14 && x == math.Trunc(x):
		return strconv.FormatInt(int64(x), 10)
	case math.IsNaN(x) && math.Signbit(x):
		return "-nan"
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	return strconv.FormatFloat(x, 'g', 14, 64)
}

// toNumber converts a number or a string.
func toNumber(value glua.LValue) (float64, bool) {
	switch v := value.(type) {
	case glua.LNumber:
		return float64(v), true
	case glua.LString:
		return parseNumber(string(v))
	}
	return 0, false
}

const spaces = " \t\n\v\f\r"

// parseNumber is C's strtod on the whole of s.
func parseNumber(s string) (float64, bool) {
	s = strings.Trim(s, spaces)
	if strings.Contains(s, "_") {
		return 0, false
	}
	if strings.ContainsAny(s, "xX") && !strings.ContainsAny(s, "pP") {
		s += "p0"
	}
	x, err := strconv.ParseFloat(s, 64)
	return x, !errors.Is(err, strconv.ErrSyntax)
}
