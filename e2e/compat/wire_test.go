//go:build compat

package compat

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"prevlen/e2e/harness"
	"prevlen/engine/resp"
)

// A wire is a bare connection, which shows replies byte for byte.
type wire struct {
	t       *testing.T
	conn    net.Conn
	replies chan string // closed when the server hangs up
}

func dial(t *testing.T, server harness.Server) *wire {
	t.Helper()
	conn, err := net.Dial("tcp", server.Addr())
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	w := &wire{t, conn, make(chan string, 64)}
	go func() {
		defer close(w.replies)
		for reader := resp.NewReader(conn); ; {
			reply, err := reader.Read()
			if err != nil {
				return
			}
			w.replies <- string(reply)
		}
	}()
	return w
}

// encode turns command lines into requests.
func encode(t *testing.T, lines ...string) string {
	t.Helper()
	var batch resp.Batch
	var requests resp.Writer
	for i, line := range lines {
		if fault := batch.Split([]byte(line)); fault != nil {
			t.Fatalf("%s: %v", line, fault)
		}
		requests.Command(batch.Command(i))
	}
	return string(requests.Buf)
}

func (w *wire) write(bytes string) {
	w.t.Helper()
	_, err := io.WriteString(w.conn, bytes)
	check(w.t, err)
}

// send pipelines command lines.
func (w *wire) send(lines ...string) { w.write(encode(w.t, lines...)) }

// closed stands for the reply of a server that has hung up.
const closed = "(closed)"

func (w *wire) read() string {
	w.t.Helper()
	reply, arrived := w.readWithin(patience)
	if !arrived {
		w.t.Fatal("no reply")
	}
	return reply
}

func (w *wire) readWithin(limit time.Duration) (reply string, arrived bool) {
	select {
	case reply, open := <-w.replies:
		if !open {
			return closed, true
		}
		return reply, true
	case <-time.After(limit):
		return "", false
	}
}

func (w *wire) do(line string) string {
	w.t.Helper()
	w.send(line)
	return w.read()
}

// expect checks the next replies, written with a blank for each CRLF.
func (w *wire) expect(replies ...string) {
	w.t.Helper()
	for _, want := range replies {
		equal(w.t, "reply", flatten(w.read()), want)
	}
}

// ask is send and expect for one command.
func (w *wire) ask(line, reply string) {
	w.t.Helper()
	equal(w.t, line, flatten(w.do(line)), reply)
}

// text returns the payload of a command's scalar reply.
func (w *wire) text(line string) string {
	w.t.Helper()
	value, _ := resp.Next([]byte(w.do(line)))
	return string(value.Text)
}

func flatten(reply string) string {
	return strings.ReplaceAll(strings.TrimSuffix(reply, "\r\n"), "\r\n", " ")
}

// scalars lists the payloads in a reply, at any depth.
func scalars(reply string) (texts []string) {
	for rest := []byte(reply); len(rest) > 0; {
		var value resp.Value
		if value, rest = resp.Next(rest); value.Text != nil {
			texts = append(texts, string(value.Text))
		}
	}
	return texts
}

// items splits an aggregate into whole replies.
func items(reply string) (parts []string) {
	header, rest := resp.Next([]byte(reply))
	for range header.Items {
		next := resp.Skip(rest, 1)
		parts, rest = append(parts, string(rest[:len(rest)-len(next)])), next
	}
	return parts
}
