package commands

import (
	"prevlen/engine"
	"prevlen/engine/keyspace"
)

func keyCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "DEL", Syntax: "key [key ...]",
			Arity: -2, Flags: write, Keys: allKeys, Run: del,
			Summary: "Deletes keys, and returns how many existed.",
			Cost:    "O(1) per key, and O(N) to free a value of N nodes",
			Example: "SET a 1\nDEL a none",
		},
		{
			Name: "UNLINK", Syntax: "key [key ...]",
			Arity: -2, Flags: write | fast, Keys: allKeys, Run: del,
			Summary: "Like DEL, but Redis frees a large value in the background.",
			Cost:    "O(1) per key",
			Example: "SET a 1\nUNLINK a",
		},
		{
			Name: "EXISTS", Syntax: "key [key ...]",
			Arity: -2, Flags: readOnly | fast, Keys: allKeys, Run: exists,
			Summary: "Counts how many of the keys exist.",
			Cost:    "O(1) per key",
			Example: "SET a 1\nEXISTS a none",
		},
		{
			Name: "TOUCH", Syntax: "key [key ...]",
			Arity: -2, Flags: readOnly | fast, Keys: allKeys, Run: exists,
			Summary: "Counts how many of the keys exist. Redis also marks them as just used, for eviction.",
			Cost:    "O(1) per key",
			Example: "SET a 1\nTOUCH a none",
		},
		{
			Name: "TYPE", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: keyType,
			Summary: "Names a key's type: string, list, hash, set, zset or none.",
			Cost:    "O(1)",
			Example: "RPUSH k a\nTYPE k",
		},
		{
			Name: "RENAME", Syntax: "key newkey",
			Arity: 3, Flags: write | mayGrow, Keys: twoKeys, Run: rename,
			Summary: "Gives a value a new key, replacing whatever was there. Its lifetime and encoding stay.",
			Cost:    "O(1)",
			Example: "RPUSH old a\nRENAME old new\nLLEN new",
		},
		{
			Name: "RENAMENX", Syntax: "key newkey",
			Arity: 3, Flags: write | fast | mayGrow, Keys: twoKeys, Run: renamenx,
			Summary: "Like RENAME, but only if newkey is missing.",
			Cost:    "O(1)",
			Example: "MSET a 1 b 2\nRENAMENX a b\nRENAMENX a c",
		},
		{
			Name: "COPY", Syntax: "source destination [DB index] [REPLACE]",
			Arity: -3, Flags: write | denyOOM, Keys: twoKeys, Run: copyKey,
			Summary: "Copies a value with its lifetime and encoding. An existing destination needs REPLACE.",
			Cost:    "O(N) in the size of the value",
			Example: "RPUSH k a b c\nCOPY k backup\nLLEN backup",
		},
		{
			Name: "MOVE", Syntax: "key index",
			Arity: 3, Flags: write | fast, Keys: oneKey, Run: move,
			Summary: "Moves a key to another database, unless it exists there.",
			Cost:    "O(1)",
			Example: "SET k v\nMOVE k 1\nEXISTS k",
		},
	}
}

func del(c *engine.Call, keys [][]byte) error {
	var deleted int64
	for _, key := range keys {
		if e := c.DB.Find(key); e != nil {
			c.DB.Remove(e)
			deleted++
		}
	}
	c.Out.Int(deleted)
	return nil
}

func exists(c *engine.Call, keys [][]byte) error {
	var found int64
	for _, key := range keys {
		if c.DB.Has(key) {
			found++
		}
	}
	c.Out.Int(found)
	return nil
}

func keyType(c *engine.Call, args [][]byte) error {
	if kind, exists := c.DB.KindOf(args[0]); exists {
		c.Out.Status(kind.String())
	} else {
		c.Out.Status("none")
	}
	return nil
}

func rename(c *engine.Call, args [][]byte) error {
	source := c.DB.Find(args[0])
	if source == nil {
		return errNoSuchKey
	}
	if string(source.Key) != string(args[1]) {
		c.DB.Move(source, c.DB, args[1])
	}
	c.Out.OK()
	return nil
}

func renamenx(c *engine.Call, args [][]byte) error {
	source := c.DB.Find(args[0])
	if source == nil {
		return errNoSuchKey
	}
	moveIfFree(c, source, c.DB, args[1])
	return nil
}

func move(c *engine.Call, args [][]byte) error {
	target, err := parseDB(c, args[1])
	if err != nil {
		return err
	}
	if target == c.DB {
		return errSameObject
	}
	moveIfFree(c, c.DB.Find(args[0]), target, args[0])
	return nil
}

func moveIfFree(c *engine.Call, source *keyspace.Entry, target *engine.DB, key []byte) {
	free := source != nil && !target.Has(key)
	if free {
		c.DB.Move(source, target, key)
	}
	c.Out.Bool(free)
}

func copyKey(c *engine.Call, args [][]byte) (err error) {
	target, replace := c.DB, false
	for options := args[2:]; len(options) > 0; options = options[1:] {
		switch {
		case is(options[0], "REPLACE"):
			replace = true
		case is(options[0], "DB") && len(options) > 1:
			options = options[1:]
			target, err = parseDB(c, options[0])
			if err != nil {
				return err
			}
		default:
			return errSyntax
		}
	}
	if target == c.DB && string(args[0]) == string(args[1]) {
		return errSameObject
	}
	source := c.DB.Find(args[0])
	if source == nil || !replace && target.Has(args[1]) {
		return zeroOr(c, nil)
	}
	if err := c.Afford(source.Size()); err != nil {
		return err
	}
	c.DB.Copy(source, target, args[1])
	c.Out.Int(1)
	return nil
}
