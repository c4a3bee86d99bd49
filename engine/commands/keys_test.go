package commands

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"prevlen/engine"
	"prevlen/engine/resp"
)

// An example is a small value of one type. Its commands have a # for the key.
type example struct{ kind, create, grow, read, reply string }

var examples = []example{
	{"string", "SET # v", "APPEND # w", "GET #", "$1 v"},
	{"list", "RPUSH # a 7", "RPUSH # b", "LRANGE # 0 -1", "*2 $1 a $1 7"},
	{"hash", "HSET # f 7", "HSET # g w", "HGETALL #", "*2 $1 f $1 7"},
	{"set", "SADD # 7", "SADD # m", "SMEMBERS #", "*1 $1 7"},
	{"zset", "ZADD # 0.5 m", "ZADD # 2 n", "ZRANGE # 0 -1 WITHSCORES", "*2 $1 m $3 0.5"},
}

func at(key, line string) string { return strings.ReplaceAll(line, "#", key) }

// onEveryType gives test a client with the example at k, under each storage.
func onEveryType(t *testing.T, test func(*testing.T, *engine.Engine, *engine.Client, example)) {
	for _, storage := range storages {
		for _, s := range examples {
			t.Run(s.kind+"/"+storage, func(t *testing.T) {
				e := stillEngine()
				c := e.NewClient(engine.Peer{})
				expect(t, c, "CONFIG SET "+storage, "+OK")
				do(c, at("k", s.create))
				test(t, e, c, s)
			})
		}
	}
}

func TestEveryTypeIsRenamedCopiedMovedAndExpired(t *testing.T) {
	onEveryType(t, func(t *testing.T, e *engine.Engine, c *engine.Client, s example) {
		encoding := do(c, "OBJECT ENCODING k")
		for _, line := range []string{"EXPIRE k 9", "RENAMENX k r", "COPY r copy", "MOVE copy 1"} {
			expect(t, c, line, ":1")
		}
		do(c, at("r", s.grow))
		do(c, "SELECT 1")
		expect(t, c, at("copy", s.read), s.reply)
		expect(t, c, "OBJECT ENCODING copy", encoding)
		expect(t, c, "TTL copy", ":9")
		expect(t, c, "SCAN 0 TYPE "+s.kind, "*2 $1 0 *1 $4 copy")
		expect(t, c, "SCAN 0 TYPE stream", "*2 $1 0 *0")
		e.Advance(9 * time.Second)
		if used := usedMemory(c); used != 0 {
			t.Errorf("%d bytes are left", used)
		}
	})
}

func TestEveryTypeRefusesTheCommandsOfTheOthers(t *testing.T) {
	onEveryType(t, func(t *testing.T, _ *engine.Engine, c *engine.Client, s example) {
		for _, other := range examples {
			if other != s {
				expect(t, c, at("k", other.read), "-"+engine.ErrWrongType.Error())
				expect(t, c, at("k", other.grow), "-"+engine.ErrWrongType.Error())
			}
		}
		expect(t, c, "TYPE k", "+"+s.kind)
	})
}

func TestEveryTypeIsWatchedAndCounted(t *testing.T) {
	onEveryType(t, func(t *testing.T, _ *engine.Engine, c *engine.Client, s example) {
		for line, want := range map[string]string{s.read: "*0", s.grow: "*-1"} {
			do(c, "WATCH k")
			do(c, at("k", line))
			do(c, "MULTI")
			expect(t, c, "EXEC", want)
		}
		do(c, "CONFIG SET maxmemory 1")
		expect(t, c, at("k", s.grow), "-"+engine.ErrOOM.Error())
	})
}

// A flush walks the keys or the watches, whichever are fewer.
func TestAFlushTripsTheWatchesOfKeysThatExist(t *testing.T) {
	for watched, want := range map[string]string{"a": "*-1", "x": "*0", "x y z a": "*-1", "x y z": "*0"} {
		c := stillEngine().NewClient(engine.Peer{})
		for _, line := range []string{"MSET a 1 b 2", "WATCH " + watched, "FLUSHDB", "MULTI"} {
			do(c, line)
		}
		expect(t, c, "EXEC", want)
	}
}

// With this many keys most are packed, and a batch of commands is prefetched.
func TestManyKeysOfEveryTypeSurviveEachSwitchOfVersion(t *testing.T) {
	c := stillEngine().NewClient(engine.Peer{})
	var reads resp.Batch
	var want []string
	for i := range 18_000 {
		s, key := examples[i%len(examples)], fmt.Sprint("key", i)
		do(c, at(key, s.create))
		reads.Add(request(at(key, s.read))...)
		want = append(want, s.reply)
	}
	for _, version := range []string{"3.0", "8", "6.2", "3.0"} {
		expect(t, c, "CONFIG SET encodings "+version, "+OK")
		if flat(runAll(c, nil, &reads)) != strings.Join(want, " ") {
			t.Errorf("the values differ under %s", version)
		}
	}
}

func TestASwitchOfVersionStoresValuesAsThatVersionWould(t *testing.T) {
	onEveryType(t, func(t *testing.T, _ *engine.Engine, c *engine.Client, s example) {
		for _, version := range []string{"6.2", "8", "3.0", "6.2"} {
			if strings.HasSuffix(do(c, "CONFIG GET encodings"), version) {
				continue
			}
			do(c, "CONFIG SET encodings "+version)
			do(c, "DEL fresh")
			do(c, at("fresh", s.create))
			got, _ := c.Inspect([]byte("k"), 0, -1)
			want, _ := c.Inspect([]byte("fresh"), 0, -1)
			if got.Version != version || got.Encoding != want.Encoding || !reflect.DeepEqual(got.Block, want.Block) {
				t.Errorf("under %s it is\n%+v, want\n%+v", version, got, want)
			}
		}
	})
}
