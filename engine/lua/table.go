package lua

import (
	"sort"

	glua "github.com/yuin/gopher-lua"
)

func tableLibrary() library {
	return library{
		"concat": tableConcat,
		"getn":   func(f frame) int { return f.results(glua.LNumber(length(f.table()))) },
		"insert": func(f frame) int { tableInsert(f); return 0 },
		"maxn":   tableMaxN,
		"remove": tableRemove,
		"sort":   tableSort,
	}.lacking("table", "foreach", "foreachi")
}

// arrayIndex converts a key that is a positive whole number.
func arrayIndex(key glua.LValue) (int, bool) {
	x, ok := key.(glua.LNumber)
	i := int(truncate(float64(x)))
	return i, ok && i >= 1 && glua.LNumber(i) == x
}

// item is t[i], without metamethods.
func item(t *glua.LTable, i int) glua.LValue {
	if i >= 1 && i < maxArray {
		return t.RawGetInt(i)
	}
	return t.RawGetH(glua.LNumber(i))
}

// length is #t: an index n where t[n] is set and t[n+1] is not.
func length(t *glua.LTable) int {
	n := t.Len()
	if n < maxArray-1 {
		// Len walks back over trailing nils. Dropping one each time keeps
		// a loop of t[#t] = nil from being quadratic.
		t.Remove(n + 1)
		return n
	}
	return n + sort.Search(1<<24, func(i int) bool { return item(t, n+i+1) == glua.LNil })
}

// entries visits a table in the order of pairs.
func (vm *VM) entries(t *glua.LTable) func(yield func(key, value glua.LValue) bool) {
	return func(yield func(key, value glua.LValue) bool) {
		key, value := t.Next(glua.LNil)
		for key != glua.LNil && yield(key, value) {
			vm.meter.tick()
			key, value = t.Next(key)
		}
	}
}

func tableConcat(f frame) int {
	t, separator, meter := f.table(), f.stringOr(2, ""), &f.vm.meter
	var joined []byte
	for i, last := f.intOr(3, 1), f.intOr(4, length(t)); i <= last; i++ {
		meter.tick()
		part, ok := toString(item(t, i))
		if !ok {
			panic(f.errorf("invalid value (%s) at index %d in table for 'concat'", item(t, i).Type(), i))
		}
		joined = meter.append(joined, part)
		if i < last {
			joined = meter.append(joined, separator)
		}
	}
	return f.results(f.vm.newString(joined))
}

func tableInsert(f frame) {
	t := f.writableTable()
	end := length(t) + 1
	at := end
	switch f.GetTop() {
	case 2:
	case 3:
		at = f.int(2)
	default:
		panic(f.errorf("wrong number of arguments to 'insert'"))
	}
	if at >= 1 && at < end && end < maxArray-1 {
		t.Insert(at, f.Get(-1))
		return
	}
	for i := end; i > at; i-- {
		f.vm.meter.tick()
		t.RawSetInt(i, item(t, i-1))
	}
	t.RawSetInt(at, f.Get(-1))
}

func tableRemove(f frame) int {
	t := f.writableTable()
	last := length(t)
	at := f.intOr(2, last)
	if at < 1 || at > last {
		return 0
	}
	if last < maxArray-1 {
		return f.results(t.Remove(at))
	}
	removed := item(t, at)
	for i := at; i <= last; i++ {
		f.vm.meter.tick()
		t.RawSetInt(i, item(t, i+1))
	}
	return f.results(removed)
}

func tableMaxN(f frame) int {
	var highest glua.LNumber
	for key := range f.vm.entries(f.table()) {
		if x, ok := key.(glua.LNumber); ok {
			highest = max(highest, x)
		}
	}
	return f.results(highest)
}

func tableSort(f frame) int {
	t, less := f.writableTable(), f.Get(2)
	if less != glua.LNil && less.Type() != glua.LTFunction {
		panic(f.expected(2, "function"))
	}
	values := make([]glua.LValue, length(t))
	for i := range values {
		values[i] = item(t, i+1)
	}
	sort.Slice(values, func(i, j int) bool {
		f.vm.meter.tick()
		if less == glua.LNil {
			return f.LessThan(values[i], values[j])
		}
		return glua.LVAsBool(f.call(less, values[i], values[j]))
	})
	for i, value := range values {
		t.RawSetInt(i+1, value)
	}
	return 0
}
