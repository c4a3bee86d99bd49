package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"sync/atomic"
	"time"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/remote"
	"prevlen/repl/shell"
)

// pipe sends the input unread, then an ECHO whose reply marks the end. Programs
// parse what it prints, so that is redis-cli's wording in any language.
func (r *Runner) pipe(ctx context.Context) error {
	server, isReal := r.Shell.Backend().(*remote.Conn)
	if !isReal {
		return lang.Errorf("--pipe needs a real server; name one with -u, or with -h and -p")
	}
	conn, mark := server.Socket(), []byte(rand.Text())
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	input := &patientReader{conn: conn}
	sent := make(chan error, 1)
	go func() {
		sent <- r.send(conn, mark)
		input.expect()
	}()

	replies, failures, err := r.count(resp.NewReader(input), mark)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil:
		err = <-sent
		fmt.Fprintln(r.Out.W, "All data transferred. Waiting for the last reply...\nLast reply received from server.")
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = lang.Errorf("no reply for 30 seconds; does the input end in the middle of a request?")
	default:
		err = lang.Errorf("the connection ended before the last reply: %w", err)
	}
	fmt.Fprintf(r.Out.W, "errors: %d, replies: %d\n", failures, replies)
	switch {
	case err != nil:
		return r.fail(err)
	case failures > 0:
		return shell.ErrFailed
	}
	return nil
}

// send ends with the mark even if the input breaks off, so that the replies so far are counted.
func (r *Runner) send(conn net.Conn, mark []byte) error {
	_, readErr := io.Copy(conn, r.Stdin)
	last := resp.Writer{Buf: []byte("\r\n")}
	last.Command([][]byte{[]byte("ECHO"), mark})
	_, err := conn.Write(last.Buf)
	return cmp.Or(readErr, err)
}

func (r *Runner) count(from *resp.Reader, mark []byte) (replies, failures int64, err error) {
	for ; ; replies++ {
		reply, err := from.Read()
		switch {
		case err != nil || bytes.HasSuffix(reply[:len(reply)-len("\r\n")], mark):
			return replies, failures, err
		case resp.IsError(reply):
			failures++
			r.Warn(backend.Refusal(reply).Error())
		}
	}
}

// A patientReader waits as long as it takes while there is more to send, and after that for a time.
type patientReader struct {
	conn    net.Conn
	allSent atomic.Bool
}

func (p *patientReader) expect() {
	p.allSent.Store(true)
	_ = p.conn.SetReadDeadline(time.Now().Add(30 * time.Second)) // a closed connection fails the read too
}

func (p *patientReader) Read(buffer []byte) (int, error) {
	if p.allSent.Load() {
		p.expect()
	}
	return p.conn.Read(buffer)
}
