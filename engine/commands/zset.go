package commands

import (
	"math/rand/v2"

	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/zset"
	"prevlen/engine/zset/score"
)

func zsetCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "ZADD", Syntax: "key [NX|XX] [GT|LT] [CH] [INCR] score member [score member ...]",
			Arity: -4, Flags: write | denyOOM | fast, Keys: oneKey, Run: zadd(0),
			Summary: "Gives each member its score, and returns how many are new, or with CH how many changed. NX only adds and XX only updates; GT only raises a score and LT only lowers one. INCR acts as ZINCRBY.",
			Costs:   orderCosts,
			Example: "ZADD board 10 ann 20 bo\nZADD board GT CH 15 ann 5 bo\nZRANGE board 0 -1 WITHSCORES",
		},
		{
			Name: "ZINCRBY", Syntax: "key increment member",
			Arity: 4, Flags: write | denyOOM | fast, Keys: oneKey, Run: zadd(zset.Increment),
			Summary: "Adds to a member's score, which starts at 0, and returns the sum.",
			Costs:   orderCosts,
			Example: "ZINCRBY board 10 ann\nZINCRBY board 2.5 ann",
		},
		{
			Name: "ZREM", Syntax: "key member [member ...]",
			Arity: -3, Flags: write | fast, Keys: oneKey, Run: removeElements(keyspace.ZSet, (*zset.ZSet).Remove),
			Summary: "Removes members, and returns how many there were. An emptied sorted set is deleted.",
			Costs:   orderCosts,
			Example: "ZADD board 10 ann 20 bo\nZREM board bo cy",
		},
		{
			Name: "ZCARD", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: countElements(keyspace.ZSet),
			Summary: "Counts the members. A missing key is an empty sorted set.",
			Cost:    "O(1)",
			Example: "ZADD board 10 ann 20 bo\nZCARD board",
		},
		{
			Name: "ZSCORE", Syntax: "key member",
			Arity: 3, Flags: readOnly | fast, Keys: oneKey, Run: zscore,
			Summary: "Returns a member's score, or nil.",
			Costs:   scoreCosts,
			Example: "ZADD board 1.5 ann\nZSCORE board ann",
		},
		{
			Name: "ZMSCORE", Syntax: "key member [member ...]",
			Arity: -3, Flags: readOnly | fast, Keys: oneKey, Run: zmscore,
			Summary: "Returns the score of each member, with nil for a missing one.",
			Costs:   scoreCosts,
			Example: "ZADD board 10 ann\nZMSCORE board ann bo",
		},
		{
			Name: "ZRANK", Syntax: "key member [WITHSCORE]",
			Arity: -3, Flags: readOnly | fast, Keys: oneKey, Run: zrank("zrank", false),
			Summary: "Returns a member's place, where the lowest score is 0, or nil.",
			Costs:   orderCosts,
			Example: "ZADD board 10 ann 20 bo\nZRANK board bo\nZRANK board bo WITHSCORE",
		},
		{
			Name: "ZREVRANK", Syntax: "key member [WITHSCORE]",
			Arity: -3, Flags: readOnly | fast, Keys: oneKey, Run: zrank("zrevrank", true),
			Summary: "Like ZRANK, where the highest score is 0.",
			Costs:   orderCosts,
			Example: "ZADD board 10 ann 20 bo\nZREVRANK board bo",
		},
		{
			Name: "ZRANDMEMBER", Syntax: "key [count [WITHSCORES]]",
			Arity: -2, Flags: readOnly, Keys: oneKey, Run: zrandmember,
			Summary: "Returns a random member, or up to count different ones. A negative count gives exactly so many, and allows repeats.",
			Costs:   zsetCosts("O(N), and O(1) per member returned", "O(1) per member returned"),
			Example: "ZADD board 10 ann\nZRANDMEMBER board -2 WITHSCORES",
		},
		{
			Name: "ZSCAN", Syntax: "key cursor [MATCH pattern] [COUNT count]",
			Arity: -3, Flags: readOnly, Keys: oneKey, Run: scanElements(keyspace.ZSet, zscan),
			Summary: "Walks the members and their scores a few at a time, as SCAN walks keys. A small sorted set comes whole.",
			Costs:   zsetCosts("O(N), in one call", "O(count) per call"),
			Example: "ZADD board 10 ann 20 bo\nZSCAN board 0 MATCH a*",
		},
	}
}

func zsetCosts(packed, skiplist string) []engine.Cost {
	return []engine.Cost{{On: "ziplist, listpack", Is: packed}, {On: "skiplist", Is: skiplist}}
}

var (
	orderCosts = zsetCosts("O(N) per member, to walk to it", "O(log N) per member")
	scoreCosts = zsetCosts("O(N) per member, to walk to it", "O(1) per member, from the hashtable beside it")
)

func findZSet(c *engine.Call, key []byte) (*keyspace.Entry, *zset.ZSet, error) {
	return find[*zset.ZSet](c, key, keyspace.ZSet)
}

func writeScore(c *engine.Call, f float64) {
	var text [score.MaxLen]byte
	c.Out.Double(score.Append(text[:0], f))
}

// writeScored writes one of the elements that writePairs announced.
func writeScored(c *engine.Call, member []byte, f float64, withScore bool) {
	if !withScore {
		c.Out.Bulk(member)
		return
	}
	startPair(c)
	c.Out.Bulk(member)
	writeScore(c, f)
}

type zaddRequest struct {
	options      zset.Options
	countUpdates bool     // CH
	items        [][]byte // score, member, score, member
}

func (r *zaddRequest) has(options zset.Options) bool { return r.options&options == options }

func (r *zaddRequest) takeOption(word []byte) bool {
	switch {
	case is(word, "NX"):
		r.options |= zset.OnlyNew
	case is(word, "XX"):
		r.options |= zset.OnlyExisting
	case is(word, "GT"):
		r.options |= zset.OnlyGreater
	case is(word, "LT"):
		r.options |= zset.OnlyLess
	case is(word, "INCR"):
		r.options |= zset.Increment
	case is(word, "CH"):
		r.countUpdates = true
	default:
		return false
	}
	return true
}

func parseZadd(args [][]byte, options zset.Options) (r zaddRequest, err error) {
	r = zaddRequest{options: options, items: args}
	for len(r.items) > 0 && r.takeOption(r.items[0]) {
		r.items = r.items[1:]
	}
	switch {
	case len(r.items) == 0 || len(r.items)%2 != 0:
		return r, errSyntax
	case r.has(zset.OnlyNew | zset.OnlyExisting):
		return r, engine.Error("ERR XX and NX options at the same time are not compatible")
	case r.has(zset.OnlyNew | zset.OnlyGreater), r.has(zset.OnlyNew | zset.OnlyLess), r.has(zset.OnlyGreater | zset.OnlyLess):
		return r, engine.Error("ERR GT, LT, and/or NX options at the same time are not compatible")
	case r.has(zset.Increment) && len(r.items) > 2:
		return r, engine.Error("ERR INCR option supports a single increment-element pair")
	}
	return r, nil
}

// appendScores reads every step-th word, and reports whether all are scores.
func appendScores(scores []float64, words [][]byte, step int) (_ []float64, ok bool) {
	for i := 0; i < len(words); i += step {
		f, ok := score.Parse(words[i])
		if !ok {
			return nil, false
		}
		scores = append(scores, f)
	}
	return scores, true
}

// zadd makes ZADD, and ZINCRBY, which is the same with an option given.
func zadd(given zset.Options) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		r, err := parseZadd(args[1:], given)
		if err != nil {
			return err
		}
		const usualMost = 64 // which stay on the stack
		scores, ok := appendScores(make([]float64, 0, usualMost), r.items, 2)
		if !ok {
			return errNotFloat
		}
		if r.has(zset.OnlyExisting) && !c.DB.Has(args[0]) {
			return r.reply(c, 0, 0, zset.Refused)
		}
		e, z, err := findOrCreate[*zset.ZSet](c, args[0], keyspace.ZSet, r.items)
		if err != nil {
			return err
		}
		return r.apply(c, e, z, scores)
	}
}

func (r *zaddRequest) apply(c *engine.Call, e *keyspace.Entry, z *zset.ZSet, scores []float64) error {
	var (
		added, updated int
		sum            float64
		outcome        zset.Outcome
	)
	z.Expect(r.items)
	for i, f := range scores {
		sum, outcome = z.Add(r.items[2*i+1], f, r.options)
		switch outcome {
		case zset.Added:
			added++
		case zset.Updated:
			updated++
		}
	}
	wrote(c, e, added+updated > 0)
	if r.countUpdates {
		added += updated
	}
	return r.reply(c, added, sum, outcome)
}

// reply answers with the count, or after INCR with what became of the one member.
func (r *zaddRequest) reply(c *engine.Call, count int, sum float64, outcome zset.Outcome) error {
	switch {
	case !r.has(zset.Increment):
		c.Out.Int(int64(count))
	case outcome == zset.NotANumber:
		return engine.Error("ERR resulting score is not a number (NaN)")
	case outcome == zset.Refused:
		c.Out.Null()
	default:
		writeScore(c, sum)
	}
	return nil
}

func zscore(c *engine.Call, args [][]byte) error {
	_, z, err := findZSet(c, args[0])
	writeScoreOf(c, z, args[1])
	return err
}

func zmscore(c *engine.Call, args [][]byte) error {
	_, z, err := findZSet(c, args[0])
	c.Out.Array(len(args) - 1)
	for _, member := range args[1:] {
		writeScoreOf(c, z, member)
	}
	return err
}

func writeScoreOf(c *engine.Call, z *zset.ZSet, member []byte) {
	if f, ok := z.Score(member); ok {
		writeScore(c, f)
	} else {
		c.Out.Null()
	}
}

// zrank makes ZRANK and ZREVRANK.
func zrank(name string, fromTop bool) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		withScore := len(args) == 3
		switch {
		case len(args) > 3:
			return engine.WrongArity(name)
		case withScore && !is(args[2], "WITHSCORE"):
			return errSyntax
		}
		_, z, err := findZSet(c, args[0])
		rank, f, found := z.Rank(args[1])
		if fromTop {
			rank = z.Len() - 1 - rank
		}
		switch {
		case !found && withScore:
			c.Out.NullArray()
		case !found:
			c.Out.Null()
		case withScore:
			c.Out.Array(2)
			c.Out.Int(int64(rank))
			writeScore(c, f)
		default:
			c.Out.Int(int64(rank))
		}
		return err
	}
}

func zrandmember(c *engine.Call, args [][]byte) error {
	if len(args) > 1 {
		return sampleScored(c, args[0], args[1:])
	}
	e, z, err := findZSet(c, args[0])
	if e == nil {
		return nullOr(c, err)
	}
	member, _ := z.At(rand.IntN(z.Len()))
	c.Out.Bulk(member)
	return nil
}

func sampleScored(c *engine.Call, key []byte, options [][]byte) error {
	s, err := parseSample(options, "WITHSCORES")
	if err != nil {
		return err
	}
	e, z, err := findZSet(c, key)
	if e == nil {
		c.Out.Array(0)
		return err
	}
	return s.write(c, z.Len(), func(index int) {
		member, f := z.At(index)
		writeScored(c, member, f, s.paired)
	})
}

func zscan(c *engine.Call, z *zset.ZSet, scan elementScan) (at, written int) {
	step, next := z.Scan(scan.cursor, scan.count)
	at = writeCursor(c, next)
	for member, text := range step {
		if scan.matches(member) {
			c.Out.Bulk(member)
			c.Out.Bulk(text)
			written += 2
		}
	}
	return at, written
}
