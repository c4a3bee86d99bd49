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
	connectTimeout = 10 * time.Second       // for the connection, TLS and login together
	cancelGrace    = 250 * time.Millisecond // for a reply that was on its way when a wait was cancelled
	idleAfter      = 100 * time.Millisecond // a link unused for longer is probed before use
	probeTime      = time.Millisecond
	smallRequest   = 4 << 10 // fits any socket's buffer, so writing it never waits for the server
)

// A link is one socket to one server.
type link struct {
	socket  *net.TCPConn
	conn    net.Conn // the socket, or TLS over it
	replies *resp.Reader
	used    time.Time
	closed  bool
}

func openLink(ctx context.Context, addr string, config *tls.Config) (*link, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	conn := socket
	if config != nil {
		host, _, _ := net.SplitHostPort(addr)
		config = config.Clone()
		config.ServerName = cmp.Or(config.ServerName, host)
		secure := tls.Client(socket, config)
		if err := secure.HandshakeContext(ctx); err != nil {
			socket.Close()
			return nil, err
		}
		conn = secure
	}
	return &link{socket: socket.(*net.TCPConn), conn: conn, replies: resp.NewReader(conn), used: time.Now()}, nil
}

// exchange writes request while read takes the replies. It closes the link if
// that fails or is cancelled, since replies would no longer match commands.
func (l *link) exchange(ctx context.Context, request []byte, read func() error) error {
	stop := context.AfterFunc(ctx, l.hangUp)
	var err error
	if len(request) > smallRequest {
		err = l.writeDuring(request, read)
	} else if _, err = l.conn.Write(request); err == nil {
		err = read()
	}
	l.used = time.Now()
	if !stop() || err != nil {
		l.close()
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// writeDuring does both at once, as a server may stop reading until its
// replies are taken.
func (l *link) writeDuring(request []byte, read func() error) error {
	written := make(chan struct{})
	go func() {
		defer close(written)
		_, _ = l.conn.Write(request) // a broken socket fails the reading too
	}()
	err := read()
	if err != nil {
		l.close()
	}
	<-written
	return err
}

// hangUp makes the server give up a wait. Only our half of the socket closes,
// so that an element popped at that very moment still arrives.
func (l *link) hangUp() {
	_ = l.socket.CloseWrite()
	_ = l.socket.SetDeadline(time.Now().Add(cancelGrace))
}

// answer returns the next reply that is not a push.
func (l *link) answer(onPush func([]byte)) ([]byte, error) {
	for {
		reply, err := l.replies.Read()
		if err != nil || kindOf(reply) != resp.Push {
			return reply, err
		}
		onPush(reply)
	}
}

// alive finds out whether the server hung up while the link was idle. Learning
// that before a command is sent leaves no doubt about whether it ran.
func (l *link) alive(onPush func([]byte)) bool {
	if !l.closed && time.Since(l.used) > idleAfter {
		_ = l.socket.SetReadDeadline(time.Now().Add(probeTime))
		if _, err := l.answer(onPush); !errors.Is(err, os.ErrDeadlineExceeded) {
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
