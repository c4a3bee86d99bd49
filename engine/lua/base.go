package lua

import (
	"math"
	"strconv"
	"strings"
	"time"

	glua "github.com/yuin/gopher-lua"
)

func (vm *VM) baseLibrary() library {
	nextPair, nextItem := vm.function("next", baseNext), vm.function("ipairs", nextItem)
	builtIn := vm.builtIn(glua.OpenBase)
	return library{
		"assert":         builtIn["assert"],
		"collectgarbage": func(f frame) int { return f.results(glua.LNumber(0)) }, // the meter collects when it must
		"error":          baseError,
		"getmetatable":   baseGetMetatable,
		"ipairs":         func(f frame) int { f.table(); return f.results(nextItem, f.Get(1), glua.LNumber(0)) },
		"loadstring":     baseLoadString,
		"next":           baseNext,
		"pairs":          func(f frame) int { f.table(); return f.results(nextPair, f.Get(1), glua.LNil) },
		"pcall":          basePCall,
		"rawequal":       builtIn["rawequal"],
		"rawget":         func(f frame) int { return f.results(f.table().RawGet(f.value(2))) },
		"rawset":         func(f frame) int { f.RawSet(f.writableTable(), f.value(2), f.value(3)); return f.results(f.Get(1)) },
		"select":         builtIn["select"],
		"setmetatable":   baseSetMetatable,
		"tonumber":       baseToNumber,
		"tostring":       baseToString,
		"type":           builtIn["type"],
		"unpack":         baseUnpack,
		"xpcall":         baseXPCall,
		concatName:       concatOperator,
		fillName:         fillTable,
		forValueName:     forValue,
		lengthName:       lengthOperator,
	}
}

func baseError(f frame) int {
	value, level := f.Get(1), f.intOr(2, 1)
	if message, ok := toString(value); ok && level > 0 {
		f.vm.meter.reserve(len(message))
		value = glua.LString(position(f.LState, level) + message)
	}
	panic(&failure{value: value})
}

// protectedCall calls the first argument with the next n. On success it pushes
// true and the results.
func protectedCall(f frame, n int) (results int, failed *failure) {
	f.value(1)
	failed = f.vm.try(func(state *glua.LState) {
		for i := 1; i <= n+1; i++ {
			state.Push(f.Get(i))
		}
		state.Call(n, glua.MultRet)
		results = f.results(glua.LTrue) + state.GetTop()
		state.XMoveTo(f.LState, state.GetTop())
	})
	if failed != nil && failed.stop {
		panic(failed)
	}
	return results, failed
}

func basePCall(f frame) int {
	results, failed := protectedCall(f, f.GetTop()-1)
	if failed == nil {
		return results
	}
	if message, ok := errorText(failed.value); ok { // Redis's pcall unwraps an error reply
		return f.results(glua.LFalse, glua.LString(message))
	}
	return f.results(glua.LFalse, failed.value)
}

func baseXPCall(f frame) int {
	handler := f.value(2)
	results, failed := protectedCall(f, 0)
	if failed == nil {
		return results
	}
	f.SetTop(0)
	f.results(handler, failed.value)
	if _, failed := protectedCall(f, 1); failed != nil {
		return f.results(glua.LFalse, glua.LString("error in error handling"))
	}
	return f.results(glua.LFalse, f.Get(4)) // after the handler, the error and true
}

func baseGetMetatable(f frame) int {
	switch v := f.value(1).(type) {
	case glua.LString:
		return f.results(f.GetMetatable(v))
	case *glua.LTable:
		if f.vm.contents(v) == v {
			return f.results(f.GetMetatable(v))
		}
	}
	return f.results(glua.LNil) // the sandbox's own metatables stay hidden
}

func baseSetMetatable(f frame) int {
	t, meta := f.writableTable(), f.Get(2)
	if f.GetTop() < 2 || meta != glua.LNil && meta.Type() != glua.LTTable {
		panic(f.badArgument(2, "nil or table expected"))
	}
	if f.GetMetaField(t, "__metatable") != glua.LNil {
		panic(f.errorf("cannot change a protected metatable"))
	}
	t.Metatable = meta
	return f.results(t)
}

func baseLoadString(f frame) int {
	source := f.string(1)
	line, _, more := strings.Cut(f.stringOr(2, source), "\n")
	if more || len(line) > 43 {
		line = line[:min(len(line), 43)] + "..."
	}
	proto, err := compile(source, `[string "`+line+`"]`)
	f.vm.meter.check()
	if err != nil {
		return f.results(glua.LNil, glua.LString(err.Error()))
	}
	return f.results(f.vm.root.NewFunctionFromProto(proto))
}

func baseNext(f frame) int {
	t, key := f.table(), f.Get(2)
	// gopher-lua loses its place if the array has shrunk past the key.
	if i, ok := arrayIndex(key); ok && i < maxArray && t.RawGetInt(i) == glua.LNil && i > t.Len() {
		key = glua.LNil
		if t.Len() > 0 {
			key = glua.LNumber(t.Len())
		}
	}
	key, value := t.Next(key)
	if key == glua.LNil {
		return f.results(glua.LNil)
	}
	return f.results(key, value)
}

func nextItem(f frame) int {
	i := f.int(2) + 1
	value := item(f.table(), i)
	if value == glua.LNil {
		return 0
	}
	return f.results(glua.LNumber(i), value)
}

func baseToNumber(f frame) int {
	base := f.intOr(2, 10)
	if base == 10 {
		if x, ok := toNumber(f.value(1)); ok {
			return f.results(glua.LNumber(x))
		}
		return f.results(glua.LNil)
	}
	digits := strings.Trim(f.string(1), spaces)
	if base < 2 || base > 36 {
		panic(f.badArgument(2, "base out of range"))
	}
	if base == 16 {
		digits = strings.TrimPrefix(strings.TrimPrefix(digits, "0x"), "0X")
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if err != nil && n != math.MaxUint64 { // too many digits give the largest number, as in C
		return f.results(glua.LNil)
	}
	return f.results(glua.LNumber(n))
}

func baseToString(f frame) int {
	value := f.value(1)
	if method := f.GetMetaField(value, "__tostring"); method != glua.LNil {
		return f.results(f.call(method, value))
	}
	return f.results(glua.LString(display(value)))
}

func baseUnpack(f frame) int {
	t := f.table()
	first, last := f.intOr(2, 1), f.intOr(3, length(t))
	if last-first+1 >= maxResults {
		panic(f.errorf("too many results to unpack"))
	}
	for i := first; i <= last; i++ {
		f.Push(item(t, i))
	}
	return max(last-first+1, 0)
}

func osClock(f frame) int {
	return f.results(glua.LNumber(time.Since(f.vm.meter.began).Seconds()))
}
