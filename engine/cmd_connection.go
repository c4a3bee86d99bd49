package engine

import (
	"crypto/sha256"
	"crypto/subtle"
	"strconv"

	"prevlen/engine/decimal"
)

func ping(c *Client, args [][]byte) error {
	switch len(args) {
	case 0:
		c.out.Status("PONG")
	case 1:
		c.out.Bulk(args[0])
	default:
		return wrongArity("ping")
	}
	return nil
}

func echo(c *Client, args [][]byte) error {
	c.out.Bulk(args[0])
	return nil
}

func serverTime(c *Client, _ [][]byte) error {
	c.out.Array(2)
	c.out.BulkString(strconv.FormatInt(c.engine.clock.micros/1e6, 10))
	c.out.BulkString(strconv.FormatInt(c.engine.clock.micros%1e6, 10))
	return nil
}

func quit(c *Client, _ [][]byte) error {
	c.out.OK()
	c.close()
	return nil
}

func reset(c *Client, _ [][]byte) error {
	c.endTransaction()
	c.stopMonitoring()
	c.db, c.out.RESP3, c.peer.Name, c.guest = &c.engine.dbs[0], false, "", c.needsPassword()
	c.out.Status("RESET")
	return nil
}

func auth(c *Client, args [][]byte) error {
	user := []byte("default")
	switch {
	case len(args) > 2:
		return errSyntax
	case len(args) == 2:
		user = args[0]
	case c.engine.options.Password == "":
		return replyError("ERR AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?")
	}
	err := c.logIn(user, args[len(args)-1])
	if err == nil {
		c.out.OK()
	}
	return err
}

func (c *Client) logIn(user, password []byte) error {
	// Hashed first, so that the comparison does not give away the length.
	want, got := sha256.Sum256([]byte(c.engine.options.Password)), sha256.Sum256(password)
	right := c.engine.options.Password == "" || subtle.ConstantTimeCompare(want[:], got[:]) == 1
	if !right || string(user) != "default" {
		return replyError("WRONGPASS invalid username-password pair or user is disabled.")
	}
	c.guest, c.pause = false, true
	return nil
}

func hello(c *Client, args [][]byte) error {
	resp3 := c.out.RESP3
	if len(args) > 0 {
		version, ok := decimal.Parse(args[0])
		if !ok {
			return replyError("ERR Protocol version is not an integer or out of range")
		}
		if version != 2 && version != 3 {
			return replyError("NOPROTO unsupported protocol version")
		}
		resp3, args = version == 3, args[1:]
	}
	if err := c.applyHelloOptions(args); err != nil {
		return err
	}
	c.out.RESP3 = resp3
	c.out.Map(7)
	c.writeStrings("server", "redis", "version", RedisVersion, "proto")
	c.out.Int(c.protocol())
	c.writeStrings("id")
	c.out.Int(c.id)
	c.writeStrings("mode", "standalone", "role", "master", "modules")
	c.out.Array(0)
	return nil
}

func (c *Client) applyHelloOptions(args [][]byte) error {
	var credentials [][]byte
	name := c.peer.Name
	for len(args) > 0 {
		switch {
		case is(args[0], "AUTH") && len(args) > 2:
			credentials, args = args[1:3], args[3:]
		case is(args[0], "SETNAME") && len(args) > 1:
			if !isLabel(args[1]) {
				return errClientName
			}
			name, args = string(args[1]), args[2:]
		default:
			return replyError("ERR Syntax error in HELLO option '" + clip(args[0], len(args[0])) + "'")
		}
	}
	if credentials != nil {
		if err := c.logIn(credentials[0], credentials[1]); err != nil {
			return err
		}
	}
	if c.guest {
		return replyError("NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and select the RESP protocol version at the same time")
	}
	c.peer.Name = name
	return nil
}

func (c *Client) protocol() int64 {
	if c.out.RESP3 {
		return 3
	}
	return 2
}

func (c *Client) writeStrings(texts ...string) {
	for _, text := range texts {
		c.out.BulkString(text)
	}
}
