package commands

import (
	"math/big"
	"math/rand/v2"

	"prevlen/engine"
	"prevlen/engine/decimal"
	"prevlen/engine/hash"
	"prevlen/engine/keyspace"
)

func hashCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "HSET", Syntax: "key field value [field value ...]",
			Arity: -4, Flags: write | denyOOM | fast, Keys: oneKey, Run: hset,
			Summary: "Gives each field its value, creating the hash if needed, and returns how many fields are new.",
			Costs:   fieldCosts,
			Example: "HSET user name Ann age 30\nHSET user age 31\nHGETALL user",
		},
		{
			Name: "HSETNX", Syntax: "key field value",
			Arity: 4, Flags: write | denyOOM | fast, Keys: oneKey, Run: hsetnx,
			Summary: "Sets a field only if the hash lacks it, and returns 1 if it did.",
			Costs:   fieldCosts,
			Example: "HSETNX user name Ann\nHSETNX user name Bo\nHGET user name",
		},
		{
			Name: "HMSET", Syntax: "key field value [field value ...]",
			Arity: -4, Flags: write | denyOOM | fast, Keys: oneKey, Run: hmset,
			Summary: "The older spelling of HSET, which answers OK.",
			Costs:   fieldCosts,
			Example: "HMSET user name Ann age 30",
		},
		{
			Name: "HGET", Syntax: "key field",
			Arity: 3, Flags: readOnly | fast, Keys: oneKey, Run: hget,
			Summary: "Returns the value of a field, or nil.",
			Costs:   fieldCosts,
			Example: "HSET user name Ann\nHGET user name\nHGET user age",
		},
		{
			Name: "HMGET", Syntax: "key field [field ...]",
			Arity: -3, Flags: readOnly | fast, Keys: oneKey, Run: hmget,
			Summary: "Returns the value of each field, with nil for a missing one.",
			Costs:   fieldCosts,
			Example: "HSET user name Ann\nHMGET user name age",
		},
		{
			Name: "HGETALL", Syntax: "key",
			Arity: 2, Flags: readOnly, Keys: oneKey, Run: hgetall,
			Summary: "Returns every field with its value. Only a small hash keeps the order in which they were added.",
			Cost:    "O(N)",
			Example: "HSET user name Ann age 30\nHGETALL user",
		},
		{
			Name: "HDEL", Syntax: "key field [field ...]",
			Arity: -3, Flags: write | fast, Keys: oneKey, Run: removeElements(keyspace.Hash, (*hash.Hash).Delete),
			Summary: "Removes fields, and returns how many there were. An emptied hash is deleted.",
			Costs:   fieldCosts,
			Example: "HSET user name Ann age 30\nHDEL user age city",
		},
		{
			Name: "HEXISTS", Syntax: "key field",
			Arity: 3, Flags: readOnly | fast, Keys: oneKey, Run: hexists,
			Summary: "Returns 1 if the hash has the field, and 0 if not.",
			Costs:   fieldCosts,
			Example: "HSET user name Ann\nHEXISTS user name\nHEXISTS user age",
		},
		{
			Name: "HKEYS", Syntax: "key",
			Arity: 2, Flags: readOnly, Keys: oneKey, Run: hkeys,
			Summary: "Returns the fields without their values.",
			Cost:    "O(N)",
			Example: "HSET user name Ann age 30\nHKEYS user",
		},
		{
			Name: "HVALS", Syntax: "key",
			Arity: 2, Flags: readOnly, Keys: oneKey, Run: hvals,
			Summary: "Returns the values without their fields.",
			Cost:    "O(N)",
			Example: "HSET user name Ann age 30\nHVALS user",
		},
		{
			Name: "HLEN", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: countElements(keyspace.Hash),
			Summary: "Counts the fields. A missing key is an empty hash.",
			Cost:    "O(1)",
			Example: "HSET user name Ann age 30\nHLEN user",
		},
		{
			Name: "HSTRLEN", Syntax: "key field",
			Arity: 3, Flags: readOnly | fast, Keys: oneKey, Run: hstrlen,
			Summary: "Counts the bytes of a field's value. A missing field has 0.",
			Costs:   fieldCosts,
			Example: "HSET user name Ann\nHSTRLEN user name",
		},
		{
			Name: "HINCRBY", Syntax: "key field increment",
			Arity: 4, Flags: write | denyOOM | fast, Keys: oneKey, Run: hincrby,
			Summary: "Adds an integer to a field, which starts at 0, and returns the sum.",
			Costs:   fieldCosts,
			Example: "HINCRBY cart apples 3\nHINCRBY cart apples -1",
		},
		{
			Name: "HINCRBYFLOAT", Syntax: "key field increment",
			Arity: 4, Flags: write | denyOOM | fast, Keys: oneKey, Run: hincrbyfloat,
			Summary: "Like HINCRBY, for numbers with a fraction.",
			Costs:   fieldCosts,
			Example: "HSET item price 10.5\nHINCRBYFLOAT item price 0.25",
		},
		{
			Name: "HRANDFIELD", Syntax: "key [count [WITHVALUES]]",
			Arity: -2, Flags: readOnly, Keys: oneKey, Run: hrandfield,
			Summary: "Returns a random field, or up to count different ones. A negative count gives exactly so many, and allows repeats.",
			Costs:   hashCosts("O(N), and O(1) per field returned", "O(1) per field returned"),
			Example: "HSET coin heads 1\nHRANDFIELD coin -2 WITHVALUES",
		},
		{
			Name: "HSCAN", Syntax: "key cursor [MATCH pattern] [COUNT count] [NOVALUES]",
			Arity: -3, Flags: readOnly, Keys: oneKey, Run: scanElements(keyspace.Hash, hscan),
			Summary: "Walks the fields a few at a time, as SCAN walks keys. A small hash comes whole.",
			Costs:   hashCosts("O(N), in one call", "O(count) per call"),
			Example: "HSET user name Ann age 30\nHSCAN user 0 MATCH n*",
		},
	}
}

func hashCosts(packed, table string) []engine.Cost {
	return []engine.Cost{{On: "ziplist, listpack", Is: packed}, {On: "hashtable", Is: table}}
}

var fieldCosts = hashCosts("O(N) per field, to walk to it", "O(1) per field")

func findHash(c *engine.Call, key []byte) (*keyspace.Entry, *hash.Hash, error) {
	return find[*hash.Hash](c, key, keyspace.Hash)
}

func hset(c *engine.Call, args [][]byte) error {
	added, err := setFields(c, "hset", args[0], args[1:])
	c.Out.Int(int64(added))
	return err
}

func hmset(c *engine.Call, args [][]byte) error {
	_, err := setFields(c, "hmset", args[0], args[1:])
	c.Out.OK()
	return err
}

func setFields(c *engine.Call, name string, key []byte, items [][]byte) (added int, err error) {
	if len(items)%2 != 0 {
		return 0, engine.WrongArity(name)
	}
	e, h, err := findOrCreate[*hash.Hash](c, key, keyspace.Hash, items)
	if err != nil {
		return 0, err
	}
	added = h.Set(items...)
	c.DB.Changed(e)
	return added, nil
}

func hsetnx(c *engine.Call, args [][]byte) error {
	e, h, err := findOrCreate[*hash.Hash](c, args[0], keyspace.Hash, args[1:])
	if err != nil {
		return err
	}
	added := h.SetIfAbsent(args[1], args[2])
	wrote(c, e, added)
	c.Out.Bool(added)
	return nil
}

func hget(c *engine.Call, args [][]byte) error {
	_, h, err := findHash(c, args[0])
	writeField(c, h, args[1])
	return err
}

func hmget(c *engine.Call, args [][]byte) error {
	_, h, err := findHash(c, args[0])
	c.Out.Array(len(args) - 1)
	for _, field := range args[1:] {
		writeField(c, h, field)
	}
	return err
}

func writeField(c *engine.Call, h *hash.Hash, field []byte) {
	if value, ok := h.Get(field); ok {
		c.Out.Bulk(value)
	} else {
		c.Out.Null()
	}
}

func hexists(c *engine.Call, args [][]byte) error {
	_, h, err := findHash(c, args[0])
	_, exists := h.Get(args[1])
	c.Out.Bool(exists)
	return err
}

func hstrlen(c *engine.Call, args [][]byte) error {
	_, h, err := findHash(c, args[0])
	value, _ := h.Get(args[1])
	c.Out.Int(int64(len(value)))
	return err
}

func hgetall(c *engine.Call, args [][]byte) error {
	_, h, err := findHash(c, args[0])
	c.Out.Map(h.Len())
	for field, value := range h.All() {
		c.Out.Bulk(field)
		c.Out.Bulk(value)
	}
	return err
}

func hkeys(c *engine.Call, args [][]byte) error {
	_, h, err := findHash(c, args[0])
	c.Out.Array(h.Len())
	for field := range h.All() {
		c.Out.Bulk(field)
	}
	return err
}

func hvals(c *engine.Call, args [][]byte) error {
	_, h, err := findHash(c, args[0])
	c.Out.Array(h.Len())
	for _, value := range h.All() {
		c.Out.Bulk(value)
	}
	return err
}

func hincrby(c *engine.Call, args [][]byte) error {
	step, err := parseInt(args[2])
	if err != nil {
		return err
	}
	e, h, err := findOrCreate[*hash.Hash](c, args[0], keyspace.Hash, args[1:])
	if err != nil {
		return err
	}
	value, exists := h.Get(args[1])
	old, isInt := decimal.Parse(value)
	if exists && !isInt {
		return engine.Error("ERR hash value is not an integer")
	}
	sum, err := addIntegers(old, step)
	if err != nil {
		return err
	}
	h.SetInt(args[1], sum)
	c.DB.Changed(e)
	c.Out.Int(sum)
	return nil
}

func hincrbyfloat(c *engine.Call, args [][]byte) error {
	step, ok := parseLongDouble(args[2])
	switch {
	case !ok:
		return errNotFloat
	case step.IsInf():
		return engine.Error("ERR value is NaN or Infinity")
	}
	e, h, err := findOrCreate[*hash.Hash](c, args[0], keyspace.Hash, args[1:])
	if err != nil {
		return err
	}
	old := new(big.Float)
	if value, exists := h.Get(args[1]); exists {
		old, ok = parseLongDouble(value)
	}
	if !ok {
		return engine.Error("ERR hash value is not a float")
	}
	sum, err := addFloats(nil, old, step)
	if err != nil {
		return err
	}
	h.SetNumber(args[1], sum)
	c.DB.Changed(e)
	c.Out.Bulk(sum)
	return nil
}

func hrandfield(c *engine.Call, args [][]byte) error {
	if len(args) > 1 {
		return sampleFields(c, args[0], args[1:])
	}
	e, h, err := findHash(c, args[0])
	if e == nil {
		return nullOr(c, err)
	}
	field, _ := h.At(rand.IntN(h.Len()))
	c.Out.Bulk(field)
	return nil
}

func sampleFields(c *engine.Call, key []byte, options [][]byte) error {
	s, err := parseSample(options, "WITHVALUES")
	if err != nil {
		return err
	}
	e, h, err := findHash(c, key)
	if e == nil {
		c.Out.Array(0)
		return err
	}
	return s.write(c, h.Len(), func(index int) {
		field, value := h.At(index)
		if !s.paired {
			c.Out.Bulk(field)
			return
		}
		startPair(c)
		c.Out.Bulk(field)
		c.Out.Bulk(value)
	})
}

func hscan(c *engine.Call, h *hash.Hash, scan elementScan) (at, written int) {
	start, count := h.Scan(scan.cursor, scan.count)
	at = writeCursor(c, start)
	for field, value := range h.Range(start, count) {
		if !scan.matches(field) {
			continue
		}
		c.Out.Bulk(field)
		written++
		if !scan.noValues {
			c.Out.Bulk(value)
			written++
		}
	}
	return at, written
}
