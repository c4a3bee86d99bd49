package commands

import (
	"math"

	"prevlen/engine"
	"prevlen/engine/keyspace"
)

func expiryCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "EXPIRE", Syntax: "key seconds [NX|XX] [GT|LT]",
			Arity: -3, Flags: write | fast | mayGrow, Keys: oneKey, Run: expire(seconds, "expire"),
			Summary: "Deletes a key after some seconds. NX applies only if it has no lifetime and XX only if it has; GT only lengthens one and LT only shortens.",
			Cost:    "O(1)",
			Example: "RPUSH k a\nEXPIRE k 60\nEXPIRE k 10 GT\nTTL k",
		},
		{
			Name: "PEXPIRE", Syntax: "key milliseconds [NX|XX] [GT|LT]",
			Arity: -3, Flags: write | fast | mayGrow, Keys: oneKey, Run: expire(millis, "pexpire"),
			Summary: "EXPIRE in milliseconds.",
			Cost:    "O(1)",
			Example: "SET k v\nPEXPIRE k 60000\nTTL k",
		},
		{
			Name: "EXPIREAT", Syntax: "key unix-seconds [NX|XX] [GT|LT]",
			Arity: -3, Flags: write | fast | mayGrow, Keys: oneKey, Run: expire(unixSeconds, "expireat"),
			Summary: "Deletes a key at a Unix time, or at once if that has passed.",
			Cost:    "O(1)",
			Example: "SET k v\nEXPIREAT k 1\nEXISTS k",
		},
		{
			Name: "PEXPIREAT", Syntax: "key unix-milliseconds [NX|XX] [GT|LT]",
			Arity: -3, Flags: write | fast | mayGrow, Keys: oneKey, Run: expire(unixMillis, "pexpireat"),
			Summary: "EXPIREAT in milliseconds.",
			Cost:    "O(1)",
			Example: "SET k v\nPEXPIREAT k 4102444800000\nEXPIRETIME k",
		},
		{
			Name: "TTL", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: ttl(seconds),
			Summary: "Returns the seconds that a key has left: -1 if it has no lifetime, -2 if it is missing.",
			Cost:    "O(1)",
			Example: "SET k v EX 60\nTTL k\nTTL none",
		},
		{
			Name: "PTTL", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: ttl(millis),
			Summary: "TTL in milliseconds.",
			Cost:    "O(1)",
			Example: "SET k v\nPTTL k",
		},
		{
			Name: "EXPIRETIME", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: ttl(unixSeconds),
			Summary: "Returns the Unix time at which a key expires, or -1 or -2 as TTL does.",
			Cost:    "O(1)",
			Example: "SET k v EXAT 4102444800\nEXPIRETIME k",
		},
		{
			Name: "PEXPIRETIME", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: ttl(unixMillis),
			Summary: "EXPIRETIME in milliseconds.",
			Cost:    "O(1)",
			Example: "SET k v EXAT 4102444800\nPEXPIRETIME k",
		},
		{
			Name: "PERSIST", Syntax: "key",
			Arity: 2, Flags: write | fast, Keys: oneKey, Run: persist,
			Summary: "Removes a key's lifetime, so that it stays.",
			Cost:    "O(1)",
			Example: "SET k v EX 60\nPERSIST k\nTTL k",
		},
	}
}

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
	return engine.Error("ERR invalid expire time in '" + command + "' command")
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
			return only, engine.Error("ERR Unsupported option " + engine.Clip(word, len(word)))
		}
	}
	switch {
	case only.nx && (only.xx || only.gt || only.lt):
		err = engine.Error("ERR NX and XX, GT or LT options at the same time are not compatible")
	case only.gt && only.lt:
		err = engine.Error("ERR GT and LT options at the same time are not compatible")
	}
	return only, err
}

// allow takes a key without a deadline for one that lives for ever.
func (only expireConditions) allow(e *keyspace.Entry, deadline int64) bool {
	current, expires := e.Deadline()
	if !expires {
		return !only.xx && !only.gt
	}
	return !only.nx && (!only.gt || deadline > current) && (!only.lt || deadline < current)
}

// expire makes EXPIRE, PEXPIRE, EXPIREAT and PEXPIREAT.
func expire(unit timeUnit, command string) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		only, err := parseExpireConditions(args[2:])
		if err != nil {
			return err
		}
		amount, err := parseInt(args[1])
		if err != nil {
			return err
		}
		deadline, err := unit.deadline(amount, c.Now(), command)
		if err != nil {
			return err
		}
		e := c.DB.Find(args[0])
		allowed := e != nil && only.allow(e, deadline)
		if allowed {
			c.DB.ExpireAt(e, deadline)
		}
		c.Out.Bool(allowed)
		return nil
	}
}

// ttl makes TTL, PTTL, EXPIRETIME and PEXPIRETIME.
func ttl(unit timeUnit) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		e := c.DB.Find(args[0])
		if e == nil {
			c.Out.Int(-2)
		} else if deadline, expires := e.Deadline(); !expires {
			c.Out.Int(-1)
		} else {
			left := uint64(deadline - unit.origin(c.Now()))
			c.Out.Int(int64((left + uint64(unit.millis)/2) / uint64(unit.millis)))
		}
		return nil
	}
}

func persist(c *engine.Call, args [][]byte) error {
	e := c.DB.Find(args[0])
	removed := e != nil && c.DB.Persist(e)
	if removed {
		c.DB.Changed(e)
	}
	c.Out.Bool(removed)
	return nil
}
