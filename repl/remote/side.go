package remote

import (
	"context"
	"strings"
	"time"

	"prevlen/engine/resp"
	"prevlen/repl/backend"
)

// Ask implements backend.Backend. It uses a second connection, which speaks RESP2.
func (c *Conn) Ask(ctx context.Context, db int, batch *resp.Batch) (replies []byte, err error) {
	wanted := login{user: c.login.user, password: c.login.password, db: db}
	if c.side == nil || c.side.login != wanted || c.side.addr != c.addr {
		c.closeSide()
		c.side = &Conn{dialer: c.dialer, cluster: c.cluster, addr: c.addr, login: wanted, spare: map[string]*link{}}
	}
	defer c.side.Events()
	for from := 0; from < batch.Len(); {
		some, n, err := c.side.Run(ctx, batch, from, batch.Len())
		if err != nil {
			return nil, err
		}
		replies, from = append(replies, some...), from+n
	}
	return replies, nil
}

func (c *Conn) closeSide() {
	if c.side != nil {
		c.side.Close()
	}
	c.side = nil
}

// Keys implements backend.Backend. It scans for a moment only, since the server
// may be large or far away.
func (c *Conn) Keys(ctx context.Context, prefix string, limit int) (keys []string, partial bool) {
	const patience, giveUp = 300 * time.Millisecond, 2 * time.Second
	ctx, cancel := context.WithTimeout(ctx, giveUp)
	defer cancel()
	pattern := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(prefix) + "*"
	for cursor, start := "0", time.Now(); ; {
		reply, err := backend.Ask(ctx, c, "SCAN", cursor, "MATCH", pattern, "COUNT", "1000")
		page := backend.Scalars(reply)
		if len(page) == 0 {
			return keys, err != nil || cursor != "0"
		}
		cursor, keys = page[0], append(keys, page[1:]...)
		if cursor == "0" || len(keys) > limit || time.Since(start) > patience {
			return keys[:min(len(keys), limit)], cursor != "0" || len(keys) > limit
		}
	}
}
