package engine

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"

	"prevlen/engine/list"
	"prevlen/engine/resp"
)

// An exporter writes commands in redis-cli's own grammar, with no comments, so
// that a real Redis can load them too.
type exporter struct {
	*Engine
	w    *bufio.Writer
	line []byte
}

// Export writes a script that rebuilds every database and changed setting, and
// tells how many keys it holds. Like Redis's SAVE, it stops all clients meanwhile.
func (e *Engine) Export(w io.Writer) (keys int, err error) {
	e.lock()
	defer e.unlock()
	x := exporter{Engine: e, w: bufio.NewWriterSize(w, flushSize)}
	x.settings(false)
	// Backwards, so that the script leaves its client in database 0.
	for i := databaseCount - 1; i >= 0; i-- {
		db := &e.dbs[i]
		if db.len() > 0 || i == 0 {
			fmt.Fprintf(x.w, "SELECT %d\n", i)
		}
		for place := range db.len() {
			if err := x.entry(db, db.at(place)); err != nil {
				return 0, err
			}
			db.tidy()
		}
		keys += db.len()
	}
	x.settings(true)
	return keys, x.w.Flush()
}

// settings puts a lowered maxmemory after the data, which it might refuse.
func (x *exporter) settings(afterData bool) {
	fresh := New(Options{})
	for _, s := range settings {
		if s.field == nil || *s.field(x.Engine) == *s.field(fresh) {
			continue
		}
		value := *s.field(x.Engine)
		if late := s.name == "maxmemory" && value != 0 && value < *s.field(fresh); late == afterData {
			fmt.Fprintf(x.w, "CONFIG SET %s %d\n", s.name, value)
		}
	}
}

func (x *exporter) entry(db *database, e *entry) error {
	var err error
	if e.isText() {
		err = x.text(e)
	} else {
		err = x.list(e)
	}
	deadline, expires := db.expiries.get(e)
	if err != nil || !expires {
		return err
	}
	// Time left, not a date, so that the key is still there when the file is
	// loaded another day. A date only where the sum could then overflow.
	command, millis := "PEXPIRE", deadline-x.clock.now
	if millis > 1<<62 {
		command, millis = "PEXPIREAT", deadline
	}
	x.begin(command, e)
	x.line = strconv.AppendInt(append(x.line, ' '), max(millis, 1), 10)
	return x.end(e)
}

func (x *exporter) text(e *entry) error {
	const pieceSize = 16 << 20 // escaping may make it four times as long
	for command, rest := "SET", e.text; command == "SET" || len(rest) > 0; command = "APPEND" {
		size := min(len(rest), pieceSize)
		x.begin(command, e)
		x.word(rest[:size])
		if err := x.end(e); err != nil {
			return err
		}
		rest = rest[size:]
	}
	return nil
}

func (x *exporter) list(e *entry) error {
	const lineSize = 4 << 10
	x.begin("DEL", e)
	for element := range e.list.Range(&x.lists, 0, e.list.Len(), list.Head) {
		if len(x.line)+len(element) > lineSize+len(e.key) || x.line[0] == 'D' {
			if err := x.end(e); err != nil {
				return err
			}
			x.begin("RPUSH", e)
		}
		x.word(element)
	}
	return x.end(e)
}

func (x *exporter) begin(command string, e *entry) {
	x.line = append(x.line[:0], command...)
	x.word(e.key)
}

// word always quotes, so that no value looks like a comment or a slip of the keyboard.
func (x *exporter) word(value []byte) {
	x.line = resp.AppendQuoted(slices.Grow(append(x.line, ' '), len(value)+2), value, true)
}

func (x *exporter) end(e *entry) error {
	if len(x.line) >= resp.MaxValue {
		return fmt.Errorf("key %s needs a line of over 512 MB, which no script may have", abridge([][]byte{e.key}))
	}
	_, err := x.w.Write(append(x.line, '\n'))
	return err
}
