package remote

import (
	"context"
	"strconv"

	"prevlen/engine"
	"prevlen/engine/layout"
	"prevlen/engine/rdb"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// maxQuietDump is the size of key past which DUMP stalls a server noticeably.
const maxQuietDump = 32 << 20

// Inspect implements backend.Backend, through DUMP.
func (c *Conn) Inspect(ctx context.Context, key string, query backend.Query) (layout.Value, error) {
	value, err := c.fetch(ctx, key, query.Force)
	if err != nil {
		return layout.Value{}, err
	}
	first, count := engine.Span(query.Start, query.Stop, value.Len())
	if count == 0 && value.Type() != layout.String {
		return layout.Value{}, engine.ErrEmptyRange
	}
	return value.Layout(first, first+count-1), nil
}

// Compare implements backend.Backend, through DUMP.
func (c *Conn) Compare(ctx context.Context, key string, query backend.Query) ([]layout.Generation, error) {
	value, err := c.fetch(ctx, key, query.Force)
	if err != nil {
		return nil, err
	}
	if value.Type() != layout.List {
		return nil, engine.ErrNotList
	}
	return value.Compare(), nil
}

// fetch rebuilds a key's value here, as the server stores it.
func (c *Conn) fetch(ctx context.Context, key string, force bool) (*rdb.Replica, error) {
	var batch resp.Batch
	batch.AddStrings("CLIENT", "NO-TOUCH", "ON") // so that looking does not count as a use of the key
	batch.AddStrings("MEMORY", "USAGE", key, "SAMPLES", "10000")
	batch.AddStrings("OBJECT", "ENCODING", key)
	for _, pattern := range rdb.SettingPatterns {
		batch.AddStrings("CONFIG", "GET", pattern)
	}
	replies, err := c.Ask(ctx, c.login.db, &batch)
	if err != nil {
		return nil, err
	}
	usage, replies := backend.Cut(resp.Skip(replies, 1))
	encoding, settings := backend.Cut(replies)
	if err := checkSize(usage); err != nil && !force {
		return nil, err
	}
	reply, err := backend.Ask(ctx, c, "DUMP", key)
	if err != nil {
		return nil, err
	}
	payload, _ := resp.Next(reply)
	switch payload.Kind {
	case resp.Null:
		return nil, engine.ErrNoKey
	case resp.Error:
		return nil, lang.Errorf("a picture needs DUMP, which the server refused: %w", backend.Refusal(reply))
	}
	return rdb.Inspect(payload.Text, describe(encoding, settings))
}

// checkSize reads the reply to MEMORY USAGE.
func checkSize(reply []byte) error {
	if err := backend.Refusal(reply); err != nil {
		return lang.Errorf("DUMP of a large key stalls the server, and this one would not tell the size (%w); --force goes ahead", err)
	}
	usage, _ := resp.Next(reply)
	if size, _ := strconv.ParseInt(string(usage.Text), 10, 64); size > maxQuietDump {
		return lang.Errorf("it takes about %d MB, and DUMP of a key over %d MB stalls the server; --force goes ahead", size>>20, maxQuietDump>>20)
	}
	return nil
}

// describe reads the replies to OBJECT ENCODING and CONFIG GET, which the server may have refused.
func describe(encoding, settings []byte) (server rdb.Server) {
	if words := backend.Scalars(encoding); len(words) == 1 {
		server.Encoding = words[0]
	}
	words := backend.Scalars(settings)
	if len(words) > 0 {
		server.Settings = map[string]string{}
	}
	for i := 0; i+1 < len(words); i += 2 {
		server.Settings[words[i]] = words[i+1]
	}
	return server
}
