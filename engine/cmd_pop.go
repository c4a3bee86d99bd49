package engine

import (
	"math"

	"prevlen/engine/list"
	"prevlen/engine/resp"
)

// pop makes LPOP and RPOP.
func pop(end list.End, name string) handler {
	return func(c *Client, args [][]byte) error {
		switch len(args) {
		case 1:
			e, err := c.db.findList(args[0])
			if e == nil {
				return c.nullOr(err)
			}
			c.popOne(e, end)
			return nil
		case 2:
			return c.popCounted(args[0], args[1], end)
		}
		return wrongArity(name)
	}
}

func (c *Client) popCounted(key, countArg []byte, end list.End) error {
	count, err := parseAtLeast(countArg, 0, replyError("ERR value is out of range, must be positive"))
	if err != nil {
		return err
	}
	e, err := c.db.findList(key)
	switch {
	case err != nil:
		return err
	case e == nil:
		c.out.NullArray()
	case count == 0:
		c.out.Array(0)
	default:
		c.popMany(e, end, count)
	}
	return nil
}

func (c *Client) popOne(e *entry, end list.End) {
	e.list.Pop(&c.engine.lists, end, c.out.Bulk)
	c.db.changed(e)
}

func (c *Client) popMany(e *entry, end list.End, count int) {
	count = min(count, e.list.Len())
	c.out.Array(count)
	c.writeElements(e, 0, count, end)
	if end == list.Head {
		e.list.Trim(&c.engine.lists, count, 0)
	} else {
		e.list.Trim(&c.engine.lists, 0, count)
	}
	c.db.changed(e)
}

// blockingPop makes BLPOP and BRPOP.
func blockingPop(end list.End) handler {
	return func(c *Client, args [][]byte) error {
		keys := args[:len(args)-1]
		deadline, err := c.parseTimeout(args[len(keys)])
		if err != nil {
			return err
		}
		e, err := c.firstList(keys, deadline)
		if e != nil {
			c.popOne(e, end)
		}
		return err
	}
}

// noWait is the deadline of the commands that do not block.
const noWait = -1

// firstList finds the first of keys that holds a list, and begins the reply
// with its name. If there is none it blocks, or else answers null.
func (c *Client) firstList(keys [][]byte, deadline int64) (*entry, error) {
	for _, key := range keys {
		e, err := c.db.findList(key)
		if e != nil {
			c.out.Array(2)
			c.out.Bulk(key)
		}
		if e != nil || err != nil {
			return e, err
		}
	}
	if deadline == noWait || c.tx.running {
		c.out.NullArray()
	} else {
		c.block(keys, deadline)
	}
	return nil, nil
}

func lmpop(c *Client, args [][]byte) error  { return c.multiPop(args, nil) }
func blmpop(c *Client, args [][]byte) error { return c.multiPop(args[1:], args[:1]) }

// multiPop reads "numkeys key... LEFT|RIGHT [COUNT count]". timeout is one argument or none.
func (c *Client) multiPop(args, timeout [][]byte) error {
	keyCount, err := parseAtLeast(args[0], 1, replyError("ERR numkeys should be greater than 0"))
	if err != nil {
		return err
	}
	if keyCount > len(args)-2 {
		return errSyntax
	}
	keys, options := args[1:1+keyCount], args[2+keyCount:]
	end, err := parseEnd(args[1+keyCount])
	count := 1
	if err == nil && len(options) >= 2 && is(options[0], "COUNT") {
		count, err = parseAtLeast(options[1], 1, replyError("ERR count should be greater than 0"))
		options = options[2:]
	}
	if err != nil {
		return err
	}
	if len(options) > 0 {
		return errSyntax
	}
	deadline, err := c.parseOptionalTimeout(timeout)
	if err != nil {
		return err
	}
	e, err := c.firstList(keys, deadline)
	if e != nil {
		c.popMany(e, end, count)
	}
	return err
}

// lmove is also BLMOVE, which has a timeout after the same arguments.
func lmove(c *Client, args [][]byte) error {
	from, err := parseEnd(args[2])
	if err != nil {
		return err
	}
	to, err := parseEnd(args[3])
	if err != nil {
		return err
	}
	return c.moveElement(args, from, to, args[4:])
}

// rpoplpush is also BRPOPLPUSH.
func rpoplpush(c *Client, args [][]byte) error {
	return c.moveElement(args, list.Tail, list.Head, args[2:])
}

func (c *Client) moveElement(keys [][]byte, from, to list.End, timeout [][]byte) error {
	deadline, err := c.parseOptionalTimeout(timeout)
	if err != nil {
		return err
	}
	source, err := c.db.findList(keys[0])
	if source == nil && err == nil && deadline != noWait && !c.tx.running {
		c.block(keys[:1], deadline)
		return nil
	}
	if source == nil {
		return c.nullOr(err)
	}
	destination, err := c.db.findList(keys[1])
	if err != nil {
		return err
	}
	if destination == nil {
		destination = c.db.create(keys[1])
	} else if destination != source && destination.list.Len() == list.MaxLen {
		return errListTooLong
	}
	start := len(c.out.Buf)
	source.list.Pop(&c.engine.lists, from, c.out.Bulk)
	var element resp.Value
	element.Scan(c.out.Buf[start:]) // the reply now holds the only copy
	destination.list.Push(&c.engine.lists, to, element.Text)
	c.db.changed(destination)
	c.db.changed(source)
	return nil
}

func (c *Client) parseOptionalTimeout(timeout [][]byte) (deadline int64, err error) {
	if len(timeout) == 0 {
		return noWait, nil
	}
	return c.parseTimeout(timeout[0])
}

// parseTimeout reads seconds, and rounds them up to the millisecond.
func (c *Client) parseTimeout(arg []byte) (deadline int64, err error) {
	seconds, ok := parseFloat(arg)
	millis := math.Ceil(seconds * 1000)
	switch now := c.engine.clock.now; {
	case !ok:
		return 0, replyError("ERR timeout is not a float or out of range")
	case millis < 0:
		return 0, replyError("ERR timeout is negative")
	case millis >= float64(math.MaxInt64-now):
		return 0, replyError("ERR timeout is out of range")
	case millis == 0:
		return forever, nil
	default:
		return now + int64(millis), nil
	}
}
