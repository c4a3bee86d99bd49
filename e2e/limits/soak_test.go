//go:build limits

package limits

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"prevlen/e2e/harness"
	"prevlen/engine/resp"
)

var soakTime = flag.Duration("soak", 10*time.Second, "how long the soak lasts")

const producers, consumers, queues = 500, 500, 10

// A ledger follows every job. Producers push and count in one transaction, so
// the server knows how many each has made, whenever it is killed. Consumers
// take jobs with BLMOVE, so a killed one's job is still in its working list.
type ledger struct {
	mu       sync.Mutex
	received [producers][]uint8 // how often each job has been seen
	kills    atomic.Int64
}

func (l *ledger) record(job string) {
	maker, serial, _ := strings.Cut(job, ":")
	p, _ := strconv.Atoi(maker)
	n, _ := strconv.Atoi(serial)
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.received[p]) <= n {
		l.received[p] = append(l.received[p], 0)
	}
	l.received[p][n]++
}

// A worker is a connection that dies at a random moment: by closing, by a reset or by CLIENT KILL.
type worker struct {
	net.Conn
	replies *resp.Reader
}

// ask sends lines, and returns the text of the last reply.
func (w worker) ask(lines ...string) (text string, err error) {
	_, err = w.Write([]byte(strings.Join(lines, "\r\n") + "\r\n"))
	for i := 0; i < len(lines) && err == nil; i++ {
		var reply []byte
		if reply, err = w.replies.Read(); err == nil {
			value, _ := resp.Next(reply)
			text = string(value.Text)
		}
	}
	return text, err
}

// live runs life on one connection after another. Each is gone from the server before the next begins.
func (l *ledger) live(ctx context.Context, t *testing.T, server harness.Server, seed int, life func(worker) error) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for kill := "PING"; ctx.Err() == nil; l.kills.Add(1) {
		conn, err := net.Dial("tcp", server.Addr())
		if err != nil {
			t.Error(err)
			return
		}
		w := worker{conn, resp.NewReader(conn)}
		id, err := w.ask(kill, "CLIENT ID")
		if err != nil {
			t.Error(err)
			return
		}
		kill = "CLIENT KILL ID " + id
		_ = conn.SetDeadline(time.Now().Add(time.Duration(random.Int64N(int64(4 * time.Second)))))
		_ = life(w) // it ends only by that deadline
		switch random.IntN(3) {
		case 0:
			_ = conn.(*net.TCPConn).SetLinger(0)
			conn.Close()
		case 1:
			conn.Close()
		default:
			time.AfterFunc(time.Second, func() { conn.Close() }) // its successor kills it first
		}
	}
}

func produce(p int) func(worker) error {
	return func(w worker) error {
		made, err := w.ask(fmt.Sprint("GET made:", p))
		for n, _ := strconv.Atoi(made); err == nil; n++ {
			_, err = w.ask("MULTI", fmt.Sprintf("RPUSH queue:%d %d:%d", n%queues, p, n), fmt.Sprint("INCR made:", p), "EXEC")
			time.Sleep(50 * time.Millisecond)
		}
		return err
	}
}

// consume records a job once it is in the working list. last spots the one that it recorded but did not get to remove.
func (l *ledger) consume(c int, last *string) func(worker) error {
	return func(w worker) error {
		job, err := w.ask(fmt.Sprintf("LINDEX working:%d 0", c))
		for err == nil {
			var lines []string
			if job != "" {
				if job != *last {
					l.record(job)
				}
				*last, lines = job, []string{fmt.Sprintf("LPOP working:%d", c)}
			}
			job, err = w.ask(append(lines, fmt.Sprintf("BLMOVE queue:%d working:%d LEFT RIGHT 0.05", c%queues, c))...)
		}
		return err
	}
}

func TestSoak(t *testing.T) {
	server := serve(t, memoryCap(1000))
	admin := server.Client(t)
	measure := func() (goroutines, data, resident float64) {
		return harness.Info(t, admin, "goroutines"), harness.Info(t, admin, "used_memory"), harness.Resident(t, server.Process)
	}
	goroutinesBefore, _, residentBefore := measure()

	var l ledger
	var workers sync.WaitGroup
	var last [consumers]string
	ctx, cancel := context.WithTimeout(t.Context(), *soakTime)
	defer cancel()
	for i := range producers {
		workers.Go(func() { l.live(ctx, t, server, i, produce(i)) })
	}
	for i := range consumers {
		workers.Go(func() { l.live(ctx, t, server, producers+i, l.consume(i, &last[i])) })
	}
	workers.Wait()
	check(t, admin.ClientKillByFilter(t.Context(), "TYPE", "normal").Err())
	jobs := l.audit(t, server, last[:])
	check(t, admin.FlushAll(t.Context()).Err())

	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(time.Second) {
		goroutines, data, resident := measure()
		report := fmt.Sprintf("%d jobs, %d kills; goroutines %v, then %v; data %v bytes; resident %.1f MB, then %.1f MB",
			jobs, l.kills.Load(), goroutinesBefore, goroutines, data, residentBefore/megabyte, resident/megabyte)
		if goroutines <= goroutinesBefore && data == 0 && resident < residentBefore+8*megabyte {
			t.Log(report)
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(report)
		}
	}
}

// audit adds the jobs still on the server, and checks that each job made was seen exactly once.
func (l *ledger) audit(t *testing.T, server harness.Server, last []string) (jobs int) {
	client := server.Client(t)
	defer client.Close()
	for c := range consumers {
		for _, key := range []string{fmt.Sprint("working:", c), fmt.Sprint("queue:", c)} {
			for _, job := range client.LRange(t.Context(), key, 0, -1).Val() {
				if job != last[c] {
					l.record(job)
				}
			}
		}
	}
	for p, seen := range l.received {
		made, err := client.Get(t.Context(), fmt.Sprint("made:", p)).Int()
		check(t, err)
		if jobs += made; len(seen) != made || strings.Trim(string(seen), "\x01") != "" {
			t.Fatalf("producer %d made %d jobs, which were seen %v times", p, made, seen)
		}
	}
	return jobs
}
