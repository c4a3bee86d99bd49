package commands

import (
	"math"

	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/list"
)

func listCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "LPUSH", Syntax: "key element [element ...]",
			Arity: -3, Flags: write | denyOOM | fast, Keys: oneKey, Run: push(list.Head, false),
			Summary: "Adds each element in turn at the head, creating the list if needed, and returns the new length.",
			Costs:   headCosts,
			Example: "LPUSH k a b c\nLRANGE k 0 -1",
		},
		{
			Name: "RPUSH", Syntax: "key element [element ...]",
			Arity: -3, Flags: write | denyOOM | fast, Keys: oneKey, Run: push(list.Tail, false),
			Summary: "Adds each element in turn at the tail, creating the list if needed, and returns the new length.",
			Costs:   tailCosts,
			Example: "RPUSH k a b c\nLRANGE k 0 -1",
		},
		{
			Name: "LPUSHX", Syntax: "key element [element ...]",
			Arity: -3, Flags: write | denyOOM | fast, Keys: oneKey, Run: push(list.Head, true),
			Summary: "Like LPUSH, but leaves a missing key alone and returns 0.",
			Costs:   headCosts,
			Example: "LPUSHX k a\nRPUSH k b\nLPUSHX k a",
		},
		{
			Name: "RPUSHX", Syntax: "key element [element ...]",
			Arity: -3, Flags: write | denyOOM | fast, Keys: oneKey, Run: push(list.Tail, true),
			Summary: "Like RPUSH, but leaves a missing key alone and returns 0.",
			Costs:   tailCosts,
			Example: "RPUSHX k b\nRPUSH k a\nRPUSHX k b",
		},
		{
			Name: "LPOP", Syntax: "key [count]",
			Arity: -2, Flags: write | fast, Keys: oneKey, Run: pop(list.Head, "lpop"),
			Summary: "Takes the head element, or an array of up to count. An emptied list is deleted.",
			Costs:   headCosts,
			Example: "RPUSH k a b c\nLPOP k\nLPOP k 5\nEXISTS k",
		},
		{
			Name: "RPOP", Syntax: "key [count]",
			Arity: -2, Flags: write | fast, Keys: oneKey, Run: pop(list.Tail, "rpop"),
			Summary: "Takes the tail element, or an array of up to count. An emptied list is deleted.",
			Costs:   tailCosts,
			Example: "RPUSH k a b c\nRPOP k\nRPOP k 2",
		},
		{
			Name: "LLEN", Syntax: "key",
			Arity: 2, Flags: readOnly | fast, Keys: oneKey, Run: llen,
			Summary: "Counts the elements. A missing key is an empty list.",
			Cost:    "O(1)",
			Example: "RPUSH k a b c\nLLEN k\nLLEN none",
		},
		{
			Name: "LRANGE", Syntax: "key start stop",
			Arity: 4, Flags: readOnly, Keys: oneKey, Run: lrange,
			Summary: "Returns the elements from start to stop, both included. -1 is the last; indexes past the ends are clipped.",
			Costs:   listCosts("O(N) to walk to start, then O(1) per element", "O(N) to walk to start, then O(1) per element", "O(N) to skip whole nodes up to start, then O(1) per element"),
			Example: "RPUSH k a b c\nLRANGE k 0 -1\nLRANGE k -2 99",
		},
		{
			Name: "LINDEX", Syntax: "key index",
			Arity: 3, Flags: readOnly, Keys: oneKey, Run: lindex,
			Summary: "Returns the element at an index, or nil. 0 is the head and -1 the tail.",
			Costs:   listCosts("O(N) to walk there, entry by entry", "O(N) to walk there, node by node", "O(N) to skip whole nodes, then a walk inside one"),
			Example: "RPUSH k a b c\nLINDEX k 0\nLINDEX k -1\nLINDEX k 3",
		},
		{
			Name: "LSET", Syntax: "key index element",
			Arity: 4, Flags: write | denyOOM, Keys: oneKey, Run: lset,
			Summary: "Replaces the element at an index, which must exist.",
			Costs:   listCosts("O(N) to walk there and to move the bytes after it", "O(N) to walk there, node by node", "O(N) to skip whole nodes; only one node's bytes move"),
			Example: "RPUSH k a b c\nLSET k 1 B\nLRANGE k 0 -1",
		},
		{
			Name: "LINSERT", Syntax: "key BEFORE|AFTER pivot element",
			Arity: 5, Flags: write | denyOOM, Keys: oneKey, Run: linsert,
			Summary: "Puts an element next to the first one that equals pivot. Returns the new length, or -1 if there is no pivot.",
			Costs:   listCosts("O(N) to find the pivot and to move the bytes after it", "O(N) to find the pivot, then O(1) to relink", "O(N) to find the pivot; then one node changes or splits"),
			Example: "RPUSH k a c\nLINSERT k BEFORE c b\nLRANGE k 0 -1",
		},
		{
			Name: "LREM", Syntax: "key count element",
			Arity: 4, Flags: write, Keys: oneKey, Run: lrem,
			Summary: "Removes at most count equal elements: from the head if count is positive, from the tail if negative, all if 0. Returns how many went.",
			Costs:   listCosts("O(N) to scan, and O(N) to close each gap", "O(N) to scan, and O(1) to unlink each match", "O(N) to scan; only one node's bytes move for each match"),
			Example: "RPUSH k a b a c a\nLREM k -2 a\nLRANGE k 0 -1",
		},
		{
			Name: "LTRIM", Syntax: "key start stop",
			Arity: 4, Flags: write, Keys: oneKey, Run: ltrim,
			Summary: "Keeps only the elements from start to stop, as LRANGE counts them.",
			Costs:   listCosts("O(N) to move the bytes that stay", "O(1) per element removed", "O(1) per node dropped; only the end nodes' bytes move"),
			Example: "RPUSH k a b c d\nLTRIM k 1 2\nLRANGE k 0 -1",
		},
		{
			Name: "LPOS", Syntax: "key element [RANK rank] [COUNT count] [MAXLEN length]",
			Arity: -3, Flags: readOnly, Keys: oneKey, Run: lpos,
			Summary: "Finds the index of an element. RANK picks a later match, or searches from the tail if negative; COUNT returns several, 0 for all; MAXLEN bounds the search.",
			Cost:    "O(N)",
			Example: "RPUSH k a b a c a\nLPOS k a RANK -1\nLPOS k a COUNT 0",
		},
	}
}

// listCosts gives a command's cost in Redis on each encoding.
func listCosts(packed, linked, quick string) []engine.Cost {
	return []engine.Cost{{On: "ziplist, listpack", Is: packed}, {On: "linkedlist", Is: linked}, {On: "quicklist", Is: quick}}
}

var (
	headCosts = listCosts("O(N) per element, since all the bytes move", "O(1) per element", "O(1) per element: only one node's bytes move")
	tailCosts = listCosts("O(1) per element, or O(N) if reallocating copies the bytes", "O(1) per element", "O(1) per element")
)

const errListTooLong engine.Error = "ERR a list may hold 250,000,000 elements at most"

func findList(c *engine.Call, key []byte) (*keyspace.Entry, *list.List, error) {
	return find[*list.List](c, key, keyspace.List)
}

// push makes LPUSH and RPUSH, and with onlyExisting their X forms.
func push(end list.End, onlyExisting bool) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		e, l, err := findList(c, args[0])
		switch {
		case err != nil || e == nil && onlyExisting:
			return zeroOr(c, err)
		case e == nil:
			e, l = create[*list.List](c, args[0], keyspace.List)
		case l.Len()+len(args[1:]) > list.MaxLen:
			return errListTooLong
		}
		l.Push(end, args[1:]...)
		c.Out.Int(int64(l.Len()))
		c.DB.Changed(e)
		return nil
	}
}

// pop makes LPOP and RPOP.
func pop(end list.End, name string) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		switch len(args) {
		case 1:
			e, l, err := findList(c, args[0])
			if e == nil {
				return nullOr(c, err)
			}
			l.Pop(end, c.Out.Bulk)
			c.DB.Changed(e)
			return nil
		case 2:
			return popCounted(c, args[0], args[1], end)
		}
		return engine.WrongArity(name)
	}
}

func popCounted(c *engine.Call, key, countArg []byte, end list.End) error {
	count, err := parseAtLeast(countArg, 0, errNotPositive)
	if err != nil {
		return err
	}
	e, err := c.DB.FindKind(key, keyspace.List)
	switch {
	case err != nil:
		return err
	case e == nil:
		c.Out.NullArray()
	case count == 0:
		c.Out.Array(0)
	default:
		return popMany(c, e, end, count)
	}
	return nil
}

func popMany(c *engine.Call, e *keyspace.Entry, end list.End, count int) error {
	l := e.Value.(*list.List)
	count = min(count, l.Len())
	c.Out.Array(count)
	if err := c.Bounded(func() { writeElements(c, l, 0, count, end) }); err != nil {
		return err
	}
	if end == list.Head {
		l.Trim(count, 0)
	} else {
		l.Trim(0, count)
	}
	c.DB.Changed(e)
	return nil
}

func llen(c *engine.Call, args [][]byte) error {
	e, err := c.DB.FindKind(args[0], keyspace.List)
	if err != nil {
		return err
	}
	c.Out.Int(int64(length(e)))
	return nil
}

func lrange(c *engine.Call, args [][]byte) error {
	e, start, count, err := findSpan(c, args)
	if err != nil {
		return err
	}
	c.Out.Array(count)
	if count > 0 {
		writeElements(c, e.Value.(*list.List), start, count, list.Head)
	}
	return nil
}

func ltrim(c *engine.Call, args [][]byte) error {
	e, start, count, err := findSpan(c, args)
	if err != nil {
		return err
	}
	if count == 0 {
		start = length(e)
	}
	if e != nil {
		e.Value.(*list.List).Trim(start, length(e)-start-count)
		c.DB.Changed(e)
	}
	c.Out.OK()
	return nil
}

// findSpan reads the arguments "key start stop".
func findSpan(c *engine.Call, args [][]byte) (e *keyspace.Entry, start, count int, err error) {
	first, last, err := parseIntPair(args[1], args[2])
	if err == nil {
		e, err = c.DB.FindKind(args[0], keyspace.List)
	}
	start, count = engine.Span(first, last, length(e))
	return e, start, count, err
}

func writeElements(c *engine.Call, l *list.List, start, count int, from list.End) {
	l.Range(start, count, from)(func(element []byte) bool {
		c.Out.Bulk(element)
		return !c.Overflowed()
	})
}

func lindex(c *engine.Call, args [][]byte) error {
	e, l, err := findList(c, args[0])
	if e == nil {
		return nullOr(c, err)
	}
	index, err := parseInt(args[1])
	if err != nil {
		return err
	}
	element, exists := l.Index(index)
	if !exists {
		return nullOr(c, nil)
	}
	c.Out.Bulk(element)
	return nil
}

func lset(c *engine.Call, args [][]byte) error {
	e, l, err := findList(c, args[0])
	if err != nil {
		return err
	}
	if e == nil {
		return errNoSuchKey
	}
	index, err := parseInt(args[1])
	if err != nil {
		return err
	}
	if !l.Set(index, args[2]) {
		c.DB.Resized(e) // Redis converts the list before it looks at the index
		return engine.Error("ERR index out of range")
	}
	c.DB.Changed(e)
	c.Out.OK()
	return nil
}

func linsert(c *engine.Call, args [][]byte) error {
	after := is(args[1], "AFTER")
	if !after && !is(args[1], "BEFORE") {
		return errSyntax
	}
	e, l, err := findList(c, args[0])
	if e == nil {
		return zeroOr(c, err)
	}
	if l.Len() == list.MaxLen {
		return errListTooLong
	}
	if !l.Insert(args[2], args[3], after) {
		c.DB.Resized(e) // Redis converts the list before it looks for the pivot
		c.Out.Int(-1)
		return nil
	}
	c.Out.Int(int64(l.Len()))
	c.DB.Changed(e)
	return nil
}

func lrem(c *engine.Call, args [][]byte) error {
	limit, from, err := parseSigned(args[1])
	if err != nil {
		return err
	}
	e, l, err := findList(c, args[0])
	if e == nil {
		return zeroOr(c, err)
	}
	removed := l.Remove(args[2], from, limit)
	if removed > 0 {
		c.DB.Changed(e)
	}
	c.Out.Int(int64(removed))
	return nil
}

type lposOptions struct {
	rank, count, maxLen int
	from                list.End
	counted             bool // the reply is an array
}

func parseLposOptions(args [][]byte) (o lposOptions, err error) {
	o = lposOptions{rank: 1, count: 1, from: list.Head}
	for ; len(args) > 0 && err == nil; args = args[2:] {
		switch {
		case len(args) < 2:
			return o, errSyntax
		case is(args[0], "RANK"):
			o.rank, o.from, err = parseSigned(args[1])
			if err == nil && o.rank == 0 {
				err = engine.Error("ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list")
			}
		case is(args[0], "COUNT"):
			o.counted = true
			o.count, err = parseAtLeast(args[1], 0, engine.Error("ERR COUNT can't be negative"))
			if o.count == 0 {
				o.count = math.MaxInt
			}
		case is(args[0], "MAXLEN"):
			o.maxLen, err = parseAtLeast(args[1], 0, engine.Error("ERR MAXLEN can't be negative"))
		default:
			err = errSyntax
		}
	}
	return o, err
}

func lpos(c *engine.Call, args [][]byte) error {
	o, err := parseLposOptions(args[2:])
	if err != nil {
		return err
	}
	e, l, err := findList(c, args[0])
	if err != nil {
		return err
	}
	start, found := len(c.Out.Buf), 0
	if e != nil {
		for index := range l.Find(args[1], o.from, o.maxLen) {
			o.rank--
			if o.rank <= 0 {
				c.Out.Int(int64(index))
				found++
			}
			if found == o.count {
				break
			}
		}
	}
	if o.counted {
		c.Out.ArrayAt(start, found)
	} else if found == 0 {
		c.Out.Null()
	}
	return nil
}
