package commands

import (
	"prevlen/engine"
	"prevlen/engine/encoding"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/zset"
)

func zpopCommands() []*engine.Command {
	const (
		jobs     = "ZADD jobs 2 wash 1 cook 3 rest\n"
		manyCost = "O(1) per key, then that of a pop"
	)
	popCosts := zsetCosts("O(N) per member, to move the bytes", "O(log N) per member")
	return []*engine.Command{
		{
			Name: "ZPOPMIN", Syntax: "key [count]",
			Arity: -2, Flags: write | fast, Keys: oneKey, Run: zpop(encoding.Forward),
			Summary: "Takes the member with the lowest score, or up to count of them, and returns each with its score.",
			Costs:   popCosts,
			Example: jobs + "ZPOPMIN jobs",
		},
		{
			Name: "ZPOPMAX", Syntax: "key [count]",
			Arity: -2, Flags: write | fast, Keys: oneKey, Run: zpop(encoding.Backward),
			Summary: "Like ZPOPMIN, from the highest score.",
			Costs:   popCosts,
			Example: jobs + "ZPOPMAX jobs 2",
		},
		{
			Name: "ZMPOP", Syntax: "numkeys key [key ...] MIN|MAX [COUNT count]",
			Arity: -4, Flags: write | movableKeys, Run: zmpop,
			Summary: "Pops from the first of the keys that holds a sorted set, and returns that key with the members.",
			Cost:    manyCost,
			Example: jobs + "ZMPOP 2 none jobs MIN COUNT 2",
		},
		{
			Name: "BZPOPMIN", Syntax: "key [key ...] timeout",
			Arity: -3, Flags: write | blocking | fast, Keys: keySpan(1, -2, 1), Run: bzpop(encoding.Forward),
			Summary: "Like ZPOPMIN on the first of the keys that holds a sorted set, or waits for one as BLPOP does.",
			Cost:    manyCost,
			Example: jobs + "BZPOPMIN urgent jobs 5",
		},
		{
			Name: "BZPOPMAX", Syntax: "key [key ...] timeout",
			Arity: -3, Flags: write | blocking | fast, Keys: keySpan(1, -2, 1), Run: bzpop(encoding.Backward),
			Summary: "Like BZPOPMIN, from the highest score.",
			Cost:    manyCost,
			Example: jobs + "BZPOPMAX jobs 5",
		},
		{
			Name: "BZMPOP", Syntax: "timeout numkeys key [key ...] MIN|MAX [COUNT count]",
			Arity: -5, Flags: write | blocking | movableKeys, Run: bzmpop,
			Summary: "Like ZMPOP, but waits as BLPOP does.",
			Cost:    manyCost,
			Example: jobs + "BZMPOP 5 1 jobs MAX",
		},
	}
}

// zpop makes ZPOPMIN and ZPOPMAX.
func zpop(dir encoding.Direction) engine.Handler {
	return func(c *engine.Call, args [][]byte) (err error) {
		count, counted := 1, len(args) == 2
		switch {
		case len(args) > 2:
			err = errSyntax
		case counted:
			count, err = parseAtLeast(args[1], 0, errNotPositive)
		}
		if err != nil {
			return err
		}
		e, z, err := findZSet(c, args[0])
		if e == nil || count == 0 {
			c.Out.Array(0)
			return err
		}
		count = min(count, z.Len())
		if counted {
			writePairs(c, count, true)
		} else {
			c.Out.Array(2)
		}
		return popScored(c, e, dir, count, counted && c.Out.RESP3)
	}
}

// bzpop makes BZPOPMIN and BZPOPMAX.
func bzpop(dir encoding.Direction) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		keys := args[:len(args)-1]
		deadline, err := parseTimeout(c, args[len(keys)])
		if err != nil {
			return err
		}
		e, err := firstOf(c, keyspace.ZSet, keys, deadline)
		if e == nil {
			return err
		}
		c.Out.Array(3)
		c.Out.Bulk(e.Key)
		return popScored(c, e, dir, 1, false)
	}
}

func zmpop(c *engine.Call, args [][]byte) error  { return popZSets(c, args, nil) }
func bzmpop(c *engine.Call, args [][]byte) error { return popZSets(c, args[1:], args[:1]) }

func popZSets(c *engine.Call, args, timeout [][]byte) error {
	o, err := parseMultiPop(c, args, timeout, "MIN", "MAX")
	if err != nil {
		return err
	}
	e, err := firstOf(c, keyspace.ZSet, o.keys, o.deadline)
	if e == nil {
		return err
	}
	count, dir := min(o.count, e.Value.Len()), encoding.Forward
	if o.end == layout.Tail {
		dir = encoding.Backward
	}
	c.Out.Array(2)
	c.Out.Bulk(e.Key)
	c.Out.Array(count)
	return popScored(c, e, dir, count, true)
}

// popScored writes and removes the first count members in a direction. If
// nested, each has an array of its own with its score.
func popScored(c *engine.Call, e *keyspace.Entry, dir encoding.Direction, count int, nested bool) error {
	z := e.Value.(*zset.ZSet)
	ranks := zset.Span{Count: z.Len()}.Limit(0, int64(count), dir)
	err := c.Bounded(func() {
		for member, f := range z.Range(ranks.Start, ranks.Count, dir) {
			if nested {
				c.Out.Array(2)
			}
			c.Out.Bulk(member)
			writeScore(c, f)
		}
	})
	if err == nil {
		removeRanks(c, e, z, ranks)
	}
	return err
}
