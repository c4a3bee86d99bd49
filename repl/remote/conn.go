// Package remote makes a real Redis or Valkey the shell's back end.
//
// A lost connection is opened again for the next command, with the same login,
// protocol and database. No command is ever sent twice, unless a cluster node
// has refused it and named another.
package remote

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// A Conn is a client of one server, or of one cluster node at a time. It is
// not for concurrent use.
type Conn struct {
	backend.Server

	dialer  dialer
	cluster bool

	addr  string
	link  *link            // to addr; nil once its loss has been dealt with
	spare map[string]*link // to the other cluster nodes visited
	side  *Conn            // a second client, for Ask

	login     login
	tx        transaction
	streaming bool
	lost      bool // the link broke, rather than being closed on purpose

	window           int // how many commands to send at once
	request, replies resp.Writer
	answered         int // how many replies there are so far
	events           []backend.Event
}

var _ backend.Backend = (*Conn)(nil)

// Dial connects, logs in and selects the database. If the server refuses
// that, the error is ErrLogin, and the Conn is still good for a person to type AUTH.
func Dial(ctx context.Context, o Options) (*Conn, error) {
	dialer, err := o.dialer()
	if err != nil {
		return nil, err
	}
	c := &Conn{
		dialer: dialer, cluster: o.Cluster,
		addr:  cmp.Or(o.Socket, net.JoinHostPort(cmp.Or(o.Host, "127.0.0.1"), cmp.Or(o.Port, "6379"))),
		login: login{user: o.User, password: o.Password, db: o.DB, resp3: o.RESP3},
		spare: map[string]*link{},
	}
	c.link, err = c.open(ctx, c.addr)
	if c.link == nil {
		return nil, err
	}
	return c, err
}

// Socket gives the connection, logged in, to a caller that speaks RESP by itself.
func (c *Conn) Socket() net.Conn { return c.link.conn }

// State implements backend.Backend. A blocking command is sat out inside Run,
// so only a stream leaves the client waiting.
func (c *Conn) State() backend.State {
	return backend.State{Addr: c.addr, DB: c.login.db, InMulti: c.tx.open, Slow: true, Waiting: c.streaming, Streaming: c.streaming}
}

// Close ends every connection.
func (c *Conn) Close() error {
	c.disconnect()
	c.closeSpares()
	c.closeSide()
	return nil
}

// connect opens a link to addr unless there is one.
func (c *Conn) connect(ctx context.Context) error {
	if c.link != nil {
		return nil
	}
	link, err := c.linkTo(ctx, c.addr)
	if err != nil {
		return err
	}
	if c.lost {
		c.notify(lang.Sprintf("reconnected to %s", c.addr))
	}
	c.link, c.lost = link, false
	return nil
}

// linkTo returns a spare link or a new one. As in redis-cli, a refused login is only news.
func (c *Conn) linkTo(ctx context.Context, addr string) (*link, error) {
	link, visited := c.spare[addr]
	delete(c.spare, addr)
	if visited && link.alive() {
		return link, nil
	}
	link, err := c.open(ctx, addr)
	if errors.Is(err, ErrLogin) {
		c.notify(err.Error())
		return link, nil
	}
	return link, err
}

// open dials and logs in. With ErrLogin, it returns the link too.
func (c *Conn) open(ctx context.Context, addr string) (*link, error) {
	ctx, cancel := context.WithTimeout(ctx, c.dialer.timeout)
	defer cancel()
	link, err := c.dialer.dial(ctx, addr, c.push)
	if err == nil {
		err = c.login.apply(ctx, link)
	}
	if err != nil && !errors.Is(err, ErrLogin) {
		return nil, lang.Errorf("could not connect to %s: %w", resp.Text(addr), cause(err))
	}
	return link, err
}

// disconnect gives up the link, and with it all that the server knew of us.
func (c *Conn) disconnect() {
	if c.link != nil {
		c.link.close()
	}
	c.link, c.streaming = nil, false
	c.tx.lose()
}

// lose disconnects after err, and explains it.
func (c *Conn) lose(err error, unanswered int) error {
	c.disconnect()
	if errors.Is(err, context.Canceled) {
		return err
	}
	c.lost = true
	addr := resp.Text(c.addr)
	switch unanswered {
	case 0:
		return lang.Errorf("lost the connection to %s: %w", addr, cause(err))
	case 1:
		return lang.Errorf("lost the connection to %s: %w; the command may or may not have run", addr, cause(err))
	}
	return lang.Errorf("lost the connection to %s: %w; this command and the %d after it may or may not have run", addr, cause(err), unanswered-1)
}

// cause puts a network error in plain words, without the addresses it repeats.
func cause(err error) error {
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return lang.Errorf("the server closed it")
	case errors.Is(err, context.DeadlineExceeded):
		return lang.Errorf("no answer in time")
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Addr != nil {
		return op.Err
	}
	return err
}
