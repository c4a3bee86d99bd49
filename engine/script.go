package engine

// A Script says how the commands of a script are run.
type Script struct {
	ReadOnly bool // it may not write
	RESP3    bool // the protocol of the replies
}

type script struct {
	running bool // a nested command is
	wrote   bool
	db      *DB // that the script has selected
}

// Nested runs a command for a script, and appends its reply to dst. It never
// blocks. A SELECT lasts until the script's own handler returns.
func (c *Call) Nested(dst []byte, request [][]byte, options Script) []byte {
	client := c.client
	out, db, limit := c.Out, c.DB, client.budget
	c.Out.Buf, c.Out.RESP3, client.script.running = dst, options.RESP3, true
	if client.script.db != nil {
		c.DB = client.script.db
	}
	cmd, err := client.resolveNested(request, options)
	if err != nil {
		client.fail(err)
	} else {
		client.script.wrote = client.script.wrote || cmd.Flags&Write != 0
		client.execute(cmd, request)
	}
	dst, client.script.db, client.script.running = c.Out.Buf, c.DB, false
	c.Out, c.DB, client.budget = out, db, limit
	return dst
}

// resolveNested lets a script that has written go on past maxmemory, as Redis
// does, so that it stays whole.
func (c *Client) resolveNested(request [][]byte, options Script) (*Command, error) {
	cmd, err := c.resolve(request)
	switch {
	case cmd == nil && len(request) > 0 && c.engine.table.lacks(request[0]):
		return nil, err
	case cmd == nil:
		return nil, Error("ERR Unknown Redis command called from script")
	case err != nil:
		return nil, Error("ERR Wrong number of args calling Redis command from script")
	case cmd.Flags&NoScript != 0:
		return nil, Error("ERR This Redis command is not allowed from script")
	case cmd.Flags&Write != 0 && options.ReadOnly:
		return nil, Error("ERR Write commands are not allowed from read-only scripts.")
	case cmd.Flags&DenyOOM != 0 && (c.engine.exhausted() || !c.script.wrote && !c.tx.running && c.outOfMemory()):
		return nil, ErrOOM
	}
	return cmd, nil
}

// Interrupted reports whether the client's owner wants its script to stop.
func (c *Call) Interrupted() bool {
	interrupted := c.client.peer.Interrupted
	return interrupted != nil && interrupted()
}

// InScript reports whether the command was called by a script.
func (c *Call) InScript() bool { return c.client.script.running }
