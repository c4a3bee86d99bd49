package commands

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"prevlen/engine"
	"prevlen/engine/encoding"
	"prevlen/engine/hash"
	"prevlen/engine/keyspace"
	"prevlen/engine/list"
	"prevlen/engine/resp"
	"prevlen/engine/set"
	"prevlen/engine/str"
	"prevlen/engine/zset"
	"prevlen/engine/zset/score"
	"prevlen/help/lang"
)

// An exporter writes commands in redis-cli's own grammar, with no comments, so
// that a real Redis can load them too.
type exporter struct {
	*engine.Call
	w    *bufio.Writer
	line []byte
	err  error
}

// Export writes a script that rebuilds every database and the storage
// settings, and tells how many keys it holds. Like Redis's SAVE, it stops all
// clients meanwhile.
func Export(e *engine.Engine, w io.Writer) (keys int, err error) {
	x := exporter{w: bufio.NewWriterSize(w, 64<<10)}
	e.Exclusively(func(c *engine.Call) {
		x.Call = c
		x.settings()
		keys = x.databases()
	})
	return keys, cmp.Or(x.err, x.w.Flush())
}

// settings leaves out maxmemory, which would make a real server evict its keys.
func (x *exporter) settings() {
	version := x.Engine.Settings.Version
	current, usual := newConfig(x.Engine.Settings, 0), newConfig(engine.DefaultSettings(version), 0)
	usual.version = int64(encoding.Redis30)
	for _, s := range settings() {
		if value := s.get(x.Call, current); s.in(version) && !s.alias && value != s.get(x.Call, usual) {
			fmt.Fprintf(x.w, "CONFIG SET %s %s\n", s.name, value)
		}
	}
}

// databases goes backwards, so that the script leaves its client in database
// 0. If no other has keys, it selects none, and loads into any.
func (x *exporter) databases() (keys int) {
	for i := engine.Databases - 1; i >= 0 && x.err == nil; i-- {
		db := x.Database(i)
		if i > 0 && db.Len() > 0 || i == 0 && keys > 0 {
			fmt.Fprintf(x.w, "SELECT %d\n", i)
		}
		for e := range db.All() {
			x.value(e)
			x.deadline(e)
		}
		keys += db.Len()
	}
	return keys
}

func (x *exporter) value(e *keyspace.Entry) {
	switch v := e.Value.(type) {
	case *str.String:
		x.pieces(e.Key, v.Bytes())
	case *list.List:
		x.fill("RPUSH", e.Key, 1, v.All())
	case *set.Set:
		x.fill("SADD", e.Key, 1, v.All())
	case *hash.Hash:
		x.fill("HSET", e.Key, 2, fieldsAndValues(v))
	case *zset.ZSet:
		x.fill("ZADD", e.Key, 2, scoresAndMembers(v))
	}
}

func fieldsAndValues(h *hash.Hash) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for field, value := range h.All() {
			if !yield(field) || !yield(value) {
				return
			}
		}
	}
}

func scoresAndMembers(z *zset.ZSet) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var digits [score.MaxLen]byte
		for member, number := range z.All() {
			if !yield(score.Append(digits[:0], number)) || !yield(member) {
				return
			}
		}
	}
}

// deadline writes the time left, not a date, so that the key is still there
// when the file is loaded another day.
func (x *exporter) deadline(e *keyspace.Entry) {
	at, expires := e.Deadline()
	if !expires {
		return
	}
	command, millis := "PEXPIRE", at-x.Now()
	if millis > 1<<62 { // the sum could then overflow
		command, millis = "PEXPIREAT", at
	}
	x.begin(command, e.Key)
	x.line = strconv.AppendInt(append(x.line, ' '), max(millis, 1), 10)
	x.end()
}

func (x *exporter) pieces(key, value []byte) {
	const pieceSize = 1 << 20 // escaping may make it four times as long
	for command := "SET"; command == "SET" || len(value) > 0; command = "APPEND" {
		size := min(len(value), pieceSize)
		x.begin(command, key)
		x.word(value[:size])
		x.end()
		value = value[size:]
	}
}

// fill empties a key, and adds items of so many words, a few KB to a line.
func (x *exporter) fill(command string, key []byte, itemWords int, words iter.Seq[[]byte]) {
	const lineSize = 4 << 10
	x.begin("DEL", key)
	written := 0
	for word := range words {
		if written == 0 || written%itemWords == 0 && len(x.line)+len(word) > lineSize+len(key) {
			x.end()
			x.begin(command, key)
		}
		x.word(word)
		written++
	}
	x.end()
}

func (x *exporter) begin(command string, key []byte) {
	x.line = append(x.line[:0], command...)
	x.word(key)
}

// word always quotes, so that no value looks like a comment or a typing slip.
func (x *exporter) word(value []byte) {
	x.line = resp.AppendQuoted(slices.Grow(append(x.line, ' '), len(value)+2), value, true)
}

func (x *exporter) end() {
	switch {
	case x.err != nil:
	case len(x.line) >= resp.MaxValue:
		x.err = lang.Errorf("%s… needs a line of over 512 MB, which no script may have", bytes.ToValidUTF8(x.line[:60], nil))
	default:
		_, x.err = x.w.Write(append(x.line, '\n'))
	}
}
