package engine

import (
	"slices"
	"strings"
)

// A Command is a row of the command table. Dispatch, COMMAND, help, hints,
// completion and the reference page all come from these rows.
type Command struct {
	Name string // such as "LPUSH" or "CONFIG GET"

	// Syntax follows the name. UPPER is a keyword and lower a placeholder;
	// [ ] is optional, ( ) a group, | a choice, and "x [x ...]" repeats.
	Syntax string

	Group      string
	Summary    string
	Cost       string // on a ziplist, if LinkedCost is set
	LinkedCost string
	Example    string // command lines

	// Arity counts the words of a request, its name too. -n means n or more.
	Arity       int
	Subcommands []*Command

	flags flag
	keys  keySpan
	run   handler
	words int // in Name
}

// A handler gets the arguments after the command's name. It writes one reply,
// or returns an error having written and changed nothing.
type handler func(c *Client, args [][]byte) error

type flag uint16

// The flags that COMMAND INFO reports, in the order of flagNames.
const (
	write flag = 1 << iota
	readOnly
	denyOOM // refused past maxmemory
	admin   // hidden from MONITOR
	noScript
	blocking
	loading
	stale
	skipMonitor
	skipSlowlog
	fast
	noAuth // allowed before AUTH
	allowBusy
	movableKeys

	immediate // runs at once inside MULTI
)

var flagNames = strings.Fields(`write readonly denyoom admin noscript blocking loading stale
	skip_monitor skip_slowlog fast no_auth allow_busy movablekeys`)

// A keySpan says which words of a request are keys. last counts from the end if negative.
type keySpan struct{ first, last, step int }

// Commands returns the table, group by group. It must not be changed.
func Commands() []*Command { return table }

// Lookup finds a command by its name in any case, or returns nil.
func Lookup(name []byte) *Command {
	if len(name) < 2 {
		return nil
	}
	for _, cmd := range byShape[shape(name)] {
		if is(name, cmd.Name) {
			return cmd
		}
	}
	return nil
}

// shape is a hash that ignores case and costs less than folding a name for a map.
func shape(name []byte) uint8 {
	return name[0]&31*37 + name[1]&31*11 + name[len(name)-1]&31*5 + uint8(len(name))*64
}

var (
	table   []*Command
	byShape [256][]*Command
)

// The table is filled here because some of its handlers read it.
func init() {
	for _, group := range groups() {
		for _, cmd := range group.commands {
			cmd.Group, cmd.words = group.name, 1
			if cmd.Subcommands != nil {
				cmd.Subcommands = append(cmd.Subcommands, helpSubcommand(cmd))
			}
			for _, sub := range cmd.Subcommands {
				sub.Group, sub.words = group.name, 2
			}
			table = append(table, cmd)
			bucket := &byShape[shape([]byte(cmd.Name))]
			*bucket = append(*bucket, cmd)
		}
	}
}

func (cmd *Command) subcommand(name []byte) *Command {
	at := slices.IndexFunc(cmd.Subcommands, func(sub *Command) bool { return is(name, sub.Name[len(cmd.Name)+1:]) })
	if at < 0 {
		return nil
	}
	return cmd.Subcommands[at]
}

// protocolName is the name in replies: "lpush", "config|get".
func (cmd *Command) protocolName() string {
	return strings.ToLower(strings.ReplaceAll(cmd.Name, " ", "|"))
}
