//go:build compat

package compat

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"prevlen/e2e/harness"
	"prevlen/engine/rdb"
	"prevlen/engine/resp"
)

// realServers starts the servers whose payloads RESTORE takes.
func realServers(t *testing.T) map[string]harness.Server {
	return map[string]harness.Server{"6.2": harness.Redis62(t), "8": startRedis(t), "valkey": harness.Peer(t, "valkey-server")}
}

func withEncodings(t *testing.T, version string) harness.Server {
	server := harness.Prevlen(t)
	dial(t, server).ask("CONFIG SET busy-reply-threshold 0 encodings "+version, "+OK")
	return server
}

// A listWriter makes random writes to the lists a and b.
type listWriter struct {
	*rand.Rand
	sizes []int // of the strings, about
	made  []string
}

var valueSizes = [][]int{{3}, {3, 40}, {250}, {3, 60, 250, 1000}, {3, 3, 60, 250, 1000, 2000, 4090, 8180}, append(slices.Repeat([]int{3, 250}, 8), 9000, 16380, 33000)}

func (w *listWriter) value() string {
	value := strconv.FormatInt(int64(w.Uint64())>>w.IntN(64), 10)
	if w.IntN(4) > 0 {
		size := max(w.sizes[w.IntN(len(w.sizes))]+w.IntN(17)-8, 0)
		value = (fmt.Sprintf("v%x", w.Uint32()) + strings.Repeat("x", size))[:size]
	}
	w.made = append(w.made, value)
	return `"` + value + `"`
}

// recent is a value that a list may well hold.
func (w *listWriter) recent() string {
	if len(w.made) == 0 {
		return "none"
	}
	return `"` + w.made[len(w.made)-1-w.IntN(min(len(w.made), 30))] + `"`
}

// command returns a command, and the keys that it may change.
func (w *listWriter) command() (line string, keys []string) {
	either := func(a, b string) string { return []string{a, b}[w.IntN(2)] }
	key, other, index := []string{"a", "a", "a", "b"}[w.IntN(4)], either("a", "b"), w.IntN(30)-15
	words := []any{either("LPUSH", "RPUSH"), key, w.value()}
	switch n := w.IntN(100); {
	case n < 6:
		for range w.IntN(12) {
			words = append(words, w.value(), w.recent())
		}
	case n < 36:
		words = []any{"LINSERT", key, either("BEFORE", "AFTER"), w.recent(), w.value()}
	case n < 46:
		words = []any{"LSET", key, index, w.value()}
	case n < 54:
		words = []any{either("LPOP", "RPOP"), key}
	case n < 58:
		words = []any{either("LPOP", "RPOP"), key, 1 + w.IntN(12)}
	case n < 64:
		words = []any{"LREM", key, w.IntN(5) - 2, w.recent()}
	case n < 68:
		words = []any{"LTRIM", key, w.IntN(8), -1 - w.IntN(8)}
	case n < 74:
		words, keys = []any{"LMOVE", key, other, either("LEFT", "RIGHT"), either("LEFT", "RIGHT")}, []string{other}
	case n < 75:
		words, key = []any{"COPY a b REPLACE"}, "b"
	case n < 76:
		words, key = []any{"SORT", key, "BY nosort STORE b"}, "b"
	case n < 77:
		words = []any{"EVAL", `"local p = redis.call('DUMP', KEYS[1]) return p and redis.call('RESTORE', KEYS[1], 0, p, 'REPLACE')"`, 1, key}
	}
	return strings.TrimSpace(fmt.Sprintln(words...)), append(keys, key)
}

// A step is a command, and then the commands that look at the keys that it may have changed.
type step []string

// listRound starts afresh under random settings, and changes the fill now and then.
func listRound(random *rand.Rand, count int) (steps []step) {
	fills := []int{-5, -3, -2, -2, -1, -1, 0, 1, 2, 3, 4, 5, 8, 16, 128}
	setFill := func() step {
		return step{fmt.Sprint("CONFIG SET list-max-ziplist-size ", fills[random.IntN(len(fills))])}
	}
	depth := []int{0, 0, 0, 1, 1, 2, 3}[random.IntN(7)]
	steps = []step{{"FLUSHALL"}, setFill(), {fmt.Sprint("CONFIG SET list-compress-depth ", depth)}}
	w := &listWriter{Rand: random, sizes: valueSizes[random.IntN(len(valueSizes))]}
	for range count {
		if random.IntN(100) == 0 {
			steps = append(steps, setFill())
		}
		line, keys := w.command()
		s := step{line}
		for _, key := range keys {
			s = append(s, "OBJECT ENCODING "+key, "DUMP "+key)
		}
		steps = append(steps, s)
	}
	return steps
}

func TestListsHaveTheBytesOfRedis(t *testing.T) {
	const commands = 100_000
	for version, start := range map[string]func(testing.TB, ...string) harness.Server{"6.2": harness.Redis62, "8": harness.Redis} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			c := listComparison{ours: dial(t, withEncodings(t, version)), theirs: dial(t, start(t, "--loglevel", "warning"))}
			c.ours.ask("CONFIG SET rdbcompression no", "+OK")
			c.theirs.ask("CONFIG SET rdbcompression no", "+OK")
			for round := uint64(0); c.writes < commands; round++ {
				steps := listRound(rand.New(rand.NewPCG(*seed, round)), 80)
				if at, difference := c.firstDifference(steps); at >= 0 {
					t.Fatalf("seed %d, round %d: %s\nA shorter script:\n%s", *seed, round, difference, c.shorten(steps[:at+1]))
				}
			}
			// Redis leaves a node uncompressed after some edits, which this engine does not copy.
			t.Logf("%d nodes were LZF on both servers, %d only here and %d only on Redis", c.lzfOnBoth, c.lzfOnOurs, c.lzfOnTheirs)
			if c.lzfOnOurs+c.lzfOnTheirs >= c.lzfOnBoth/20 {
				t.Error("too many differ")
			}
		})
	}
}

type listComparison struct {
	ours, theirs *wire
	writes       int // compared so far

	lzfOnBoth, lzfOnOurs, lzfOnTheirs int
	endCompressed                     bool // Redis 6.2 can do that by mistake, and then crashes
}

// firstDifference returns -1 if the servers agree throughout.
func (c *listComparison) firstDifference(steps []step) (at int, difference string) {
	c.endCompressed = false
	for i, s := range steps {
		if len(s) > 1 {
			c.writes++
		}
		c.ours.send(s...)
		c.theirs.send(s...)
		for _, line := range s {
			got, want := c.ours.read(), c.theirs.read()
			otherNull := got == "*-1\r\n" && want == "$-1\r\n" // of 6.2's LPOP with a count
			if strings.HasPrefix(line, "DUMP") && c.samePayloads(got, want) || got == want || otherNull {
				continue
			}
			difference += fmt.Sprintf("%.100s\nprevlen %.600s\n  redis %.600s\n", line, describe(got), describe(want))
		}
		if difference != "" {
			return i, difference
		}
		if c.endCompressed {
			break
		}
	}
	return -1, ""
}

// samePayloads compares nodes decompressed, since two compressors choose different matches.
func (c *listComparison) samePayloads(got, want string) bool {
	ours, theirs := nodesIn(got), nodesIn(want)
	if len(ours) != len(theirs) || len(ours) == 0 {
		return false
	}
	c.endCompressed = c.endCompressed || theirs[0].LZF != nil || theirs[len(theirs)-1].LZF != nil
	compressed := false
	for i, node := range ours {
		if node.Plain != theirs[i].Plain || !bytes.Equal(node.Bytes, theirs[i].Bytes) {
			return false
		}
		switch {
		case node.LZF != nil && theirs[i].LZF != nil:
			c.lzfOnBoth++
		case node.LZF != nil:
			c.lzfOnOurs++
		case theirs[i].LZF != nil:
			c.lzfOnTheirs++
		default:
			continue
		}
		compressed = true
	}
	return compressed || got == want
}

// nodesIn returns nil unless the reply is the payload of a quicklist.
func nodesIn(reply string) []rdb.Node {
	payload, _ := resp.Next([]byte(reply))
	v, err := rdb.Decode(payload.Text, math.MaxInt64)
	if err != nil {
		return nil
	}
	return v.Nodes
}

func describe(reply string) string {
	var sizes []int
	for _, node := range nodesIn(reply) {
		sizes = append(sizes, len(node.Bytes))
	}
	return fmt.Sprintf("nodes %d %q", sizes, abbreviate(reply))
}

var longRun = regexp.MustCompile("x{20,}")

func abbreviate(s string) string {
	return longRun.ReplaceAllStringFunc(s, func(run string) string { return fmt.Sprintf("x{%d}", len(run)) })
}

// shorten drops the steps that a difference does not need, and reports the rest.
func (c *listComparison) shorten(steps []step) (report string) {
	const settings = 3
	for i := len(steps) - 2; i >= settings; i-- {
		fewer := slices.Delete(slices.Clone(steps), i, i+1)
		if at, _ := c.firstDifference(fewer); at >= 0 {
			steps, i = fewer[:at+1], min(i, at)
		}
	}
	for _, s := range steps {
		report += abbreviate(s[0]) + "\n"
	}
	_, difference := c.firstDifference(steps)
	return report + difference
}

// Each script makes the key k, and read gives its contents in a fixed order.
var samples = []struct{ script, read string }{
	{"r('SET', 'k', '')", "GET k"},
	{"r('SET', 'k', -40000)", "GET k"},
	{"r('SET', 'k', ('ab'):rep(50000))", "GET k"},
	{"r('RPUSH', 'k', 'a', 1, -300, '')", "LRANGE k 0 -1"},
	{"for i = 1, 70000 do r('RPUSH', 'k', i % 2 == 0 and i or 'job:' .. i) end", "LRANGE k 0 -1"},
	{"r('RPUSH', 'k', 'a', ('x'):rep(20000), 'b')", "LRANGE k 0 -1"},
	{"r('HSET', 'k', 'a', 1, 2, 'b', '', '')", "HGETALL k"},
	{"for i = 1, 600 do r('HSET', 'k', i, ('v'):rep(i)) end", "HMGET k 1 300 600 601"},
	{"r('SADD', 'k', 3, -70000, 1)", "SORT k"},
	{"r('SADD', 'k', 'b', 1, 'a')", "SORT k ALPHA"},
	{"for i = 1, 600 do r('SADD', 'k', i) end", "SORT k"},
	{"r('ZADD', 'k', 0.5, 'a', '-inf', 'b', 3, 7, 'inf', 'c')", "ZRANGE k 0 -1 WITHSCORES"},
	{"for i = 1, 200 do r('ZADD', 'k', i / 4, 'm' .. i, 'inf', 'a', '-inf', 'b') end", "ZRANGE k 0 -1 WITHSCORES"},
}

func makeSample(w *wire, script string) {
	w.ask("FLUSHALL", "+OK")
	w.ask(`EVAL "local r = redis.call `+script+`" 0`, "$-1")
}

func restoreLine(dump string) string {
	payload, _ := resp.Next([]byte(dump))
	return "RESTORE k 0 " + string(resp.AppendQuoted(nil, payload.Text, false)) + " REPLACE"
}

func TestRealServersRestoreOurPayloads(t *testing.T) {
	t.Parallel()
	servers := realServers(t)
	for version, readers := range map[string][]string{"3.0": {"6.2", "8", "valkey"}, "6.2": {"6.2", "8", "valkey"}, "8": {"8"}} {
		ours := dial(t, withEncodings(t, version))
		for _, name := range readers {
			theirs := dial(t, servers[name])
			theirs.ask("CONFIG SET sanitize-dump-payload yes", "+OK")
			for _, sample := range samples {
				makeSample(ours, sample.script)
				theirs.ask(restoreLine(ours.do("DUMP k")), "+OK")
				if theirs.do(sample.read) != ours.do(sample.read) {
					t.Errorf("%s to %s: %s differs after %s", version, name, sample.read, sample.script)
				}
			}
		}
	}
}

func TestRealServersMigrateKeysToUs(t *testing.T) {
	t.Parallel()
	servers := realServers(t)
	for _, version := range []string{"3.0", "6.2", "8"} {
		server := withEncodings(t, version)
		ours := dial(t, server)
		host, port, _ := net.SplitHostPort(server.Addr())
		for name, source := range servers {
			theirs := dial(t, source)
			for _, sample := range samples {
				makeSample(theirs, sample.script)
				theirs.ask("PEXPIRE k 1000000", ":1")
				theirs.ask(fmt.Sprintf("MIGRATE %s %s k 0 60000 COPY REPLACE", host, port), "+OK")
				if theirs.do(sample.read) != ours.do(sample.read) || ours.text("TTL k") == "-1" {
					t.Errorf("%s to %s: %s differs after %s", name, version, sample.read, sample.script)
				}
				if name == version {
					equal(t, "the encoding after "+sample.script, ours.text("OBJECT ENCODING k"), theirs.text("OBJECT ENCODING k"))
				}
			}
		}
	}
}

func TestInspectAgreesWithTheServer(t *testing.T) {
	t.Parallel()
	servers := realServers(t)
	for _, version := range []string{"6.2", "8"} {
		theirs := dial(t, servers[version])
		for _, depth := range []string{"0", "2"} {
			theirs.ask("CONFIG SET list-compress-depth "+depth, "+OK")
			for _, sample := range samples {
				makeSample(theirs, sample.script)
				server := rdb.Server{Encoding: theirs.text("OBJECT ENCODING k"), Settings: map[string]string{}}
				for _, pattern := range rdb.SettingPatterns {
					for pair := range slices.Chunk(scalars(theirs.do("CONFIG GET "+pattern)), 2) {
						server.Settings[pair[0]] = pair[1]
					}
				}
				replica, err := rdb.Inspect([]byte(theirs.text("DUMP k")), server)
				check(t, err)
				v := replica.Layout(0, replica.Len()-1)
				equal(t, "the encoding and version after "+sample.script, string(v.Encoding)+" "+v.Version, server.Encoding+" "+version)

				const keySize = 64 // which MEMORY USAGE counts too
				used, _ := strconv.ParseFloat(theirs.text("MEMORY USAGE k SAMPLES 0"), 64)
				if version == "8" && math.Abs(float64(v.Memory.Total())-used) > used/10+keySize {
					t.Errorf("depth %s: %d bytes where Redis counts %.0f, after %s", depth, v.Memory.Total(), used, sample.script)
				}
			}
		}
	}
}
