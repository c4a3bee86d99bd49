package engine

import "slices"

type transaction struct {
	open    bool
	running bool // inside EXEC, where nothing blocks
	spoiled bool // a request was rejected while queueing
	tripped bool // a watched key has changed
	grows   bool // a queued command is refused past maxmemory
	queue   backlog
	watched []keyRef
}

// spoil also drops the queue, which will never run.
func (tx *transaction) spoil() {
	if tx.open {
		tx.spoiled = true
		tx.queue.clear()
	}
}

func multi(c *Client, _ [][]byte) error {
	if c.tx.open {
		return replyError("ERR MULTI calls can not be nested")
	}
	c.tx.open, c.pause = true, true
	c.out.OK()
	return nil
}

func (c *Client) enqueue(cmd *Command, request [][]byte) error {
	if !c.tx.spoiled {
		before := len(c.tx.queue.wire.Buf)
		c.tx.queue.add(request)
		c.tx.grows = c.tx.grows || cmd.flags&denyOOM != 0
		if err := c.reserve(int64(len(c.tx.queue.wire.Buf) - before)); err != nil {
			return err
		}
	}
	c.out.Status("QUEUED")
	return nil
}

func exec(c *Client, _ [][]byte) error {
	if !c.tx.open {
		return replyError("ERR EXEC without MULTI")
	}
	defer c.endTransaction()
	switch {
	case c.tx.spoiled:
		return replyError("EXECABORT Transaction discarded because of previous errors.")
	case c.tx.grows && c.engine.full(0):
		return "EXECABORT Transaction discarded because of: " + errOOM
	case c.tx.tripped:
		c.out.NullArray()
	default:
		c.runQueue()
	}
	return nil
}

// runQueue lets a transaction pass maxmemory, as Redis does, so that it stays
// whole. Only one that multiplies data, by many COPYs or reads, is cut short.
func (c *Client) runQueue() {
	slack := max(c.engine.memory.limit, 64<<20) + 16*c.reserved
	c.tx.running = true
	c.out.Array(c.tx.queue.count)
	for cmd, request := range c.tx.queue.all() {
		switch {
		case cmd.flags&denyOOM != 0 && c.engine.full(slack):
			c.fail(errOOM)
		case cmd.flags&write == 0 && len(c.out.Buf) > maxReply:
			c.fail(errReplyTooBig)
		default:
			c.call(cmd, request)
		}
	}
}

func discard(c *Client, _ [][]byte) error {
	if !c.tx.open {
		return replyError("ERR DISCARD without MULTI")
	}
	c.endTransaction()
	c.out.OK()
	return nil
}

func (c *Client) endTransaction() {
	c.unwatchAll()
	c.tx.queue.clear()
	c.tx = transaction{queue: c.tx.queue}
	c.pause = true
}

func watch(c *Client, keys [][]byte) error {
	const watchCost = 128
	if c.tx.open {
		return replyError("ERR WATCH inside MULTI is not allowed")
	}
	db := c.db
	if db.watchers == nil {
		db.watchers = map[string][]*Client{}
	}
	for _, name := range keys {
		if slices.Contains(db.watchers[string(name)], c) {
			continue
		}
		if err := c.reserve(watchCost + int64(len(name))); err != nil {
			c.tx.tripped = true // the EXEC must not go ahead unguarded
			return err
		}
		key := string(name)
		db.watchers[key] = append(db.watchers[key], c)
		c.tx.watched = append(c.tx.watched, keyRef{db, key})
	}
	c.out.OK()
	return nil
}

func unwatch(c *Client, _ [][]byte) error {
	c.unwatchAll()
	c.out.OK()
	return nil
}

func (c *Client) unwatchAll() {
	for _, ref := range c.tx.watched {
		c.leave(ref.db.watchers, ref.key)
	}
	c.tx.watched, c.tx.tripped = nil, false
	c.engine.memory.reserved -= c.reserved
	c.reserved = 0
}

func (db *database) tripWatchers(key []byte) {
	if len(db.watchers) == 0 {
		return
	}
	for _, c := range db.watchers[string(key)] {
		c.tx.tripped = true
	}
}
