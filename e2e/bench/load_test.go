//go:build bench

package bench

import (
	"errors"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"prevlen/e2e/harness"
	"prevlen/engine/resp"
)

// A load is work that redis-benchmark cannot make, such as random indexes.
type load struct {
	clients  int
	pipeline int                     // how many times lines is sent before the replies are read
	lines    func(*rand.Rand) string // commands, with " ; " between them
	duration time.Duration
}

func always(lines string) func(*rand.Rand) string { return func(*rand.Rand) string { return lines } }

// A volley is the requests of one round trip.
type volley struct {
	wire     []byte
	requests int
}

func newVolley(lines string) volley {
	var batch resp.Batch
	var wire resp.Writer
	for line := range strings.SplitSeq(lines, " ; ") {
		if fault := batch.Split([]byte(line)); fault != nil {
			panic(line)
		}
		wire.Command(batch.Command(batch.Len() - 1))
	}
	return volley{wire.Buf, batch.Len()}
}

// volleys are made beforehand, so that the generator takes little of the two cores.
func (l load) volleys() (volleys []volley) {
	const mostVolleys, mostBytes = 4096, 16 << 20
	random := rand.New(rand.NewPCG(1, 2))
	for size := 0; len(volleys) < mostVolleys && size < mostBytes; size += len(volleys[len(volleys)-1].wire) {
		lines := make([]string, l.pipeline)
		for i := range lines {
			lines[i] = l.lines(random)
		}
		volleys = append(volleys, newVolley(strings.Join(lines, " ; ")))
	}
	return volleys
}

// run returns how many requests were answered.
func (l load) run(b *testing.B, server harness.Server, volleys []volley) float64 {
	var answered, next atomic.Int64
	var clients sync.WaitGroup
	end := time.Now().Add(l.duration)
	for range l.clients {
		c := dial(b, server)
		clients.Go(func() {
			defer c.Close()
			for time.Now().Before(end) {
				v := volleys[int(next.Add(1))%len(volleys)]
				if err := c.exchange(v); err != nil {
					b.Error(err)
					return
				}
				answered.Add(int64(v.requests))
			}
		})
	}
	clients.Wait()
	return float64(answered.Load())
}

type connection struct {
	net.Conn
	replies *resp.Reader
}

func dial(b *testing.B, server harness.Server) connection {
	conn, err := net.Dial("tcp", server.Addr())
	check(b, err)
	return connection{conn, resp.NewReader(conn)}
}

func (c connection) exchange(v volley) error {
	if _, err := c.Write(v.wire); err != nil {
		return err
	}
	for range v.requests {
		if reply, err := c.replies.Read(); err != nil {
			return err
		} else if resp.IsError(reply) {
			return errors.New(string(reply))
		}
	}
	return nil
}

func send(b *testing.B, server harness.Server, v volley) {
	c := dial(b, server)
	defer c.Close()
	check(b, c.exchange(v))
}

// fill is the commands that make a list of n elements.
func fill(key string, n int, element func(i int) string) string {
	return fillWith("RPUSH", key, n, element)
}

func fillWith(command, key string, n int, element func(i int) string) string {
	var lines strings.Builder
	lines.WriteString("DEL " + key)
	for i := range n {
		if i%1000 == 0 {
			lines.WriteString(" ; " + command + " " + key)
		}
		lines.WriteString(" " + element(i))
	}
	return lines.String()
}
