package commands

import (
	"iter"
	"strings"

	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/set"
	"prevlen/engine/zset"
)

func zsetAlgebraCommands() []*engine.Command {
	const (
		weighted  = "numkeys key [key ...] [WEIGHTS weight [weight ...]] [AGGREGATE SUM|MIN|MAX|COUNT]"
		days      = "ZADD mon 1 ann 2 bo\nZADD tue 10 bo 20 cy\n"
		interCost = "A lookup in every other set for each member of the smallest, and O(M log M) to sort the M found"
		allCost   = "O(N) in the members of all the sets, and O(M log M) to sort the M found"
	)
	return []*engine.Command{
		{
			Name: "ZUNION", Syntax: weighted + " [WITHSCORES]",
			Arity: -3, Flags: readOnly | movableKeys, Run: zsetOperation{"ZUNION", union}.write,
			Summary: "Returns the members that any of the sorted sets has. Scores are multiplied by their set's weight, and summed unless AGGREGATE says otherwise. A plain set's members score 1.",
			Cost:    allCost,
			Example: days + "ZUNION 2 mon tue WITHSCORES",
		},
		{
			Name: "ZUNIONSTORE", Syntax: "destination " + weighted,
			Arity: -4, Flags: write | denyOOM | movableKeys, Keys: oneKey, Run: zsetOperation{"ZUNIONSTORE", union}.store,
			Summary: "Puts the result of ZUNION in place of destination, and returns its size.",
			Cost:    allCost,
			Example: days + "ZUNIONSTORE week 2 mon tue WEIGHTS 2 1\nZSCORE week bo",
		},
		{
			Name: "ZINTER", Syntax: weighted + " [WITHSCORES]",
			Arity: -3, Flags: readOnly | movableKeys, Run: zsetOperation{"ZINTER", intersection}.write,
			Summary: "Like ZUNION, for the members that all the sets have.",
			Cost:    interCost,
			Example: days + "ZINTER 2 mon tue AGGREGATE MAX WITHSCORES",
		},
		{
			Name: "ZINTERSTORE", Syntax: "destination " + weighted,
			Arity: -4, Flags: write | denyOOM | movableKeys, Keys: oneKey, Run: zsetOperation{"ZINTERSTORE", intersection}.store,
			Summary: "Puts the result of ZINTER in place of destination, and returns its size.",
			Cost:    interCost,
			Example: days + "ZINTERSTORE both 2 mon tue",
		},
		{
			Name: "ZINTERCARD", Syntax: "numkeys key [key ...] [LIMIT limit]",
			Arity: -3, Flags: readOnly | movableKeys, Run: zintercard,
			Summary: "Counts the members that all the sets have, and stops early at a limit other than 0.",
			Cost:    "A lookup in every other set for each member of the smallest",
			Example: days + "ZINTERCARD 2 mon tue",
		},
		{
			Name: "ZDIFF", Syntax: "numkeys key [key ...] [WITHSCORES]",
			Arity: -3, Flags: readOnly | movableKeys, Run: zsetOperation{"ZDIFF", difference}.write,
			Summary: "Returns the members of the first sorted set that none of the others has.",
			Cost:    allCost,
			Example: days + "ZDIFF 2 mon tue WITHSCORES",
		},
		{
			Name: "ZDIFFSTORE", Syntax: "destination numkeys key [key ...]",
			Arity: -4, Flags: write | denyOOM | movableKeys, Keys: oneKey, Run: zsetOperation{"ZDIFFSTORE", difference}.store,
			Summary: "Puts the result of ZDIFF in place of destination, and returns its size.",
			Cost:    allCost,
			Example: days + "ZDIFFSTORE rest 2 mon tue",
		},
	}
}

// algebraOptions are a set of the options that a command takes.
type algebraOptions uint8

const (
	takesWeights algebraOptions = 1 << iota // and AGGREGATE
	takesWithScores
	takesLimit
)

// An algebraRequest is "numkeys key... options".
type algebraRequest struct {
	inputs     []zset.Input
	aggregate  zset.Aggregate
	withScores bool
	limit      int
}

func parseAlgebra(c *engine.Call, name string, args [][]byte, takes algebraOptions) (r algebraRequest, err error) {
	keyCount, err := parseInt(args[0])
	switch {
	case err != nil:
		return r, err
	case keyCount < 1:
		return r, engine.Error("ERR at least 1 input key is needed for '" + strings.ToLower(name) + "' command")
	case keyCount >= int64(len(args)):
		return r, errSyntax
	}
	r.inputs, err = findInputs(c, args[1:1+keyCount])
	for options := args[1+keyCount:]; len(options) > 0 && err == nil; {
		options, err = r.takeOption(options, takes)
	}
	return r, err
}

func (r *algebraRequest) takeOption(options [][]byte, takes algebraOptions) (rest [][]byte, err error) {
	switch word, rest := options[0], options[1:]; {
	case takes&takesWeights != 0 && is(word, "WEIGHTS") && len(rest) >= len(r.inputs):
		weights, ok := appendScores(nil, rest[:len(r.inputs)], 1)
		if !ok {
			return nil, engine.Error("ERR weight value is not a float")
		}
		for i, weight := range weights {
			r.inputs[i].Weight = weight
		}
		return rest[len(weights):], nil
	case takes&takesWeights != 0 && is(word, "AGGREGATE") && len(rest) > 0:
		r.aggregate, err = parseAggregate(rest[0])
		return rest[1:], err
	case takes&takesWithScores != 0 && is(word, "WITHSCORES"):
		r.withScores = true
		return rest, nil
	case takes&takesLimit != 0 && is(word, "LIMIT") && len(rest) > 0:
		r.limit, err = parseCardLimit(rest[0])
		return rest[1:], err
	}
	return nil, errSyntax
}

func parseAggregate(word []byte) (zset.Aggregate, error) {
	for aggregate, name := range [...]string{zset.Sum: "SUM", zset.Min: "MIN", zset.Max: "MAX", zset.Count: "COUNT"} {
		if is(word, name) {
			return zset.Aggregate(aggregate), nil
		}
	}
	return 0, errSyntax
}

func findInputs(c *engine.Call, keys [][]byte) ([]zset.Input, error) {
	inputs := make([]zset.Input, len(keys))
	for i, key := range keys {
		_, z, err := findZSet(c, key)
		inputs[i] = zset.Input{Source: z, Weight: 1}
		if err == nil {
			continue
		}
		_, s, err := findSet(c, key)
		if err != nil {
			return nil, err
		}
		inputs[i].Source = scoredSet{s}
	}
	return inputs, nil
}

// A scoredSet is a set that reads as a sorted set whose scores are all 1.
type scoredSet struct{ *set.Set }

func (s scoredSet) Score(member []byte) (float64, bool) { return 1, s.Has(member) }

func (s scoredSet) All() iter.Seq2[[]byte, float64] {
	return func(yield func([]byte, float64) bool) {
		for member := range s.Set.All() {
			if !yield(member, 1) {
				return
			}
		}
	}
}

// A zsetOperation is a command that combines sorted sets.
type zsetOperation struct {
	name string
	operator
}

// An operator gives nil if its result does not fit in room bytes.
type operator struct {
	takes algebraOptions
	apply func(inputs []zset.Input, a zset.Aggregate, room int64) *zset.Scores
}

var (
	union        = operator{takesWeights, zset.Union}
	intersection = operator{takesWeights, func(inputs []zset.Input, a zset.Aggregate, room int64) *zset.Scores {
		return zset.Collect(zset.Intersection(inputs, a), 0, room)
	}}
	difference = operator{0, func(inputs []zset.Input, _ zset.Aggregate, room int64) *zset.Scores {
		return zset.Difference(inputs, room)
	}}
)

func (o zsetOperation) write(c *engine.Call, args [][]byte) error {
	r, err := parseAlgebra(c, o.name, args, o.takes|takesWithScores)
	if err != nil {
		return err
	}
	scores := o.apply(r.inputs, r.aggregate, room(c))
	if err := affordSorting(c, scores); err != nil {
		return err
	}
	writePairs(c, scores.Len(), r.withScores)
	for _, e := range zset.Sorted(scores) {
		writeScored(c, e.Key.Bytes(), e.Value, r.withScores)
	}
	return nil
}

func (o zsetOperation) store(c *engine.Call, args [][]byte) error {
	r, err := parseAlgebra(c, o.name, args[1:], o.takes)
	if err != nil {
		return err
	}
	return storeScores(c, args[0], o.apply(r.inputs, r.aggregate, room(c)))
}

// affordSorting allows for a result, which is nil if it did not fit, and for putting it in order.
func affordSorting(c *engine.Call, scores *zset.Scores) error {
	if scores == nil {
		return engine.ErrNoRoom
	}
	return c.Afford(int64(scores.Memory() + scores.Len()*zset.OrderSize))
}

func storeScores(c *engine.Call, key []byte, scores *zset.Scores) error {
	if err := affordSorting(c, scores); err != nil {
		return err
	}
	z := c.DB.NewValue(keyspace.ZSet).(*zset.ZSet)
	z.Fill(scores)
	store(c, key, keyspace.ZSet, z)
	return nil
}

func zintercard(c *engine.Call, args [][]byte) error {
	r, err := parseAlgebra(c, "ZINTERCARD", args, takesLimit)
	if err != nil {
		return err
	}
	count := 0
	for range zset.Intersection(r.inputs, zset.Count) {
		count++
		if count == r.limit {
			break
		}
	}
	c.Out.Int(int64(count))
	return nil
}
