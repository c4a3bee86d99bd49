package commands

import (
	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/resp"
	"prevlen/engine/str"
)

func substringCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "APPEND", Syntax: "key value",
			Arity: 3, Flags: write | denyOOM | fast, Keys: oneKey, Run: appendString,
			Summary: "Adds bytes to the end of a string, and returns its length.",
			Cost:    "O(1) per byte added, amortized",
			Example: "APPEND k zip\nAPPEND k list\nGET k",
		},
		{
			Name: "STRLEN", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: strlen,
			Summary: "Counts the bytes of a string.",
			Cost:    "O(1)",
			Example: "SET k 队列\nSTRLEN k",
		},
		{
			Name: "GETRANGE", Syntax: "key start stop",
			Arity: 4, Flags: readOnly, Keys: oneKey, Run: getrange,
			Summary: "Returns the bytes of a string from start to stop, both included. -1 is the last.",
			Cost:    "O(1) per byte returned",
			Example: "SET k ziplist\nGETRANGE k 0 2\nGETRANGE k -4 -1",
		},
		{
			Name: "SUBSTR", Syntax: "key start stop",
			Arity: 4, Flags: readOnly, Keys: oneKey, Run: getrange,
			Summary: "The older name of GETRANGE.",
			Cost:    "O(1) per byte returned",
			Example: "SET k ziplist\nSUBSTR k 0 2",
		},
		{
			Name: "SETRANGE", Syntax: "key offset value",
			Arity: 4, Flags: write | denyOOM, Keys: oneKey, Run: setrange,
			Summary: "Overwrites part of a string, and returns its length. A gap before the offset is filled with zero bytes.",
			Cost:    "O(1) per byte written or added",
			Example: "SET k ziplist\nSETRANGE k 3 code\nGET k",
		},
	}
}

func strlen(c *engine.Call, args [][]byte) error {
	e, err := c.DB.FindKind(args[0], keyspace.String)
	if err == nil {
		c.Out.Int(int64(length(e)))
	}
	return err
}

func getrange(c *engine.Call, args [][]byte) error {
	start, stop, err := parseIntPair(args[1], args[2])
	if err != nil {
		return err
	}
	e, s, err := findString(c, args[0])
	if err != nil {
		return err
	}
	if e == nil || stop < start && start < 0 {
		c.Out.BulkString("")
		return nil
	}
	// Unlike LRANGE, a stop before the beginning still takes the first byte.
	first, count := engine.Span(start, max(stop, -int64(s.Len())), s.Len())
	c.Out.Bulk(s.Bytes()[first : first+count])
	return nil
}

func appendString(c *engine.Call, args [][]byte) error {
	e, s, err := findString(c, args[0])
	switch {
	case err != nil:
		return err
	case e == nil:
		c.Out.Int(int64(length(setString(c, nil, args[0], args[1]))))
		return nil
	}
	return writeAt(c, e, args[0], int64(s.Len()), args[1])
}

func setrange(c *engine.Call, args [][]byte) error {
	offset, err := parseInt(args[1])
	if err != nil {
		return err
	}
	if offset < 0 {
		return engine.Error("ERR offset is out of range")
	}
	if len(args[2]) == 0 {
		return strlen(c, args)
	}
	e, _, err := findString(c, args[0])
	if err != nil {
		return err
	}
	return writeAt(c, e, args[0], offset, args[2])
}

// writeAt edits the string at key, given its entry or nil, and answers with its length.
func writeAt(c *engine.Call, e *keyspace.Entry, key []byte, offset int64, value []byte) error {
	if offset > int64(resp.MaxValue-len(value)) {
		return engine.Error("ERR string exceeds maximum allowed size (proto-max-bulk-len)")
	}
	end := int(offset) + len(value)
	growth := int64(end)
	if e != nil {
		growth = e.Value.(*str.String).Growth(end)
	}
	if err := c.Afford(growth); err != nil {
		return err
	}
	if e == nil {
		e = c.DB.Create(key, keyspace.String)
	}
	e.Value.(*str.String).WriteAt(int(offset), value)
	c.DB.Changed(e)
	c.Out.Int(int64(length(e)))
	return nil
}
