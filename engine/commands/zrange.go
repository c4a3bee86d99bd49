package commands

import (
	"bytes"
	"cmp"

	"prevlen/engine"
	"prevlen/engine/encoding"
	"prevlen/engine/keyspace"
	"prevlen/engine/zset"
	"prevlen/engine/zset/score"
)

func zrangeCommands() []*engine.Command {
	const (
		board = "ZADD board 10 ann 20 bo 30 cy\n"
		words = "ZADD words 0 ant 0 bat 0 bee 0 cat\n"
	)
	rangeCosts := zsetCosts("O(N) to walk to the start, then O(1) per member", "O(log N) to find the start, then O(1) per member")
	countCosts := zsetCosts("O(N)", "O(log N), however many are in range")
	return []*engine.Command{
		{
			Name: "ZRANGE", Syntax: "key start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]",
			Arity: -4, Flags: readOnly, Keys: oneKey, Run: zrange(unstated, 0),
			Summary: "Returns the members from rank start to stop, lowest score first; -1 is the last. BYSCORE takes bounds as ZCOUNT does, and BYLEX as ZLEXCOUNT does. REV starts from the top, and takes the higher bound first.",
			Costs:   rangeCosts,
			Example: board + "ZRANGE board 0 1 REV WITHSCORES\nZRANGE board (10 +inf BYSCORE LIMIT 0 1",
		},
		{
			Name: "ZRANGESTORE", Syntax: "destination source start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count]",
			Arity: -5, Flags: write | denyOOM, Keys: twoKeys, Run: zrangestore,
			Summary: "Puts the result of ZRANGE, with its scores, in place of destination, and returns its size.",
			Cost:    "That of ZRANGE, and of a ZADD for each member",
			Example: board + "ZRANGESTORE top board 0 1 REV\nZRANGE top 0 -1",
		},
		{
			Name: "ZREVRANGE", Syntax: "key start stop [WITHSCORES]",
			Arity: -4, Flags: readOnly, Keys: oneKey, Run: zrange(byRank, encoding.Backward),
			Summary: "The older spelling of ZRANGE with REV.",
			Costs:   rangeCosts,
			Example: board + "ZREVRANGE board 0 1",
		},
		{
			Name: "ZRANGEBYSCORE", Syntax: "key min max [WITHSCORES] [LIMIT offset count]",
			Arity: -4, Flags: readOnly, Keys: oneKey, Run: zrange(byScore, encoding.Forward),
			Summary: "The older spelling of ZRANGE with BYSCORE.",
			Costs:   rangeCosts,
			Example: board + "ZRANGEBYSCORE board -inf 20",
		},
		{
			Name: "ZREVRANGEBYSCORE", Syntax: "key max min [WITHSCORES] [LIMIT offset count]",
			Arity: -4, Flags: readOnly, Keys: oneKey, Run: zrange(byScore, encoding.Backward),
			Summary: "The older spelling of ZRANGE with BYSCORE and REV.",
			Costs:   rangeCosts,
			Example: board + "ZREVRANGEBYSCORE board +inf 20",
		},
		{
			Name: "ZRANGEBYLEX", Syntax: "key min max [LIMIT offset count]",
			Arity: -4, Flags: readOnly, Keys: oneKey, Run: zrange(byLex, encoding.Forward),
			Summary: "The older spelling of ZRANGE with BYLEX.",
			Costs:   rangeCosts,
			Example: words + "ZRANGEBYLEX words [b (c",
		},
		{
			Name: "ZREVRANGEBYLEX", Syntax: "key max min [LIMIT offset count]",
			Arity: -4, Flags: readOnly, Keys: oneKey, Run: zrange(byLex, encoding.Backward),
			Summary: "The older spelling of ZRANGE with BYLEX and REV.",
			Costs:   rangeCosts,
			Example: words + "ZREVRANGEBYLEX words + [bee",
		},
		{
			Name: "ZCOUNT", Syntax: "key min max",
			Arity: 4, Flags: readOnly | fast, Keys: oneKey, Run: countRange(byScore),
			Summary: "Counts the members with a score from min to max. A ( before a bound leaves it out; -inf and +inf are the ends.",
			Costs:   countCosts,
			Example: board + "ZCOUNT board 10 20\nZCOUNT board (10 +inf",
		},
		{
			Name: "ZLEXCOUNT", Syntax: "key min max",
			Arity: 4, Flags: readOnly | fast, Keys: oneKey, Run: countRange(byLex),
			Summary: "Counts the members whose bytes lie from min to max, in a set whose scores are all equal. [ before a bound includes it and ( leaves it out; - and + are the ends.",
			Costs:   countCosts,
			Example: words + "ZLEXCOUNT words [b (c\nZLEXCOUNT words - +",
		},
		{
			Name: "ZREMRANGEBYRANK", Syntax: "key start stop",
			Arity: 4, Flags: write, Keys: oneKey, Run: removeRange(byRank),
			Summary: "Removes the members that ZRANGE would return, and counts them.",
			Costs:   rangeCosts,
			Example: board + "ZREMRANGEBYRANK board 0 -3\nZRANGE board 0 -1",
		},
		{
			Name: "ZREMRANGEBYSCORE", Syntax: "key min max",
			Arity: 4, Flags: write, Keys: oneKey, Run: removeRange(byScore),
			Summary: "Removes the members that ZCOUNT would count, and returns that number.",
			Costs:   rangeCosts,
			Example: board + "ZREMRANGEBYSCORE board -inf (30",
		},
		{
			Name: "ZREMRANGEBYLEX", Syntax: "key min max",
			Arity: 4, Flags: write, Keys: oneKey, Run: removeRange(byLex),
			Summary: "Removes the members that ZLEXCOUNT would count, and returns that number.",
			Costs:   rangeCosts,
			Example: words + "ZREMRANGEBYLEX words [b (c",
		},
	}
}

// A rangeKind is what the two bounds of a range are.
type rangeKind uint8

const (
	unstated rangeKind = iota
	byRank
	byScore
	byLex
)

// A rangeQuery is a range of a sorted set, apart from its bounds. A direction
// of 0 is unstated.
type rangeQuery struct {
	kind          rangeKind
	dir           encoding.Direction
	offset, limit int64
	withScores    bool
}

const noLimit = -1

// parseRangeQuery reads the options of a command whose name states the kind and the direction, or does not.
func parseRangeQuery(options [][]byte, kind rangeKind, dir encoding.Direction, stores bool) (q rangeQuery, err error) {
	q = rangeQuery{kind: kind, dir: dir, limit: noLimit}
	for ; len(options) > 0 && err == nil; options = options[1:] {
		switch word := options[0]; {
		case is(word, "WITHSCORES") && !stores:
			q.withScores = true
		case is(word, "LIMIT") && len(options) > 2:
			q.offset, q.limit, err = parseIntPair(options[1], options[2])
			options = options[2:]
		case is(word, "REV") && q.dir == 0:
			q.dir = encoding.Backward
		case is(word, "BYSCORE") && q.kind == unstated:
			q.kind = byScore
		case is(word, "BYLEX") && q.kind == unstated:
			q.kind = byLex
		default:
			err = errSyntax
		}
	}
	q.kind, q.dir = cmp.Or(q.kind, byRank), cmp.Or(q.dir, encoding.Forward)
	switch {
	case err != nil:
		return q, err
	case q.kind == byRank && q.limit != noLimit:
		return q, engine.Error("ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX")
	case q.kind == byLex && q.withScores:
		return q, engine.Error("ERR syntax error, WITHSCORES not supported in combination with BYLEX")
	}
	return q, nil
}

// find reads "key from to", and returns the ranks that the query selects. A
// bad bound is reported before a key of the wrong type.
func (q rangeQuery) find(c *engine.Call, args [][]byte) (*keyspace.Entry, *zset.ZSet, zset.Span, error) {
	e, z, typeErr := findZSet(c, args[0])
	ranks, err := q.ranks(z, args[1], args[2])
	return e, z, ranks, cmp.Or(err, typeErr)
}

func (q rangeQuery) ranks(z *zset.ZSet, from, to []byte) (zset.Span, error) {
	if q.kind == byRank {
		start, stop, err := parseIntPair(from, to)
		first, count := engine.Span(start, stop, z.Len())
		return zset.Span{Count: z.Len()}.Limit(int64(first), int64(count), q.dir), err
	}
	if q.dir == encoding.Backward {
		from, to = to, from
	}
	if q.kind == byScore {
		r, err := parseScoreRange(from, to)
		return z.ByScore(r).Limit(q.offset, q.limit, q.dir), err
	}
	r, err := parseLexRange(from, to)
	return z.ByLex(r, q.dir).Limit(q.offset, q.limit, q.dir), err
}

func parseScoreRange(from, to []byte) (zset.ScoreRange, error) {
	low, lowOK := parseScoreBound(from)
	high, highOK := parseScoreBound(to)
	if !lowOK || !highOK {
		return zset.ScoreRange{}, engine.Error("ERR min or max is not a float")
	}
	return zset.ScoreRange{Min: low, Max: high}, nil
}

func parseScoreBound(arg []byte) (b zset.ScoreBound, ok bool) {
	arg, b.Exclusive = bytes.CutPrefix(arg, []byte("("))
	b.Score, ok = score.ParseBound(arg)
	return b, ok
}

func parseLexRange(from, to []byte) (zset.LexRange, error) {
	low, lowOK := parseLexBound(from)
	high, highOK := parseLexBound(to)
	if !lowOK || !highOK {
		return zset.LexRange{}, engine.Error("ERR min or max not valid string range item")
	}
	return zset.LexRange{Min: low, Max: high}, nil
}

func parseLexBound(arg []byte) (b zset.LexBound, ok bool) {
	if len(arg) == 0 {
		return b, false
	}
	alone := len(arg) == 1 || arg[1] == 0 // Redis reads it as a C string
	switch arg[0] {
	case '-':
		return zset.LexBound{Infinity: -1}, alone
	case '+':
		return zset.LexBound{Infinity: +1}, alone
	case '[', '(':
		return zset.LexBound{Member: arg[1:], Exclusive: arg[0] == '('}, true
	}
	return b, false
}

// zrange makes ZRANGE and its five older spellings.
func zrange(kind rangeKind, dir encoding.Direction) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		q, err := parseRangeQuery(args[3:], kind, dir, false)
		if err != nil {
			return err
		}
		return q.write(c, args)
	}
}

func (q rangeQuery) write(c *engine.Call, args [][]byte) error {
	_, z, ranks, err := q.find(c, args)
	if err != nil {
		return err
	}
	writePairs(c, ranks.Count, q.withScores)
	if q.withScores {
		for member, f := range z.Range(ranks.Start, ranks.Count, q.dir) {
			writeScored(c, member, f, true)
		}
		return nil
	}
	for member := range z.Members(ranks.Start, ranks.Count, q.dir) {
		c.Out.Bulk(member)
	}
	return nil
}

func zrangestore(c *engine.Call, args [][]byte) error {
	q, err := parseRangeQuery(args[4:], unstated, 0, true)
	if err != nil {
		return err
	}
	_, z, ranks, err := q.find(c, args[1:])
	if err != nil {
		return err
	}
	return storeScores(c, args[0], zset.Collect(z.Range(ranks.Start, ranks.Count, encoding.Forward), ranks.Count, room(c)))
}

// wholeRange is the query of the commands that take no options.
func wholeRange(kind rangeKind) rangeQuery {
	return rangeQuery{kind: kind, dir: encoding.Forward, limit: noLimit}
}

// countRange makes ZCOUNT and ZLEXCOUNT.
func countRange(kind rangeKind) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		_, _, ranks, err := wholeRange(kind).find(c, args)
		c.Out.Int(int64(ranks.Count))
		return err
	}
}

// removeRange makes the three ZREMRANGE commands.
func removeRange(kind rangeKind) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		e, z, ranks, err := wholeRange(kind).find(c, args)
		if err == nil && ranks.Count > 0 {
			removeRanks(c, e, z, ranks)
		}
		c.Out.Int(int64(ranks.Count))
		return err
	}
}

func removeRanks(c *engine.Call, e *keyspace.Entry, z *zset.ZSet, ranks zset.Span) {
	if ranks.Count == z.Len() {
		c.DB.Remove(e)
		return
	}
	z.RemoveSpan(ranks)
	c.DB.Changed(e)
}
