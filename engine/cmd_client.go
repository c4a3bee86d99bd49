package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/decimal"
)

const errClientName replyError = "ERR Client names cannot contain spaces, newlines or special characters."

// isLabel reports whether text can stand in a CLIENT LIST line.
func isLabel(text []byte) bool {
	return !slices.ContainsFunc(text, func(b byte) bool { return b < '!' || b > '~' })
}

func clientID(c *Client, _ [][]byte) error {
	c.out.Int(c.id)
	return nil
}

func clientSetName(c *Client, args [][]byte) error {
	if !isLabel(args[0]) {
		return errClientName
	}
	c.peer.Name = string(args[0])
	c.out.OK()
	return nil
}

func clientGetName(c *Client, _ [][]byte) error {
	if c.peer.Name == "" {
		return c.nullOr(nil)
	}
	c.out.BulkString(c.peer.Name)
	return nil
}

func clientSetInfo(c *Client, args [][]byte) error {
	field, attribute := &c.libName, clip(args[0], len(args[0]))
	if is(args[0], "LIB-VER") {
		field = &c.libVersion
	} else if !is(args[0], "LIB-NAME") {
		return replyError("ERR Unrecognized option '" + attribute + "'")
	}
	if !isLabel(args[1]) {
		return replyError("ERR " + attribute + " cannot contain spaces, newlines or special characters.")
	}
	*field = string(args[1])
	c.out.OK()
	return nil
}

func clientInfo(c *Client, _ [][]byte) error {
	c.out.Verbatim(c.describe())
	return nil
}

func clientList(c *Client, args [][]byte) error {
	var chosen []*Client
	switch {
	case len(args) == 0:
		chosen = c.engine.clientsByID()
	case len(args) == 2 && is(args[0], "TYPE"):
		normal, err := parseClientType(args[1])
		if err != nil {
			return err
		}
		if normal {
			chosen = c.engine.clientsByID()
		}
	case len(args) > 1 && is(args[0], "ID"):
		for _, arg := range args[1:] {
			id, ok := decimal.Parse(arg)
			if !ok {
				return replyError("ERR Invalid client ID")
			}
			if other := c.engine.clients[id]; other != nil {
				chosen = append(chosen, other)
			}
		}
	default:
		return errSyntax
	}
	var lines strings.Builder
	for _, other := range chosen {
		if lines.WriteString(other.describe()); lines.Len() > maxReply {
			return errReplyTooBig
		}
	}
	c.out.Verbatim(lines.String())
	return nil
}

// parseClientType reports whether the type is the only one that this engine has.
func parseClientType(arg []byte) (normal bool, err error) {
	if !is(arg, "NORMAL") && !is(arg, "MASTER") && !is(arg, "REPLICA") && !is(arg, "SLAVE") && !is(arg, "PUBSUB") {
		err = replyError("ERR Unknown client type '" + clip(arg, len(arg)) + "'")
	}
	return is(arg, "NORMAL"), err
}

func (c *Client) describe() string {
	queued, last := -1, "NULL"
	if c.tx.open {
		queued = c.tx.queue.count
	}
	if c.last != nil {
		last = c.last.protocolName()
	}
	queue := len(c.tx.queue.wire.Buf)
	number := func(n int64) string { return strconv.FormatInt(n, 10) }
	// The fields that are always 0 are there because redis-py requires them.
	return "id=" + number(c.id) + " addr=" + cmp.Or(c.peer.Addr, "shell:0") + " laddr=" + cmp.Or(c.peer.LocalAddr, "shell:0") +
		" name=" + c.peer.Name + " age=" + number(c.age()) + " idle=" + number((c.engine.clock.now-c.lastActive)/1000) +
		" flags=" + c.flagLetters() + " db=" + strconv.Itoa(c.db.index) + " sub=0 psub=0 ssub=0" +
		" multi=" + strconv.Itoa(queued) + " watch=" + strconv.Itoa(len(c.tx.watched)) + " qbuf=0 qbuf-free=0 argv-mem=0" +
		" multi-mem=" + strconv.Itoa(queue) + " obl=0 oll=0 omem=" + strconv.Itoa(len(c.inbox)) + " tot-mem=" + strconv.Itoa(queue+len(c.inbox)) +
		" cmd=" + last + " user=default redir=-1 resp=" + number(c.protocol()) + " lib-name=" + c.libName + " lib-ver=" + c.libVersion + "\n"
}

func (c *Client) age() int64 { return (c.engine.clock.now - c.created) / 1000 }

func (c *Client) flagLetters() string {
	var letters string
	for i, set := range []bool{c.monitoring, c.tx.open, c.blocked(), c.tx.tripped} {
		if set {
			letters += "Oxbd"[i : i+1]
		}
	}
	return cmp.Or(letters, "N")
}

func clientUnblock(c *Client, args [][]byte) error {
	if len(args) > 2 {
		return replyError("ERR unknown subcommand or wrong number of arguments for 'UNBLOCK'. Try CLIENT HELP.")
	}
	withError := len(args) == 2 && is(args[1], "ERROR")
	if len(args) == 2 && !withError && !is(args[1], "TIMEOUT") {
		return replyError("ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR")
	}
	id, err := parseInt(args[0])
	other := c.engine.clients[id]
	if other == nil || !other.blocked() {
		return c.zeroOr(err)
	}
	if withError {
		other.unblock()
		other.deliver(func() { other.out.Error("UNBLOCKED client unblocked via CLIENT UNBLOCK") })
	} else {
		other.timeOut()
	}
	c.out.Int(1)
	c.pause = true
	return nil
}

// A clientFilter is one condition of CLIENT KILL.
type clientFilter func(*Client) bool

func clientKill(c *Client, args [][]byte) error {
	if len(args) == 1 { // the old form: an address
		if c.killAll([]clientFilter{func(o *Client) bool { return o.peer.Addr == string(args[0]) }}, false) == 0 {
			return replyError("ERR No such client")
		}
		c.out.OK()
		return nil
	}
	var filters []clientFilter
	skipMe := true
	for pair := range slices.Chunk(args, 2) {
		if len(pair) < 2 {
			return errSyntax
		}
		if is(pair[0], "SKIPME") && (is(pair[1], "YES") || is(pair[1], "NO")) {
			skipMe = is(pair[1], "YES")
			continue
		}
		filter, err := parseClientFilter(pair[0], pair[1])
		if err != nil {
			return err
		}
		filters = append(filters, filter)
	}
	c.out.Int(c.killAll(filters, skipMe))
	return nil
}

func parseClientFilter(name, value []byte) (clientFilter, error) {
	switch {
	case is(name, "ID"):
		id, err := parseAtLeast(value, 1, replyError("ERR client-id should be greater than 0"))
		return func(c *Client) bool { return c.id == int64(id) }, err
	case is(name, "ADDR"):
		return func(c *Client) bool { return c.peer.Addr == string(value) }, nil
	case is(name, "LADDR"):
		return func(c *Client) bool { return c.peer.LocalAddr == string(value) }, nil
	case is(name, "TYPE"):
		normal, err := parseClientType(value)
		return func(*Client) bool { return normal }, err
	case is(name, "USER") && string(value) == "default":
		return func(*Client) bool { return true }, nil
	case is(name, "USER"):
		return nil, replyError("ERR No such user '" + clip(value, len(value)) + "'")
	case is(name, "MAXAGE"):
		if _, err := parseInt(value); err != nil {
			return nil, replyError("ERR maxage is not an integer or out of range")
		}
		age, err := parseAtLeast(value, 1, replyError("ERR maxage should be greater than 0"))
		return func(c *Client) bool { return c.age() >= int64(age) }, err
	}
	return nil, errSyntax
}

func (c *Client) killAll(filters []clientFilter, skipMe bool) (killed int64) {
	for _, other := range c.engine.clients {
		if other == c && skipMe || slices.ContainsFunc(filters, func(allows clientFilter) bool { return !allows(other) }) {
			continue
		}
		if killed++; other == c {
			c.closed = true // its owner closes it, once the reply is out
		} else {
			other.kill()
		}
	}
	c.pause = true
	return killed
}
