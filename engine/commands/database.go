package commands

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strconv"

	"prevlen/engine"
	"prevlen/engine/keyspace"
)

func databaseCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "KEYS", Syntax: "pattern",
			Arity: 2, Flags: readOnly, Run: keys,
			Summary: "Returns every key that matches a pattern of *, ? and [a-z], in no set order.",
			Cost:    "O(N) in the keys of the database",
			Example: "MSET job:1 a user:1 b\nKEYS job:*",
		},
		{
			Name: "SCAN", Syntax: "cursor [MATCH pattern] [COUNT count] [TYPE type]",
			Arity: -2, Flags: readOnly, Run: scan,
			Summary: "Returns the next cursor and a few keys. From 0 until it gives 0 again, it finds every key that existed throughout, some perhaps twice.",
			Cost:    "O(count) per call",
			Example: "MSET a 1 b 2 c 3\nSCAN 0 COUNT 2\nSCAN 1 COUNT 2",
		},
		{
			Name:  "RANDOMKEY",
			Arity: 1, Flags: readOnly, Run: randomkey,
			Summary: "Returns any one key, or nil if there are none.",
			Cost:    "O(1)",
			Example: "SET only 1\nRANDOMKEY",
		},
		{
			Name:  "DBSIZE",
			Arity: 1, Flags: readOnly | fast, Run: dbsize,
			Summary: "Counts the keys of the current database.",
			Cost:    "O(1)",
			Example: "MSET a 1 b 2\nDBSIZE",
		},
		{
			Name: "FLUSHDB", Syntax: "[ASYNC|SYNC]",
			Arity: -1, Flags: write, Run: flushdb,
			Summary: "Deletes every key of the current database.",
			Cost:    "O(N) in the keys",
			Example: "SET k v\nFLUSHDB\nDBSIZE",
		},
		{
			Name: "FLUSHALL", Syntax: "[ASYNC|SYNC]",
			Arity: -1, Flags: write, Run: flushall,
			Summary: "Deletes every key of all 16 databases.",
			Cost:    "O(N) in the keys",
			Example: "SET k v\nFLUSHALL\nDBSIZE",
		},
		{
			Name: "SELECT", Syntax: "index",
			Arity: 2, Flags: anyTime | fast, Run: selectDB,
			Summary: "Switches this client to a database, from 0 to 15.",
			Cost:    "O(1)",
			Example: "SET k v\nSELECT 1\nEXISTS k\nSELECT 0",
		},
		{
			Name: "SWAPDB", Syntax: "index index",
			Arity: 3, Flags: write | fast, Run: swapdb,
			Summary: "Exchanges the contents of two databases, for all clients.",
			Cost:    "O(1) per key that is watched or waited on",
			Example: "SET k v\nSWAPDB 0 1\nEXISTS k",
		},
	}
}

func selectDB(c *engine.Call, args [][]byte) error {
	db, err := parseDB(c, args[0])
	if err != nil {
		return err
	}
	c.Select(db)
	c.Out.OK()
	return nil
}

func swapdb(c *engine.Call, args [][]byte) error {
	var pair [2]*engine.DB
	for i, which := range []engine.Error{"first", "second"} {
		if _, err := parseIntBetween(args[i], math.MinInt32, math.MaxInt32); err != nil {
			return "ERR invalid " + which + " DB index"
		}
		pair[i], _ = parseDB(c, args[i])
	}
	a, b := pair[0], pair[1]
	if a == nil || b == nil {
		return errNoSuchDB
	}
	if a != b {
		a.Swap(b)
	}
	c.Out.OK()
	return nil
}

func dbsize(c *engine.Call, _ [][]byte) error {
	c.Out.Int(int64(c.DB.Len()))
	return nil
}

func flushdb(c *engine.Call, args [][]byte) error {
	return flush(c, c.DB.Index(), c.DB.Index()+1, args)
}

func flushall(c *engine.Call, args [][]byte) error { return flush(c, 0, engine.Databases, args) }

func flush(c *engine.Call, from, to int, args [][]byte) error {
	if len(args) > 1 || len(args) == 1 && !is(args[0], "SYNC") && !is(args[0], "ASYNC") {
		return errSyntax
	}
	for i := from; i < to; i++ {
		c.Database(i).Flush()
	}
	c.Out.OK()
	return nil
}

func randomkey(c *engine.Call, _ [][]byte) error {
	if c.DB.Len() == 0 {
		return nullOr(c, nil)
	}
	key, _ := c.DB.At(rand.IntN(c.DB.Len()))
	c.Out.Bulk(key)
	return nil
}

func keys(c *engine.Call, args [][]byte) error {
	return writeKeys(c, 0, c.DB.Len(), scanOptions{pattern: string(args[0])})
}

// scan's cursor is how many of the keyspace's positions are still to be visited.
func scan(c *engine.Call, args [][]byte) error {
	cursor, err := parseCursor(args[0])
	if err != nil {
		return err
	}
	o, err := parseScanOptions(args[1:], keyspace.String)
	if err != nil {
		return err
	}
	start, end := o.window(cursor, c.DB.Len())
	c.Out.Array(2)
	c.Out.BulkString(strconv.Itoa(start))
	return writeKeys(c, start, end, o)
}

// writeKeys writes the keys, from position start up to end, that pass the options.
func writeKeys(c *engine.Call, start, end int, o scanOptions) error {
	glob, at, found := newGlob(o.pattern), len(c.Out.Buf), 0
	for position := start; position < end; position++ {
		key, kind := c.DB.At(position)
		if (o.kind == nil || bytes.EqualFold(o.kind, []byte(kind.String()))) && glob.matches(key) {
			c.Out.Bulk(key)
			found++
		}
		if glob.exhausted() {
			return errPatternTooSlow
		}
	}
	c.Out.ArrayAt(at, found)
	return nil
}
