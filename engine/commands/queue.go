package commands

import (
	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/list"
)

func queueCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "LMOVE", Syntax: "source destination LEFT|RIGHT LEFT|RIGHT",
			Arity: 5, Flags: write | denyOOM, Keys: twoKeys, Run: lmove,
			Summary: "Pops from one end of source and pushes to one end of destination, in one step. With the same key twice, it rotates the list.",
			Cost:    "That of a pop and a push",
			Example: "RPUSH k a b c\nLMOVE k k LEFT RIGHT\nLRANGE k 0 -1",
		},
		{
			Name: "RPOPLPUSH", Syntax: "source destination",
			Arity: 3, Flags: write | denyOOM, Keys: twoKeys, Run: rpoplpush,
			Summary: "The older spelling of LMOVE source destination RIGHT LEFT.",
			Cost:    "That of a pop and a push",
			Example: "RPUSH k a b c\nRPOPLPUSH k done\nLRANGE done 0 -1",
		},
		{
			Name: "LMPOP", Syntax: "numkeys key [key ...] LEFT|RIGHT [COUNT count]",
			Arity: -4, Flags: write | movableKeys, Run: lmpop,
			Summary: "Pops from the first of the keys that holds a list, and returns that key with the elements.",
			Cost:    "O(1) per key, then that of a pop",
			Example: "RPUSH k a b c\nLMPOP 2 none k LEFT COUNT 2",
		},
		{
			Name: "BLPOP", Syntax: "key [key ...] timeout",
			Arity: -3, Flags: write | blocking, Keys: keySpan(1, -2, 1), Run: blockingPop(list.Head),
			Summary: "Takes the head of the first of the keys that holds a list, or waits up to timeout seconds for one; 0 waits for ever. The oldest waiter is served first.",
			Cost:    "O(1) per key, then that of a pop",
			Example: "RPUSH jobs a\nBLPOP urgent jobs 5",
		},
		{
			Name: "BRPOP", Syntax: "key [key ...] timeout",
			Arity: -3, Flags: write | blocking, Keys: keySpan(1, -2, 1), Run: blockingPop(list.Tail),
			Summary: "Like BLPOP, from the tail.",
			Cost:    "O(1) per key, then that of a pop",
			Example: "RPUSH jobs a b\nBRPOP jobs 0.5",
		},
		{
			Name: "BLMOVE", Syntax: "source destination LEFT|RIGHT LEFT|RIGHT timeout",
			Arity: 6, Flags: write | denyOOM | blocking, Keys: twoKeys, Run: lmove,
			Summary: "Like LMOVE, but waits for source as BLPOP does. A worker that dies leaves its job in destination.",
			Cost:    "That of a pop and a push",
			Example: "RPUSH jobs a\nBLMOVE jobs working LEFT RIGHT 5\nLRANGE working 0 -1",
		},
		{
			Name: "BRPOPLPUSH", Syntax: "source destination timeout",
			Arity: 4, Flags: write | denyOOM | blocking, Keys: twoKeys, Run: rpoplpush,
			Summary: "The older spelling of BLMOVE source destination RIGHT LEFT timeout.",
			Cost:    "That of a pop and a push",
			Example: "RPUSH jobs a b\nBRPOPLPUSH jobs working 5",
		},
		{
			Name: "BLMPOP", Syntax: "timeout numkeys key [key ...] LEFT|RIGHT [COUNT count]",
			Arity: -5, Flags: write | blocking | movableKeys, Run: blmpop,
			Summary: "Like LMPOP, but waits as BLPOP does.",
			Cost:    "O(1) per key, then that of a pop",
			Example: "RPUSH k a b c\nBLMPOP 5 1 k RIGHT COUNT 2",
		},
	}
}

// blockingPop makes BLPOP and BRPOP.
func blockingPop(end list.End) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		keys := args[:len(args)-1]
		deadline, err := parseTimeout(c, args[len(keys)])
		if err != nil {
			return err
		}
		e, err := firstOf(c, keyspace.List, keys, deadline)
		if e != nil {
			c.Out.Array(2)
			c.Out.Bulk(e.Key)
			e.Value.(*list.List).Pop(end, c.Out.Bulk)
			c.DB.Changed(e)
		}
		return err
	}
}

func lmpop(c *engine.Call, args [][]byte) error  { return popLists(c, args, nil) }
func blmpop(c *engine.Call, args [][]byte) error { return popLists(c, args[1:], args[:1]) }

func popLists(c *engine.Call, args, timeout [][]byte) error {
	o, err := parseMultiPop(c, args, timeout, "LEFT", "RIGHT")
	if err != nil {
		return err
	}
	e, err := firstOf(c, keyspace.List, o.keys, o.deadline)
	if e == nil {
		return err
	}
	c.Out.Array(2)
	c.Out.Bulk(e.Key)
	return popMany(c, e, o.end, o.count)
}

// lmove is also BLMOVE, which has a timeout after the same arguments.
func lmove(c *engine.Call, args [][]byte) error {
	from, err := parseEnd(args[2])
	if err != nil {
		return err
	}
	to, err := parseEnd(args[3])
	if err != nil {
		return err
	}
	return moveElement(c, args, from, to, args[4:])
}

// rpoplpush is also BRPOPLPUSH.
func rpoplpush(c *engine.Call, args [][]byte) error {
	return moveElement(c, args, list.Tail, list.Head, args[2:])
}

func moveElement(c *engine.Call, keys [][]byte, from, to list.End, timeout [][]byte) error {
	deadline, err := parseOptionalTimeout(c, timeout)
	if err != nil {
		return err
	}
	source, sourceList, err := findList(c, keys[0])
	if source == nil && err == nil && deadline != noWait && c.Block(keyspace.List, keys[:1], deadline) {
		return nil
	}
	if source == nil {
		return nullOr(c, err)
	}
	target, targetList, err := findList(c, keys[1])
	switch {
	case err != nil:
		return err
	case target == nil:
		target, targetList = create[*list.List](c, keys[1], keyspace.List)
	case target != source && targetList.Len() == list.MaxLen:
		return errListTooLong
	}
	sourceList.Move(from, targetList, to, c.Out.Bulk)
	c.DB.Changed(target)
	c.DB.Changed(source)
	return nil
}
