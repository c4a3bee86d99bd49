package save

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"time"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// A kind says how to read and rebuild one type of value.
type kind struct {
	name   string
	whole  []string // the command that reads it all; the key goes after its name
	length string
	page   string // takes two indexes, or a cursor if it is a scan
	add    string
	words  int // to an element
}

var kinds = []kind{
	{"string", []string{"GET"}, "STRLEN", "GETRANGE", "APPEND", 1},
	{"list", []string{"LRANGE", "0", "-1"}, "LLEN", "LRANGE", "RPUSH", 1},
	{"hash", []string{"HGETALL"}, "HLEN", "HSCAN", "HSET", 2},
	{"set", []string{"SMEMBERS"}, "SCARD", "SSCAN", "SADD", 1},
	{"zset", []string{"ZRANGE", "0", "-1", "WITHSCORES"}, "ZCARD", "ZSCAN", "ZADD", 2},
}

func kindOf(name string) *kind {
	for i := range kinds {
		if kinds[i].name == name {
			return &kinds[i]
		}
	}
	return nil
}

func (s *saver) writeSmall(ctx context.Context, keys []key) error {
	commands := make([][]string, len(keys))
	for i, k := range keys {
		commands[i] = slices.Concat(k.kind.whole[:1], []string{k.name}, k.kind.whole[1:])
	}
	replies, err := s.ask(ctx, commands...)
	if err != nil {
		return err
	}
	for i, k := range keys {
		if err := backend.Refusal(replies[i]); err != nil {
			return fmt.Errorf("%.100q: %w", k.name, err)
		}
		if words := backend.Scalars(replies[i]); len(words) > 0 {
			s.noteFieldTTLs(ctx, k, words)
			if err := cmp.Or(s.writePage(k, words, true), s.endKey(k)); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeLarge notes a key whose length, or a list whose ends, changed between its pages.
func (s *saver) writeLarge(ctx context.Context, k key) error {
	outline := [][]string{{k.kind.length, k.name}}
	if k.kind.name == "list" {
		outline = append(outline, []string{"LINDEX", k.name, "0"}, []string{"LINDEX", k.name, "-1"})
	}
	before, err := s.ask(ctx, outline...)
	if err != nil {
		return err
	}
	length := integer(before[0], 0)
	written, err := s.writePages(ctx, k, length)
	if err != nil || !written {
		return err
	}
	after, err := s.ask(ctx, outline...)
	if !slices.EqualFunc(before, after, slices.Equal) {
		s.summary.Changed.add(k.name, "")
	}
	return cmp.Or(err, s.endKey(k))
}

func (s *saver) writePages(ctx context.Context, k key, length int64) (written bool, err error) {
	const mostElements = 10_000
	count, scans := int64(pageSize), strings.HasSuffix(k.kind.page, "SCAN")
	if k.kind.name != "string" {
		count = min(max(length*pageSize/k.size, 1), mostElements)
	}
	for start, cursor, more := int64(0), "0", true; more; start += count {
		command := []string{k.kind.page, k.name, strconv.FormatInt(start, 10), strconv.FormatInt(start+count-1, 10)}
		if scans {
			command = []string{k.kind.page, k.name, cursor, "COUNT", strconv.FormatInt(count, 10)}
		}
		replies, err := s.ask(ctx, command)
		if err != nil {
			return false, err
		}
		words := backend.Scalars(replies[0])
		if len(words) == 0 {
			return written, backend.Refusal(replies[0])
		}
		more = start+count < length
		if scans {
			cursor, words, more = words[0], words[1:], words[0] != "0"
		}
		if len(words) > 0 {
			s.noteFieldTTLs(ctx, k, words)
			if err := s.writePage(k, words, !written); err != nil {
				return false, err
			}
			written = true
		}
	}
	return written, nil
}

// noteFieldTTLs names a hash if a field in a page of it has a lifetime.
func (s *saver) noteFieldTTLs(ctx context.Context, k key, words []string) {
	if !s.fieldTTLs || k.kind.name != "hash" {
		return
	}
	command := []string{"HPTTL", k.name, "FIELDS", strconv.Itoa(len(words) / 2)}
	for pair := range slices.Chunk(words, 2) {
		command = append(command, pair[0])
	}
	replies, err := s.ask(ctx, command)
	if err == nil && slices.ContainsFunc(backend.Scalars(replies[0]), func(millis string) bool { return millis != "-1" && millis != "-2" }) {
		s.summary.FieldTTLs.add(k.name, "")
	}
}

// writePage writes the commands that add some elements. The first page replaces the key.
func (s *saver) writePage(k key, words []string, first bool) error {
	const lineSize = 4 << 10
	switch {
	case first && k.kind.name == "string":
		return s.writeLine("SET", k, words)
	case first:
		if err := s.writeLine("DEL", k, nil); err != nil {
			return err
		}
	}
	for i := 1; k.kind.name == "zset" && i < len(words); i += 2 {
		words[i-1], words[i] = words[i], words[i-1] // ZADD takes the score first
	}
	for len(words) > 0 {
		n, size := 0, 0
		for ; n < len(words) && (size < lineSize || n%k.kind.words != 0); n++ {
			size += len(words[n]) + len(` ""`)
		}
		if err := s.writeLine(k.kind.add, k, words[:n]); err != nil {
			return err
		}
		words = words[n:]
	}
	return nil
}

// endKey saves the time left, not a date, so that the key is still there when
// the file is loaded another day. It gives a date only where the sum could overflow.
func (s *saver) endKey(k key) error {
	s.seen[maphash.String(s.seed, k.name)] = struct{}{}
	command, millis := "PEXPIRE", max(k.millis, 1)
	switch {
	case k.millis < 0:
		return nil
	case k.millis > 1<<62:
		command, millis = "PEXPIREAT", millis+min(time.Now().UnixMilli(), 1<<63-1-millis)
	}
	s.begin(command, k)
	s.line = strconv.AppendInt(append(s.line, ' '), millis, 10)
	return s.endLine(k)
}

func (s *saver) writeLine(command string, k key, words []string) error {
	s.begin(command, k)
	for _, word := range words {
		s.word(word)
	}
	return s.endLine(k)
}

func (s *saver) begin(command string, k key) {
	s.line = append(s.line[:0], command...)
	s.word(k.name)
}

// word always quotes, so that no value looks like a comment or a slip of the keyboard.
func (s *saver) word(value string) {
	s.line = resp.AppendQuoted(slices.Grow(append(s.line, ' '), len(value)+3), []byte(value), true)
}

func (s *saver) endLine(k key) error {
	if len(s.line) >= resp.MaxValue {
		return lang.Errorf("the key %.100q needs a line of over 512 MB, which no script may have", k.name)
	}
	s.line = append(s.line, '\n')
	_, err := s.out.Write(s.line)
	return err
}
