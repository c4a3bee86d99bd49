package commands

import (
	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/set"
)

func setAlgebraCommands() []*engine.Command {
	const (
		interCost = "A lookup in every other set for each member of the smallest"
		allCost   = "O(N) in the members of all the sets"
	)
	return []*engine.Command{
		{
			Name: "SINTER", Syntax: "key [key ...]",
			Arity: -2, Flags: readOnly, Keys: allKeys, Run: sinter,
			Summary: "Returns the members that all the sets have. A missing key is an empty set.",
			Cost:    interCost,
			Example: "SADD a 1 2 3\nSADD b 2 3 4\nSINTER a b",
		},
		{
			Name: "SINTERSTORE", Syntax: "destination key [key ...]",
			Arity: -3, Flags: write | denyOOM, Keys: allKeys, Run: storeCombined((*set.Set).Intersect),
			Summary: "Puts the result of SINTER in place of destination, and returns its size.",
			Cost:    interCost,
			Example: "SADD a 1 2 3\nSADD b 2 3 4\nSINTERSTORE both a b",
		},
		{
			Name: "SINTERCARD", Syntax: "numkeys key [key ...] [LIMIT limit]",
			Arity: -3, Flags: readOnly | movableKeys, Run: sintercard,
			Summary: "Counts the members that all the sets have, and stops early at a limit other than 0.",
			Cost:    interCost,
			Example: "SADD a 1 2 3\nSADD b 2 3 4\nSINTERCARD 2 a b\nSINTERCARD 2 a b LIMIT 1",
		},
		{
			Name: "SUNION", Syntax: "key [key ...]",
			Arity: -2, Flags: readOnly, Keys: allKeys, Run: writeCombined((*set.Set).Merge),
			Summary: "Returns the members that any of the sets has.",
			Cost:    allCost,
			Example: "SADD a 1 2\nSADD b 2 3\nSUNION a b",
		},
		{
			Name: "SUNIONSTORE", Syntax: "destination key [key ...]",
			Arity: -3, Flags: write | denyOOM, Keys: allKeys, Run: storeCombined((*set.Set).Unite),
			Summary: "Puts the result of SUNION in place of destination, and returns its size.",
			Cost:    allCost,
			Example: "SADD a 1 2\nSADD b 2 3\nSUNIONSTORE either a b",
		},
		{
			Name: "SDIFF", Syntax: "key [key ...]",
			Arity: -2, Flags: readOnly, Keys: allKeys, Run: writeCombined((*set.Set).Subtract),
			Summary: "Returns the members of the first set that none of the others has.",
			Cost:    allCost,
			Example: "SADD a 1 2 3\nSADD b 2\nSDIFF a b",
		},
		{
			Name: "SDIFFSTORE", Syntax: "destination key [key ...]",
			Arity: -3, Flags: write | denyOOM, Keys: allKeys, Run: storeCombined((*set.Set).Subtract),
			Summary: "Puts the result of SDIFF in place of destination, and returns its size.",
			Cost:    allCost,
			Example: "SADD a 1 2 3\nSADD b 2\nSDIFFSTORE rest a b",
		},
	}
}

// A setOperation fills an empty set from others, and reports whether it fitted in room bytes.
type setOperation func(result *set.Set, sets []*set.Set, room int64) bool

// findSets gives nil for a missing key.
func findSets(c *engine.Call, keys [][]byte) (sets []*set.Set, err error) {
	sets = make([]*set.Set, len(keys))
	for i := 0; i < len(keys) && err == nil; i++ {
		_, sets[i], err = findSet(c, keys[i])
	}
	return sets, err
}

func combineSets(c *engine.Call, keys [][]byte, fill setOperation) (*set.Set, error) {
	sets, err := findSets(c, keys)
	if err != nil {
		return nil, err
	}
	result := c.DB.NewValue(keyspace.Set).(*set.Set)
	if !fill(result, sets, room(c)) {
		return nil, engine.ErrNoRoom
	}
	return result, c.Afford(result.Size())
}

func writeCombined(operation setOperation) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		result, err := combineSets(c, args, operation)
		writeSet(c, result)
		return err
	}
}

func storeCombined(operation setOperation) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		result, err := combineSets(c, args[1:], operation)
		if err == nil {
			store(c, args[0], keyspace.Set, result)
		}
		return err
	}
}

func sinter(c *engine.Call, args [][]byte) error {
	sets, err := findSets(c, args)
	if err != nil {
		return err
	}
	start, count := len(c.Out.Buf), 0
	for member := range set.Intersection(sets) {
		c.Out.Bulk(member)
		count++
	}
	c.Out.SetAt(start, count)
	return nil
}

func sintercard(c *engine.Call, args [][]byte) error {
	keyCount, err := parseAtLeast(args[0], 1, engine.Error("ERR numkeys should be greater than 0"))
	if err != nil {
		return err
	}
	if keyCount >= len(args) {
		return engine.Error("ERR Number of keys can't be greater than number of args")
	}
	var limit, count int
	for options := args[1+keyCount:]; len(options) > 0; options = options[2:] {
		if len(options) < 2 || !is(options[0], "LIMIT") {
			return errSyntax
		}
		limit, err = parseCardLimit(options[1])
		if err != nil {
			return err
		}
	}
	sets, err := findSets(c, args[1:1+keyCount])
	if err != nil {
		return err
	}
	for range set.Intersection(sets) {
		count++
		if count == limit {
			break
		}
	}
	c.Out.Int(int64(count))
	return nil
}
