package lua

import (
	"fmt"
	"math"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"prevlen/engine/resp"
	"prevlen/engine/zset/score"
)

func (vm *VM) redisTable() *glua.LTable {
	t := vm.table(library{
		"call":         redisCall,
		"pcall":        func(f frame) int { reply, _ := callCommand(f); return f.results(reply) },
		"error_reply":  redisErrorReply,
		"status_reply": redisStatusReply,
		"sha1hex":      redisSHA1Hex,
		"setresp":      redisSetRESP,
		"log":          redisLog,

		// There is no replica or debugger, and scripts that mention them still run.
		"replicate_commands": func(f frame) int { return f.results(glua.LTrue) },
		"set_repl":           func(frame) int { return 0 },
		"breakpoint":         func(f frame) int { return f.results(glua.LFalse) },
		"debug":              func(frame) int { return 0 },
	}.lacking("redis", "acl_check_cmd"))

	for i, name := range []string{"LOG_DEBUG", "LOG_VERBOSE", "LOG_NOTICE", "LOG_WARNING"} {
		t.RawSetString(name, glua.LNumber(i))
	}
	for i, name := range []string{"REPL_NONE", "REPL_AOF", "REPL_REPLICA", "REPL_ALL"} {
		t.RawSetString(name, glua.LNumber(i))
	}
	t.RawSetString("REPL_SLAVE", t.RawGetString("REPL_REPLICA"))

	var major, minor, patch int
	if _, err := fmt.Sscanf(vm.RedisVersion, "%d.%d.%d", &major, &minor, &patch); err == nil {
		t.RawSetString("REDIS_VERSION", glua.LString(vm.RedisVersion))
		t.RawSetString("REDIS_VERSION_NUM", glua.LNumber(major<<16|minor<<8|patch))
	}
	return t
}

// replyFailure is an error that the client gets as it is, with no position in front.
func replyFailure(reply string) *failure { return &failure{value: errorTable(reply)} }

func redisCall(f frame) int {
	reply, ok := callCommand(f)
	if !ok {
		panic(&failure{value: reply})
	}
	return f.results(reply)
}

// callCommand runs the command that the arguments spell.
func callCommand(f frame) (reply glua.LValue, ok bool) {
	vm := f.vm
	if f.GetTop() == 0 {
		return errorTable("ERR Please specify at least one argument for this redis lib call"), false
	}
	vm.words, vm.request = vm.words[:0], vm.meter.grow(vm.request[:0], 1) // no word may be nil
	for i := 1; i <= f.GetTop(); i++ {
		start := len(vm.request)
		switch arg := f.Get(i).(type) {
		case glua.LString:
			vm.request = vm.meter.append(vm.request, string(arg))
		case glua.LNumber:
			vm.request = appendArgument(vm.request, float64(arg))
		default:
			return errorTable("ERR Lua redis lib command arguments must be strings or integers"), false
		}
		vm.words = append(vm.words, vm.request[start:len(vm.request):len(vm.request)])
	}
	vm.reply = vm.server.Call(vm.reply[:0], vm.words, vm.resp3)
	vm.meter.check() // one command can take long
	reply, _ = vm.readReply(vm.reply)
	return reply, !resp.IsError(vm.reply)
}

func appendArgument(dst []byte, x float64) []byte {
	switch {
	case x == 0:
		return append(dst, '0')
	case math.IsNaN(x):
		return append(dst, formatNumber(x)...)
	}
	return score.Append(dst, x)
}

const badReplyArguments = "ERR wrong number or type of arguments"

func redisErrorReply(f frame) int {
	arg, ok := f.Get(1).(glua.LString)
	if !ok || f.GetTop() != 1 {
		return f.results(errorTable(badReplyArguments))
	}
	code, message, found := strings.Cut(strings.TrimPrefix(string(arg), "-"), " ")
	if !found {
		code, message = "ERR", code
	}
	f.vm.meter.reserve(len(arg))
	return f.results(errorTable(code + " " + strings.Trim(message, "\r\n")))
}

func redisStatusReply(f frame) int {
	if f.GetTop() != 1 || f.Get(1).Type() != glua.LTString {
		return f.results(errorTable(badReplyArguments))
	}
	return f.results(tagged("ok", f.Get(1)))
}

func redisSHA1Hex(f frame) int {
	if f.GetTop() != 1 {
		panic(replyFailure("ERR wrong number of arguments"))
	}
	s, _ := toString(f.Get(1)) // anything else counts as empty
	sum := sha1Hex(f.vm.meter.append(nil, s))
	return f.results(glua.LString(sum[:]))
}

func redisSetRESP(f frame) int {
	if f.GetTop() != 1 {
		panic(replyFailure("ERR redis.setresp() requires one argument."))
	}
	version, _ := toNumber(f.Get(1))
	if version != 2 && version != 3 {
		panic(replyFailure("ERR RESP version must be 2 or 3."))
	}
	f.vm.resp3 = version == 3
	return 0
}

// redisLog checks its arguments and drops the message, as a Redis with no log would.
func redisLog(f frame) int {
	level, ok := toNumber(f.Get(1))
	switch {
	case f.GetTop() < 2:
		panic(replyFailure("ERR redis.log() requires two arguments or more."))
	case !ok:
		panic(replyFailure("ERR First argument must be a number (log level)."))
	case level <= -1 || level >= 4:
		panic(replyFailure("ERR Invalid log level."))
	}
	return 0
}
