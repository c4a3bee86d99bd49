package engine

import (
	"crypto/sha256"
	"crypto/subtle"

	"prevlen/engine/resp"
)

// A Call is a handler's view of the client that it serves. It is only valid
// while the handler runs.
type Call struct {
	Out    resp.Writer
	DB     *DB // the selected one
	Engine *Engine

	Name, LibName, LibVersion string // what the client calls itself

	client *Client
}

// Table is the commands that the engine runs.
func (c *Call) Table() *Table { return c.Engine.table }

// Options are those that the engine was made with.
func (c *Call) Options() Options { return c.Engine.options }

// Network tells where the engine is served.
func (c *Call) Network() Network { return c.Engine.network }

// Database returns one of the databases, from 0 to Databases-1.
func (c *Call) Database(index int) *DB { return &c.Engine.dbs[index] }

// Select switches the client to a database.
func (c *Call) Select(db *DB) { c.DB, c.client.pause = db, true }

// NeedsAuth reports whether the client has yet to log in.
func (c *Call) NeedsAuth() bool { return c.client.needsAuth }

// LogIn reports whether the password is right, and if so lets the client in.
func (c *Call) LogIn(password []byte) bool {
	// Hashed first, so that the comparison does not give away the length.
	want, got := sha256.Sum256([]byte(c.Engine.options.Password)), sha256.Sum256(password)
	if c.Engine.HasPassword() && subtle.ConstantTimeCompare(want[:], got[:]) != 1 {
		return false
	}
	c.client.needsAuth, c.client.pause = false, true
	return true
}

// Reset makes the connection as new.
func (c *Call) Reset() {
	c.client.endTransaction()
	c.client.stopMonitoring()
	c.client.needsAuth = c.client.needsPassword()
	c.DB, c.Out.RESP3, c.Name = c.Database(0), false, ""
}

// Quit closes the client once its reply is out.
func (c *Call) Quit() { c.client.close() }

// Kill disconnects the client with an id, which may be this one.
func (c *Call) Kill(id int64) {
	switch other := c.Engine.clients[id]; {
	case other == c.client:
		other.closed = true // its owner closes it, once the reply is out
	case other != nil:
		other.kill()
	}
	c.client.pause = true
}
