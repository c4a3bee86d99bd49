package commands

import (
	"math/rand/v2"

	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/set"
)

func setCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "SADD", Syntax: "key member [member ...]",
			Arity: -3, Flags: write | denyOOM | fast, Keys: oneKey, Run: sadd,
			Summary: "Adds members, creating the set if needed, and returns how many are new.",
			Costs:   setEditCosts,
			Example: "SADD s 3 1 2\nSADD s 2 4\nSMEMBERS s",
		},
		{
			Name: "SREM", Syntax: "key member [member ...]",
			Arity: -3, Flags: write | fast, Keys: oneKey, Run: removeElements(keyspace.Set, (*set.Set).Remove),
			Summary: "Removes members, and returns how many there were. An emptied set is deleted.",
			Costs:   setEditCosts,
			Example: "SADD s a b\nSREM s b c",
		},
		{
			Name: "SMEMBERS", Syntax: "key",
			Arity: 2, Flags: readOnly, Keys: oneKey, Run: smembers,
			Summary: "Returns every member. A set promises no order, though an intset's ascend.",
			Cost:    "O(N)",
			Example: "SADD s 3 1 2\nSMEMBERS s",
		},
		{
			Name: "SISMEMBER", Syntax: "key member",
			Arity: 3, Flags: readOnly | fast, Keys: oneKey, Run: sismember,
			Summary: "Returns 1 if the set has the member, and 0 if not.",
			Costs:   setLookupCosts,
			Example: "SADD s a\nSISMEMBER s a\nSISMEMBER s b",
		},
		{
			Name: "SMISMEMBER", Syntax: "key member [member ...]",
			Arity: -3, Flags: readOnly | fast, Keys: oneKey, Run: smismember,
			Summary: "Like SISMEMBER, with an answer for each member.",
			Costs:   setLookupCosts,
			Example: "SADD s a\nSMISMEMBER s a b",
		},
		{
			Name: "SCARD", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: countElements(keyspace.Set),
			Summary: "Counts the members. A missing key is an empty set.",
			Cost:    "O(1)",
			Example: "SADD s a b a\nSCARD s",
		},
		{
			Name: "SPOP", Syntax: "key [count]",
			Arity: -2, Flags: write | fast, Keys: oneKey, Run: spop,
			Summary: "Takes a random member out of the set, or up to count of them.",
			Costs:   setEditCosts,
			Example: "SADD s 1 2\nSPOP s 5\nEXISTS s",
		},
		{
			Name: "SRANDMEMBER", Syntax: "key [count]",
			Arity: -2, Flags: readOnly, Keys: oneKey, Run: srandmember,
			Summary: "Returns a random member, or up to count different ones. A negative count gives exactly so many, and allows repeats.",
			Costs:   setCosts("O(1) per member returned", "O(N), and O(1) per member returned", "O(1) per member returned"),
			Example: "SADD s a\nSRANDMEMBER s 2\nSRANDMEMBER s -2",
		},
		{
			Name: "SMOVE", Syntax: "source destination member",
			Arity: 4, Flags: write | fast | mayGrow, Keys: twoKeys, Run: smove,
			Summary: "Moves a member from one set to another in one step. Returns 0 if source lacks it.",
			Costs:   setEditCosts,
			Example: "SADD todo a b\nSMOVE todo done a\nSMEMBERS done",
		},
		{
			Name: "SSCAN", Syntax: "key cursor [MATCH pattern] [COUNT count]",
			Arity: -3, Flags: readOnly, Keys: oneKey, Run: scanElements(keyspace.Set, sscan),
			Summary: "Walks the members a few at a time, as SCAN walks keys. An intset or a listpack comes whole.",
			Costs:   setCosts("O(N), in one call", "O(N), in one call", "O(count) per call"),
			Example: "SADD s 1 12 20\nSSCAN s 0 MATCH 1*",
		},
	}
}

func setCosts(intset, listpack, table string) []engine.Cost {
	return []engine.Cost{{On: "intset", Is: intset}, {On: "listpack", Is: listpack}, {On: "hashtable", Is: table}}
}

var (
	setLookupCosts = setCosts("O(log N) per member, by binary search", "O(N) per member, to walk to it", "O(1) per member")
	setEditCosts   = setCosts("O(N) per member, since the larger ones move", "O(N) per member, to walk to it", "O(1) per member")
)

func findSet(c *engine.Call, key []byte) (*keyspace.Entry, *set.Set, error) {
	return find[*set.Set](c, key, keyspace.Set)
}

func sadd(c *engine.Call, args [][]byte) error {
	e, s, err := findOrCreate[*set.Set](c, args[0], keyspace.Set, args[1:])
	if err != nil {
		return err
	}
	added := s.Add(args[1:]...)
	wrote(c, e, added > 0)
	c.Out.Int(int64(added))
	return nil
}

func smembers(c *engine.Call, args [][]byte) error {
	_, s, err := findSet(c, args[0])
	writeSet(c, s)
	return err
}

func writeSet(c *engine.Call, s *set.Set) {
	c.Out.Set(s.Len())
	for member := range s.All() {
		c.Out.Bulk(member)
	}
}

func sismember(c *engine.Call, args [][]byte) error {
	_, s, err := findSet(c, args[0])
	c.Out.Bool(s.Has(args[1]))
	return err
}

func smismember(c *engine.Call, args [][]byte) error {
	_, s, err := findSet(c, args[0])
	c.Out.Array(len(args) - 1)
	for _, member := range args[1:] {
		c.Out.Bool(s.Has(member))
	}
	return err
}

func spop(c *engine.Call, args [][]byte) error {
	switch {
	case len(args) > 2:
		return errSyntax
	case len(args) == 2:
		return popMembers(c, args[0], args[1])
	}
	e, s, err := findSet(c, args[0])
	if e == nil {
		return nullOr(c, err)
	}
	member := s.At(rand.IntN(s.Len()))
	c.Out.Bulk(member)
	s.Remove(member)
	c.DB.Changed(e)
	return nil
}

func popMembers(c *engine.Call, key, countArg []byte) error {
	count, err := parseAtLeast(countArg, 0, errNotPositive)
	if err != nil {
		return err
	}
	e, s, err := findSet(c, key)
	if e == nil || count == 0 {
		c.Out.Set(0)
		return err
	}
	indexes, err := drawDistinct(c, s.Len(), count)
	if err != nil {
		return err
	}
	c.Out.Set(len(indexes))
	err = c.Bounded(func() {
		for _, index := range indexes {
			c.Out.Bulk(s.At(index))
		}
	})
	switch {
	case err != nil:
		return err
	case len(indexes) == s.Len():
		c.DB.Remove(e)
	default:
		s.RemoveAt(indexes)
		c.DB.Changed(e)
	}
	return nil
}

func srandmember(c *engine.Call, args [][]byte) error {
	switch {
	case len(args) > 2:
		return errSyntax
	case len(args) == 2:
		return sampleMembers(c, args[0], args[1:])
	}
	e, s, err := findSet(c, args[0])
	if e == nil {
		return nullOr(c, err)
	}
	c.Out.Bulk(s.At(rand.IntN(s.Len())))
	return nil
}

func sampleMembers(c *engine.Call, key []byte, options [][]byte) error {
	sample, err := parseSample(options, "")
	if err != nil {
		return err
	}
	e, s, err := findSet(c, key)
	if e == nil {
		c.Out.Array(0)
		return err
	}
	return sample.write(c, s.Len(), func(index int) { c.Out.Bulk(s.At(index)) })
}

func smove(c *engine.Call, args [][]byte) error {
	member := args[2]
	source, from, err := findSet(c, args[0])
	if source == nil {
		return zeroOr(c, err)
	}
	target, to, err := findSet(c, args[1])
	if target != nil {
		err = affordConversion(c, to)
	}
	switch {
	case err != nil:
		return err
	case source == target:
		c.Out.Bool(from.Has(member))
		return nil
	case !from.Remove(member):
		return zeroOr(c, nil)
	case target == nil:
		target, to = create[*set.Set](c, args[1], keyspace.Set)
	}
	wrote(c, target, to.AddOne(member))
	c.DB.Changed(source)
	c.Out.Int(1)
	return nil
}

func sscan(c *engine.Call, s *set.Set, scan elementScan) (at, written int) {
	start, count := s.Scan(scan.cursor, scan.count)
	at = writeCursor(c, start)
	for member := range s.Range(start, count) {
		if scan.matches(member) {
			c.Out.Bulk(member)
			written++
		}
	}
	return at, written
}
