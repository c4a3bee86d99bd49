package commands

import (
	"slices"
	"strings"
	"testing"

	"prevlen/engine"
	"prevlen/engine/decimal"
)

func TestPastMaxMemoryOnlyGrowthIsRefused(t *testing.T) {
	c := stillEngine().NewClient(engine.Peer{})
	do(c, "CONFIG SET maxmemory 10kb")
	do(c, "RPUSH q a b "+strings.Repeat("x", 20_000))
	for _, line := range []string{"RPUSH q c", "SET k v", "COPY q r", "LSET q 0 z"} {
		expect(t, c, line, "-"+string(engine.ErrOOM))
	}
	expect(t, c, "LINDEX q 1", "$1 b")
	expect(t, c, "LPOP q", "$1 a")
	expect(t, c, "DEL q", ":1")
	expect(t, c, "SET k v", "+OK")
}

func TestAnEndlessTransactionIsRefusedAndFreed(t *testing.T) {
	e := stillEngine()
	hog, other := e.NewClient(engine.Peer{}), e.NewClient(engine.Peer{})
	do(hog, "CONFIG SET maxmemory 1mb")
	do(hog, "MULTI")
	line, reply := "RPUSH q "+strings.Repeat("x", 1000), "+QUEUED"
	for i := 0; reply == "+QUEUED" && i < 2000; i++ {
		reply = do(hog, line)
	}
	if queued := e.Clients()[0].QueueBytes; !strings.HasPrefix(reply, "-OOM too many queued") || queued > 0 {
		t.Errorf("got %q with %d bytes queued", reply, queued)
	}
	do(other, "MULTI")
	expect(t, other, line, "+QUEUED")
	expect(t, other, "EXEC", "*1 :1")
	expect(t, hog, "EXEC", "-EXECABORT Transaction discarded because of previous errors.")
}

func TestAPathologicalPatternIsRefused(t *testing.T) {
	c := stillEngine().NewClient(engine.Peer{})
	do(c, "SET "+strings.Repeat("a", 200_000)+" v")
	expect(t, c, "KEYS *"+strings.Repeat("a", 100_000)+"b", "-"+string(errPatternTooSlow))
}

func TestAMonitorThatNeverReadsIsDropped(t *testing.T) {
	e := stillEngine()
	monitor, c := e.NewClient(engine.Peer{}), e.NewClient(engine.Peer{})
	do(monitor, "MONITOR")
	do(c, "AUTH default secret")
	expectLate(t, monitor, `+1800000000.000000 [0 shell] "AUTH" "(redacted)" "(redacted)"`)
	line := request("EXISTS " + strings.Repeat("x", 1<<20))
	for range 65 {
		c.Do(line)
	}
	if len(e.Clients()) != 1 {
		t.Error("the monitor is still connected")
	}
}

// crowded returns a client whose list k is larger than the budget of a reply.
func crowded() *engine.Client {
	c := NewEngine(engine.Options{MaxMemory: 1 << 20}).NewClient(engine.Peer{})
	do(c, "CONFIG SET encodings 8 list-compress-depth 1")
	do(c, "RPUSH first a")
	push := request("RPUSH k" + strings.Repeat(" "+strings.Repeat("1", 1000), 100))
	for range 300 {
		c.Do(push)
	}
	return c
}

func TestWhatWouldNotFitIsRefusedAndChangesNothing(t *testing.T) {
	c := crowded()
	for _, line := range []string{
		"LRANGE k 0 -1", "LPOP k 30000", "LMPOP 1 k RIGHT COUNT 30000", "SORT k ALPHA", "SORT k BY nosort STORE k",
		"CONFIG SET encodings 3.0", "SETRANGE s 500000000 x",
	} {
		if reply := do(c, line); !strings.HasPrefix(reply, "-OOM the ") {
			t.Errorf("%s gives %.60q", line, reply)
		}
		expect(t, c, "LLEN k", ":30000")
	}
	if _, err := c.Compare([]byte("k")); err == nil {
		t.Error("it compared copies that do not fit")
	}
	expect(t, c, "DBSIZE", ":2")
	expect(t, c, "OBJECT ENCODING first", "$8 listpack")
	expect(t, c, "CONFIG GET encodings", "*2 $9 encodings $1 8")
	expect(t, c, "OBJECT ENCODING k", "$9 quicklist")
}

func TestARefusedReadLeavesATransactionWhole(t *testing.T) {
	c := crowded()
	for _, line := range []string{"MULTI", "INCR n", "LRANGE k 0 -1", "INCR n"} {
		do(c, line)
	}
	expect(t, c, "EXEC", "*3 :1 -"+engine.ErrReplyTooBig.Error()+" :2")
}

func TestALoadingClientMayPassMaxMemory(t *testing.T) {
	c := NewEngine(engine.Options{MaxMemory: 1}).NewClient(engine.Peer{})
	c.SetLoading(true)
	expect(t, c, "SET a 1", "+OK")
	expect(t, c, "SET b 2", "+OK")
	c.SetLoading(false)
	expect(t, c, "SET c 3", "-"+engine.ErrOOM.Error())
}

// Each number in each example is replaced in turn. A command that believed it would never end.
func TestExtremeNumbersAreAnsweredAtOnce(t *testing.T) {
	extremes := []string{"9223372036854775807", "-9223372036854775807", "-9223372036854775808", "4611686018427387903", "-4611686018427387903"}
	for _, cmd := range Table().Commands() {
		lines := strings.Split(cmd.Example, "\n")
		for last, line := range lines {
			for i, word := range strings.Fields(line) {
				if _, isNumber := decimal.Parse([]byte(word)); !isNumber || !strings.HasPrefix(line, cmd.Name+" ") {
					continue
				}
				for _, extreme := range extremes {
					c := stillEngine().NewClient(engine.Peer{})
					for _, earlier := range lines[:last] {
						do(c, earlier)
					}
					changed := strings.Join(slices.Replace(strings.Fields(line), i, i+1, extreme), " ")
					if reply := do(c, changed); len(reply) > 1000 {
						t.Errorf("%s gives %d bytes", changed, len(reply))
					}
				}
			}
		}
	}
}
