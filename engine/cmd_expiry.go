package engine

import "math"

// A timeUnit says how a command counts time.
type timeUnit struct {
	millis   int64
	absolute bool // from 1970, not from now
}

var (
	seconds     = timeUnit{millis: 1000}
	millis      = timeUnit{millis: 1}
	unixSeconds = timeUnit{millis: 1000, absolute: true}
	unixMillis  = timeUnit{millis: 1, absolute: true}
)

func (u timeUnit) origin(now int64) int64 {
	if u.absolute {
		return 0
	}
	return now
}

func (u timeUnit) deadline(amount, now int64, command string) (int64, error) {
	if amount > (math.MaxInt64-u.origin(now))/u.millis || amount < math.MinInt64/u.millis {
		return 0, invalidExpiry(command)
	}
	return amount*u.millis + u.origin(now), nil
}

func invalidExpiry(command string) error {
	return replyError("ERR invalid expire time in '" + command + "' command")
}

type expireConditions struct{ nx, xx, gt, lt bool }

func parseExpireConditions(args [][]byte) (only expireConditions, err error) {
	for _, word := range args {
		switch {
		case is(word, "NX"):
			only.nx = true
		case is(word, "XX"):
			only.xx = true
		case is(word, "GT"):
			only.gt = true
		case is(word, "LT"):
			only.lt = true
		default:
			return only, replyError("ERR Unsupported option " + clip(word, len(word)))
		}
	}
	switch {
	case only.nx && (only.xx || only.gt || only.lt):
		err = replyError("ERR NX and XX, GT or LT options at the same time are not compatible")
	case only.gt && only.lt:
		err = replyError("ERR GT and LT options at the same time are not compatible")
	}
	return only, err
}

// allow takes a key without a deadline for one that lives for ever.
func (only expireConditions) allow(deadline, current int64, hasCurrent bool) bool {
	if !hasCurrent {
		return !only.xx && !only.gt
	}
	return !only.nx && (!only.gt || deadline > current) && (!only.lt || deadline < current)
}

// expire makes EXPIRE, PEXPIRE, EXPIREAT and PEXPIREAT.
func expire(unit timeUnit, command string) handler {
	return func(c *Client, args [][]byte) error {
		only, err := parseExpireConditions(args[2:])
		if err != nil {
			return err
		}
		amount, err := parseInt(args[1])
		if err != nil {
			return err
		}
		deadline, err := unit.deadline(amount, c.engine.clock.now, command)
		if err != nil {
			return err
		}
		e := c.db.find(args[0])
		current, hasCurrent := c.db.expiries.get(e)
		allowed := e != nil && only.allow(deadline, current, hasCurrent)
		if allowed {
			c.db.expireAt(e, deadline)
		}
		c.out.Bool(allowed)
		return nil
	}
}

// ttl makes TTL, PTTL, EXPIRETIME and PEXPIRETIME.
func ttl(unit timeUnit) handler {
	return func(c *Client, args [][]byte) error {
		e := c.db.find(args[0])
		switch deadline, expires := c.db.expiries.get(e); {
		case e == nil:
			c.out.Int(-2)
		case !expires:
			c.out.Int(-1)
		default:
			left := uint64(deadline - unit.origin(c.engine.clock.now))
			c.out.Int(int64((left + uint64(unit.millis)/2) / uint64(unit.millis)))
		}
		return nil
	}
}

func persist(c *Client, args [][]byte) error {
	e := c.db.find(args[0])
	removed := c.db.persist(e)
	if removed {
		c.db.changed(e)
	}
	c.out.Bool(removed)
	return nil
}
