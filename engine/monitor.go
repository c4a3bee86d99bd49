package engine

import (
	"cmp"
	"fmt"
	"slices"

	"prevlen/engine/resp"
)

// How far a monitor may fall behind depends on the spare memory, within these bounds.
const minMonitorBacklog, maxMonitorBacklog = 1 << 20, 64 << 20

// Monitor sends the client every command from now on. It reports false if it already gets them.
func (c *Call) Monitor() bool {
	if c.client.monitoring {
		return false
	}
	c.client.monitoring, c.client.pause = true, true
	c.Engine.monitors = append(c.Engine.monitors, c.client)
	return true
}

func (c *Client) stopMonitoring() {
	if c.monitoring {
		// A copy, since feedMonitors may be walking the slice.
		c.engine.monitors = slices.DeleteFunc(slices.Clone(c.engine.monitors), func(m *Client) bool { return m == c })
		c.monitoring = false
	}
}

func (c *Client) feedMonitors(cmd *Command, request [][]byte) {
	if cmd.Flags&Admin != 0 || c.peer.Hidden {
		return
	}
	c.engine.dropSlowMonitors(request)
	if len(c.engine.monitors) == 0 {
		return
	}
	micros, source := c.engine.clock.micros, cmp.Or(c.peer.Addr, "shell")
	if c.script.running {
		source = "lua"
	}
	line := fmt.Appendf(nil, "%d.%06d [%d %s]", micros/1e6, micros%1e6, c.call.DB.index, source)
	for _, word := range redact(cmd, request) {
		line = resp.AppendQuoted(append(line, ' '), word, false)
	}
	for _, m := range c.engine.monitors {
		m.deliver(func(out *resp.Writer) { out.Status(string(line)) })
	}
}

// dropSlowMonitors disconnects those whose backlog has no room for a request.
func (e *Engine) dropSlowMonitors(request [][]byte) {
	const escaped, copies = 4, 2
	share := max(e.spare()/int64(escaped*(len(e.monitors)+copies)), minMonitorBacklog)
	for _, m := range e.monitors {
		if int64(len(m.inbox))+requestSize(request) > min(share, maxMonitorBacklog) {
			m.kill()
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
		if cmd.Name == "AUTH" || Is(word, "AUTH") {
			for j := i + 1; j < min(i+3, len(shown)); j++ {
				shown[j] = []byte("(redacted)")
			}
		}
	}
	return shown
}
