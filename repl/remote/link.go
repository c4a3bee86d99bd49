package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"os"
	"time"

	"prevlen/engine/resp"
)

const (
	cancelGrace  = 500 * time.Millisecond // for replies that were on their way at Ctrl-C
	idleAfter    = 100 * time.Millisecond // a link unused for longer is probed before use
	probeTime    = time.Millisecond
	smallRequest = 4 << 10 // fits any socket's buffer, so writing it never waits for the server
)

// A dialer opens links.
type dialer struct {
	network string
	tls     *tls.Config   // nil for a plain connection
	timeout time.Duration // for the connection, TLS and login together
}

// A socket is a TCP or unix connection.
type socket interface {
	net.Conn
	CloseWrite() error
}

// A link is one socket to one server.
type link struct {
	socket  socket
	conn    net.Conn // the socket, or TLS over it
	replies *resp.Reader
	onPush  func(reply []byte)
	used    time.Time
	closed  bool

	prepared bool   // it has the login's protocol and database
	id       string // the server's name for it, once asked for
}

func (d dialer) dial(ctx context.Context, addr string, onPush func([]byte)) (*link, error) {
	plain, err := new(net.Dialer).DialContext(ctx, d.network, addr)
	if err != nil {
		return nil, err
	}
	conn := plain
	if d.tls != nil {
		host, _, _ := net.SplitHostPort(addr)
		config := d.tls.Clone()
		config.ServerName = cmp.Or(config.ServerName, host)
		secure := tls.Client(plain, config)
		if err := secure.HandshakeContext(ctx); err != nil {
			plain.Close()
			return nil, err
		}
		conn = secure
	}
	return &link{socket: plain.(socket), conn: conn, replies: resp.NewReader(conn), onPush: onPush, used: time.Now()}, nil
}

// call runs one command. The reply is valid until the link is next read.
func (l *link) call(ctx context.Context, args ...string) (reply []byte, err error) {
	var request resp.Writer
	request.Array(len(args))
	for _, arg := range args {
		request.BulkString(arg)
	}
	err = l.exchange(ctx, request.Buf, l.giveUp, func() (err error) {
		reply, err = l.answer()
		return err
	})
	return reply, err
}

// exchange writes request while read takes the replies. If ctx ends meanwhile,
// interrupt must make read return. After a failure the link is closed, since
// replies would no longer match commands.
func (l *link) exchange(ctx context.Context, request []byte, interrupt func(), read func() error) error {
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(interrupted)
		interrupt()
	})
	err := l.writeAndRead(request, read)
	if !stop() {
		<-interrupted
		_ = l.socket.SetDeadline(time.Time{})
	}
	l.used = time.Now()
	if err != nil {
		l.close()
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}

// writeAndRead does both at once for a large request, as a server may stop
// reading until its replies are taken.
func (l *link) writeAndRead(request []byte, read func() error) error {
	if len(request) <= smallRequest {
		if _, err := l.conn.Write(request); err != nil {
			return err
		}
		return read()
	}
	written := make(chan struct{})
	go func() {
		defer close(written)
		_, _ = l.conn.Write(request) // a broken socket fails the reading too
	}()
	err := read()
	if err != nil {
		l.socket.Close()
	}
	<-written
	return err
}

// giveUp allows a moment more for the replies. The socket stays open, since
// Redis drops the replies that it owes to a client that has hung up.
func (l *link) giveUp() { _ = l.socket.SetDeadline(time.Now().Add(cancelGrace)) }

// answer returns the next reply that is not a push.
func (l *link) answer() ([]byte, error) {
	for {
		reply, err := l.replies.Read()
		if err != nil || kindOf(reply) != resp.Push {
			return reply, err
		}
		l.onPush(reply)
	}
}

// alive finds out whether the server hung up while the link was idle. Learning
// that before a command is sent leaves no doubt about whether it ran.
func (l *link) alive() bool {
	if !l.closed && time.Since(l.used) > idleAfter {
		_ = l.socket.SetReadDeadline(time.Now().Add(probeTime))
		if _, err := l.answer(); !errors.Is(err, os.ErrDeadlineExceeded) {
			l.close()
		}
		_ = l.socket.SetReadDeadline(time.Time{})
	}
	return !l.closed
}

func (l *link) close() {
	l.closed = true
	l.socket.Close()
}

func kindOf(reply []byte) resp.Kind {
	if kind := resp.Kind(reply[0]); kind != resp.Attribute {
		return kind
	}
	value, _ := resp.Next(reply)
	return value.Kind
}
