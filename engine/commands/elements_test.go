package commands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"prevlen/engine"
	"prevlen/engine/resp"
)

// A collection is how to work on the key k when it holds one of the three types.
type collection struct{ add, remove, scan, random string }

var collections = []collection{
	{"HSET k m%d v", "HDEL k m%d", "HSCAN", "HRANDFIELD"},
	{"SADD k m%d", "SREM k m%d", "SSCAN", "SRANDMEMBER"},
	{"ZADD k 1 m%d", "ZREM k m%d", "ZSCAN", "ZRANDMEMBER"},
}

func (k collection) filled(count int) *engine.Client {
	c := stillEngine().NewClient(engine.Peer{})
	do(c, "CONFIG SET encodings 8")
	for i := range count {
		do(c, fmt.Sprintf(k.add, i))
	}
	return c
}

func TestAScanFindsAllThatStay(t *testing.T) {
	const count = 3000
	for _, k := range collections {
		c, seen := k.filled(count), map[string]bool{}
		for step, cursor := 0, "0"; step == 0 || cursor != "0"; step++ {
			found := texts(c.Do(request(k.scan + " k " + cursor)))
			cursor = found[0]
			for _, member := range found[1:] {
				seen[member] = true
			}
			for i := 8 * step; i < 8*step+8; i++ {
				do(c, fmt.Sprintf(k.remove, 2*i+1))
			}
			do(c, fmt.Sprintf(k.add, 2*(count+step)))
		}
		for i := 0; i < count; i += 2 {
			if !seen[fmt.Sprint("m", i)] {
				t.Fatalf("%s missed m%d", k.scan, i)
			}
		}
	}
}

func TestSamplesAreDistinctAndReachEveryElement(t *testing.T) {
	for _, k := range collections {
		for _, length := range []int{30, 600} {
			c := k.filled(length)
			for _, count := range []int{2, 20, -20} {
				seen := map[string]bool{}
				for tries := 0; len(seen) < length && tries < 100_000; tries++ {
					sample := texts(c.Do(request(k.random + " k " + strconv.Itoa(count))))
					slices.Sort(sample)
					if len(sample) != max(count, -count) || count > 0 && len(slices.Compact(slices.Clone(sample))) != count {
						t.Fatalf("%s k %d gives %q", k.random, count, sample)
					}
					for _, member := range sample {
						seen[member] = true
					}
				}
				if len(seen) != length {
					t.Errorf("%s k %d reached %d of %d", k.random, count, len(seen), length)
				}
			}
		}
	}
}

func TestEndlessSamplesAreRefused(t *testing.T) {
	for _, k := range collections {
		c := k.filled(3)
		expect(t, c, k.random+" k -9223372036854775807", "-"+string(engine.ErrReplyTooBig))
	}
	c := stillEngine().NewClient(engine.Peer{})
	do(c, "CONFIG SET maxmemory 2mb")
	do(c, "SADD k "+strings.Repeat("x", 1<<20))
	expect(t, c, "SRANDMEMBER k -100000", "-"+string(engine.ErrReplyTooBig))
}

func TestSpopTakesWhatItReturns(t *testing.T) {
	for _, test := range []struct {
		length, count int
		encoding      string
	}{{100, 40, "listpack"}, {600, 10, "hashtable"}, {600, 499, "hashtable"}, {600, 500, "listpack"}} {
		c := collections[1].filled(test.length)
		popped := texts(c.Do(request(fmt.Sprint("SPOP k ", test.count))))
		expect(t, c, "SCARD k", fmt.Sprint(":", test.length-test.count))
		expect(t, c, "OBJECT ENCODING k", fmt.Sprint("$", len(test.encoding), " ", test.encoding))
		expect(t, c, "SADD k "+strings.Join(popped, " "), fmt.Sprint(":", test.count))
	}
}

func TestOnlyASortedSetWakesItsWaiters(t *testing.T) {
	e := stillEngine()
	first, second, c := e.NewClient(engine.Peer{}), e.NewClient(engine.Peer{}), e.NewClient(engine.Peer{})
	do(first, "BZPOPMAX none z 0")
	do(second, "BZMPOP 0 1 z MIN COUNT 5")
	do(c, "RPUSH z a")
	expectLate(t, first, "")
	do(c, "ZADD source 1 a 2 b")
	expect(t, c, "ZUNIONSTORE z 1 source", ":2")
	expectLate(t, first, "*3 $1 z $1 b $1 2")
	expectLate(t, second, "*2 $1 z *1 *2 $1 a $1 1")
	expect(t, c, "EXISTS z", ":0")
}

func TestOnlyAChangeOfElementsTripsAWatch(t *testing.T) {
	for line, trips := range map[string]bool{
		"HSET h a 1": true, "HSETNX h a 2": false, "HDEL h b": false, "HINCRBY h a 0": true,
		"SADD s a": false, "SADD s b": true, "SREM s b": false, "SPOP s 0": false, "SPOP s 1": true, "SMOVE other s a": false,
		"ZADD z 1 a": false, "ZADD z 2 a": true, "ZREMRANGEBYRANK z 1 2": false, "ZPOPMIN z": true, "SORT z ALPHA": false,
		"SINTERSTORE none s none": false, "ZDIFFSTORE z 2 z z": true,
	} {
		c := stillEngine().NewClient(engine.Peer{})
		for _, setup := range []string{"HSET h a 1", "SADD s a", "SADD other a", "ZADD z 1 a", "WATCH h s z none", line, "MULTI"} {
			do(c, setup)
		}
		if aborted := do(c, "EXEC") == "*-1"; aborted != trips {
			t.Errorf("%s: aborted is %t", line, aborted)
		}
	}
}

func TestWarmElementCommandsDoNotAllocate(t *testing.T) {
	for _, length := range []int{20, 600} {
		c := stillEngine().NewClient(engine.Peer{})
		for i := range length {
			for _, format := range []string{"HSET h m%d 1", "SADD s %d", "ZADD z %[1]d m%[1]d"} {
				do(c, fmt.Sprintf(format, i))
			}
		}
		var batch resp.Batch
		for _, line := range []string{
			"HSET h m1 7", "HINCRBY h m1 1", "HMGET h m1 none", "HGETALL h", "HRANDFIELD h", "SADD s 1", "SISMEMBER s 2", "SMEMBERS s",
			"ZADD z 3 m1", "ZINCRBY z 1.5 m1", "ZRANK z m2", "ZCOUNT z 1 (5", "ZRANGE z 0 9 REV WITHSCORES", "ZRANGEBYSCORE z 1 9 LIMIT 1 3",
		} {
			batch.Add(request(line)...)
		}
		replies := make([]byte, 0, 1<<16)
		if allocations := testing.AllocsPerRun(100, func() { c.Run(replies, &batch, 0, batch.Len()) }); allocations > 0 {
			t.Errorf("%v allocations per batch, on %d elements", allocations, length)
		}
	}
}
