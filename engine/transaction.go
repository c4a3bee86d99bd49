package engine

import (
	"slices"

	"prevlen/engine/resp"
)

type transaction struct {
	open     bool
	running  bool // inside EXEC, where nothing blocks
	aborted  bool // a request was rejected while queueing
	dirty    bool // a watched key has changed
	grows    bool // a queued command is refused past maxmemory
	queue    requestQueue
	watched  []keyRef
	reserved int64 // bytes, for the queue and the watches
}

// abort also drops the queue, which will never run.
func (tx *transaction) abort() {
	if tx.open {
		tx.aborted = true
		tx.queue.clear()
	}
}

// InMulti reports whether a transaction is open, or is being run.
func (c *Call) InMulti() bool { return c.client.tx.open }

// Multi opens a transaction.
func (c *Call) Multi() { c.client.tx.open, c.client.pause = true, true }

// Discard closes a transaction, and forgets the client's watches.
func (c *Call) Discard() { c.client.endTransaction() }

// Exec closes an open transaction, and writes the replies of its commands.
func (c *Call) Exec() error {
	client, tx := c.client, &c.client.tx
	defer client.endTransaction()
	switch {
	case tx.aborted:
		return Error("EXECABORT Transaction discarded because of previous errors.")
	case tx.grows && client.outOfMemory():
		return "EXECABORT Transaction discarded because of: " + ErrOOM
	case tx.dirty:
		c.Out.NullArray()
	default:
		client.runQueue()
	}
	return nil
}

func (c *Client) enqueue(cmd *Command, request [][]byte) error {
	if !c.tx.aborted {
		if err := c.reserve(requestSize(request)); err != nil {
			return err
		}
		c.tx.queue.add(request)
		c.tx.grows = c.tx.grows || cmd.Flags&DenyOOM != 0
	}
	c.call.Out.Status("QUEUED")
	return nil
}

// runQueue lets a transaction pass maxmemory, as Redis does, so that it stays
// whole. Only one that multiplies the data, as by many COPYs, or its
// replies, as by many GETEXes, is cut short.
func (c *Client) runQueue() {
	c.tx.running = true
	c.call.Out.Array(c.tx.queue.count)
	for request := range c.tx.queue.all() {
		cmd, _ := c.resolve(request)
		switch {
		case cmd.Flags&DenyOOM != 0 && c.engine.exhausted():
			c.fail(ErrOOM)
		case cmd.Flags&Write != 0 && int64(len(c.call.Out.Buf)) > max(c.replyRoom(), 4*resp.LargeReply)+c.tx.reserved:
			c.fail(ErrReplyTooBig)
		default:
			c.execute(cmd, request)
		}
	}
}

func (c *Client) endTransaction() {
	c.call.Unwatch()
	c.tx.queue.clear()
	c.tx = transaction{queue: c.tx.queue}
	c.pause = true
}

// Watch makes the next Exec fail if the key changes first.
func (c *Call) Watch(name []byte) error {
	const watchSize = 128
	client, db := c.client, c.DB
	if slices.Contains(db.watchers[string(name)], client) {
		return nil
	}
	if err := client.reserve(watchSize + int64(len(name))); err != nil {
		client.tx.dirty = true // the EXEC must not go ahead unguarded
		return err
	}
	if db.watchers == nil {
		db.watchers = clientsByKey{}
	}
	key := string(name)
	db.watchers[key] = append(db.watchers[key], client)
	client.tx.watched = append(client.tx.watched, keyRef{db, key})
	return nil
}

// Unwatch forgets the client's watches.
func (c *Call) Unwatch() {
	tx := &c.client.tx
	for _, ref := range tx.watched {
		ref.db.watchers.remove(ref.key, c.client)
	}
	c.Engine.memory.reserved -= tx.reserved
	tx.watched, tx.dirty, tx.reserved = nil, false, 0
}
