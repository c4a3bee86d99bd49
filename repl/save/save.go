// Package save writes a back end's data as a script that rebuilds it. It reads
// with SCAN, a page at a time, so it never holds up a real server. The script is
// in redis-cli's own grammar, so a real Redis can load it too.
package save

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/repl/backend"
)

// A Summary says what was saved.
type Summary struct {
	Keys      int
	Skipped   Keys // of types that the engine lacks
	Changed   Keys // by another client, between two pages
	FieldTTLs Keys // hashes whose fields have lifetimes, which the engine lacks
	OneNode   bool // the server is part of a cluster, whose other keys SCAN does not reach
}

// Keys counts some keys, and names the first of them, quoted.
type Keys struct {
	Count int
	First []string
}

func (k *Keys) add(name, note string) {
	const mostNamed = 20
	quoted := resp.Quote(name) + resp.Text(note)
	if slices.Contains(k.First, quoted) {
		return
	}
	k.Count++
	if len(k.First) < mostNamed {
		k.First = append(k.First, quoted)
	}
}

type saver struct {
	backend backend.Backend
	out     *bufio.Writer
	batch   resp.Batch
	line    []byte
	summary Summary

	fieldTTLs bool // some hash on the server has them

	db   int
	seed maphash.Seed
	seen map[uint64]struct{} // only for the count, since SCAN may repeat a key
}

// Write saves the keys that match a glob pattern, in every database. Keys of
// database 0 alone are written without SELECT, to load wherever the client is.
func Write(ctx context.Context, b backend.Backend, w io.Writer, pattern string) (Summary, error) {
	defer b.Pause()()
	s := &saver{backend: b, out: bufio.NewWriterSize(w, 64<<10), seed: maphash.MakeSeed()}
	if err := s.writeSettings(ctx); err != nil {
		return Summary{}, err
	}
	cluster, _ := backend.Ask(ctx, b, "INFO", "cluster") // one that will not say is taken to stand alone
	s.summary.OneNode = bytes.Contains(cluster, []byte("cluster_enabled:1"))
	keyspace, _ := backend.Ask(ctx, b, "INFO", "keyspace")
	s.fieldTTLs = regexp.MustCompile(`(subexpiry|keys_with_volatile_items)=[1-9]`).Match(keyspace)
	selected := 0
	for _, s.db = range s.databases(keyspace) {
		s.seen = map[uint64]struct{}{}
		err := s.scan(ctx, pattern, func(names []string) error {
			if selected != s.db {
				selected = s.db
				fmt.Fprintf(s.out, "SELECT %d\n", s.db)
			}
			return s.writeKeys(ctx, names)
		})
		if err != nil {
			return Summary{}, err
		}
		s.summary.Keys += len(s.seen)
	}
	if selected != 0 {
		fmt.Fprintln(s.out, "SELECT 0")
	}
	return s.summary, s.out.Flush()
}

// databases lists those in use, highest first, so that a script which selects
// any selects each. If the server will not say, there is the current one.
func (s *saver) databases(info []byte) []int {
	dbs := []int{s.backend.State().DB}
	for line := range strings.Lines(string(info)) {
		var db int
		if _, err := fmt.Sscanf(line, "db%d:", &db); err == nil {
			dbs = append(dbs, db)
		}
	}
	slices.Sort(dbs)
	slices.Reverse(dbs)
	return slices.Compact(dbs)
}

func (s *saver) scan(ctx context.Context, pattern string, found func(names []string) error) error {
	for cursor := "0"; ; {
		replies, err := s.ask(ctx, []string{"SCAN", cursor, "MATCH", pattern, "COUNT", "1000"})
		if err != nil {
			return err
		}
		page := backend.Scalars(replies[0])
		if len(page) == 0 {
			return cmp.Or(backend.Refusal(replies[0]), io.ErrUnexpectedEOF)
		}
		if len(page) > 1 {
			err = found(page[1:])
		}
		cursor = page[0]
		if err != nil || cursor == "0" {
			return err
		}
	}
}

// ask sends commands together, and returns a reply for each.
func (s *saver) ask(ctx context.Context, commands ...[]string) ([][]byte, error) {
	for _, args := range commands {
		s.batch.AddStrings(args...)
	}
	return s.send(ctx)
}

// send empties the batch, and returns a reply for each of its commands.
func (s *saver) send(ctx context.Context) ([][]byte, error) {
	defer s.batch.Reset()
	all, err := s.backend.Ask(ctx, s.db, &s.batch)
	if err != nil {
		return nil, err
	}
	replies := make([][]byte, s.batch.Len())
	for i := range replies {
		replies[i], all = backend.Cut(all)
	}
	return replies, nil
}

// A key is one that SCAN has named.
type key struct {
	name   string
	kind   *kind
	millis int64 // left to live, or -1
	size   int64 // in the server's memory
}

// pageSize is about how many bytes are asked for at once.
const pageSize = 1 << 20

// writeKeys reads small keys whole and many at a time, and large ones in pages.
func (s *saver) writeKeys(ctx context.Context, names []string) error {
	keys, err := s.describe(ctx, names)
	for len(keys) > 0 && err == nil {
		n, total := 0, int64(0)
		for n < len(keys) && total+keys[n].size <= pageSize {
			n, total = n+1, total+keys[n].size
		}
		if n > 0 {
			err = s.writeSmall(ctx, keys[:n])
		} else {
			err = s.writeLarge(ctx, keys[0])
		}
		keys = keys[max(n, 1):]
	}
	return err
}

func (s *saver) describe(ctx context.Context, names []string) (keys []key, err error) {
	for _, name := range names {
		s.batch.AddStrings("TYPE", name)
		s.batch.AddStrings("PTTL", name)
		s.batch.AddStrings("MEMORY", "USAGE", name)
	}
	replies, err := s.send(ctx)
	if err != nil {
		return nil, err
	}
	keys = make([]key, 0, len(names))
	for i, name := range names {
		typeReply, ttlReply, sizeReply := replies[3*i], replies[3*i+1], replies[3*i+2]
		if err := cmp.Or(backend.Refusal(typeReply), backend.Refusal(ttlReply)); err != nil {
			return nil, err
		}
		typeName, _ := resp.Next(typeReply)
		k := key{name, kindOf(string(typeName.Text)), integer(ttlReply, -1), integer(sizeReply, pageSize+1)}
		switch {
		case string(typeName.Text) == "none" || k.millis == -2: // it has gone since
		case k.kind == nil:
			s.summary.Skipped.add(name, " ("+string(typeName.Text)+")")
		default:
			keys = append(keys, k)
		}
	}
	return keys, nil
}

func integer(reply []byte, otherwise int64) int64 {
	value, _ := resp.Next(reply)
	n, err := strconv.ParseInt(string(value.Text), 10, 64)
	if err != nil {
		return otherwise
	}
	return n
}
