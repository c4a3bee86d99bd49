package commands

import (
	"math"
	"time"

	"prevlen/engine"
	"prevlen/engine/lua"
)

func scriptCommands() []*engine.Command {
	const (
		runsScript = noScript | stale | skipMonitor | noMandatoryKeys | movableKeys
		operands   = " numkeys [key [key ...]] [arg [arg ...]]"
		scriptCost = "That of the script and its commands"
		returnOne  = "e0e1f9fabfc9d4800c877a703b823ac0578ff8db"
	)
	return []*engine.Command{
		{
			Name: "EVAL", Syntax: "script" + operands,
			Arity: -3, Flags: runsScript, Run: evaluator{}.run,
			Summary: "Runs a Lua script, which no other client can interrupt. It finds its keys in KEYS and the other arguments in ARGV.",
			Cost:    scriptCost,
			Example: `EVAL "for i=1,3 do redis.call('RPUSH', KEYS[1], i) end" 1 k` + "\nLRANGE k 0 -1",
		},
		{
			Name: "EVAL_RO", Syntax: "script" + operands,
			Arity: -3, Flags: readOnly | runsScript, Run: evaluator{readOnly: true}.run,
			Summary: "Like EVAL, but the script may not write.",
			Cost:    scriptCost,
			Example: "RPUSH k a b\n" + `EVAL_RO "return redis.call('LLEN', KEYS[1])" 1 k`,
		},
		{
			Name: "EVALSHA", Syntax: "sha1" + operands,
			Arity: -3, Flags: runsScript, Run: evaluator{bySHA: true}.run,
			Summary: "Like EVAL, but names a script that SCRIPT LOAD or EVAL has stored.",
			Cost:    scriptCost,
			Example: "SCRIPT LOAD \"return 1\"\nEVALSHA " + returnOne + " 0",
		},
		{
			Name: "EVALSHA_RO", Syntax: "sha1" + operands,
			Arity: -3, Flags: readOnly | runsScript, Run: evaluator{bySHA: true, readOnly: true}.run,
			Summary: "Like EVALSHA, but the script may not write.",
			Cost:    scriptCost,
			Example: "SCRIPT LOAD \"return 1\"\nEVALSHA_RO " + returnOne + " 0",
		},
		{
			Name:    "SCRIPT",
			Arity:   -2,
			Summary: "Manages the stored Lua scripts.",
			Subcommands: []*engine.Command{
				{
					Name: "SCRIPT LOAD", Syntax: "script",
					Arity: 3, Flags: noScript | stale, Run: scriptLoad,
					Summary: "Stores a script without running it, and returns its SHA-1 for EVALSHA.",
					Cost:    "O(N) in the length of the script",
					Example: `SCRIPT LOAD "return 1"`,
				},
				{
					Name: "SCRIPT EXISTS", Syntax: "sha1 [sha1 ...]",
					Arity: -3, Flags: noScript, Run: scriptExists,
					Summary: "Tells which of the scripts are stored.",
					Cost:    "O(1) per script",
					Example: "SCRIPT LOAD \"return 1\"\nSCRIPT EXISTS " + returnOne,
				},
				{
					Name: "SCRIPT FLUSH", Syntax: "[ASYNC | SYNC]",
					Arity: -2, Flags: noScript, Run: scriptFlush,
					Summary: "Forgets every stored script.",
					Cost:    "O(N) in the number of scripts",
					Example: "SCRIPT FLUSH",
				},
				{
					Name:  "SCRIPT KILL",
					Arity: 2, Flags: noScript | allowBusy, Run: scriptKill,
					Summary: "Stops another client's script in Redis. Here it finds none, since a script stops by itself at busy-reply-threshold.",
					Cost:    "O(1)",
				},
			},
		},
	}
}

// A script may take half of what its command may, between these bounds.
const (
	minScriptMemory = 1 << 20
	maxScriptMemory = 256 << 20
)

const errNoScript = engine.Error("NOSCRIPT No matching script. Please use EVAL.")

// An evaluator is one of the four commands that run a script.
type evaluator struct{ bySHA, readOnly bool }

func (e evaluator) run(c *engine.Call, args [][]byte) error {
	if e.bySHA && len(args[0]) != lua.SHALen {
		return errNoScript
	}
	keys, rest, err := cutKeys(args[1], args[2:])
	if err != nil {
		return err
	}
	script, err := e.find(&c.Engine.Scripts, args[0])
	if err != nil {
		return err
	}
	if e.readOnly && script.Declared && !script.ReadOnly {
		return engine.Error("ERR Can not execute a script with write flag using *_ro command.")
	}
	return c.Engine.Scripts.Run(&c.Out, script, lua.Request{
		Keys: keys, Args: rest,
		Server: scriptServer{c, e.readOnly || script.ReadOnly},
		Limits: lua.Limits{
			Time:   time.Duration(min(c.Engine.Settings.ScriptMillis, math.MaxInt32)) * time.Millisecond,
			Memory: min(max(c.Spare()/2, minScriptMemory), maxScriptMemory),
		},
	})
}

func (e evaluator) find(vm *lua.VM, arg []byte) (*lua.Script, error) {
	if !e.bySHA {
		return vm.Compile(arg)
	}
	if script := vm.Find(arg); script != nil {
		return script, nil
	}
	return nil, errNoScript
}

func cutKeys(numkeys []byte, operands [][]byte) (keys, rest [][]byte, err error) {
	n, err := parseInt(numkeys)
	switch {
	case err != nil:
		return nil, nil, err
	case n > int64(len(operands)):
		return nil, nil, engine.Error("ERR Number of keys can't be greater than number of args")
	case n < 0:
		return nil, nil, engine.Error("ERR Number of keys can't be negative")
	}
	return operands[:n], operands[n:], nil
}

// A scriptServer is the engine as a script sees it.
type scriptServer struct {
	call     *engine.Call
	readOnly bool
}

func (s scriptServer) Call(dst []byte, args [][]byte, resp3 bool) []byte {
	return s.call.Nested(dst, args, engine.Script{ReadOnly: s.readOnly, RESP3: resp3})
}

func (s scriptServer) Interrupted() bool { return s.call.Interrupted() }
func (s scriptServer) Stored() int64     { return s.call.Memory().Used }

func scriptLoad(c *engine.Call, args [][]byte) error {
	script, err := c.Engine.Scripts.Load(args[0])
	if err == nil {
		c.Out.BulkString(script.SHA)
	}
	return err
}

func scriptExists(c *engine.Call, args [][]byte) error {
	c.Out.Array(len(args))
	for _, sha := range args {
		c.Out.Bool(c.Engine.Scripts.Find(sha) != nil)
	}
	return nil
}

func scriptFlush(c *engine.Call, args [][]byte) error {
	if len(args) > 1 || len(args) == 1 && !is(args[0], "SYNC") && !is(args[0], "ASYNC") {
		return engine.Error("ERR SCRIPT FLUSH only support SYNC|ASYNC option")
	}
	c.Engine.Scripts.Flush()
	c.Out.OK()
	return nil
}

// scriptKill can only run between scripts, since a script holds the engine's lock.
func scriptKill(*engine.Call, [][]byte) error {
	return engine.Error("NOTBUSY No scripts in execution right now.")
}
