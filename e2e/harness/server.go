package harness

import (
	"bytes"
	"cmp"
	"net"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"
)

// A Server is a process that listens on a loopback port until its test ends.
type Server struct {
	Port    string
	Process *os.Process
}

// Addr is the server's host and port.
func (s Server) Addr() string { return "127.0.0.1:" + s.Port }

// Prevlen starts `prevlen serve`.
func Prevlen(t testing.TB, args ...string) Server {
	port := FreePort(t)
	return Start(t, port, Binary(), append([]string{"serve", "--port", port}, args...)...)
}

// Redis starts the redis-server on PATH, with nothing written to disk.
func Redis(t testing.TB, args ...string) Server { return Peer(t, "redis-server", args...) }

// Redis62 starts Redis 6.2, whose path `make` puts in REDIS62.
func Redis62(t testing.TB, args ...string) Server {
	return Peer(t, cmp.Or(os.Getenv("REDIS62"), "redis-server-6.2"), args...)
}

// Peer starts a program that takes redis-server's options.
func Peer(t testing.TB, program string, args ...string) Server {
	port := FreePort(t)
	options := []string{"--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", t.TempDir()}
	return Start(t, port, program, append(options, args...)...)
}

// Start runs a program and waits until it accepts connections on port.
func Start(t testing.TB, port, program string, args ...string) Server {
	t.Helper()
	var output bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // the test may have stopped it already
		_ = cmd.Wait()
		if t.Failed() || bytes.Contains(output.Bytes(), []byte("DATA RACE")) {
			t.Errorf("%s printed:\n%s", program, &output)
		}
	})
	server := Server{Port: port, Process: cmd.Process}
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		conn, err := net.Dial("tcp", server.Addr())
		if err == nil {
			conn.Close()
			return server
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s does not listen: %v", program, err)
		}
	}
}

var givenPorts sync.Map

// FreePort returns a loopback port that nothing listens on, and that no other test has been given.
func FreePort(t testing.TB) string {
	t.Helper()
	for {
		syscall.ForkLock.RLock() // a child that another test starts would keep the port open for a moment
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err == nil {
			listener.Close()
		}
		syscall.ForkLock.RUnlock()
		if err != nil {
			t.Fatal(err)
		}
		port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
		if _, given := givenPorts.LoadOrStore(port, true); !given {
			return port
		}
	}
}
