package commands

import (
	"math"
	"math/rand/v2"

	"prevlen/engine"
	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/keyspace"
)

// This file has what the commands of hashes, sets and sorted sets share.

// findOrCreate looks up a key to which the items are about to be added. The caller calls Changed.
func findOrCreate[V keyspace.Value](c *engine.Call, key []byte, kind keyspace.Kind, items [][]byte) (*keyspace.Entry, V, error) {
	e, value, err := find[V](c, key, kind)
	if err == nil {
		// An element is two items, or else a set's member, which takes half as much.
		err = c.Afford(int64(len(items)) * compact.ElementSize / 2)
	}
	if e == nil && err == nil {
		e, value = create[V](c, key, kind)
	}
	return e, value, err
}

// affordConversion is for the commands that may convert a value, though they are allowed past maxmemory.
func affordConversion(c *engine.Call, value interface {
	Len() int
	Block() []byte
}) error {
	if value.Block() == nil {
		return nil
	}
	return c.Afford(int64(value.Len()) * compact.ElementSize)
}

// wrote follows a write that may have done nothing but convert the value.
func wrote(c *engine.Call, e *keyspace.Entry, changed bool) {
	if changed {
		c.DB.Changed(e)
	} else {
		c.DB.Resized(e)
	}
}

// room is how large a result may be built. The rest of what is spare is for
// its arrays to grow, and for sorting it or writing it out.
func room(c *engine.Call) int64 { return c.Spare() / 3 }

// countElements makes HLEN, SCARD and ZCARD.
func countElements(kind keyspace.Kind) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		e, err := c.DB.FindKind(args[0], kind)
		c.Out.Int(int64(length(e)))
		return err
	}
}

// removeElements makes HDEL, SREM and ZREM.
func removeElements[V keyspace.Value](kind keyspace.Kind, remove func(V, []byte) bool) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		e, value, err := find[V](c, args[0], kind)
		if e == nil {
			return zeroOr(c, err)
		}
		var removed int64
		for _, element := range args[1:] {
			if remove(value, element) {
				removed++
			}
		}
		if removed > 0 {
			c.DB.Changed(e)
		}
		c.Out.Int(removed)
		return nil
	}
}

// writePairs announces count elements that each have a value or a score if
// paired is set. RESP2 lists them flat, and RESP3 gives each pair an array,
// which startPair announces.
func writePairs(c *engine.Call, count int, paired bool) {
	if paired && !c.Out.RESP3 {
		count *= 2
	}
	c.Out.Array(count)
}

func startPair(c *engine.Call) {
	if c.Out.RESP3 {
		c.Out.Array(2)
	}
}

// An elementScan is one call of HSCAN, SSCAN or ZSCAN.
type elementScan struct {
	scanOptions
	cursor uint64
	glob   *glob
}

// scanElements makes those three. step writes the next cursor with
// writeCursor, then the elements that match, and returns where those begin in
// the reply and how many strings they are.
func scanElements[V keyspace.Value](kind keyspace.Kind, step func(*engine.Call, V, elementScan) (at, written int)) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		cursor, err := parseCursor(args[1])
		if err != nil {
			return err
		}
		e, value, err := find[V](c, args[0], kind)
		if e == nil {
			writeCursor(c, 0)
			c.Out.Array(0)
			return err
		}
		o, err := parseScanOptions(args[2:], kind)
		if err != nil {
			return err
		}
		scan := elementScan{o, cursor, newGlob(o.pattern)}
		c.Out.ArrayAt(step(c, value, scan))
		if scan.glob.exhausted() {
			return errPatternTooSlow
		}
		return nil
	}
}

func (s elementScan) matches(name []byte) bool {
	return s.pattern == "*" || !s.glob.exhausted() && s.glob.matches(name)
}

// writeCursor begins the reply of a scan, and returns where its elements go.
func writeCursor(c *engine.Call, cursor int) (at int) {
	var digits encoding.Digits
	c.Out.Array(2)
	c.Out.Bulk(digits.Format(int64(cursor)))
	return len(c.Out.Buf)
}

// A sample is the "count [WITHVALUES]" of a command that picks at random.
type sample struct {
	count   int
	repeats bool // the count was negative
	paired  bool
}

// parseSample takes the keyword that asks for pairs, if the command has one.
func parseSample(args [][]byte, keyword string) (s sample, err error) {
	n, err := parseIntBetween(args[0], -math.MaxInt64, math.MaxInt64)
	s = sample{count: int(max(n, -n)), repeats: n < 0, paired: len(args) > 1}
	switch {
	case err != nil:
		return s, err
	case len(args) > 2, s.paired && !is(args[1], keyword):
		return s, errSyntax
	case s.paired && s.count > math.MaxInt64/2:
		return s, engine.Error("ERR value is out of range")
	}
	return s, nil
}

// write answers with a sample of a value that has length elements. writeAt writes one of them.
func (s sample) write(c *engine.Call, length int, writeAt func(index int)) error {
	if s.repeats {
		return s.writeRepeating(c, length, writeAt)
	}
	indexes, err := drawDistinct(c, length, s.count)
	writePairs(c, len(indexes), s.paired)
	for _, index := range indexes {
		writeAt(index)
	}
	return err
}

// writeRepeating has a count that the value does not bound, so it looks out for a reply that is too big.
func (s sample) writeRepeating(c *engine.Call, length int, writeAt func(index int)) error {
	const shortestElement, few = int64(len("$0\r\n\r\n")), 4096
	if s.count > few && int64(s.count) > c.Spare()/shortestElement {
		return engine.ErrReplyTooBig
	}
	writePairs(c, s.count, s.paired)
	for left := s.count; left > 0 && !c.Overflowed(); left-- {
		writeAt(rand.IntN(length))
	}
	return nil
}

// drawDistinct returns count random indexes below length, or all of them in order.
func drawDistinct(c *engine.Call, length, count int) ([]int, error) {
	const indexSize, sparse = 8, 8
	count = min(count, length)
	if err := c.Afford(indexSize * int64(min(length, sparse*count))); err != nil {
		return nil, err
	}
	if count < length/sparse {
		return drawFew(length, count), nil
	}
	indexes := make([]int, length)
	for i := range indexes {
		indexes[i] = i
	}
	for i := 0; i < count && count < length; i++ {
		j := i + rand.IntN(length-i)
		indexes[i], indexes[j] = indexes[j], indexes[i]
	}
	return indexes[:count], nil
}

// drawFew draws again when an index comes up twice, which is rare if count is far below length.
func drawFew(length, count int) []int {
	indexes, drawn := make([]int, 0, count), make(map[int]bool, count)
	for len(indexes) < count {
		if index := rand.IntN(length); !drawn[index] {
			indexes, drawn[index] = append(indexes, index), true
		}
	}
	return indexes
}

// parseCardLimit reads the argument of LIMIT in SINTERCARD and ZINTERCARD. 0 is no limit.
func parseCardLimit(arg []byte) (int, error) {
	return parseAtLeast(arg, 0, engine.Error("ERR LIMIT can't be negative"))
}
