package remote

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strings"

	"prevlen/engine/resp"
)

// maxRedirects ends a loop between nodes that disagree about a slot.
const maxRedirects = 16

// A redirect is the reply "MOVED slot host:port", or "ASK ..." for a key that
// has left a slot which is still on the move.
type redirect struct {
	slot, addr string
	once       bool // ASK
}

// parseRedirect reads a reply of the node at from.
func parseRedirect(reply []byte, from string) (redirect, bool) {
	value, _ := resp.Next(reply)
	if value.Kind != resp.Error {
		return redirect{}, false
	}
	words := strings.Fields(string(value.Text))
	if len(words) != 3 || words[0] != "MOVED" && words[0] != "ASK" {
		return redirect{}, false
	}
	colon := strings.LastIndexByte(words[2], ':') // an IPv6 host comes without brackets
	if colon < 0 || words[2][:colon] == "?" {     // the node does not know the host
		return redirect{}, false
	}
	sameHost, _, _ := net.SplitHostPort(from)
	host, port := cmp.Or(strings.Trim(words[2][:colon], "[]"), sameHost), words[2][colon+1:]
	return redirect{slot: words[1], addr: net.JoinHostPort(host, port), once: words[0] == "ASK"}, true
}

// followRedirects takes a refused command to the node that the refusal names.
func (c *Conn) followRedirects(ctx context.Context, role role, args [][]byte) error {
	for range maxRedirects {
		to, found := parseRedirect(c.replies.Buf, c.addr)
		if !found {
			break
		}
		c.notify(fmt.Sprintf("-> Redirected to slot [%s] located at %s", to.slot, to.addr))
		if err := c.moveTo(ctx, to.addr); err != nil {
			return err
		}
		if to.once {
			if _, err := c.link.call(ctx, "ASKING"); err != nil {
				return c.lose(err, 0)
			}
		}
		if err := c.send(ctx, role, args); err != nil {
			return c.lose(err, 1)
		}
	}
	return nil
}

// moveTo makes addr the current node, and keeps the link to the last one.
func (c *Conn) moveTo(ctx context.Context, addr string) error {
	if addr == c.addr {
		return nil
	}
	link, err := c.linkTo(ctx, addr)
	if err != nil {
		return err
	}
	if c.tx.watching {
		c.disconnect() // a WATCH guards only transactions on its own node
	} else {
		c.spare[c.addr] = c.link
	}
	c.addr, c.link = addr, link
	return nil
}

func (c *Conn) closeSpares() {
	for _, link := range c.spare {
		link.close()
	}
	clear(c.spare)
}
