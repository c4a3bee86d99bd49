package engine

import (
	"cmp"
	"fmt"
	"slices"

	"prevlen/engine/resp"
)

// maxMonitorBacklog is how far a monitor may fall behind before it is dropped.
const maxMonitorBacklog = 64 << 20

func monitor(c *Client, _ [][]byte) error {
	if c.tx.running {
		return replyError("ERR MONITOR isn't allowed for DENY BLOCKING client")
	}
	if !c.monitoring { // Redis ignores a second MONITOR
		c.monitoring, c.pause = true, true
		c.engine.monitors = append(c.engine.monitors, c)
		c.out.OK()
	}
	return nil
}

func (c *Client) stopMonitoring() {
	if c.monitoring {
		// A copy, since feedMonitors may be walking the slice.
		c.engine.monitors = slices.DeleteFunc(slices.Clone(c.engine.monitors), func(m *Client) bool { return m == c })
		c.monitoring = false
	}
}

func (c *Client) feedMonitors(cmd *Command, request [][]byte) {
	if cmd.flags&admin != 0 {
		return
	}
	micros := c.engine.clock.micros
	line := fmt.Appendf(nil, "%d.%06d [%d %s]", micros/1e6, micros%1e6, c.db.index, cmp.Or(c.peer.Addr, "shell"))
	for _, word := range redact(cmd, request) {
		line = resp.AppendQuoted(append(line, ' '), word, false)
	}
	for _, m := range c.engine.monitors {
		if len(m.inbox) > maxMonitorBacklog {
			m.kill()
		} else {
			m.deliver(func() { m.out.Status(string(line)) })
		}
	}
}

// redact hides the credentials of AUTH and HELLO.
func redact(cmd *Command, request [][]byte) [][]byte {
	if cmd.Name != "AUTH" && cmd.Name != "HELLO" {
		return request
	}
	shown := slices.Clone(request)
	for i, word := range request {
		if cmd.Name == "AUTH" || is(word, "AUTH") {
			for j := i + 1; j < min(i+3, len(shown)); j++ {
				shown[j] = []byte("(redacted)")
			}
		}
	}
	return shown
}
