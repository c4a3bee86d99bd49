//go:build bench

package bench

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

// client is a contender's command-line client.
func client(contender string) string {
	return map[string]string{"3.0": harness.Binary(), redis: "redis-cli", valkey: "valkey-cli"}[contender]
}

// startRow times a short run from start to exit.
func startRow(b *testing.B, name string, command func(contender string) *exec.Cmd) {
	c := compete(byDefault, func(contender string) map[string]float64 {
		var times []float64
		for range 41 {
			cmd := command(contender)
			start := time.Now()
			check(b, cmd.Run())
			times = append(times, time.Since(start).Seconds()*1000)
		}
		return map[string]float64{"ms": median(times)}
	})
	addRow(otherHeading, name, c.cells("ms"), c.saving("ms"))
}

// BenchmarkClient sets prevlen against redis-cli and valkey-cli, all on one Redis.
func BenchmarkClient(b *testing.B) {
	server, output := harness.Redis(b), filepath.Join(b.TempDir(), "out")
	startRow(b, "Start, first reply and exit, prevlen on its own engine, in ms", func(contender string) *exec.Cmd {
		cmd := exec.Command(client(contender))
		if isPeer(contender) {
			cmd.Args = append(cmd.Args, "-p", server.Port)
		}
		cmd.Stdin = strings.NewReader("RPUSH k a\n")
		return cmd
	})
	startRow(b, "One command on Redis, from start to exit, in ms", func(contender string) *exec.Cmd {
		return exec.Command(client(contender), "-p", server.Port, "LLEN", "k")
	})
	row := func(name, input, setup string, args ...string) {
		reset := newVolley("FLUSHALL ; " + setup)
		c := compete(byDefault, func(contender string) map[string]float64 {
			send(b, server, reset)
			return map[string]float64{"ms": 1000 * timed(b, input, output, client(contender), append(args, "-p", server.Port)...)}
		})
		addRow(otherHeading, name, c.cells("ms"), c.saving("ms"))
	}
	row("--pipe of 1M pushes and pops, in ms", writeScript(b, bytes.Repeat(newVolley("RPUSH k job ; LPOP k").wire, 500_000)), "PING", "--pipe")
	row("--scan of 50,000 keys, in ms", os.DevNull, keys(50_000)+"PING", "--scan")
}

// BenchmarkShowOfARealList takes the list through DUMP.
func BenchmarkShowOfARealList(b *testing.B) {
	server := harness.Redis(b)
	var cells []string
	for _, n := range []int{100_000, 1_000_000} {
		send(b, server, newVolley(fill("k", n, tenBytes)))
		var times []float64
		for range *rounds {
			times = append(times, 1000*timed(b, os.DevNull, os.DevNull, harness.Binary(), "show", "k", "-p", server.Port))
		}
		cells = append(cells, short(median(times)))
	}
	addRow(shellHeading, "prevlen show, of a list on Redis", cells[0], cells[1])
}
