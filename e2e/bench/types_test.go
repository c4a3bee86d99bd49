//go:build bench

package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A valueType is how to fill k with members 0 to n-1, and the work to time on
// it. In that work, @ is a member and # a number, both random and below n.
type valueType struct {
	write  string
	member func(i int) string
	cycles []string
}

var valueTypes = []valueType{
	{"HSET", func(i int) string { return tenBytes(i) + " " + shuffled(i) }, []string{
		"HSET k @ #", "HGET k @", "HINCRBY k @ 1", "HSET k new@ v ; HDEL k new@", "HMGET k @ none ; HEXISTS k @ ; HLEN k", "HRANDFIELD k", "HSCAN k 0", "HGETALL k",
	}},
	{"SADD", tenBytes, []string{
		"SADD k new@ ; SREM k new@", "SISMEMBER k @", "SRANDMEMBER k", "SMOVE k j @ ; SMOVE j k @", "SMEMBERS k", "SINTERCARD 2 k k", "SUNIONSTORE j k",
	}},
	{"ZADD", func(i int) string { return strconv.Itoa(i) + " " + tenBytes(i) }, []string{
		"ZADD k # @", "ZINCRBY k 1.5 @", "ZADD k # new@ ; ZREM k new@", "ZSCORE k @", "ZRANK k @", "ZCOUNT k # +inf",
		"ZRANGE k # +inf BYSCORE LIMIT 0 10", "ZRANGE k 0 9 REV WITHSCORES", "ZADD k -1 new@ ; ZPOPMIN k", "ZUNIONSTORE j 1 k",
	}},
}

func BenchmarkTypes(b *testing.B) {
	s := startServers(b, underRedis8)
	for _, t := range valueTypes {
		for _, cycle := range t.cycles {
			b.Run(cycle, func(b *testing.B) {
				cells := []string{"`" + cycle + "`"}
				for _, n := range []int{40, 100_000} {
					work := load{clients: 4, pipeline: 64, duration: 100 * time.Millisecond, lines: func(random *rand.Rand) string {
						return strings.NewReplacer("@", tenBytes(random.IntN(n)), "#", strconv.Itoa(random.IntN(n))).Replace(cycle)
					}}
					if n > 1000 && readsAll(cycle) {
						work.clients, work.pipeline = 1, 1
					}
					cells = append(cells, s.race(b, fillWith(t.write, "k", n, t.member), work.trial(b)).lead("cpu"))
				}
				addRow("| Hashes, sets and sorted sets | 40 members | 100,000 members |", cells...)
			})
		}
	}
}

func readsAll(cycle string) bool {
	name, _, _ := strings.Cut(cycle, " ")
	return slices.Contains([]string{"HGETALL", "SMEMBERS", "SINTERCARD", "SUNIONSTORE", "ZUNIONSTORE"}, name)
}

func BenchmarkTypesMemory(b *testing.B) {
	for _, t := range valueTypes {
		memoryRow(b, underRedis8, "Resident bytes per key, for 100,000 of five members by "+t.write, 100_000, 0, func(i int) string {
			return fmt.Sprintf("%s key:%d %s %s %s %s %s", t.write, i, t.member(i), t.member(i+1), t.member(i+2), t.member(i+3), t.member(i+4))
		})
	}
}
