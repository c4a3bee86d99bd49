package commands

import (
	"prevlen/engine"
	"prevlen/engine/decimal"
)

func connectionCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "PING", Syntax: "[message]",
			Arity: -1, Flags: fast, Run: ping,
			Summary: "Answers PONG, or the message.",
			Cost:    "O(1)",
			Example: "PING",
		},
		{
			Name: "ECHO", Syntax: "message",
			Arity: 2, Flags: anyTime | fast, Run: echo,
			Summary: "Answers the message, which shows what quoting made of it.",
			Cost:    "O(1)",
			Example: "ECHO \"a\\x41 b\"",
		},
		{
			Name: "HELLO", Syntax: "[version [AUTH username password] [SETNAME name]]",
			Arity: -1, Flags: perConnection | fast | noAuth | allowBusy, Run: hello,
			Summary: "Chooses protocol 2 or 3, perhaps logs in, and describes the server.",
			Cost:    "O(1)",
		},
		{
			Name: "AUTH", Syntax: "[username] password",
			Arity: -2, Flags: perConnection | fast | noAuth | allowBusy, Run: auth,
			Summary: "Logs in to a server that has a password. The only user is default.",
			Cost:    "O(1)",
		},
		{
			Name:  "RESET",
			Arity: 1, Flags: perConnection | fast | noAuth | allowBusy | immediate, Run: reset,
			Summary: "Makes the connection as new: database 0, protocol 2, no name, transaction, watch or login.",
			Cost:    "O(1)",
			Example: "MULTI\nRESET",
		},
		{
			Name:  "QUIT",
			Arity: -1, Flags: perConnection | fast | noAuth | allowBusy | immediate, Run: quit,
			Summary: "Closes the connection.",
			Cost:    "O(1)",
		},
	}
}

func ping(c *engine.Call, args [][]byte) error {
	switch len(args) {
	case 0:
		c.Out.Status("PONG")
	case 1:
		c.Out.Bulk(args[0])
	default:
		return engine.WrongArity("ping")
	}
	return nil
}

func echo(c *engine.Call, args [][]byte) error {
	c.Out.Bulk(args[0])
	return nil
}

func quit(c *engine.Call, _ [][]byte) error {
	c.Out.OK()
	c.Quit()
	return nil
}

func reset(c *engine.Call, _ [][]byte) error {
	c.Reset()
	c.Out.Status("RESET")
	return nil
}

func auth(c *engine.Call, args [][]byte) error {
	user := []byte("default")
	switch {
	case len(args) > 2:
		return errSyntax
	case len(args) == 2:
		user = args[0]
	case !c.Engine.HasPassword():
		return engine.Error("ERR AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?")
	}
	err := logIn(c, user, args[len(args)-1])
	if err == nil {
		c.Out.OK()
	}
	return err
}

func logIn(c *engine.Call, user, password []byte) error {
	if string(user) != "default" || !c.LogIn(password) {
		return engine.Error("WRONGPASS invalid username-password pair or user is disabled.")
	}
	return nil
}

func hello(c *engine.Call, args [][]byte) error {
	resp3 := c.Out.RESP3
	if len(args) > 0 {
		version, ok := decimal.Parse(args[0])
		if !ok {
			return engine.Error("ERR Protocol version is not an integer or out of range")
		}
		if version != 2 && version != 3 {
			return engine.Error("NOPROTO unsupported protocol version")
		}
		resp3, args = version == 3, args[1:]
	}
	if err := applyHelloOptions(c, args); err != nil {
		return err
	}
	c.Out.RESP3 = resp3
	c.Out.Map(7)
	writeStrings(c, "server", "redis", "version", engine.RedisVersion, "proto")
	c.Out.Int(protocol(c.Out.RESP3))
	writeStrings(c, "id")
	c.Out.Int(c.ID())
	writeStrings(c, "mode", "standalone", "role", "master", "modules")
	c.Out.Array(0)
	return nil
}

func applyHelloOptions(c *engine.Call, args [][]byte) error {
	var credentials [][]byte
	name := c.Name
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
			return engine.Error("ERR Syntax error in HELLO option '" + engine.Clip(args[0], len(args[0])) + "'")
		}
	}
	if credentials != nil {
		if err := logIn(c, credentials[0], credentials[1]); err != nil {
			return err
		}
	}
	if c.NeedsAuth() {
		return engine.Error("NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and select the RESP protocol version at the same time")
	}
	c.Name = name
	return nil
}

func protocol(resp3 bool) int64 {
	if resp3 {
		return 3
	}
	return 2
}
