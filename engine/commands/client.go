package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"prevlen/engine"
	"prevlen/engine/decimal"
)

func clientCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name:    "CLIENT",
			Arity:   -2,
			Summary: "Names, lists, unblocks and disconnects clients.",
			Subcommands: []*engine.Command{
				{
					Name:  "CLIENT ID",
					Arity: 2, Flags: perConnection, Run: clientID,
					Summary: "Returns this client's number.",
					Cost:    "O(1)",
				},
				{
					Name: "CLIENT SETNAME", Syntax: "name",
					Arity: 3, Flags: perConnection, Run: clientSetName,
					Summary: "Names this client, for CLIENT LIST.",
					Cost:    "O(1)",
					Example: "CLIENT SETNAME worker\nCLIENT GETNAME",
				},
				{
					Name:  "CLIENT GETNAME",
					Arity: 2, Flags: perConnection, Run: clientGetName,
					Summary: "Returns this client's name, or nil.",
					Cost:    "O(1)",
					Example: "CLIENT SETNAME worker\nCLIENT GETNAME",
				},
				{
					Name: "CLIENT SETINFO", Syntax: "LIB-NAME|LIB-VER value",
					Arity: 4, Flags: perConnection, Run: clientSetInfo,
					Summary: "Records which library this client is.",
					Cost:    "O(1)",
					Example: "CLIENT SETINFO LIB-NAME mylib",
				},
				{
					Name:  "CLIENT INFO",
					Arity: 2, Flags: perConnection, Run: clientInfo,
					Summary: "Returns this client's line of CLIENT LIST.",
					Cost:    "O(1)",
				},
				{
					Name: "CLIENT LIST", Syntax: "[TYPE type | ID id [id ...]]",
					Arity: -2, Flags: admin | perConnection, Run: clientList,
					Summary: "Describes each client on a line. flags=b marks a blocked one.",
					Cost:    "O(N) in the clients",
				},
				{
					Name: "CLIENT UNBLOCK", Syntax: "id [TIMEOUT|ERROR]",
					Arity: -3, Flags: admin | perConnection, Run: clientUnblock,
					Summary: "Ends another client's wait, as a timeout or with an error.",
					Cost:    "O(1)",
					Example: "CLIENT UNBLOCK 99",
				},
				{
					Name: "CLIENT KILL", Syntax: "[ID id] [ADDR address] [LADDR address] [TYPE type] [USER username] [MAXAGE seconds] [SKIPME YES|NO]",
					Arity: -3, Flags: admin | perConnection, Run: clientKill,
					Summary: "Disconnects the clients that pass every filter, and counts them.",
					Cost:    "O(N) in the clients",
					Example: "CLIENT KILL ID 99",
				},
			},
		},
	}
}

const errClientName engine.Error = "ERR Client names cannot contain spaces, newlines or special characters."

// isLabel reports whether text can stand in a CLIENT LIST line.
func isLabel(text []byte) bool {
	return !slices.ContainsFunc(text, func(b byte) bool { return b < '!' || b > '~' })
}

func clientID(c *engine.Call, _ [][]byte) error {
	c.Out.Int(c.ID())
	return nil
}

func clientSetName(c *engine.Call, args [][]byte) error {
	if !isLabel(args[0]) {
		return errClientName
	}
	c.Name = string(args[0])
	c.Out.OK()
	return nil
}

func clientGetName(c *engine.Call, _ [][]byte) error {
	if c.Name == "" {
		return nullOr(c, nil)
	}
	c.Out.BulkString(c.Name)
	return nil
}

func clientSetInfo(c *engine.Call, args [][]byte) error {
	field, attribute := &c.LibName, engine.Clip(args[0], len(args[0]))
	if is(args[0], "LIB-VER") {
		field = &c.LibVersion
	} else if !is(args[0], "LIB-NAME") {
		return engine.Error("ERR Unrecognized option '" + attribute + "'")
	}
	if !isLabel(args[1]) {
		return engine.Error("ERR " + attribute + " cannot contain spaces, newlines or special characters.")
	}
	*field = string(args[1])
	c.Out.OK()
	return nil
}

func clientInfo(c *engine.Call, _ [][]byte) error {
	info, _ := c.Client(c.ID())
	c.Out.Verbatim(describeClient(info, c.Now()))
	return nil
}

func clientList(c *engine.Call, args [][]byte) error {
	var chosen []int64
	switch {
	case len(args) == 0:
		chosen = c.ClientIDs()
	case len(args) == 2 && is(args[0], "TYPE"):
		normal, err := parseClientType(args[1])
		if err != nil {
			return err
		}
		if normal {
			chosen = c.ClientIDs()
		}
	case len(args) > 1 && is(args[0], "ID"):
		for _, arg := range args[1:] {
			id, ok := decimal.Parse(arg)
			if !ok {
				return engine.Error("ERR Invalid client ID")
			}
			chosen = append(chosen, id)
		}
	default:
		return errSyntax
	}
	var lines strings.Builder
	for _, id := range chosen {
		info, exists := c.Client(id)
		if !exists {
			continue
		}
		line := describeClient(info, c.Now())
		if err := c.Afford(4 * int64(len(line))); err != nil { // it is copied on the way
			return err
		}
		lines.WriteString(line)
	}
	c.Out.Verbatim(lines.String())
	return nil
}

// parseClientType reports whether the type is the only one that this engine has.
func parseClientType(arg []byte) (normal bool, err error) {
	if !is(arg, "NORMAL") && !is(arg, "MASTER") && !is(arg, "REPLICA") && !is(arg, "SLAVE") && !is(arg, "PUBSUB") {
		err = engine.Error("ERR Unknown client type '" + engine.Clip(arg, len(arg)) + "'")
	}
	return is(arg, "NORMAL"), err
}

func describeClient(c engine.ClientInfo, now int64) string {
	queued, last := -1, "NULL"
	if c.InMulti {
		queued = c.Queued
	}
	if c.Last != nil {
		last = c.Last.ProtocolName()
	}
	// The fields that are always 0 are there because redis-py requires them.
	return fmt.Sprintf("id=%d addr=%s laddr=%s name=%s age=%d idle=%d flags=%s db=%d sub=0 psub=0 ssub=0"+
		" multi=%d watch=%d qbuf=0 qbuf-free=0 argv-mem=0 multi-mem=%d obl=0 oll=0 omem=%d tot-mem=%d"+
		" cmd=%s user=default redir=-1 resp=%d lib-name=%s lib-ver=%s\n",
		c.ID, cmp.Or(c.Addr, "shell:0"), cmp.Or(c.LocalAddr, "shell:0"), c.Name, (now-c.Created)/1000, (now-c.LastActive)/1000, flagLetters(c), c.DB,
		queued, c.WatchCount, c.QueueBytes, c.InboxBytes, c.QueueBytes+c.InboxBytes,
		last, protocol(c.RESP3), c.LibName, c.LibVersion)
}

func flagLetters(c engine.ClientInfo) string {
	var letters string
	for i, set := range []bool{c.Monitoring, c.InMulti, c.Blocked, c.Tripped} {
		if set {
			letters += "Oxbd"[i : i+1]
		}
	}
	return cmp.Or(letters, "N")
}

func clientUnblock(c *engine.Call, args [][]byte) error {
	if len(args) > 2 {
		return engine.Error("ERR unknown subcommand or wrong number of arguments for 'UNBLOCK'. Try CLIENT HELP.")
	}
	withError := len(args) == 2 && is(args[1], "ERROR")
	if len(args) == 2 && !withError && !is(args[1], "TIMEOUT") {
		return engine.Error("ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR")
	}
	id, err := parseInt(args[0])
	if err != nil {
		return err
	}
	var reason error
	if withError {
		reason = engine.Error("UNBLOCKED client unblocked via CLIENT UNBLOCK")
	}
	c.Out.Bool(c.Unblock(id, reason))
	return nil
}

// A clientFilter is one condition of CLIENT KILL.
type clientFilter func(engine.ClientInfo) bool

func clientKill(c *engine.Call, args [][]byte) error {
	if len(args) == 1 { // the old form: an address
		if killAll(c, []clientFilter{func(o engine.ClientInfo) bool { return o.Addr == string(args[0]) }}, false) == 0 {
			return engine.Error("ERR No such client")
		}
		c.Out.OK()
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
		filter, err := parseClientFilter(pair[0], pair[1], c.Now())
		if err != nil {
			return err
		}
		filters = append(filters, filter)
	}
	c.Out.Int(killAll(c, filters, skipMe))
	return nil
}

func parseClientFilter(name, value []byte, now int64) (clientFilter, error) {
	switch {
	case is(name, "ID"):
		id, err := parseAtLeast(value, 1, engine.Error("ERR client-id should be greater than 0"))
		return func(c engine.ClientInfo) bool { return c.ID == int64(id) }, err
	case is(name, "ADDR"):
		return func(c engine.ClientInfo) bool { return c.Addr == string(value) }, nil
	case is(name, "LADDR"):
		return func(c engine.ClientInfo) bool { return c.LocalAddr == string(value) }, nil
	case is(name, "TYPE"):
		normal, err := parseClientType(value)
		return func(engine.ClientInfo) bool { return normal }, err
	case is(name, "USER") && string(value) == "default":
		return func(engine.ClientInfo) bool { return true }, nil
	case is(name, "USER"):
		return nil, engine.Error("ERR No such user '" + engine.Clip(value, len(value)) + "'")
	case is(name, "MAXAGE"):
		if _, err := parseInt(value); err != nil {
			return nil, engine.Error("ERR maxage is not an integer or out of range")
		}
		age, err := parseAtLeast(value, 1, engine.Error("ERR maxage should be greater than 0"))
		return func(c engine.ClientInfo) bool { return (now-c.Created)/1000 >= int64(age) }, err
	}
	return nil, errSyntax
}

func killAll(c *engine.Call, filters []clientFilter, skipMe bool) (killed int64) {
	for _, id := range c.ClientIDs() {
		info, _ := c.Client(id)
		spared := slices.ContainsFunc(filters, func(allows clientFilter) bool { return !allows(info) })
		if !spared && (id != c.ID() || !skipMe) {
			c.Kill(id)
			killed++
		}
	}
	return killed
}
