package lua

import (
	"maps"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// maxArray is the first index that a table keeps in its hash part. gopher-lua
// fills the array up to any lower index, so t[6e7] = 1 would take a gigabyte.
const maxArray = 1 << 20

const (
	maxCallDepth = 20000   // as in Lua
	maxResults   = 8000    // likewise
	maxRegisters = 1 << 20 // of all frames; the stack grows by a fixed step, in quadratic time
)

const readOnlyMessage = "Attempt to modify a readonly table"

func init() { glua.MaxArrayIndex = maxArray }

// A library is a set of functions by name.
type library map[string]func(f frame) int

// open builds everything that scripts share. They see it only through
// read-only views, so that none can leave anything behind for the next.
func (vm *VM) open() {
	state := glua.NewState(glua.Options{
		SkipOpenLibs: true, CallStackSize: maxCallDepth, MinimizeStackMemory: true,
		RegistrySize: 256, RegistryGrowStep: 8192, RegistryMaxSize: maxRegisters,
	})
	vm.root, vm.protected, vm.random = state, map[*glua.LTable]*glua.LTable{}, newRand48()
	vm.null = &glua.LUserData{Metatable: glua.LNil}

	vm.globals = vm.table(vm.baseLibrary())
	vm.globals.Metatable = vm.table(library{"__index": missingGlobal})
	state.Env = vm.protect(vm.globals)
	vm.globals.RawSetString("_G", state.Env)
	vm.globals.RawSetString("_VERSION", glua.LString("Lua 5.1"))

	add := func(name string, t *glua.LTable) { vm.globals.RawSetString(name, vm.protect(t)) }
	stringTable := vm.table(stringLibrary())
	add("string", stringTable)
	add("table", vm.table(tableLibrary()))
	add("math", vm.mathTable())
	add("bit", vm.table(bitLibrary()))
	add("cjson", vm.cjsonTable())
	add("redis", vm.redisTable())
	add("os", vm.table(library{"clock": osClock}))
	add("cmsgpack", vm.table(library{}.lacking("cmsgpack", "pack", "unpack", "unpack_one", "unpack_limit")))
	add("struct", vm.table(library{}.lacking("struct", "pack", "unpack", "size")))
	add("coroutine", vm.table(library{}.lacking("coroutine", "create", "resume", "running", "status", "wrap", "yield")))

	// These make arithmetic read strings, and word its errors, as Lua does.
	state.SetMetatable(glua.LNil, vm.table(arithmetic()))
	state.SetMetatable(glua.LFalse, vm.table(arithmetic()))
	stringMeta := vm.table(arithmetic())
	stringMeta.RawSetString("__index", stringTable)
	visible := state.CreateTable(0, 1)
	visible.RawSetString("__index", vm.globals.RawGetString("string"))
	stringMeta.RawSetString("__metatable", vm.protect(visible))
	state.SetMetatable(glua.LString(""), stringMeta)
}

// builtIn returns the functions of one of gopher-lua's libraries. Opening one
// fills in globals that no script sees.
func (vm *VM) builtIn(open glua.LGFunction) library {
	functions := library{}
	open(vm.root)
	vm.root.CheckTable(-1).ForEach(func(name, value glua.LValue) {
		if function, ok := value.(*glua.LFunction); ok {
			functions[name.String()] = func(f frame) int { return function.GFunction(f.LState) }
		}
	})
	vm.root.Pop(1)
	return functions
}

func (vm *VM) table(functions library) *glua.LTable {
	t := vm.root.CreateTable(0, len(functions))
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		t.RawSetString(name, vm.function(name, functions[name]))
	}
	return t
}

func (vm *VM) function(name string, run func(f frame) int) *glua.LFunction {
	return vm.root.NewFunction(func(state *glua.LState) int {
		vm.meter.tick()
		return run(frame{state, vm, name})
	})
}

// protect returns a read-only view of t: an empty table that forwards reads.
func (vm *VM) protect(t *glua.LTable) *glua.LTable {
	meta := vm.table(library{"__newindex": func(f frame) int { panic(f.errorf(readOnlyMessage)) }})
	meta.RawSetString("__index", t)
	view := &glua.LTable{Metatable: meta}
	vm.protected[view] = t
	return view
}

// contents is t, or the table behind it if it is a read-only view.
func (vm *VM) contents(t *glua.LTable) *glua.LTable {
	if t.Metatable != glua.LNil && vm.protected[t] != nil {
		return vm.protected[t]
	}
	return t
}

func missingGlobal(f frame) int {
	panic(f.errorf("Script attempted to access nonexistent global variable '%s'", display(f.Get(2))))
}

// lacking adds functions that Redis has and this package does not.
func (l library) lacking(table string, names ...string) library {
	for _, name := range names {
		l[name] = func(f frame) int {
			panic(f.errorf("this engine lacks %s.%s; prevlen -u redis://HOST:PORT runs the script on a real server", table, name))
		}
	}
	return l
}
