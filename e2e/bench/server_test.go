//go:build bench

package bench

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

const (
	serverHeading = "| Work on the server | Requests per second of server CPU | Ratio | Ratio by the wall clock |"
	otherHeading  = "| Less is better | Figures | Ratio |"
)

// A trial does some work on a server. It returns how many requests that took, and any figures of its own.
type trial func(server harness.Server) (requests float64, figures map[string]float64)

// servers are a lineup that is running.
type servers struct {
	lineup []string
	named  map[string]harness.Server
}

// race runs setup before each timed turn.
func (s servers) race(b *testing.B, setup string, work trial) contest {
	reset := newVolley("FLUSHALL ; " + setup)
	return compete(s.lineup, func(contender string) map[string]float64 {
		server := s.named[contender]
		client := server.Client(b)
		defer client.Close()
		cpu := func() float64 {
			return harness.Info(b, client, "used_cpu_sys") + harness.Info(b, client, "used_cpu_user")
		}
		send(b, server, reset)
		cpuBefore, start := cpu(), time.Now()
		requests, own := work(server)
		figures := map[string]float64{"wall": requests / time.Since(start).Seconds(), "cpu": requests / (cpu() - cpuBefore)}
		for name, value := range own {
			figures[name] = value
		}
		return figures
	})
}

func startServers(b *testing.B, lineup []string) servers {
	s := servers{lineup, map[string]harness.Server{}}
	for _, contender := range lineup {
		s.named[contender] = startServer(b, contender)
	}
	return s
}

func serverRow(b *testing.B, lineup []string, name, setup string, work func(*testing.B) trial) {
	b.Run(name, func(b *testing.B) {
		c := startServers(b, lineup).race(b, setup, work(b))
		addRow(serverHeading, name, c.cells("cpu"), c.lead("cpu"), c.lead("wall"))
		if c["p99"] != nil {
			addRow(otherHeading, name+": p99 in ms", c.cells("p99"), c.saving("p99"))
		}
	})
}

// redisBenchmark takes its rate from the tool, whose start-up is not the server's time.
func redisBenchmark(requests int, options string) func(*testing.B) trial {
	return func(b *testing.B) trial {
		return func(server harness.Server) (float64, map[string]float64) {
			args := append([]string{"-p", server.Port, "--csv", "-n", strconv.Itoa(requests)}, strings.Fields(options)...)
			output, err := exec.Command("redis-benchmark", args...).Output()
			check(b, err)
			rows := strings.Split(strings.TrimSpace(string(output)), "\n")
			columns := strings.Split(rows[len(rows)-1], `","`)
			figures := map[string]float64{}
			figures["wall"], err = strconv.ParseFloat(columns[1], 64)
			if check(b, err); !strings.Contains(options, "-P") {
				figures["p99"], err = strconv.ParseFloat(columns[6], 64)
				check(b, err)
			}
			return float64(requests), figures
		}
	}
}

func (l load) trial(b *testing.B) trial {
	volleys := l.volleys()
	return func(server harness.Server) (float64, map[string]float64) { return l.run(b, server, volleys), nil }
}

func tenBytes(i int) string { return fmt.Sprintf("v%09d", i) }
func shuffled(i int) string { return strconv.Itoa(i * 7919 % 10007) }

func pipelined(pipeline int, lines func(*rand.Rand) string) func(*testing.B) trial {
	return load{clients: 8, pipeline: pipeline, lines: lines, duration: 300 * time.Millisecond}.trial
}

func BenchmarkPushAndPop(b *testing.B) {
	const n = 1_000_000
	full := fill("mylist", n, func(int) string { return "xxx" })
	for _, test := range []string{"LPUSH", "RPUSH"} {
		serverRow(b, everyEncoding, test+", 50 clients, pipeline 64", "PING", redisBenchmark(n, "-c 50 -P 64 -t "+test))
	}
	for _, test := range []string{"LPOP", "RPOP"} {
		serverRow(b, everyEncoding, test+", 50 clients, pipeline 64", full, redisBenchmark(n, "-c 50 -P 64 -t "+test))
	}
}

func BenchmarkManyKeys(b *testing.B) {
	const n = 100_000
	var setup strings.Builder
	for i := range n {
		fmt.Fprintf(&setup, "RPUSH list:%d a b c d e ; ", i)
	}
	serverRow(b, everyEncoding, "RPUSH and LPOP on any of 100k short lists", setup.String()+"PING", pipelined(32, func(random *rand.Rand) string {
		return fmt.Sprintf("RPUSH list:%d job ; LPOP list:%d", random.IntN(n), random.IntN(n))
	}))
}

func BenchmarkRange(b *testing.B) {
	for _, n := range []int{200, 100_000} {
		name := fmt.Sprintf("LRANGE of 100 in %s, pipeline 16", short(float64(n)))
		serverRow(b, everyEncoding, name, fill("k", n, tenBytes), redisBenchmark(50_000, "-c 50 -P 16 LRANGE k 0 99"))
	}
}

func BenchmarkPositions(b *testing.B) {
	const n = 1_000_000
	setup := fill("k", n, tenBytes)
	for _, work := range [][2]string{{"LINDEX", "LINDEX k %[1]d"}, {"LSET", "LSET k %[1]d w%09[2]d"}, {"LRANGE of 10", "LRANGE k %d %d"}} {
		serverRow(b, everyEncoding, work[0]+" anywhere in 1M", setup, pipelined(64, func(random *rand.Rand) string {
			at := random.IntN(n - 10)
			return fmt.Sprintf(work[1], at, at+9)
		}))
	}
}

func BenchmarkScans(b *testing.B) {
	for _, n := range []int{500, 100_000} {
		in, setup := " in "+short(float64(n)), fill("k", n, tenBytes)
		pipeline := max(16_000/n, 1)
		anywhere := func(lines string) func(*testing.B) trial {
			return pipelined(pipeline, func(random *rand.Rand) string { return fmt.Sprintf(lines, tenBytes(random.IntN(n))) })
		}
		serverRow(b, everyEncoding, "LPOS"+in, setup, anywhere("LPOS k %s"))
		serverRow(b, everyEncoding, "LINSERT and LREM"+in, setup, anywhere("LINSERT k BEFORE %s new ; LREM k 1 new"))
		serverRow(b, everyEncoding, "SORT of numbers"+in, fill("k", n, shuffled), pipelined(1, always("SORT k")))
		serverRow(b, everyEncoding, "SORT ALPHA"+in, fill("k", n, func(i int) string { return "user:" + shuffled(i) }), pipelined(1, always("SORT k ALPHA")))
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	serverRow(b, byDefault, "One LPUSH per round trip, 50 clients", "PING", redisBenchmark(60_000, "-c 50 -t LPUSH"))
	serverRow(b, byDefault, "One LPUSH per round trip, 1 client", "PING", redisBenchmark(15_000, "-c 1 -t LPUSH"))
}

// BenchmarkHandOver has two clients pass a job back and forth, each waiting for the other.
func BenchmarkHandOver(b *testing.B) {
	const rallies = 5_000
	serverRow(b, byDefault, "BLPOP hand-over between two clients", "PING", func(b *testing.B) trial {
		return func(server harness.Server) (float64, map[string]float64) {
			var players sync.WaitGroup
			for _, lines := range []string{"RPUSH ping job ; BLPOP pong 0", "BLPOP ping 0 ; RPUSH pong job"} {
				c := dial(b, server)
				first, second, _ := strings.Cut(lines, " ; ")
				volleys := []volley{newVolley(first), newVolley(second)}
				players.Go(func() {
					defer c.Close()
					for i := 0; i < 2*rallies && !b.Failed(); i++ {
						if err := c.exchange(volleys[i%2]); err != nil {
							b.Error(err)
						}
					}
				})
			}
			players.Wait()
			return 4 * rallies, nil
		}
	})
}

func BenchmarkValueSizes(b *testing.B) {
	for _, size := range []int{1, 1000, 100_000, 1_000_000} {
		value := strings.Repeat("x", size)
		name := fmt.Sprintf("RPUSH and LPOP of %s bytes", short(float64(size)))
		serverRow(b, everyEncoding, name, fill("k", 20, func(int) string { return value }), pipelined(min(max(100_000/size, 1), 32), always("RPUSH k "+value+" ; LPOP k")))
	}
	serverRow(b, byDefault, "SET and GET of 100k bytes", "PING", pipelined(1, always("SET s "+strings.Repeat("x", 100_000)+" ; GET s")))
}
