package commands

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"prevlen/engine"
	"prevlen/engine/resp"
)

// stillEngine has a clock that only Advance moves.
func stillEngine() *engine.Engine {
	return NewEngine(engine.Options{Clock: func() time.Time { return time.Unix(1_800_000_000, 0) }})
}

func request(line string) [][]byte {
	var batch resp.Batch
	if fault := batch.Split([]byte(line)); fault != nil {
		panic(line)
	}
	return batch.Command(0)
}

// flat puts a reply on one line.
func flat(reply []byte) string {
	return strings.TrimSuffix(strings.ReplaceAll(string(reply), "\r\n", " "), " ")
}

func do(c *engine.Client, line string) string { return flat(c.Do(request(line))) }

func expect(t *testing.T, c *engine.Client, line, want string) {
	t.Helper()
	if got := do(c, line); got != want {
		t.Errorf("%.80s\n got %.300q\nwant %.300q", line, got, want)
	}
}

func expectLate(t *testing.T, c *engine.Client, want string) {
	t.Helper()
	if got := flat(c.Collect(nil)); got != want {
		t.Errorf("client %d was given %q, want %q", c.ID(), got, want)
	}
}

// texts lists the strings in a reply, at any depth.
func texts(reply []byte) (found []string) {
	for len(reply) > 0 {
		var value resp.Value
		value, reply = resp.Next(reply)
		if value.Kind == resp.Bulk {
			found = append(found, string(value.Text))
		}
	}
	return found
}

func usedMemory(c *engine.Client) int {
	_, rest, _ := strings.Cut(do(c, "INFO memory"), "used_memory:")
	used, _ := strconv.Atoi(strings.Fields(rest)[0])
	return used
}

// runAll appends the replies to a whole batch.
func runAll(c *engine.Client, replies []byte, batch *resp.Batch) []byte {
	for done, ran := 0, 0; done < batch.Len(); done += ran {
		replies, ran = c.Run(replies, batch, done, batch.Len())
	}
	return replies
}
