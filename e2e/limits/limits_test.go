//go:build limits

// Package limits pushes the built binary to each limit in docs/limits.md, with
// its memory and time capped, and soaks the server.
package limits

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"os/exec"
	"strings"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// patience only tells a hang from a slow machine.
const patience = 3 * time.Minute

const megabyte = 1 << 20

func memoryCap(megabytes int) string { return fmt.Sprint("-d ", megabytes<<10) }

// underLimit is the arguments for sh that run prevlen under a ulimit.
func underLimit(ulimit string, args ...string) []string {
	return append([]string{"-c", "ulimit " + ulimit + ` && exec "$0" "$@"`, harness.Binary()}, args...)
}

func serve(t *testing.T, ulimit string, args ...string) harness.Server {
	port := harness.FreePort(t)
	return harness.Start(t, port, "sh", underLimit(ulimit, append([]string{"serve", "--port", port}, args...)...)...)
}

func command(t *testing.T, ulimit string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, "sh", underLimit(ulimit, args...)...)
}

// run returns the end of stdout, all of stderr, and the exit status.
func run(t *testing.T, ulimit string, input io.Reader, args ...string) (stdout, stderr string, status int) {
	cmd := command(t, ulimit, args...)
	var out tail
	var errs bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = input, &out, &errs
	_ = cmd.Run() // the status tells
	return string(out), errs.String(), cmd.ProcessState.ExitCode()
}

type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = bytes.Clone((*t)[max(len(*t)-4096, 0):])
	return len(p), nil
}

// repeated yields text over and over, up to size bytes.
func repeated(text string, size int64) io.Reader {
	return io.LimitReader(&cycle{text: strings.Repeat(text, 1+megabyte/len(text))}, size)
}

type cycle struct {
	text string
	at   int
}

func (c *cycle) Read(p []byte) (int, error) {
	n := copy(p, c.text[c.at:])
	c.at = (c.at + n) % len(c.text)
	return n, nil
}

type peer struct {
	net.Conn
	t       *testing.T
	replies *bufio.Reader
}

func dial(t *testing.T, server harness.Server) peer {
	t.Helper()
	conn, err := net.Dial("tcp", server.Addr())
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	check(t, conn.SetDeadline(time.Now().Add(patience)))
	return peer{conn, t, bufio.NewReader(conn)}
}

func (p peer) send(text string) peer {
	p.t.Helper()
	_, err := io.WriteString(p, text)
	check(p.t, err)
	return p
}

// expect reads a line, which must begin with want.
func (p peer) expect(want string) peer {
	p.t.Helper()
	if line, err := p.replies.ReadString('\n'); !strings.HasPrefix(line, want) {
		p.t.Fatalf("got %.200q (%v), want %q", line, err, want)
	}
	return p
}

// witness stores a key, and checks at the end of the test that it is unharmed.
func witness(t *testing.T, server harness.Server) peer {
	p := dial(t, server).send("RPUSH witness a b\r\n").expect(":2")
	t.Cleanup(func() { p.send("LLEN witness\r\n").expect(":2") })
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
