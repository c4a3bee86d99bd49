//go:build compat

package compat

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"prevlen/e2e/harness"
)

func TestListMemoryIsWithinATenthOfRedis(t *testing.T) {
	shapes := []struct {
		name          string
		length, depth int
		value         func(i int) any
	}{
		{"one word", 1, 0, func(int) any { return "job" }},
		{"five words", 5, 0, func(i int) any { return fmt.Sprintf("v%09d", i) }},
		{"integers", 3000, 0, func(i int) any { return i * 7919 }},
		{"words", 3000, 0, func(i int) any { return fmt.Sprintf("v%09d", i) }},
		{"large values", 3, 0, func(i int) any { return strings.Repeat("x", 9000+i) }},
		{"compressed words", 10_000, 1, func(i int) any { return fmt.Sprintf("v%09d", i) }},
		{"compressed JSON", 3000, 1, func(i int) any {
			return fmt.Sprintf(`{"id":%d,"user":"%x","task":"send_email","retries":%d}`, i, uint32(i)*2654435761, i%4)
		}},
	}
	for version, server := range map[string]harness.Server{"6.2": harness.Redis62(t), "8": startRedis(t)} {
		theirs, ours := server.Client(t), harness.Prevlen(t, "--encodings", version).Client(t)
		for _, shape := range shapes {
			values := make([]any, shape.length)
			for i := range values {
				values[i] = shape.value(i)
			}
			usage := func(c *redis.Client) float64 {
				check(t, c.FlushAll(t.Context()).Err())
				check(t, c.ConfigSet(t.Context(), "list-compress-depth", fmt.Sprint(shape.depth)).Err())
				check(t, c.RPush(t.Context(), "list", values...).Err())
				bytes, err := c.MemoryUsage(t.Context(), "list", 0).Result()
				check(t, err)
				return float64(bytes)
			}
			got, want := usage(ours), usage(theirs)
			t.Logf("%s, %s: %.0f bytes, and really %.0f", version, shape.name, got, want)
			if math.Abs(got-want) > want/10 {
				t.Fail()
			}
		}
	}
}
