package commands

import (
	"bytes"

	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/str"
)

func stringCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "SET", Syntax: "key value [NX | XX | IFEQ old | IFNE old] [GET] [EX seconds | PX milliseconds | EXAT unix-seconds | PXAT unix-milliseconds | KEEPTTL]",
			Arity: -3, Flags: write | denyOOM, Keys: oneKey, Run: setCommand,
			Summary: "Stores a string, replacing any value and its lifetime. NX does so only if the key is missing and XX only if it exists; IFEQ only if it holds old and IFNE only if it does not. GET returns the old string.",
			Cost:    "O(1)",
			Example: "SET lock token1 NX EX 10\nSET lock token2 NX EX 10\nGET lock",
		},
		{
			Name: "GET", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: get,
			Summary: "Returns a string, or nil.",
			Cost:    "O(1)",
			Example: "SET k v\nGET k\nGET none",
		},
		{
			Name: "SETNX", Syntax: "key value",
			Arity: 3, Flags: write | denyOOM | fast, Keys: oneKey, Run: msetnx,
			Summary: "Stores a string only if the key is missing. Returns 1 if it did.",
			Cost:    "O(1)",
			Example: "SETNX k a\nSETNX k b",
		},
		{
			Name: "SETEX", Syntax: "key seconds value",
			Arity: 4, Flags: write | denyOOM, Keys: oneKey, Run: setExpiring("EX", "setex"),
			Summary: "Stores a string that lives for some seconds.",
			Cost:    "O(1)",
			Example: "SETEX k 10 v\nTTL k",
		},
		{
			Name: "PSETEX", Syntax: "key milliseconds value",
			Arity: 4, Flags: write | denyOOM, Keys: oneKey, Run: setExpiring("PX", "psetex"),
			Summary: "Stores a string that lives for some milliseconds.",
			Cost:    "O(1)",
			Example: "PSETEX k 5000 v\nTTL k",
		},
		{
			Name: "GETSET", Syntax: "key value",
			Arity: 3, Flags: write | denyOOM | fast, Keys: oneKey, Run: getset,
			Summary: "Stores a string and returns the one before it.",
			Cost:    "O(1)",
			Example: "GETSET k a\nGETSET k b",
		},
		{
			Name: "GETDEL", Syntax: "key",
			Arity: 2, Flags: write | fast, Keys: oneKey, Run: getdel,
			Summary: "Returns a string and deletes its key.",
			Cost:    "O(1)",
			Example: "SET k v\nGETDEL k\nGET k",
		},
		{
			Name: "GETEX", Syntax: "key [EX seconds | PX milliseconds | EXAT unix-seconds | PXAT unix-milliseconds | PERSIST]",
			Arity: -2, Flags: write | fast | mayGrow, Keys: oneKey, Run: getex,
			Summary: "Returns a string, and sets or removes its lifetime.",
			Cost:    "O(1)",
			Example: "SET k v\nGETEX k EX 60\nTTL k",
		},
		{
			Name: "DELEX", Syntax: "key [IFEQ value | IFNE value]",
			Arity: -2, Flags: write | fast, Keys: oneKey, Run: delex,
			Summary: "Deletes a key: with IFEQ only if it holds that string, and with IFNE only if it holds another. It releases a lock in one step.",
			Cost:    "O(1)",
			Example: "SET lock token1\nDELEX lock IFEQ token2\nDELEX lock IFEQ token1",
		},
		{
			Name: "MSET", Syntax: "key value [key value ...]",
			Arity: -3, Flags: write | denyOOM, Keys: keySpan(1, -1, 2), Run: mset,
			Summary: "Stores several strings in one step.",
			Cost:    "O(1) per key",
			Example: "MSET a 1 b 2\nMGET a b",
		},
		{
			Name: "MSETNX", Syntax: "key value [key value ...]",
			Arity: -3, Flags: write | denyOOM, Keys: keySpan(1, -1, 2), Run: msetnx,
			Summary: "Stores several strings if all their keys are missing, and otherwise none.",
			Cost:    "O(1) per key",
			Example: "MSETNX a 1 b 2\nMSETNX b 3 c 4",
		},
		{
			Name: "MGET", Syntax: "key [key ...]",
			Arity: -2, Flags: readOnly | fast, Keys: allKeys, Run: mget,
			Summary: "Returns several strings, with nil for each key that holds none.",
			Cost:    "O(1) per key",
			Example: "SET a 1\nMGET a none",
		},
	}
}

func findString(c *engine.Call, key []byte) (*keyspace.Entry, *str.String, error) {
	return find[*str.String](c, key, keyspace.String)
}

// stringOf returns the bytes at a key that is known to hold a string.
func stringOf(e *keyspace.Entry) []byte { return e.Value.(*str.String).Bytes() }

func get(c *engine.Call, args [][]byte) error {
	e, s, err := findString(c, args[0])
	if e == nil {
		return nullOr(c, err)
	}
	c.Out.Bulk(s.Bytes())
	return nil
}

func mget(c *engine.Call, keys [][]byte) error {
	c.Out.Array(len(keys))
	for _, key := range keys {
		if s, ok := c.DB.Peek(key).(*str.String); ok {
			c.Out.Bulk(s.Bytes())
		} else {
			c.Out.Null()
		}
	}
	return nil
}

// stringOptions are those of SET and GETEX.
type stringOptions struct {
	condition  string // NX or XX
	comparison string // IFEQ or IFNE
	compared   []byte
	lifetime   string // KEEPTTL, PERSIST, or a key of expiryOptions
	time       []byte
	get        bool
}

var expiryOptions = []struct {
	keyword string
	unit    timeUnit
}{{"EX", seconds}, {"PX", millis}, {"EXAT", unixSeconds}, {"PXAT", unixMillis}}

// parse reads an option again if it is repeated, but refuses its rivals.
func (o *stringOptions) parse(args [][]byte, forSet bool) error {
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
		case forSet && len(args) > 1 && o.condition == "" && (choose(&o.comparison, "IFEQ") || choose(&o.comparison, "IFNE")):
			o.compared, args = args[1], args[1:]
		case forSet && len(args) > 1 && (is(args[0], "IFDEQ") || is(args[0], "IFDNE")):
			return errNoDigests
		case forSet && is(args[0], "GET"):
			o.get = true
		case forSet && (choose(&o.condition, "NX") || choose(&o.condition, "XX") || choose(&o.lifetime, "KEEPTTL")):
		case !forSet && choose(&o.lifetime, "PERSIST"):
		default:
			return errSyntax
		}
	}
	return nil
}

// allows tests the conditions on an entry, which is nil for a missing key.
func (o *stringOptions) allows(e *keyspace.Entry) (bool, error) {
	switch {
	case e == nil:
		return o.condition != "XX" && o.comparison != "IFEQ", nil
	case o.condition == "NX" || o.comparison == "":
		return o.condition != "NX", nil
	case e.Kind != keyspace.String:
		return false, engine.ErrWrongType
	}
	return bytes.Equal(stringOf(e), o.compared) == (o.comparison == "IFEQ"), nil
}

// deadline is engine.Forever if the options set none.
func (o *stringOptions) deadline(now int64, command string) (int64, error) {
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
	return engine.Forever, nil
}

func setCommand(c *engine.Call, args [][]byte) error {
	var o stringOptions
	if err := o.parse(args[2:], true); err != nil {
		return err
	}
	return setWith(c, args[0], args[1], &o, "set")
}

// setExpiring makes SETEX and PSETEX.
func setExpiring(lifetime, command string) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		return setWith(c, args[0], args[2], &stringOptions{lifetime: lifetime, time: args[1]}, command)
	}
}

func getset(c *engine.Call, args [][]byte) error {
	return setWith(c, args[0], args[1], &stringOptions{get: true}, "getset")
}

func setWith(c *engine.Call, key, value []byte, o *stringOptions, command string) error {
	deadline, err := o.deadline(c.Now(), command)
	if err != nil {
		return err
	}
	e := c.DB.Find(key)
	allowed, err := o.allows(e)
	switch {
	case err != nil, o.get && e != nil && e.Kind != keyspace.String:
		return engine.ErrWrongType
	case o.get && e != nil:
		c.Out.Bulk(stringOf(e))
	case o.get, !allowed:
		c.Out.Null()
	default:
		c.Out.OK()
	}
	if !allowed {
		return nil
	}
	e = setString(c, e, key, value)
	if deadline != engine.Forever {
		c.DB.ExpireAt(e, deadline)
	} else if o.lifetime != "KEEPTTL" {
		c.DB.Persist(e)
	}
	return nil
}

// setString sets key to a string, given its entry or nil. Any deadline stays.
func setString(c *engine.Call, e *keyspace.Entry, key, value []byte) *keyspace.Entry {
	if e == nil {
		e = c.DB.Create(key, keyspace.String)
	} else if e.Kind != keyspace.String {
		c.DB.Replace(e, keyspace.String, c.DB.NewValue(keyspace.String))
	}
	e.Value.(*str.String).Set(key, value)
	c.DB.Changed(e)
	return e
}

func mset(c *engine.Call, pairs [][]byte) error {
	if len(pairs)%2 != 0 {
		return engine.WrongArity("mset")
	}
	setPairs(c, pairs)
	c.Out.OK()
	return nil
}

// msetnx is also SETNX, which is its case of one pair.
func msetnx(c *engine.Call, pairs [][]byte) error {
	if len(pairs)%2 != 0 {
		return engine.WrongArity("msetnx")
	}
	for i := 0; i < len(pairs); i += 2 {
		if c.DB.Has(pairs[i]) {
			return zeroOr(c, nil)
		}
	}
	setPairs(c, pairs)
	c.Out.Int(1)
	return nil
}

func setPairs(c *engine.Call, pairs [][]byte) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		c.DB.Persist(setString(c, c.DB.Find(pairs[0]), pairs[0], pairs[1]))
		c.DB.Release()
	}
}

func getdel(c *engine.Call, args [][]byte) error {
	e, s, err := findString(c, args[0])
	if e == nil {
		return nullOr(c, err)
	}
	c.Out.Bulk(s.Bytes())
	c.DB.Remove(e)
	return nil
}

func getex(c *engine.Call, args [][]byte) error {
	var o stringOptions
	if err := o.parse(args[1:], false); err != nil {
		return err
	}
	e, s, err := findString(c, args[0])
	if e == nil {
		return nullOr(c, err)
	}
	deadline, err := o.deadline(c.Now(), "getex")
	if err != nil {
		return err
	}
	c.Out.Bulk(s.Bytes())
	if deadline != engine.Forever {
		c.DB.ExpireAt(e, deadline)
	} else if o.lifetime == "PERSIST" && c.DB.Persist(e) {
		c.DB.Changed(e)
	}
	return nil
}

func delex(c *engine.Call, args [][]byte) error {
	if len(args) != 1 && len(args) != 3 {
		return engine.WrongArity("delex")
	}
	e := c.DB.Find(args[0])
	var o stringOptions
	switch {
	case e == nil:
		return zeroOr(c, nil)
	case len(args) == 1:
	case e.Kind != keyspace.String:
		return engine.Error("ERR Key should be of string type if conditions are specified")
	case is(args[1], "IFEQ"):
		o = stringOptions{comparison: "IFEQ", compared: args[2]}
	case is(args[1], "IFNE"):
		o = stringOptions{comparison: "IFNE", compared: args[2]}
	case is(args[1], "IFDEQ"), is(args[1], "IFDNE"):
		return errNoDigests
	default:
		return engine.Error("ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE")
	}
	allowed, err := o.allows(e)
	if allowed {
		c.DB.Remove(e)
	}
	c.Out.Bool(allowed)
	return err
}

const errNoDigests engine.Error = "ERR IFDEQ and IFDNE compare digests, which this engine lacks; prevlen -u redis://HOST:PORT runs them on a real server"
