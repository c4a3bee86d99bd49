package lua

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// mathTable is gopher-lua's, but with Lua's reading of arguments and Redis's random numbers.
func (vm *VM) mathTable() *glua.LTable {
	functions := library{}
	for name, run := range vm.builtIn(glua.OpenMath) {
		functions[name] = func(f frame) int {
			for i := range max(f.GetTop(), 1) {
				if f.Get(i+1).Type() != glua.LTNumber {
					f.Replace(i+1, glua.LNumber(f.number(i+1)))
				}
			}
			return run(f)
		}
	}
	functions["mod"] = functions["fmod"]
	functions["log10"] = func(f frame) int { return f.results(glua.LNumber(log10(f.number(1)))) }
	functions["random"] = mathRandom
	functions["randomseed"] = func(f frame) int { f.vm.random.seed(uint32(f.int(1))); return 0 }
	t := vm.table(functions)
	t.RawSetString("pi", glua.LNumber(math.Pi))
	t.RawSetString("huge", glua.LNumber(math.Inf(1)))
	return t
}

// log10 is exact at powers of ten, as C's is and Go's is not. Scripts count digits with it.
func log10(x float64) float64 {
	y := math.Log10(x)
	if whole := math.Round(y); math.Abs(whole) < 309 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

// A rand48 is POSIX's lrand48, which Redis uses, so that a seed gives Redis's numbers.
type rand48 struct {
	state  uint64
	seeded bool
}

func newRand48() rand48 { return rand48{state: 0x1234ABCD330E} }

func (r *rand48) seed(seed uint32) { *r = rand48{state: uint64(seed)<<16 | 0x330E, seeded: true} }

func (r *rand48) next() float64 {
	r.state = (r.state*0x5DEECE66D + 0xB) & (1<<48 - 1)
	return float64(r.state>>17%math.MaxInt32) / math.MaxInt32
}

func mathRandom(f frame) int {
	x, n := f.vm.random.next(), f.GetTop()
	if n == 0 {
		return f.results(glua.LNumber(x))
	}
	if n > 2 {
		panic(f.errorf("wrong number of arguments"))
	}
	low, high := 1, f.int(n)
	if n == 2 {
		low = f.int(1)
	}
	if low > high {
		panic(f.badArgument(n, "interval is empty"))
	}
	return f.results(glua.LNumber(math.Floor(x*float64(high-low+1)) + float64(low)))
}

// bits32 is an argument of the bit library: a number rounded and cut to 32 bits.
func (f frame) bits32(n int) uint32 {
	return uint32(truncate(math.Mod(math.RoundToEven(f.number(n)), 1<<32)))
}

func bitLibrary() library {
	result := func(f frame, x uint32) int { return f.results(glua.LNumber(int32(x))) }
	unary := func(apply func(uint32) uint32) func(frame) int {
		return func(f frame) int { return result(f, apply(f.bits32(1))) }
	}
	shift := func(apply func(x uint32, n int) uint32) func(frame) int {
		return func(f frame) int { return result(f, apply(f.bits32(1), int(f.bits32(2)&31))) }
	}
	fold := func(apply func(a, b uint32) uint32) func(frame) int {
		return func(f frame) int {
			x := f.bits32(1)
			for i := 2; i <= f.GetTop(); i++ {
				x = apply(x, f.bits32(i))
			}
			return result(f, x)
		}
	}
	return library{
		"tobit":   unary(func(x uint32) uint32 { return x }),
		"bnot":    unary(func(x uint32) uint32 { return ^x }),
		"bswap":   unary(bits.ReverseBytes32),
		"band":    fold(func(a, b uint32) uint32 { return a & b }),
		"bor":     fold(func(a, b uint32) uint32 { return a | b }),
		"bxor":    fold(func(a, b uint32) uint32 { return a ^ b }),
		"lshift":  shift(func(x uint32, n int) uint32 { return x << n }),
		"rshift":  shift(func(x uint32, n int) uint32 { return x >> n }),
		"arshift": shift(func(x uint32, n int) uint32 { return uint32(int32(x) >> n) }),
		"rol":     shift(bits.RotateLeft32),
		"ror":     shift(func(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) }),
		"tohex":   bitToHex,
	}
}

func bitToHex(f frame) int {
	digits, n := fmt.Sprintf("%08x", f.bits32(1)), f.intOr(2, 8)
	if n < 0 {
		digits, n = strings.ToUpper(digits), -n
	}
	return f.results(glua.LString(digits[8-min(n, 8):]))
}
