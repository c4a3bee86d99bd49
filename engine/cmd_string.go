package engine

import (
	"math"
	"strconv"

	"prevlen/engine/decimal"
	"prevlen/engine/resp"
)

func get(c *Client, args [][]byte) error {
	e, err := c.db.findText(args[0])
	if err == nil {
		c.writeText(e)
	}
	return err
}

// writeText answers null for a missing key.
func (c *Client) writeText(e *entry) {
	if e == nil {
		c.out.Null()
	} else {
		c.out.Bulk(e.text)
	}
}

func mget(c *Client, keys [][]byte) error {
	start := len(c.out.Buf)
	c.out.Array(len(keys))
	for _, key := range keys {
		if len(c.out.Buf)-start > maxReply {
			c.out.Buf = c.out.Buf[:start]
			return errReplyTooBig
		}
		c.out.BulkOrNull(c.db.peekText(key))
	}
	return nil
}

func strlen(c *Client, args [][]byte) error {
	e, err := c.db.findText(args[0])
	if e == nil {
		return c.zeroOr(err)
	}
	c.out.Int(int64(len(e.text)))
	return nil
}

// stringOptions are those of SET and GETEX.
type stringOptions struct {
	condition string // NX or XX
	lifetime  string // KEEPTTL, PERSIST, or a key of expiryOptions
	time      []byte
	get       bool
}

var expiryOptions = []struct {
	keyword string
	unit    timeUnit
}{{"EX", seconds}, {"PX", millis}, {"EXAT", unixSeconds}, {"PXAT", unixMillis}}

// parseStringOptions reads an option again if it is repeated, but refuses its rivals.
func parseStringOptions(args [][]byte, forSet bool) (o stringOptions, err error) {
	choose := func(choice *string, keyword string) bool {
		ok := is(args[0], keyword) && (*choice == "" || *choice == keyword)
		if ok {
			*choice = keyword
		}
		return ok
	}
next:
	for ; len(args) > 0; args = args[1:] {
		for _, option := range expiryOptions {
			if len(args) > 1 && choose(&o.lifetime, option.keyword) {
				o.time, args = args[1], args[1:]
				continue next
			}
		}
		switch {
		case forSet && is(args[0], "GET"):
			o.get = true
		case forSet && (choose(&o.condition, "NX") || choose(&o.condition, "XX") || choose(&o.lifetime, "KEEPTTL")):
		case !forSet && choose(&o.lifetime, "PERSIST"):
		default:
			return o, errSyntax
		}
	}
	return o, nil
}

// deadline is forever if the options set none.
func (o stringOptions) deadline(now int64, command string) (int64, error) {
	for _, option := range expiryOptions {
		if option.keyword != o.lifetime {
			continue
		}
		amount, err := parseInt(o.time)
		if err == nil && amount <= 0 {
			err = invalidExpiry(command)
		}
		if err != nil {
			return 0, err
		}
		return option.unit.deadline(amount, now, command)
	}
	return forever, nil
}

func set(c *Client, args [][]byte) error {
	o, err := parseStringOptions(args[2:], true)
	if err != nil {
		return err
	}
	return c.setWith(args[0], args[1], o, "set")
}

// setExpiring makes SETEX and PSETEX.
func setExpiring(lifetime, command string) handler {
	return func(c *Client, args [][]byte) error {
		return c.setWith(args[0], args[2], stringOptions{lifetime: lifetime, time: args[1]}, command)
	}
}

func getset(c *Client, args [][]byte) error {
	return c.setWith(args[0], args[1], stringOptions{get: true}, "getset")
}

func (c *Client) setWith(key, value []byte, o stringOptions, command string) error {
	deadline, err := o.deadline(c.engine.clock.now, command)
	if err != nil {
		return err
	}
	e := c.db.find(key)
	refused := o.condition == "NX" && e != nil || o.condition == "XX" && e == nil
	switch {
	case o.get && e != nil && !e.isText():
		return errWrongType
	case o.get:
		c.writeText(e)
	case refused:
		c.out.Null()
	default:
		c.out.OK()
	}
	if refused {
		return nil
	}
	e = c.db.store(e, key, value)
	if deadline != forever {
		c.db.expireAt(e, deadline)
	} else if o.lifetime != "KEEPTTL" {
		c.db.persist(e)
	}
	return nil
}

// store sets key to a string, given its entry or nil. Any deadline stays.
func (db *database) store(e *entry, key, value []byte) *entry {
	if e == nil {
		e = db.create(key)
	}
	db.setText(e, value)
	db.changed(e)
	return e
}

func mset(c *Client, pairs [][]byte) error {
	if len(pairs)%2 != 0 {
		return wrongArity("mset")
	}
	c.db.storePairs(pairs)
	c.out.OK()
	return nil
}

// msetnx is also SETNX, which is its case of one pair.
func msetnx(c *Client, pairs [][]byte) error {
	if len(pairs)%2 != 0 {
		return wrongArity("msetnx")
	}
	for i := 0; i < len(pairs); i += 2 {
		if c.db.has(pairs[i]) {
			return c.zeroOr(nil)
		}
	}
	c.db.storePairs(pairs)
	c.out.Int(1)
	return nil
}

func (db *database) storePairs(pairs [][]byte) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		db.persist(db.store(db.find(pairs[0]), pairs[0], pairs[1]))
	}
}

func getdel(c *Client, args [][]byte) error {
	e, err := c.db.findText(args[0])
	if e == nil {
		return c.nullOr(err)
	}
	c.writeText(e)
	c.db.remove(e)
	return nil
}

func getex(c *Client, args [][]byte) error {
	o, err := parseStringOptions(args[1:], false)
	if err != nil {
		return err
	}
	e, err := c.db.findText(args[0])
	if e == nil {
		return c.nullOr(err)
	}
	deadline, err := o.deadline(c.engine.clock.now, "getex")
	if err != nil {
		return err
	}
	c.writeText(e)
	if deadline != forever {
		c.db.expireAt(e, deadline)
	} else if o.lifetime == "PERSIST" && c.db.persist(e) {
		c.db.changed(e)
	}
	return nil
}

// increment makes INCR and INCRBY, and with a sign of -1 DECR and DECRBY.
func increment(sign int64) handler {
	return func(c *Client, args [][]byte) (err error) {
		step := int64(1)
		if len(args) > 1 {
			if step, err = parseInt(args[1]); err != nil {
				return err
			}
		}
		if sign < 0 && step == math.MinInt64 {
			return replyError("ERR decrement would overflow")
		}
		return c.add(args[0], sign*step)
	}
}

func (c *Client) add(key []byte, step int64) error {
	e, err := c.db.findText(key)
	var old int64
	if e != nil {
		old, err = parseInt(e.text)
	}
	if err != nil {
		return err
	}
	sum := old + step
	if sum < old != (step < 0) {
		return replyError("ERR increment or decrement would overflow")
	}
	var digits [decimal.MaxLen]byte
	c.db.store(e, key, strconv.AppendInt(digits[:0], sum, 10))
	c.out.Int(sum)
	return nil
}

func appendText(c *Client, args [][]byte) error {
	e, err := c.db.findText(args[0])
	switch {
	case err != nil:
		return err
	case e == nil:
		e = c.db.store(nil, args[0], args[1])
	case len(e.text)+len(args[1]) > resp.MaxValue:
		return replyError("ERR string exceeds maximum allowed size (proto-max-bulk-len)")
	default:
		before := textCost(e)
		e.text, e.kind = append(e.text, args[1]...), appendedKind
		c.engine.memory.keys += textCost(e) - before
		c.db.changed(e)
	}
	c.out.Int(int64(len(e.text)))
	return nil
}
