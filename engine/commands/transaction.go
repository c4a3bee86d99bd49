package commands

import "prevlen/engine"

func transactionCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name:  "MULTI",
			Arity: 1, Flags: perConnection | fast | allowBusy | immediate, Run: multi,
			Summary: "Starts a transaction: commands are queued until EXEC.",
			Cost:    "O(1)",
			Example: "MULTI\nRPUSH k a\nLLEN k\nEXEC",
		},
		{
			Name:  "EXEC",
			Arity: 1, Flags: perConnection | skipSlowlog | immediate, Run: exec,
			Summary: "Runs the queued commands with no other client between them. It runs none, and returns nil, if a watched key has changed.",
			Cost:    "That of the queued commands",
			Example: "MULTI\nINCR n\nINCR n\nEXEC",
		},
		{
			Name:  "DISCARD",
			Arity: 1, Flags: perConnection | fast | allowBusy | immediate, Run: discard,
			Summary: "Drops the queued commands and the watches.",
			Cost:    "O(1) per watched key",
			Example: "MULTI\nSET k v\nDISCARD\nEXISTS k",
		},
		{
			Name: "WATCH", Syntax: "key [key ...]",
			Arity: -2, Flags: perConnection | fast | allowBusy | immediate, Keys: allKeys, Run: watch,
			Summary: "Makes the next EXEC fail if one of the keys changes or expires first.",
			Cost:    "O(1) per key",
			Example: "WATCH k\nSET k changed\nMULTI\nDEL k\nEXEC",
		},
		{
			Name:  "UNWATCH",
			Arity: 1, Flags: perConnection | fast | allowBusy, Run: unwatch,
			Summary: "Forgets this client's watches.",
			Cost:    "O(1) per watched key",
			Example: "WATCH k\nUNWATCH",
		},
	}
}

func multi(c *engine.Call, _ [][]byte) error {
	if c.InMulti() {
		return engine.Error("ERR MULTI calls can not be nested")
	}
	c.Multi()
	c.Out.OK()
	return nil
}

func exec(c *engine.Call, _ [][]byte) error {
	if !c.InMulti() {
		return engine.Error("ERR EXEC without MULTI")
	}
	return c.Exec()
}

func discard(c *engine.Call, _ [][]byte) error {
	if !c.InMulti() {
		return engine.Error("ERR DISCARD without MULTI")
	}
	c.Discard()
	c.Out.OK()
	return nil
}

func watch(c *engine.Call, keys [][]byte) error {
	if c.InMulti() {
		return engine.Error("ERR WATCH inside MULTI is not allowed")
	}
	for _, key := range keys {
		if err := c.Watch(key); err != nil {
			return err
		}
	}
	c.Out.OK()
	return nil
}

func unwatch(c *engine.Call, _ [][]byte) error {
	c.Unwatch()
	c.Out.OK()
	return nil
}
