package server

import (
	"errors"
	"io"
	"net"
	"os"
	"time"

	"prevlen/engine"
)

const (
	flushSize = 64 << 10

	// A client that is blocked, or is not reading, may send this much ahead.
	maxBacklog           = 256 << 20
	maxBacklogBeforeAuth = 256 << 10

	stallTimeout = 30 * time.Second // for a client that can only read, and does not
	killTimeout  = time.Second
)

// A conn is one client's connection. Its goroutine never stops reading: not
// while the client is blocked, or it would miss a hang-up, and not while a
// reply is stuck, or a client that sends a whole pipeline before it reads
// would deadlock. Other goroutines wake it with a read timeout.
type conn struct {
	socket   *socket
	client   *engine.Client
	requests requests
	out      []byte
	writing  chan error // set while another goroutine finishes a slow write
	sending  claim
	failed   bool // a write did
}

func newConn(s *Server, tcp *net.TCPConn) *conn {
	c := &conn{socket: newSocket(tcp), sending: claim{engine: s.engine}}
	c.requests.claim.engine = s.engine
	c.client = s.engine.NewClient(engine.Peer{
		Addr:       tcp.RemoteAddr().String(),
		LocalAddr:  tcp.LocalAddr().String(),
		Wake:       c.wake,
		Disconnect: func() { _ = tcp.SetWriteDeadline(time.Now().Add(killTimeout)) },
		Gone:       c.socket.hungUp,
	})
	return c
}

// Setting a deadline fails only on a closed socket, where it is not needed.
func (c *conn) wake() { _ = c.socket.SetReadDeadline(time.Unix(1, 0)) }

func (c *conn) serve() {
	for open := c.requests.makeRoom(); open; {
		err := c.socket.readLoop(c.requests.room, c.received)
		open = errors.Is(err, os.ErrDeadlineExceeded) && c.resume()
		if errors.Is(err, io.EOF) {
			c.drain()
		}
	}
	// Leave the lines of waiters first, so that no job comes after the last look.
	c.client.Cancel()
	c.awaitWrite()
	c.out = c.client.Collect(c.out)
	c.flush()
	c.awaitWrite()
}

func (c *conn) close() {
	c.client.Close()
	c.requests.claim.resize(0)
	c.socket.Close()
}

// received and the other steps report whether the connection stays open.
func (c *conn) received(n int) bool {
	c.requests.filled(n)
	return c.advance() && c.limitBacklog() && c.makeRoom()
}

func (c *conn) resume() bool {
	_ = c.socket.SetReadDeadline(time.Time{})
	if len(c.writing) > 0 {
		c.awaitWrite()
	}
	if c.writing == nil {
		c.out = c.client.Collect(c.out)
	}
	return c.advance()
}

// drain serves what a client sent before it closed its half of the connection.
func (c *conn) drain() {
	for open := true; open && c.writing != nil; open = c.advance() {
		c.awaitWrite()
	}
}

// advance runs the requests that have arrived, as far as it can.
func (c *conn) advance() bool {
	r := &c.requests
	state := c.client.State()
	for ; c.writing == nil && !c.failed && !state.Blocked && !state.Closed; state = c.client.State() {
		if !r.pending() && !r.parse(state.NeedsAuth) {
			if r.fault != nil {
				c.out = r.appendFault(c.out)
				return false
			}
			break
		}
		var ran int
		c.out, ran = c.client.Run(c.out, &r.batch, r.next, r.batch.Len())
		r.next += ran
		if len(c.out) >= flushSize {
			c.flush()
		}
	}
	c.flush()
	return !c.failed && !state.Closed
}

func (c *conn) limitBacklog() bool {
	limit := maxBacklog
	if c.client.State().NeedsAuth {
		limit = maxBacklogBeforeAuth
	}
	for c.requests.unparsed() > limit && c.writing != nil {
		c.awaitWrite()
		if !c.resume() {
			return false
		}
	}
	if c.requests.unparsed() > limit && c.client.State().Blocked {
		c.out = append(c.out, "-ERR too many commands sent while blocked\r\n"...)
		return false
	}
	return true
}

func (c *conn) makeRoom() bool {
	if !c.requests.makeRoom() {
		c.out = append(c.out, "-OOM the request needs more memory than 'maxmemory' leaves for clients' buffers\r\n"...)
		return false
	}
	return true
}

// flush sends what the socket takes at once, and leaves the rest to a goroutine.
func (c *conn) flush() {
	if len(c.out) == 0 || c.writing != nil || c.failed {
		return
	}
	n, err := c.socket.tryWrite(c.out)
	rest := c.out[n:]
	c.out = c.out[:0]
	if len(rest) > 0 || cap(c.out) > largeBuffer {
		c.out = nil
	}
	c.failed = err != nil || len(rest) > 0 && !c.sending.hold(cap(rest))
	if c.failed || len(rest) == 0 {
		return
	}
	done := make(chan error, 1)
	c.writing = done
	go func() {
		_, err := c.socket.Write(rest)
		done <- err
		c.wake()
	}()
}

func (c *conn) awaitWrite() {
	if c.writing == nil {
		return
	}
	giveUp := time.AfterFunc(stallTimeout, func() { _ = c.socket.SetWriteDeadline(time.Now()) })
	c.failed, c.writing = <-c.writing != nil, nil
	giveUp.Stop()
	c.sending.resize(0)
}
