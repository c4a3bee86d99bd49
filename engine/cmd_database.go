package engine

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

func selectDB(c *Client, args [][]byte) error {
	db, err := c.engine.parseDB(args[0])
	if err != nil {
		return err
	}
	c.db, c.pause = db, true
	c.out.OK()
	return nil
}

func swapdb(c *Client, args [][]byte) error {
	var pair [2]*database
	for i, which := range []replyError{"first", "second"} {
		if _, err := parseIntBetween(args[i], math.MinInt32, math.MaxInt32); err != nil {
			return "ERR invalid " + which + " DB index"
		}
		pair[i], _ = c.engine.parseDB(args[i])
	}
	a, b := pair[0], pair[1]
	if a == nil || b == nil {
		return errNoSuchDB
	}
	if a != b {
		// A key changes if it is there before the swap or after it.
		a.signalPresent()
		b.signalPresent()
		a.keyspace, b.keyspace = b.keyspace, a.keyspace
		a.signalPresent()
		b.signalPresent()
	}
	c.out.OK()
	return nil
}

func dbsize(c *Client, _ [][]byte) error {
	c.out.Int(int64(c.db.len()))
	return nil
}

func flushdb(c *Client, args [][]byte) error {
	return c.flush(c.engine.dbs[c.db.index:][:1], args)
}

func flushall(c *Client, args [][]byte) error { return c.flush(c.engine.dbs[:], args) }

func (c *Client) flush(dbs []database, args [][]byte) error {
	if len(args) > 1 || len(args) == 1 && !is(args[0], "SYNC") && !is(args[0], "ASYNC") {
		return errSyntax
	}
	for i := range dbs {
		dbs[i].flush()
	}
	c.out.OK()
	return nil
}

func randomkey(c *Client, _ [][]byte) error {
	if c.db.len() == 0 {
		return c.nullOr(nil)
	}
	c.out.Bulk(c.db.keyAt(rand.IntN(c.db.len())))
	return nil
}

func keys(c *Client, args [][]byte) error {
	found, err := c.db.matching(0, c.db.len(), string(args[0]), nil)
	if err == nil {
		c.writeKeys(found)
	}
	return err
}

// scan's cursor is how much of the keyspace's row is still to be visited.
func scan(c *Client, args [][]byte) error {
	cursor, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimLeft(string(args[0]), " \t\n\v\f\r"), "+"), 10, 64)
	if err != nil {
		return replyError("ERR invalid cursor")
	}
	o, err := parseScanOptions(args[1:])
	if err != nil {
		return err
	}
	end := c.db.len()
	if cursor != 0 {
		end = int(min(cursor, uint64(end)))
	}
	start := max(end-o.count, 0)
	found, err := c.db.matching(start, end, o.pattern, o.kind)
	if err != nil {
		return err
	}
	c.out.Array(2)
	c.out.BulkString(strconv.Itoa(start))
	c.writeKeys(found)
	return nil
}

type scanOptions struct {
	pattern string
	count   int
	kind    []byte // nil for any type
}

func parseScanOptions(args [][]byte) (scanOptions, error) {
	o := scanOptions{pattern: "*", count: 10}
	for ; len(args) > 0; args = args[2:] {
		switch {
		case is(args[0], "NOVALUES"):
			return o, replyError("ERR NOVALUES option can only be used in HSCAN")
		case len(args) < 2:
			return o, errSyntax
		case is(args[0], "MATCH"):
			o.pattern = string(args[1])
		case is(args[0], "TYPE"):
			o.kind = append([]byte{}, args[1]...)
		case is(args[0], "COUNT"):
			count, err := parseInt(args[1])
			if err != nil {
				return o, err
			}
			if o.count = int(count); count < 1 {
				return o, errSyntax
			}
		default:
			return o, errSyntax
		}
	}
	return o, nil
}

// matching returns the places, from start up to end, of the keys that match a pattern and, unless it is nil, a type.
func (db *database) matching(start, end int, pattern string, kind []byte) ([]uint32, error) {
	found := make([]uint32, 0, min(end-start, 256))
	glob := newGlob(pattern)
	for place := start; place < end; place++ {
		if (kind == nil || bytes.EqualFold(kind, []byte(db.kindAt(place).String()))) && glob.matches(db.keyAt(place)) {
			found = append(found, uint32(place))
		}
		if glob.exhausted() {
			return nil, errPatternTooSlow
		}
	}
	return found, nil
}

func (c *Client) writeKeys(places []uint32) {
	c.out.Array(len(places))
	for _, place := range places {
		c.out.Bulk(c.db.keyAt(int(place)))
	}
}
