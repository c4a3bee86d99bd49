package engine

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"prevlen/engine/resp"
)

// FuzzCommands runs lines on three clients. The first byte of a line picks one.
func FuzzCommands(f *testing.F) {
	for _, parent := range Commands() {
		for _, cmd := range append([]*Command{parent}, parent.Subcommands...) {
			f.Add("1BLMOVE jobs k LEFT LEFT 1\n2WATCH k\n0"+strings.ReplaceAll(cmd.Example, "\n", "\n0"), uint8(2))
		}
	}
	f.Add("0MONITOR\n1MULTI\n1CLIENT KILL SKIPME NO\n1HELLO 3\n1EXEC\n2BLPOP a b 0\n1CLIENT LIST\n1INFO", uint8(0))
	f.Fuzz(func(t *testing.T, lines string, maxEntries uint8) {
		e := stillEngine()
		e.lists.MaxEntries, e.memory.limit = int64(maxEntries), 1<<20
		e.openLimit = int(maxEntries % 4)
		e.Observe(Level(maxEntries%3), func() {})
		clients := []*Client{e.NewClient(Peer{}), e.NewClient(Peer{}), e.NewClient(Peer{})}
		for line := range strings.Lines(lines) {
			var batch resp.Batch
			if batch.Split([]byte(line[1:])) != nil || batch.Len() == 0 {
				e.Advance(time.Second)
				continue
			}
			c := clients[line[0]%3]
			if late := c.Collect(nil); !c.State().Blocked && !c.State().Closed && !c.State().Monitoring {
				checkOneReply(t, c, c.Do(batch.Command(0)))
			} else if len(late) > 0 {
				resp.Skip(late, 1)
			}
			checkTally(t, e)
		}
		checkExport(t, e)
	})
}

func checkOneReply(t *testing.T, c *Client, reply []byte) {
	if c.State().Blocked && len(reply) > 0 || !c.State().Blocked && len(resp.Skip(reply, 1)) > 0 {
		t.Fatalf("not exactly one reply: %q", reply)
	}
}

func checkTally(t *testing.T, e *Engine) {
	var sum int64
	for i := range e.dbs {
		db := &e.dbs[i]
		sum += int64(db.expiries.len()) * expiryCost
		for place, at := range db.row {
			if at&onShelf != 0 {
				sum += shelvedCost(db.shelf.at(at))
			} else if entry := db.open[at]; entry.isText() == (entry.list.Len() > 0) {
				t.Fatalf("key %q is an empty list, or holds two values", entry.key)
			} else {
				sum += entryCost(entry) + textCost(entry) + entry.list.Size()
			}
			if key := db.keyAt(place); db.placeOf(key) != place || db.kindAt(place) == listKind && len(db.waiters[string(key)]) > 0 {
				t.Fatalf("key %q is out of place, or keeps a client waiting", key)
			}
		}
	}
	if sum != e.usedMemory() {
		t.Fatalf("the keys hold %d bytes, the tally says %d", sum, e.usedMemory())
	}
}

// checkExport loads an export into a new engine, which must export the same.
func checkExport(t *testing.T, e *Engine) {
	var first, second bytes.Buffer
	if _, err := e.Export(&first); err != nil {
		t.Fatal(err)
	}
	loaded := stillEngine()
	loaded.Advance(e.clock.skew)
	c := loaded.NewClient(Peer{})
	for line := range strings.Lines(first.String()) {
		if reply := do(c, line); reply[0] == '-' {
			t.Fatalf("%q gives %q", line, reply)
		}
	}
	if _, err := loaded.Export(&second); err != nil || !slices.Equal(first.Bytes(), second.Bytes()) {
		t.Fatalf("exported\n%s\nand then\n%s\n%v", &first, &second, err)
	}
}
