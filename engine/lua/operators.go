package lua

import (
	"math"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// concatOperator is a .. b .. c.
func concatOperator(f frame) int {
	var few [8]string
	parts, size := few[:0], 0
	for i := 1; i <= f.GetTop(); i++ {
		part, ok := toString(f.Get(i))
		if !ok {
			return concatPairs(f)
		}
		parts, size = append(parts, part), size+len(part)
	}
	f.vm.meter.reserve(size)
	return f.results(glua.LString(strings.Join(parts, "")))
}

// concatPairs works from the right, a pair at a time, as __concat needs.
func concatPairs(f frame) int {
	right := f.Get(-1)
	for i := f.GetTop() - 1; i >= 1; i-- {
		left := f.Get(i)
		a, leftOK := toString(left)
		b, rightOK := toString(right)
		if leftOK && rightOK {
			f.vm.meter.reserve(len(a) + len(b))
			right = glua.LString(a + b)
			continue
		}
		method := f.GetMetaField(left, "__concat")
		if method == glua.LNil {
			method = f.GetMetaField(right, "__concat")
		}
		if method == glua.LNil {
			panic(f.errorf("attempt to concatenate a %s value", culprit(left, leftOK, right)))
		}
		right = f.call(method, left, right)
	}
	return f.results(right)
}

// culprit is the type of the operand that an error names.
func culprit(left glua.LValue, leftOK bool, right glua.LValue) glua.LValueType {
	if leftOK {
		return right.Type()
	}
	return left.Type()
}

// lengthOperator is #x.
func lengthOperator(f frame) int {
	switch v := f.Get(1).(type) {
	case glua.LString:
		return f.results(glua.LNumber(len(v)))
	case *glua.LTable:
		return f.results(glua.LNumber(length(v)))
	}
	panic(f.errorf("attempt to get length of a %s value", f.Get(1).Type()))
}

// forValue converts the start, the limit or the step of a loop. Its second argument says which.
func forValue(f frame) int {
	x, ok := toNumber(f.Get(1))
	if !ok {
		panic(f.errorf("'for' %s must be a number", f.Get(2)))
	}
	return f.results(glua.LNumber(x))
}

// arithmetic is the metamethods for operands that are not numbers.
func arithmetic() library {
	operator := func(apply func(a, b float64) float64) func(frame) int {
		return func(f frame) int {
			left, right := f.Get(1), f.Get(min(2, f.GetTop()))
			a, leftOK := toNumber(left)
			b, rightOK := toNumber(right)
			if leftOK && rightOK {
				return f.results(glua.LNumber(apply(a, b)))
			}
			if method := f.GetMetaField(right, f.name); right.Type() == glua.LTTable && method != glua.LNil {
				return f.results(f.call(method, left, right))
			}
			panic(f.errorf("attempt to perform arithmetic on a %s value", culprit(left, leftOK, right)))
		}
	}
	return library{
		"__add": operator(func(a, b float64) float64 { return a + b }),
		"__sub": operator(func(a, b float64) float64 { return a - b }),
		"__mul": operator(func(a, b float64) float64 { return a * b }),
		"__div": operator(func(a, b float64) float64 { return a / b }),
		"__mod": operator(func(a, b float64) float64 { return a - math.Floor(a/b)*b }),
		"__pow": operator(math.Pow),
		"__unm": operator(func(a, _ float64) float64 { return -a }),
	}
}
