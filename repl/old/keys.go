package old

import (
	"context"
	"strings"
	"time"

	"prevlen/engine/resp"
)

// keysWithPrefix lists up to limit live keys, for completion.
func (s *Shell) keysWithPrefix(prefix string, limit int) []string {
	if s.server == nil {
		return s.current.client.KeysWithPrefix(prefix, limit)
	}
	if s.server.InMulti() {
		return nil // a SCAN would be queued
	}
	return s.scanServer(prefix, limit)
}

// scanServer looks for a moment only, since the server may be large or far away.
func (s *Shell) scanServer(prefix string, limit int) (keys []string) {
	const patience, giveUp = 100 * time.Millisecond, 2 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), giveUp)
	defer cancel()
	pattern := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(prefix) + "*"
	for cursor, start := "0", time.Now(); ; {
		var scan resp.Batch
		scan.Add([]byte("SCAN"), []byte(cursor), []byte("MATCH"), []byte(pattern), []byte("COUNT"), []byte("1000"))
		reply, _, err := s.server.Run(ctx, &scan, 0, 1)
		if err != nil {
			return keys
		}
		var texts []string // the next cursor, then keys
		for len(reply) > 0 {
			var value resp.Value
			if value, reply = resp.Next(reply); value.Kind == resp.Bulk {
				texts = append(texts, string(value.Text))
			}
		}
		if len(texts) == 0 {
			return keys
		}
		cursor, keys = texts[0], append(keys, texts[1:]...)
		if cursor == "0" || len(keys) >= limit || time.Since(start) > patience {
			return keys[:min(len(keys), limit)]
		}
	}
}
