package engine

import (
	"math"

	"prevlen/engine/list"
)

// push makes LPUSH and RPUSH, and with onlyExisting their X forms.
func push(end list.End, onlyExisting bool) handler {
	return func(c *Client, args [][]byte) error {
		e, err := c.db.findList(args[0])
		if err != nil {
			return err
		}
		if e == nil && onlyExisting {
			c.out.Int(0)
			return nil
		}
		if e == nil {
			e = c.db.create(args[0])
		} else if e.list.Len()+len(args[1:]) > list.MaxLen {
			return errListTooLong
		}
		for _, element := range args[1:] {
			e.list.Push(&c.engine.lists, end, element)
		}
		c.out.Int(int64(e.list.Len()))
		c.db.changed(e)
		return nil
	}
}

func llen(c *Client, args [][]byte) error {
	e, err := c.db.findList(args[0])
	if err != nil {
		return err
	}
	c.out.Int(int64(length(e)))
	return nil
}

// length takes a missing list for an empty one.
func length(e *entry) int {
	if e == nil {
		return 0
	}
	return e.list.Len()
}

func lrange(c *Client, args [][]byte) error {
	e, start, count, err := c.findSpan(args)
	if err != nil {
		return err
	}
	c.out.Array(count)
	if count > 0 {
		c.writeElements(e, start, count, list.Head)
	}
	return nil
}

func ltrim(c *Client, args [][]byte) error {
	e, start, count, err := c.findSpan(args)
	if err != nil {
		return err
	}
	if e != nil && count == 0 {
		start = e.list.Len()
	}
	if e != nil {
		e.list.Trim(&c.engine.lists, start, e.list.Len()-start-count)
		c.db.changed(e)
	}
	c.out.OK()
	return nil
}

// findSpan reads the arguments "key start stop".
func (c *Client) findSpan(args [][]byte) (e *entry, start, count int, err error) {
	first, last, err := parseIntPair(args[1], args[2])
	if err == nil {
		e, err = c.db.findList(args[0])
	}
	start, count = span(first, last, length(e))
	return e, start, count, err
}

func (c *Client) writeElements(e *entry, start, count int, from list.End) {
	for element := range e.list.Range(&c.engine.lists, start, count, from) {
		c.out.Bulk(element)
	}
}

func lindex(c *Client, args [][]byte) error {
	e, err := c.db.findList(args[0])
	if e == nil {
		return c.nullOr(err)
	}
	index, err := parseInt(args[1])
	if err != nil {
		return err
	}
	if index < 0 {
		index += int64(e.list.Len())
	}
	if index < 0 || index >= int64(e.list.Len()) {
		return c.nullOr(nil)
	}
	c.writeElements(e, int(index), 1, list.Head)
	return nil
}

// nullOr answers a lookup that found nothing: with its error, or else with null.
func (c *Client) nullOr(err error) error {
	if err == nil {
		c.out.Null()
	}
	return err
}

// zeroOr is nullOr for commands that answer with a number.
func (c *Client) zeroOr(err error) error {
	if err == nil {
		c.out.Int(0)
	}
	return err
}

func lset(c *Client, args [][]byte) error {
	e, err := c.db.findList(args[0])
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
	if !e.list.Set(&c.engine.lists, index, args[2]) {
		return replyError("ERR index out of range")
	}
	c.db.changed(e)
	c.out.OK()
	return nil
}

func linsert(c *Client, args [][]byte) error {
	after := is(args[1], "AFTER")
	if !after && !is(args[1], "BEFORE") {
		return errSyntax
	}
	e, err := c.db.findList(args[0])
	if e == nil {
		return c.zeroOr(err)
	}
	if e.list.Len() == list.MaxLen {
		return errListTooLong
	}
	if !e.list.Insert(&c.engine.lists, args[2], args[3], after) {
		c.out.Int(-1)
		return nil
	}
	c.out.Int(int64(e.list.Len()))
	c.db.changed(e)
	return nil
}

func lrem(c *Client, args [][]byte) error {
	limit, from, err := parseSigned(args[1])
	if err != nil {
		return err
	}
	e, err := c.db.findList(args[0])
	if e == nil {
		return c.zeroOr(err)
	}
	removed := e.list.Remove(&c.engine.lists, args[2], from, limit)
	if removed > 0 {
		c.db.changed(e)
	}
	c.out.Int(int64(removed))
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
			if o.rank, o.from, err = parseSigned(args[1]); err == nil && o.rank == 0 {
				err = replyError("ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list")
			}
		case is(args[0], "COUNT"):
			o.counted = true
			if o.count, err = parseAtLeast(args[1], 0, replyError("ERR COUNT can't be negative")); o.count == 0 {
				o.count = math.MaxInt
			}
		case is(args[0], "MAXLEN"):
			o.maxLen, err = parseAtLeast(args[1], 0, replyError("ERR MAXLEN can't be negative"))
		default:
			err = errSyntax
		}
	}
	return o, err
}

func lpos(c *Client, args [][]byte) error {
	o, err := parseLposOptions(args[2:])
	if err != nil {
		return err
	}
	e, err := c.db.findList(args[0])
	if err != nil {
		return err
	}
	found := make([]int, 0, 16)
	if e != nil {
		for index := range e.list.Find(&c.engine.lists, args[1], o.from, o.maxLen) {
			if o.rank--; o.rank <= 0 {
				found = append(found, index)
			}
			if len(found) == o.count {
				break
			}
		}
	}
	if o.counted {
		c.out.Array(len(found))
	} else if len(found) == 0 {
		c.out.Null()
	}
	for _, index := range found {
		c.out.Int(int64(index))
	}
	return nil
}
