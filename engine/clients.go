package engine

import (
	"maps"
	"slices"
)

// A ClientInfo says what a client is doing.
type ClientInfo struct {
	State
	ID                        int64
	Name, LibName, LibVersion string
	Addr, LocalAddr           string
	Created, LastActive       int64 // in Unix milliseconds
	RESP3                     bool
	Last                      *Command // nil if it has run none

	Queued     int // commands, inside MULTI
	QueueBytes int
	InboxBytes int
	WatchCount int
	Watches    []string
	Tripped    bool // a watched key has changed, so EXEC will fail

	Command    string // the one it is Blocked on, escaped and shortened
	Waits      []Place
	HasTimeout bool
}

// A Place is a client's position in the line of waiters for a key, from 1.
type Place struct {
	Key      string
	Position int
}

// Clients describes every client, oldest first.
func (e *Engine) Clients() []ClientInfo {
	e.lock()
	defer e.unlock()
	var infos []ClientInfo
	for _, id := range e.clientIDs() {
		c := e.clients[id]
		info := c.info()
		for _, ref := range c.tx.watched {
			info.Watches = append(info.Watches, ref.key)
		}
		for _, key := range c.wait.keys {
			info.Waits = append(info.Waits, Place{key, slices.Index(c.call.DB.waiters[key], c) + 1})
		}
		if c.blocked() {
			for request := range c.wait.request.all() {
				info.Command = abridge(request)
			}
		}
		infos = append(infos, info)
	}
	return infos
}

func (e *Engine) clientIDs() []int64 { return slices.Sorted(maps.Keys(e.clients)) }

// ClientIDs lists the clients, oldest first.
func (c *Call) ClientIDs() []int64 { return c.Engine.clientIDs() }

// ID is this client's number.
func (c *Call) ID() int64 { return c.client.id }

// Client describes the client with an id, in constant time: Watches, Command and Waits stay empty.
func (c *Call) Client(id int64) (info ClientInfo, exists bool) {
	other := c.Engine.clients[id]
	if id == c.ID() {
		other = c.client // which may be hidden
	}
	if other == nil {
		return info, false
	}
	return other.info(), true
}

func (c *Client) info() ClientInfo {
	return ClientInfo{
		State: c.state(), ID: c.id, Name: c.call.Name, LibName: c.call.LibName, LibVersion: c.call.LibVersion,
		Addr: c.peer.Addr, LocalAddr: c.peer.LocalAddr, Created: c.created, LastActive: c.lastActive,
		RESP3: c.call.Out.RESP3, Last: c.last, Queued: c.tx.queue.count, QueueBytes: c.tx.queue.size(),
		InboxBytes: len(c.inbox), WatchCount: len(c.tx.watched), Tripped: c.tx.dirty, HasTimeout: c.wait.timer != nil,
	}
}

// Interests counts the keys that clients watch, and those that they wait on.
func (db *DB) Interests() (watched, awaited int) { return len(db.watchers), len(db.waiters) }
