package commands

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/resp"
)

// FuzzCommands runs lines on three clients. The first byte of a line picks one.
func FuzzCommands(f *testing.F) {
	for _, parent := range Table().Commands() {
		for _, cmd := range append([]*engine.Command{parent}, parent.Subcommands...) {
			f.Add("1BLMOVE jobs k LEFT LEFT 1\n2WATCH k\n0"+strings.ReplaceAll(cmd.Example, "\n", "\n0"), uint8(2))
		}
	}
	f.Add("0MONITOR\n1MULTI\n1CLIENT KILL SKIPME NO\n1HELLO 3\n1EXEC\n2BLPOP a b 0\n1CLIENT LIST\n1INFO", uint8(0))
	f.Fuzz(func(t *testing.T, lines string, storage uint8) {
		e := stillEngine()
		e.Observe(engine.Level(storage%3), func() {})
		clients := []*engine.Client{e.NewClient(engine.Peer{}), e.NewClient(engine.Peer{}), e.NewClient(engine.Peer{})}
		do(clients[0], "CONFIG SET maxmemory 1mb "+storages[int(storage)%len(storages)])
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
			checkKeys(t, e)
		}
		checkExport(t, e)
		checkTally(t, e)
	})
}

func checkOneReply(t *testing.T, c *engine.Client, reply []byte) {
	if c.State().Blocked && len(reply) > 0 || !c.State().Blocked && len(resp.Skip(reply, 1)) > 0 {
		t.Fatalf("not exactly one reply: %q", reply)
	}
}

func checkKeys(t *testing.T, e *engine.Engine) {
	e.Exclusively(func(c *engine.Call) {
		for i := range engine.Databases {
			for entry := range c.Database(i).All() {
				if entry.Kind != keyspace.String && entry.Value.Len() == 0 {
					t.Errorf("key %q is an empty %s", entry.Key, entry.Kind)
				}
			}
		}
	})
}

// checkTally deletes every key, one by one, after which no memory may be counted.
func checkTally(t *testing.T, e *engine.Engine) {
	e.Exclusively(func(c *engine.Call) {
		for i := range engine.Databases {
			for db := c.Database(i); db.Len() > 0; {
				key, _ := db.At(0)
				db.Remove(db.Find(key))
			}
		}
		if used := c.Memory().Used; used != 0 {
			t.Errorf("no keys take %d bytes", used)
		}
	})
}

// checkExport loads an export into a new engine, which must export the same.
func checkExport(t *testing.T, e *engine.Engine) {
	var first, second bytes.Buffer
	if _, err := Export(e, &first); err != nil {
		t.Fatal(err)
	}
	loaded := stillEngine()
	e.Exclusively(func(c *engine.Call) { loaded.Advance(time.Duration(c.Now()-c.Started()) * time.Millisecond) })
	c := loaded.NewClient(engine.Peer{})
	for line := range strings.Lines(first.String()) {
		if reply := do(c, line); reply[0] == '-' {
			t.Fatalf("%q gives %q", line, reply)
		}
	}
	if _, err := Export(loaded, &second); err != nil || !slices.Equal(first.Bytes(), second.Bytes()) {
		t.Fatalf("exported\n%s\nand then\n%s\n%v", &first, &second, err)
	}
}
