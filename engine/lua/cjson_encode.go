package lua

import (
	"fmt"
	"math"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// cjson is not encoding/json: it passes bytes that are not UTF-8 through, and
// scripts store its exact output.

// As in Redis. A level takes two of maxGoFrames.
const maxJSONDepth = 1000

func (vm *VM) cjsonTable() *glua.LTable {
	t := vm.table(library{"encode": cjsonEncode, "decode": cjsonDecode}.lacking("cjson",
		"new", "decode_array_with_array_mt", "decode_invalid_numbers", "decode_max_depth", "encode_invalid_numbers",
		"encode_keep_buffer", "encode_max_depth", "encode_number_precision", "encode_sparse_array"))
	t.RawSetString("null", vm.null)
	return t
}

func cjsonEncode(f frame) int {
	if f.GetTop() != 1 {
		panic(f.badArgument(1, "expected 1 argument"))
	}
	e := jsonEncoder{f: f}
	e.value(f.Get(1), 0)
	return f.results(f.vm.newString(e.out))
}

type jsonEncoder struct {
	f   frame
	out []byte
}

func (e *jsonEncoder) write(s string) { e.out = e.f.vm.meter.append(e.out, s) }

func (e *jsonEncoder) refuse(value glua.LValue, reason string) *failure {
	return e.f.errorf("Cannot serialise %s: %s", value.Type(), reason)
}

func (e *jsonEncoder) value(value glua.LValue, depth int) {
	switch v := value.(type) {
	case *glua.LNilType, *glua.LUserData:
		e.write("null")
	case glua.LBool:
		e.write(v.String())
	case glua.LNumber:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			panic(e.refuse(v, "must not be NaN or Inf"))
		}
		e.write(formatNumber(float64(v)))
	case glua.LString:
		e.string(string(v))
	case *glua.LTable:
		if depth == maxJSONDepth {
			panic(e.f.errorf("Cannot serialise, excessive nesting (%d)", depth+1))
		}
		if n := e.arrayLength(v); n > 0 {
			e.array(v, n, depth+1)
		} else {
			e.object(v, depth+1)
		}
	default:
		panic(e.refuse(v, "type not supported"))
	}
}

// arrayLength is the highest key, or 0 unless all keys are positive whole numbers.
func (e *jsonEncoder) arrayLength(t *glua.LTable) int {
	highest, count := 0, 0
	for key := range e.f.vm.entries(t) {
		i, ok := arrayIndex(key)
		if !ok {
			return 0
		}
		highest, count = max(highest, i), count+1
	}
	if highest > 2*count && highest > 10 {
		panic(e.refuse(t, "excessively sparse array"))
	}
	return highest
}

func (e *jsonEncoder) array(t *glua.LTable, n, depth int) {
	separator := "["
	for i := range n {
		e.write(separator)
		e.value(item(t, i+1), depth)
		separator = ","
	}
	e.write("]")
}

func (e *jsonEncoder) object(t *glua.LTable, depth int) {
	e.write("{")
	separator := ""
	for key, value := range e.f.vm.entries(t) {
		name, ok := toString(key)
		if !ok {
			panic(e.refuse(key, "table key must be a number or string"))
		}
		e.write(separator)
		e.string(name)
		e.write(":")
		e.value(value, depth)
		separator = ","
	}
	e.write("}")
}

// The bytes that JSON escapes with a letter, and those letters.
const (
	jsonEscaped = "\"\\/\b\f\n\r\t"
	jsonLetters = `"\/bfnrt`
)

func (e *jsonEncoder) string(s string) {
	e.write(`"`)
	plain := 0
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' && c != '/' && c != 0x7f {
			continue
		}
		e.f.vm.meter.tick()
		e.write(s[plain:i])
		if at := strings.IndexByte(jsonEscaped, c); at >= 0 {
			e.write(`\` + jsonLetters[at:at+1])
		} else {
			e.write(fmt.Sprintf(`\u%04x`, c))
		}
		plain = i + 1
	}
	e.write(s[plain:])
	e.write(`"`)
}
