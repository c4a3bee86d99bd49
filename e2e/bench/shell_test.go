//go:build bench

package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"prevlen/e2e/harness"
)

const (
	replayHeading = "| Replay | Lines per second | Ratio |"
	shellHeading  = "| In the shell, in ms | 100,000 | 1,000,000 |"
)

// mixedScript writes list work on 1,000 keys. A quarter of the lines quote a value.
func mixedScript(b *testing.B, lines int) string {
	return randomScript(b, lines, []string{
		`RPUSH %s "order %d for a customer"`, `RPUSH %s "order %d for a customer"`, `LPUSH %s 'job "%d"'`, `LPUSH %s "line\t%d\n"`, `LREM %s 1 "order %d"`,
		"RPUSH %s %d", "RPUSH %s %d", "LPUSH %s item%d", "RPUSH %s item%d", "LPOP %[1]s", "LPOP %[1]s", "RPOP %[1]s", "RPOP %[1]s", "LPOP %[1]s", "RPOP %[1]s",
		"LLEN %[1]s", "LINDEX %[1]s 3", "LRANGE %[1]s 0 4", "LTRIM %[1]s 0 99", "LMOVE %[1]s %[1]s LEFT RIGHT",
	})
}

// typesScript writes work on 1,000 keys of each type, whose values stay small.
func typesScript(b *testing.B, lines int) string {
	return randomScript(b, lines, []string{
		"HSET h:%s seen %d", `HSET h:%s name "user %d" state new`, "HGET h:%[1]s name", "HINCRBY h:%[1]s visits 1", "HGETALL h:%[1]s",
		"SADD s:%s tag%d", "SPOP s:%[1]s 2", "SISMEMBER s:%s tag%d", "ZADD z:%s %d ann", "ZADD z:%s %d bob 5 cat", "ZINCRBY z:%[1]s 1 dan",
		"ZRANK z:%[1]s bob", "ZRANGE z:%[1]s 0 2", "RPUSH %s item%d", "LPOP %[1]s", "SET t:%s %d", "GET t:%[1]s", "INCR n:%[1]s",
	})
}

// randomScript gives each form a key and a number.
func randomScript(b *testing.B, lines int, forms []string) string {
	var script bytes.Buffer
	random := rand.New(rand.NewPCG(3, 4))
	for range lines {
		fmt.Fprintf(&script, forms[random.IntN(len(forms))]+"\n", fmt.Sprint("queue:", random.IntN(1000)), random.IntN(1_000_000))
	}
	return writeScript(b, script.Bytes())
}

// queueScript writes pushes and pops of one value, as RESP, since redis-cli --pipe takes no long line.
func queueScript(value string) func(*testing.B, int) string {
	return func(b *testing.B, lines int) string {
		return writeScript(b, bytes.Repeat(newVolley("RPUSH k "+value+" ; LPOP k").wire, lines/2))
	}
}

func writeScript(b *testing.B, script []byte) string {
	path := filepath.Join(b.TempDir(), "script.redis")
	check(b, os.WriteFile(path, script, 0o600))
	return path
}

// timed runs a program from one file into another, and returns the seconds that it took.
func timed(b *testing.B, input, output, program string, args ...string) float64 {
	in, err := os.Open(input)
	check(b, err)
	defer in.Close()
	out, err := os.Create(output)
	check(b, err)
	defer out.Close()
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout = in, out
	start := time.Now()
	check(b, cmd.Run())
	return time.Since(start).Seconds()
}

// BenchmarkReplay sets prevlen, which prints every reply, against redis-cli --pipe, which prints none.
func BenchmarkReplay(b *testing.B) {
	for _, test := range []struct {
		name, options string
		lines         int
		script        func(*testing.B, int) string
	}{
		{"1M mixed lines, run", "run -", 1e6, mixedScript},
		{"1M mixed lines, piped", "", 1e6, mixedScript},
		{"1M mixed lines, --json", "--json", 1e6, mixedScript},
		{"1M mixed lines, piped, --encodings 8", "--encodings 8", 1e6, mixedScript},
		{"1M lines of all types, piped", "", 1e6, typesScript},
		{"5M mixed lines, run", "run -", 5e6, mixedScript},
		{"1M mixed lines, all three sending to Redis", "-p", 1e6, mixedScript},
		{"1M pushes and pops of 16 Han characters, piped", "", 1e6, queueScript(strings.Repeat("队列任务", 4))},
		{"200k pushes and pops of 1 KB, piped", "", 2e5, queueScript(strings.Repeat("x", 1000))},
		{"200 pushes and pops of 1 MB, piped", "", 200, queueScript(strings.Repeat("x", 1e6))},
	} {
		b.Run(test.name, func(b *testing.B) {
			script, output, s := test.script(b, test.lines), filepath.Join(b.TempDir(), "out"), startServers(b, byDefault)
			c := compete(byDefault, func(contender string) map[string]float64 {
				server := s.named[contender]
				if test.options == "-p" {
					server = s.named[redis]
				}
				program, args := "redis-cli", []string{"--pipe", "-p", server.Port}
				if !isPeer(contender) {
					program, args = harness.Binary(), strings.Fields(strings.Replace(test.options, "-p", "-p "+server.Port, 1))
				}
				send(b, server, newVolley("FLUSHALL"))
				return map[string]float64{"lines": float64(test.lines) / timed(b, script, output, program, args...)}
			})
			addRow(replayHeading, test.name, c.cells("lines"), c.lead("lines"))
		})
	}
}

// BenchmarkShell times what Redis has no match for, at one size and at ten times that.
func BenchmarkShell(b *testing.B) {
	names := []string{":load of a list and as many keys", ":show", "Tab on a key", ":save", "check, of as many lines"}
	cells := make([][]string, len(names))
	for _, n := range []int{100_000, 1_000_000} {
		samples := make([][]float64, len(names))
		for range *rounds {
			for i, seconds := range append(timePrompt(b, n), timeCheck(b, n)) {
				samples[i] = append(samples[i], 1000*seconds)
			}
		}
		for i := range names {
			cells[i] = append(cells[i], short(median(samples[i])))
		}
	}
	for i, name := range names {
		addRow(shellHeading, append([]string{name}, cells[i]...)...)
	}
}

func timeCheck(b *testing.B, n int) float64 {
	transcript := filepath.Join(b.TempDir(), "transcript")
	timed(b, mixedScript(b, n), transcript, harness.Binary(), "run", "-")
	return timed(b, os.DevNull, os.DevNull, harness.Binary(), "check", transcript)
}

func timePrompt(b *testing.B, n int) (seconds []float64) {
	dir := b.TempDir()
	script := strings.ReplaceAll(keys(n)+fill("k", n, tenBytes)+" ; SET needle v", " ; ", "\n")
	check(b, os.WriteFile(filepath.Join(dir, "data.redis"), []byte(script), 0o600))
	cmd := exec.Command(harness.Binary(), "--color", "never", "--no-echo")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TERM=xterm", "PREVLEN_HISTORY="+filepath.Join(dir, "history"))
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 120})
	check(b, err)
	defer cmd.Wait() //nolint:errcheck // it ends when its terminal closes
	defer terminal.Close()
	screen := bufio.NewReader(terminal)
	answer := func(keys, awaited string) float64 {
		start := time.Now()
		_, err := terminal.WriteString(keys)
		for seen := ""; err == nil && !strings.HasSuffix(seen, awaited); {
			var more string
			more, err = screen.ReadString(awaited[len(awaited)-1])
			seen = seen[max(len(seen)-len(awaited), 0):] + more
		}
		check(b, err)
		return time.Since(start).Seconds()
	}
	answer("", "redis> ")
	for _, keys := range []string{":load data.redis\r", ":show k\r", "GET nee\t\r", ":save saved.redis\r"} {
		seconds = append(seconds, answer(keys+"PING\r", "PONG"))
	}
	return seconds
}
