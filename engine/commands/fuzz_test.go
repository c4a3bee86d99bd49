package commands

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"prevlen/engine"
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
		}
		checkKeys(t, e)
	})
}

func checkOneReply(t *testing.T, c *engine.Client, reply []byte) {
	if c.State().Blocked && len(reply) > 0 || !c.State().Blocked && len(resp.Skip(reply, 1)) > 0 {
		t.Fatalf("not exactly one reply: %q", reply)
	}
}

// checkKeys deletes the keys one by one. None may be an empty collection, and
// afterwards no memory may be counted.
func checkKeys(t *testing.T, e *engine.Engine) {
	c := e.NewClient(engine.Peer{})
	for db := range engine.Databases {
		do(c, fmt.Sprint("SELECT ", db))
		for _, key := range texts(c.Do(request("KEYS *"))) {
			if _, err := c.Inspect([]byte(key), 0, -1); err != nil {
				t.Errorf("key %q: %v", key, err)
			}
			c.Do([][]byte{[]byte("DEL"), []byte(key)})
		}
	}
	if used := usedMemory(c); used != 0 {
		t.Errorf("no keys take %d bytes", used)
	}
}
