package engine

import (
	"errors"
	"maps"
	"slices"

	"prevlen/engine/list"
)

// The reasons why there is no Snapshot.
var (
	ErrNoKey      = errors.New("no such key")
	ErrNotList    = errors.New("the key holds a string, not a list")
	ErrEmptyRange = errors.New("the range holds no elements")
)

// Snapshot copies what a picture needs of the list at key, between two indexes as LRANGE takes them.
func (c *Client) Snapshot(key []byte, start, stop int64) (list.Snapshot, error) {
	c.engine.lock()
	defer c.engine.unlock()
	e := c.db.find(key)
	switch first, count := span(start, stop, length(e)); {
	case e == nil:
		return list.Snapshot{}, ErrNoKey
	case e.isText():
		return list.Snapshot{}, ErrNotList
	case count == 0:
		return list.Snapshot{}, ErrEmptyRange
	default:
		return e.list.Snapshot(&c.engine.lists, first, first+count-1), nil
	}
}

// KeysWithPrefix returns up to limit keys of the client's database, for completion.
func (c *Client) KeysWithPrefix(prefix string, limit int) []string {
	c.engine.lock()
	defer c.engine.unlock()
	var found []string
	for place := 0; place < c.db.len() && len(found) < limit; place++ {
		if key := c.db.keyAt(place); len(key) >= len(prefix) && string(key[:len(prefix)]) == prefix {
			found = append(found, string(key))
		}
	}
	return found
}

// A ClientInfo says what a client is doing.
type ClientInfo struct {
	State
	ID         int64
	Name, Addr string
	Queued     int    // commands, inside MULTI
	Command    string // the one it is Blocked on, escaped and shortened
	Waits      []Place
	Watches    []string
	Tripped    bool // a watched key has changed, so EXEC will fail
}

// A Place is a client's position in the line of waiters for a key, from 1.
type Place struct {
	Key      string
	Position int
}

// ID is the client's number, as CLIENT ID gives it.
func (c *Client) ID() int64 { return c.id }

// Clients describes every client, oldest first.
func (e *Engine) Clients() []ClientInfo {
	e.lock()
	defer e.unlock()
	var infos []ClientInfo
	for _, c := range e.clientsByID() {
		info := ClientInfo{State: c.state(), ID: c.id, Name: c.peer.Name, Addr: c.peer.Addr, Queued: c.tx.queue.count, Tripped: c.tx.tripped}
		for _, key := range c.wait.keys {
			info.Waits = append(info.Waits, Place{key, slices.Index(c.db.waiters[key], c) + 1})
		}
		if c.blocked() {
			for _, request := range c.wait.request.all() {
				info.Command = abridge(request)
			}
		}
		for _, ref := range c.tx.watched {
			info.Watches = append(info.Watches, ref.key)
		}
		infos = append(infos, info)
	}
	return infos
}

func (e *Engine) clientsByID() []*Client {
	return slices.SortedFunc(maps.Values(e.clients), func(a, b *Client) int { return int(a.id - b.id) })
}
