package commands

import (
	"math"
	"math/big"

	"prevlen/engine"
	"prevlen/engine/encoding"
	"prevlen/engine/keyspace"
	"prevlen/engine/str"
)

func counterCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "INCR", Syntax: "key",
			Arity: 2, Flags: write | denyOOM | fast, Keys: oneKey, Run: increment(1),
			Summary: "Adds 1 to a 64-bit integer. A missing key counts as 0.",
			Cost:    "O(1)",
			Example: "INCR n\nINCR n",
		},
		{
			Name: "DECR", Syntax: "key",
			Arity: 2, Flags: write | denyOOM | fast, Keys: oneKey, Run: increment(-1),
			Summary: "Takes 1 from a 64-bit integer. A missing key counts as 0.",
			Cost:    "O(1)",
			Example: "DECR n",
		},
		{
			Name: "INCRBY", Syntax: "key amount",
			Arity: 3, Flags: write | denyOOM | fast, Keys: oneKey, Run: increment(1),
			Summary: "Adds an amount to a 64-bit integer.",
			Cost:    "O(1)",
			Example: "INCRBY n 10",
		},
		{
			Name: "DECRBY", Syntax: "key amount",
			Arity: 3, Flags: write | denyOOM | fast, Keys: oneKey, Run: increment(-1),
			Summary: "Takes an amount from a 64-bit integer.",
			Cost:    "O(1)",
			Example: "DECRBY n 10",
		},
		{
			Name: "INCRBYFLOAT", Syntax: "key amount",
			Arity: 3, Flags: write | denyOOM | fast, Keys: oneKey, Run: incrbyfloat,
			Summary: "Adds an amount to a number that may have a fraction. The sum keeps up to 17 decimals.",
			Cost:    "O(1)",
			Example: "SET price 10.5\nINCRBYFLOAT price 0.1",
		},
	}
}

// increment makes INCR and INCRBY, and with a sign of -1 DECR and DECRBY.
func increment(sign int64) engine.Handler {
	return func(c *engine.Call, args [][]byte) (err error) {
		step := int64(1)
		if len(args) > 1 {
			step, err = parseInt(args[1])
			if err != nil {
				return err
			}
		}
		if sign < 0 && step == math.MinInt64 {
			return engine.Error("ERR decrement would overflow")
		}
		return addToString(c, args[0], sign*step)
	}
}

func addToString(c *engine.Call, key []byte, step int64) error {
	e, s, err := findString(c, key)
	var old int64
	if e != nil {
		old, err = parseInt(s.Bytes())
	}
	if err != nil {
		return err
	}
	sum, err := addIntegers(old, step)
	if err != nil {
		return err
	}
	var digits encoding.Digits
	setString(c, e, key, digits.Format(sum))
	c.Out.Int(sum)
	return nil
}

func addIntegers(a, b int64) (int64, error) {
	sum := a + b
	if sum < a != (b < 0) {
		return 0, engine.Error("ERR increment or decrement would overflow")
	}
	return sum, nil
}

func incrbyfloat(c *engine.Call, args [][]byte) error {
	e, s, err := findString(c, args[0])
	if err != nil {
		return err
	}
	old, oldOK := new(big.Float), true
	if e != nil {
		old, oldOK = parseLongDouble(s.Bytes())
	}
	step, ok := parseLongDouble(args[1])
	if !ok || !oldOK {
		return errNotFloat
	}
	sum, err := addFloats(nil, old, step)
	if err != nil {
		return err
	}
	if e == nil {
		e, s = create[*str.String](c, args[0], keyspace.String)
	}
	s.SetFloat(args[0], sum)
	c.DB.Changed(e)
	c.Out.Bulk(sum)
	return nil
}
