// Package remote makes a real Redis or Valkey the shell's back end.
//
// A lost connection is opened again for the next command, with the same login,
// protocol and database. No command is ever sent twice, unless a cluster node
// has refused it and named another.
package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"

	"prevlen/engine/resp"
)

// A Conn is a client of one server, or of one cluster node at a time. It is
// not for concurrent use.
type Conn struct {
	addr    string
	link    *link            // to addr; nil once its loss has been dealt with
	spare   map[string]*link // to the other cluster nodes visited
	tls     *tls.Config
	cluster bool
	notify  func(string)
	onPush  func([]byte)

	login     login
	tx        transaction
	streaming bool
	lost      bool // the link broke, rather than being closed on purpose

	window           int // how many commands to send at once
	request, replies resp.Writer
}

// Dial connects, logs in and selects the database.
func Dial(ctx context.Context, o Options) (*Conn, error) {
	config, err := o.tlsConfig()
	if err != nil {
		return nil, err
	}
	c := &Conn{
		addr:    net.JoinHostPort(cmp.Or(o.Host, "127.0.0.1"), cmp.Or(o.Port, "6379")),
		spare:   map[string]*link{},
		tls:     config,
		cluster: o.Cluster,
		notify:  o.Notify,
		onPush:  o.OnPush,
		login:   login{user: o.User, password: o.Password, db: o.DB, resp3: o.RESP3},
		window:  firstWindow,
	}
	if c.notify == nil {
		c.notify = func(string) {}
	}
	if c.onPush == nil {
		c.onPush = func([]byte) {}
	}
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	return c, nil
}

// Addr is the host and port that the next command goes to.
func (c *Conn) Addr() string { return c.addr }

// DB is the selected database.
func (c *Conn) DB() int { return c.login.db }

// InMulti reports whether a transaction is open.
func (c *Conn) InMulti() bool { return c.tx.open }

// Close ends every connection.
func (c *Conn) Close() error {
	c.disconnect()
	c.closeSpares()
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
		c.notify("reconnected to " + resp.Text(c.addr))
	}
	c.link, c.lost = link, false
	return nil
}

// linkTo returns a link that is logged in.
func (c *Conn) linkTo(ctx context.Context, addr string) (*link, error) {
	link, visited := c.spare[addr]
	delete(c.spare, addr)
	if visited && link.alive(c.onPush) {
		return link, nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	link, err := openLink(ctx, addr, c.tls)
	if err == nil {
		err = c.login.apply(ctx, link)
	}
	if err != nil {
		return nil, fmt.Errorf("could not connect to %s: %w", resp.Text(addr), cause(err))
	}
	return link, nil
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
	return lostError(c.addr, err, unanswered)
}

func lostError(addr string, err error, unanswered int) error {
	doubt := ""
	if unanswered == 1 {
		doubt = "; the command may or may not have run"
	} else if unanswered > 1 {
		doubt = fmt.Sprintf("; this command and the %d after it may or may not have run", unanswered-1)
	}
	return fmt.Errorf("lost the connection to %s: %w%s", resp.Text(addr), cause(err), doubt)
}

var (
	errClosed   = errors.New("the server closed it")
	errTimedOut = errors.New("no answer in time")
)

// cause puts a network error in plain words, without the addresses it repeats.
func cause(err error) error {
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errClosed
	case errors.Is(err, context.DeadlineExceeded):
		return errTimedOut
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Addr != nil {
		return op.Err
	}
	return err
}
