package server

// A claim is one buffer's share of the memory that all clients' buffers may take.
type claim struct {
	server *Server
	size   int64
}

// resize refuses a buffer of more than the usual size while the others hold over 1 GB.
func (c *claim) resize(size int) bool {
	const maxOthers = 1 << 30
	if size <= 2*usualBuffer {
		size = 0
	}
	if size > 0 && c.server.buffered.Load()-c.size > maxOthers {
		return false
	}
	if size == 0 && c.size > largeBuffer {
		c.server.engine.FreeSoon()
	}
	c.server.buffered.Add(int64(size) - c.size)
	c.size = int64(size)
	return true
}
