package commands

import (
	"cmp"
	"math"

	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/zset/score"
)

// This file has what the blocking pops of lists and sorted sets share.

// noWait is the deadline of the commands that do not block.
const noWait = -1

// firstOf finds the first of the keys that exists. If none does, it blocks the
// client or else answers null, and returns no entry.
func firstOf(c *engine.Call, kind keyspace.Kind, keys [][]byte, deadline int64) (*keyspace.Entry, error) {
	for _, key := range keys {
		if e, err := c.DB.FindKind(key, kind); e != nil || err != nil {
			return e, err
		}
	}
	if deadline == noWait || !c.Block(kind, keys, deadline) {
		c.Out.NullArray()
	}
	return nil, nil
}

type multiPop struct {
	keys     [][]byte
	end      layout.End
	count    int
	deadline int64
}

// parseMultiPop reads "numkeys key... HEAD|TAIL [COUNT count]", given the
// keywords for the two ends. timeout is one argument or none.
func parseMultiPop(c *engine.Call, args, timeout [][]byte, head, tail string) (o multiPop, err error) {
	keyCount, err := parseAtLeast(args[0], 1, engine.Error("ERR numkeys should be greater than 0"))
	if err != nil {
		return o, err
	}
	if keyCount > len(args)-2 {
		return o, errSyntax
	}
	o = multiPop{keys: args[1 : 1+keyCount], count: 1}
	end, options := args[1+keyCount], args[2+keyCount:]
	if is(end, tail) {
		o.end = layout.Tail
	} else if !is(end, head) {
		return o, errSyntax
	}
	if len(options) >= 2 && is(options[0], "COUNT") {
		o.count, err = parseAtLeast(options[1], 1, engine.Error("ERR count should be greater than 0"))
		options = options[2:]
	}
	if err != nil {
		return o, err
	}
	if len(options) > 0 {
		return o, errSyntax
	}
	o.deadline, err = parseOptionalTimeout(c, timeout)
	return o, err
}

func parseOptionalTimeout(c *engine.Call, timeout [][]byte) (deadline int64, err error) {
	if len(timeout) == 0 {
		return noWait, nil
	}
	return parseTimeout(c, timeout[0])
}

// parseTimeout reads seconds, and rounds them up to the millisecond.
func parseTimeout(c *engine.Call, arg []byte) (deadline int64, err error) {
	seconds, ok := parseSeconds(arg)
	millis := math.Ceil(seconds * 1000)
	switch now := c.Now(); {
	case !ok:
		return 0, engine.Error("ERR timeout is not a float or out of range")
	case millis < 0:
		return 0, engine.Error("ERR timeout is negative")
	case millis >= float64(math.MaxInt64-now):
		return 0, engine.Error("ERR timeout is out of range")
	case millis == 0:
		return engine.Forever, nil
	default:
		return now + int64(millis), nil
	}
}

// parseSeconds takes all that a long double holds. A wait too short for a float64 is still a wait.
func parseSeconds(arg []byte) (float64, bool) {
	if seconds, ok := score.Parse(arg); ok {
		return seconds, true
	}
	wide, ok := parseLongDouble(arg)
	if !ok {
		return 0, false
	}
	seconds, _ := wide.Float64()
	return cmp.Or(seconds, float64(wide.Sign())*math.SmallestNonzeroFloat64), true
}
