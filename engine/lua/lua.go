// Package lua runs the scripts of EVAL. It takes a script, its keys and
// arguments, and a function that runs commands, and writes the reply as RESP.
//
// gopher-lua supplies the compiler, the virtual machine and most of math. The
// string and table libraries are written here, since one call of gopher-lua's
// can run or allocate without end, and since they give other results than Lua's:
// string.format is Go's, and string.upper rewrites bytes that are not UTF-8.
package lua

import (
	"errors"
	"fmt"
	"strings"
	"time"

	glua "github.com/yuin/gopher-lua"

	"prevlen/engine/resp"
)

// A Request is one run of a script.
type Request struct {
	Keys, Args [][]byte
	Server     Server
	Limits     Limits
}

// A Server is what a script may ask of the engine that runs it.
type Server interface {
	// Call runs a command and appends its reply to dst.
	Call(dst []byte, args [][]byte, resp3 bool) []byte
	// Interrupted reports whether the user wants the script stopped.
	Interrupted() bool
	// Stored is the memory that the keys take, which is not charged to the script.
	Stored() int64
}

// Limits bound one run.
type Limits struct {
	Time   time.Duration // 0 is no limit
	Memory int64         // bytes
}

// A VM holds an engine's scripts and runs them one at a time. The zero value is
// ready to use, and costs nothing until the first run.
type VM struct {
	RedisVersion string // as in "8.8.0"
	cache

	root      *glua.LState
	globals   *glua.LTable                  // what the read-only root.Env shows
	protected map[*glua.LTable]*glua.LTable // read-only views, and the tables behind them
	null      *glua.LUserData               // cjson.null
	idle      []*glua.LState

	// The run in progress.
	server Server
	meter  meter
	resp3  bool // set by redis.setresp
	random rand48

	// Buffers of redis.call.
	words   [][]byte
	request []byte
	reply   []byte
}

// Run runs a script and writes its result. If it fails, Run writes nothing and
// returns the error reply. Commands that it had called by then stay done.
func (vm *VM) Run(out *resp.Writer, script *Script, request Request) error {
	if vm.root == nil {
		vm.open()
	}
	vm.server, vm.resp3 = request.Server, false
	vm.meter.start(request.Server, request.Limits)
	vm.globals.RawSetString("KEYS", vm.stringArray(request.Keys))
	vm.globals.RawSetString("ARGV", vm.stringArray(request.Args))
	if script.function == nil {
		script.function = vm.root.NewFunctionFromProto(script.proto)
	}

	start := len(out.Buf)
	failure := vm.try(func(state *glua.LState) {
		state.Push(script.function)
		state.Call(0, 1)
		vm.writeReply(out, state.Get(-1), 0)
	})
	vm.finish()
	if failure == nil {
		return nil
	}
	out.Buf = out.Buf[:start]
	if failure.line == 0 {
		return errors.New(failure.reply())
	}
	return fmt.Errorf("%s script: %s, on @%s:%d.", failure.reply(), script.SHA, chunkName, failure.line) //nolint:revive,staticcheck // Redis's text
}

// finish drops what a run left behind.
func (vm *VM) finish() {
	vm.globals.RawSetString("KEYS", glua.LFalse)
	vm.globals.RawSetString("ARGV", glua.LFalse)
	vm.server, vm.meter.server = nil, nil
	if vm.random.seeded {
		vm.random = newRand48()
	}
	if vm.meter.measured { // only a long or large run can have grown these
		vm.idle, vm.words, vm.request, vm.reply = nil, nil, nil, nil
	}
}

func (vm *VM) stringArray(values [][]byte) *glua.LTable {
	t := vm.root.CreateTable(len(values), 0)
	for i, value := range values {
		t.RawSetInt(i+1, glua.LString(value))
	}
	return t
}

// A failure is a Lua error on its way up the stack, as a panic.
type failure struct {
	value glua.LValue
	line  int  // in the script, or 0
	stop  bool // a limit was passed, so pcall must not catch it
}

// reply is the failure as the text of an error reply.
func (f *failure) reply() string {
	t, ok := f.value.(*glua.LTable)
	if !ok {
		return "ERR " + display(f.value)
	}
	if message, ok := toString(t.RawGetString("err")); ok {
		return strings.TrimRight(message, "\r\n")
	}
	return "ERR unknown error"
}

// try runs body on a stack of its own, and returns what it raised.
//
// gopher-lua's PCall will not do. It cuts the closures of surviving frames off
// from their variables, builds a traceback with a line for each tail call ever
// made, and would let a script catch the panic that stops it. A stack that has
// failed is simply dropped.
func (vm *VM) try(body func(state *glua.LState)) (failed *failure) {
	state := vm.takeStack()
	defer func() {
		switch raised := recover().(type) {
		case nil:
			state.SetTop(0)
			vm.idle = append(vm.idle, state)
			return
		case *failure:
			failed = raised
		case string: // how gopher-lua reports that it has run out of frames
			failed = &failure{value: glua.LString(position(state, 0) + "stack overflow")}
		default:
			failed = &failure{value: glua.LString(fmt.Sprint(raised))}
		}
		if failed.line == 0 {
			failed.line = scriptLine(state)
		}
	}()
	body(state)
	return nil
}

func (vm *VM) takeStack() *glua.LState {
	if last := len(vm.idle) - 1; last >= 0 {
		state := vm.idle[last]
		vm.idle = vm.idle[:last]
		return state
	}
	state, _ := vm.root.NewThread()
	state.SetContext(&vm.meter)
	state.Panic = func(state *glua.LState) { panic(&failure{value: state.Get(-1)}) }
	return state
}

// locate tells where the function at a level of the stack is. The line is 0
// unless that is a Lua function.
func locate(state *glua.LState, level int) (chunk string, line int) {
	info, ok := state.GetStack(level)
	if !ok {
		return "", 0
	}
	if _, err := state.GetInfo("Sl", info, glua.LNil); err != nil {
		return "", 0
	}
	return info.Source, max(info.CurrentLine, 0)
}

// position is the "user_script:3: " that begins a message.
func position(state *glua.LState, level int) string {
	chunk, line := locate(state, level)
	if line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", chunk, line)
}

// scriptLine is the line that is running, or that called the running library function.
func scriptLine(state *glua.LState) int {
	_, line := locate(state, 0)
	if line == 0 {
		_, line = locate(state, 1)
	}
	return line
}
