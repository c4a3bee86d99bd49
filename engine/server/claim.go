package server

import "prevlen/engine"

// A claim is one buffer's share of the engine's memory. Buffers of the usual size are not counted.
type claim struct {
	engine *engine.Engine
	size   int64
}

// resize asks for room for a new buffer, in place of the old one.
func (c *claim) resize(size int) bool { return c.set(size, false) }

// hold counts a buffer that exists already. It reports false if the other clients hold too much.
func (c *claim) hold(size int) bool { return c.set(size, true) }

func (c *claim) set(size int, exists bool) bool {
	if size <= 2*usualBuffer {
		size = 0
	}
	if int64(size) != c.size && !c.engine.ResizeBuffer(c.size, int64(size), exists) {
		return false
	}
	c.size = int64(size)
	return true
}
