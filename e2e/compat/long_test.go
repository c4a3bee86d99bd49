//go:build compat

package compat

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

// askBoth returns a function that fails the test unless the two servers answer a command alike.
func askBoth(t *testing.T) func(line string, words ...string) {
	prevlen, redis := dial(t, harness.Prevlen(t)), dial(t, startRedis(t))
	return func(line string, words ...string) {
		t.Helper()
		line += " " + strings.Join(words, " ")
		if got, want := prevlen.do(line), redis.do(line); got != want {
			t.Fatalf("%.200s\nprevlen %.200q\n  redis %.200q", line, got, want)
		}
	}
}

// The random commands keep their lists too short to reach SORT's buckets.
func TestSortsOfLongLists(t *testing.T) {
	ask, random := askBoth(t), rand.New(rand.NewPCG(1, 2))
	for _, element := range []func() string{
		func() string { return strconv.Itoa(random.IntN(300) - 100) },
		func() string { return strconv.FormatInt(random.Int64()>>random.IntN(64), 10) },
		func() string { return strconv.FormatInt(1<<53-20+random.Int64N(40), 10) },
		func() string { return fmt.Sprintf("%.*g", 1+random.IntN(4), random.NormFloat64()*1000) },
		func() string { return strings.Fields("0 -0 0.0 inf -inf 1e3 1000 0x10 16")[random.IntN(9)] },
		func() string {
			return "https://example.com/" + strings.Repeat("a", random.IntN(12)) + strconv.Itoa(random.IntN(50))
		},
		func() string {
			return fmt.Sprintf(`"%s"`, strings.Repeat([]string{`\xff`, "a", "b"}[random.IntN(3)], random.IntN(11)))
		},
	} {
		for _, length := range []int{40, 5000} {
			var elements, weights []string
			for range length {
				elements = append(elements, element())
				weights = append(weights, "w:"+strconv.Itoa(random.IntN(length)), element())
			}
			ask("FLUSHALL")
			ask("RPUSH k", elements...)
			ask("MSET", weights...)
			for _, order := range []string{"", "DESC", "ALPHA", "ALPHA DESC", "BY w:* GET # GET w:*", "BY w:* DESC", "BY w:* ALPHA GET w:*"} {
				ask("SORT k", order)
				ask("SORT k", order, "LIMIT", strconv.Itoa(random.IntN(length)), strconv.Itoa(random.IntN(length/2)))
			}
		}
	}
}

// Large values lie beside the pages, in buffers that are used again.
func TestQueuesOfLargeValues(t *testing.T) {
	ask, random := askBoth(t), rand.New(rand.NewPCG(3, 4))
	key := func() string { return strconv.Itoa(random.IntN(2)) }
	for i := range 3000 {
		value := strconv.Itoa(i) + strings.Repeat(string(rune('a'+i%26)), 4000+random.IntN(2000))
		switch random.IntN(8) {
		case 0, 1:
			ask("RPUSH", key(), value)
		case 2:
			ask("LPOP", key())
		case 3:
			ask("LMOVE", key(), key(), "LEFT RIGHT")
		case 4:
			ask("LSET", key(), "1", value)
		case 5:
			ask("COPY 0 1 REPLACE")
		case 6:
			ask("LTRIM", key(), "-9 -1")
		case 7:
			ask("LRANGE", key(), "0 -1")
		}
	}
}
