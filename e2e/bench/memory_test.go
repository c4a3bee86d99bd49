//go:build bench

package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

// memoryRow is how much a new server's resident memory grows, for each of n things.
func memoryRow(b *testing.B, lineup []string, name string, n int, pause time.Duration, lines func(i int) string) {
	b.Run(name, func(b *testing.B) {
		c := compete(lineup, func(contender string) map[string]float64 {
			server := startServer(b, contender)
			defer server.Process.Kill() //nolint:errcheck // only to free its memory early
			conn := dial(b, server)
			check(b, conn.exchange(newVolley("PING")))
			before := harness.Resident(b, server.Process)
			for first := 0; first < n; first += 100 {
				var some []string
				for i := range 100 {
					some = append(some, lines(first+i))
				}
				check(b, conn.exchange(newVolley(strings.Join(some, " ; "))))
			}
			time.Sleep(pause)
			return map[string]float64{"bytes": (harness.Resident(b, server.Process) - before) / float64(n)}
		})
		addRow(otherHeading, name, c.cells("bytes"), c.saving("bytes"))
	})
}

func BenchmarkMemory(b *testing.B) {
	const n = 2_000_000
	memoryRow(b, everyEncoding, "Resident bytes per 10-byte element, in a list of 2M", n, 0, func(i int) string { return "RPUSH k " + tenBytes(i) })
	memoryRow(b, byDefault, "The same, 2 s after the list has drained", n, 2*time.Second, func(i int) string {
		if i == n-1 {
			return strings.Repeat("LPOP k 1000 ; ", n/1000) + "PING"
		}
		return "RPUSH k " + tenBytes(i)
	})
	memoryRow(b, everyEncoding, "Resident bytes per list, for 100,000 lists of five", 100_000, 0, func(i int) string {
		elements := make([]string, 5)
		for j := range elements {
			elements[j] = tenBytes(rand.IntN(n))
		}
		return fmt.Sprintf("RPUSH list:%d %s", i, strings.Join(elements, " "))
	})
}
