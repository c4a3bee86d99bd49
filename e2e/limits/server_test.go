//go:build limits

package limits

import (
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

func TestMemoryFollowsTheBytesReceived(t *testing.T) {
	server := serve(t, memoryCap(256))
	witness(t, server)
	for range 500 {
		dial(t, server).send("PING\r\n*33554432\r\n$536870912\r\nsome").expect("+PONG")
	}
}

func TestFramesPastALimit(t *testing.T) {
	server := serve(t, memoryCap(256))
	witness(t, server)
	for frame, problem := range map[string]string{
		"*1\r\n$536870913\r\n":                 "invalid bulk length",
		"*33554433\r\n":                        "invalid multibulk length",
		strings.Repeat("x", 64<<10+1):          "too big inline request",
		"*" + strings.Repeat("1", 64<<10):      "too big mbulk count string",
		"*1\r\n$" + strings.Repeat("1", 65536): "too big bulk count string",
	} {
		dial(t, server).send(frame).expect("-ERR Protocol error: " + problem)
	}
	guarded := serve(t, memoryCap(256), "--requirepass", "secret")
	dial(t, guarded).send("*11\r\n").expect("-ERR Protocol error: unauthenticated multibulk length")
	dial(t, guarded).send("*1\r\n$16385\r\n").expect("-ERR Protocol error: unauthenticated bulk length")
}

func TestTheLargestValue(t *testing.T) {
	server := serve(t, memoryCap(6000))
	c := witness(t, server).send("*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$536870912\r\n")
	_, err := io.Copy(c, repeated("x", 512*megabyte))
	check(t, err)
	c.send("\r\nAPPEND k y\r\nSTRLEN k\r\n").expect("+OK").expect("-ERR string exceeds").expect(":536870912")
}

func TestRepliesThatRepeatAValue(t *testing.T) {
	server := serve(t, memoryCap(8000))
	c := witness(t, server).send("*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$4194304\r\n" + strings.Repeat("x", 4*megabyte) + "\r\n").expect("+OK")
	c.send("MGET" + strings.Repeat(" k", 30_000) + "\r\n").expect("-OOM the reply would take")
	c.send("RPUSH list" + strings.Repeat(" k", 30_000) + "\r\nSORT list ALPHA GET *\r\n").expect(":30000").expect("-OOM the reply would take")
}

func TestConnections(t *testing.T) {
	for ulimit, most := range map[string]int{memoryCap(1000): 10_000, "-n 64": 32} {
		t.Run(ulimit, func(t *testing.T) {
			server := serve(t, ulimit)
			witness(t, server)
			for client := server.Client(t); ; time.Sleep(time.Millisecond) { // until the start-up probe has left
				if harness.Info(t, client, "connected_clients") == 2 {
					break
				}
			}
			for range most - 2 {
				dial(t, server).send("PING\r\n").expect("+PONG")
			}
			dial(t, server).expect("-ERR max number of clients reached")
		})
	}
}

func TestAFloodIsSlowedOrDropped(t *testing.T) {
	for name, flood := range map[string]struct{ opening, line string }{
		"never reads":   {"RPUSH k" + strings.Repeat(" element", 5000) + "\r\n", "LRANGE k 0 -1\r\n"},
		"while blocked": {"BLPOP q 0\r\n", "PING\r\n"},
		"inside MULTI":  {"MULTI\r\n", "RPUSH k " + strings.Repeat("x", 100) + "\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, memoryCap(2000), "--maxmemory", "64mb")
			other := witness(t, server)
			flooder := dial(t, server).send(flood.opening)
			for source := repeated(flood.line, 4000*megabyte); ; other.send("PING\r\n").expect("+PONG") {
				check(t, flooder.SetWriteDeadline(time.Now().Add(3*time.Second)))
				_, err := io.CopyN(flooder, source, 8*megabyte)
				if errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE) {
					return
				}
				check(t, err)
			}
		})
	}
}

func TestASignalStopsTheServerCleanly(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		port := harness.FreePort(t)
		cmd := command(t, memoryCap(256), "serve", "--port", port)
		output, err := cmd.StdoutPipe()
		check(t, err)
		check(t, cmd.Start())
		banner := make([]byte, 200)
		if n, _ := output.Read(banner); !strings.Contains(string(banner[:n]), "memory only") {
			t.Errorf("it began with %q", banner[:n])
		}
		dial(t, harness.Server{Port: port}).send("PING\r\nBLPOP q 0\r\n").expect("+PONG")
		check(t, cmd.Process.Signal(signal))
		check(t, cmd.Wait())
	}
}
