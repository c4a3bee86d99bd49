package engine

import (
	"bytes"
	"slices"
	"strings"

	"prevlen/engine/decimal"
)

// A Command is a row of the command table. Dispatch, COMMAND, help, hints,
// completion and the reference pages all come from these rows.
type Command struct {
	Name string // such as "LPUSH" or "CONFIG GET"

	// Syntax follows the name. UPPER is a keyword and lower a placeholder;
	// [ ] is optional, ( ) a group, | a choice, and "x [x ...]" repeats.
	Syntax string

	Group   string
	Summary string
	Cost    string // what it costs Redis, if that is the same on every encoding
	Costs   []Cost // and otherwise
	Example string // command lines

	// Arity counts the words of a request, its name too. -n means n or more.
	Arity       int
	Flags       Flag
	Keys        KeySpan
	Run         Handler
	Subcommands []*Command

	words int // in Name
}

// A Cost is what a command costs Redis on some encodings.
type Cost struct {
	On string // such as "ziplist, listpack"
	Is string
}

// A Handler gets the arguments after the command's name. It writes one reply,
// or returns an error having changed nothing. The error's text is the reply,
// and begins with its code, such as "ERR".
type Handler func(c *Call, args [][]byte) error

// A Flag is a set of facts about a command.
type Flag uint32

// All but the last two are Redis's, in the order in which COMMAND INFO gives them.
const (
	Write Flag = 1 << iota
	ReadOnly
	DenyOOM // refused past maxmemory
	Admin   // hidden from MONITOR
	NoScript
	Blocking
	Loading
	Stale
	SkipMonitor
	SkipSlowlog
	Fast
	NoAuth // allowed before AUTH
	NoMandatoryKeys
	AllowBusy
	MovableKeys

	Immediate // runs at once inside MULTI
	MayGrow   // allowed past maxmemory, as in Redis, but not far past, since it can take more memory
)

// Names returns Redis's names for the flags.
func (f Flag) Names() (names []string) {
	for bit, name := range [...]string{
		"write", "readonly", "denyoom", "admin", "noscript", "blocking", "loading", "stale",
		"skip_monitor", "skip_slowlog", "fast", "no_auth", "no_mandatory_keys", "allow_busy", "movablekeys",
	} {
		if f&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// A KeySpan says which words of a request are keys. Last counts from the end if negative.
type KeySpan struct{ First, Last, Step int }

// KeysOf returns the keys that a request names, as far as it is well formed.
// The keys that a pattern or a script stands for are not known.
func (cmd *Command) KeysOf(request [][]byte) (keys [][]byte) {
	if len(request) > 1 {
		if sub := cmd.Subcommand(request[1]); sub != nil {
			cmd = sub
		}
	}
	last := cmd.Keys.Last
	if last < 0 {
		last += len(request)
	}
	for i := cmd.Keys.First; i > 0 && i <= last && i < len(request); i += cmd.Keys.Step {
		keys = append(keys, request[i])
	}
	if at := 1 + slices.Index(strings.Fields(cmd.Syntax), "numkeys"); at > 0 && at < len(request) {
		count, _ := decimal.Parse(request[at])
		rest := request[at+1:]
		keys = append(keys, rest[:min(max(count, 0), int64(len(rest)))]...)
	}
	if strings.Contains(cmd.Syntax, "[STORE destination]") {
		for i := 2; i+1 < len(request); i++ {
			if bytes.EqualFold(request[i], []byte("STORE")) {
				keys = append(keys, request[i+1])
			}
		}
	}
	return keys
}

// Subcommand finds a subcommand by its own name in any case, or returns nil.
func (cmd *Command) Subcommand(name []byte) *Command {
	for _, sub := range cmd.Subcommands {
		if Is(name, sub.Name[len(cmd.Name)+1:]) {
			return sub
		}
	}
	return nil
}

// ProtocolName is the name in replies: "lpush", "config|get".
func (cmd *Command) ProtocolName() string {
	return strings.ToLower(strings.ReplaceAll(cmd.Name, " ", "|"))
}

// Is reports whether word is the upper-case keyword, in any case.
func Is(word []byte, keyword string) bool {
	if len(word) != len(keyword) {
		return false
	}
	for i, b := range word {
		if upper(b) != keyword[i] {
			return false
		}
	}
	return true
}

func upper(b byte) byte {
	if 'a' <= b && b <= 'z' {
		return b - ('a' - 'A')
	}
	return b
}

// A Table is a set of commands. It never changes, so engines may share it.
type Table struct {
	commands []*Command
	byName   map[string]*Command // in upper and in lower case
	lacks    func(name []byte) bool
}

// NewTable indexes commands. lacks tells which other names a real server knows.
func NewTable(commands []*Command, lacks func(name []byte) bool) *Table {
	t := &Table{commands, make(map[string]*Command, 2*len(commands)), lacks}
	for _, cmd := range commands {
		t.byName[cmd.Name], t.byName[strings.ToLower(cmd.Name)], cmd.words = cmd, cmd, 1
		for _, sub := range cmd.Subcommands {
			sub.words = 2
		}
	}
	return t
}

// Commands returns the rows, which must not be changed.
func (t *Table) Commands() []*Command { return t.commands }

// Lookup finds a command by its name in any case, or returns nil.
func (t *Table) Lookup(name []byte) *Command {
	if cmd := t.byName[string(name)]; cmd != nil {
		return cmd
	}
	var folded [32]byte
	if len(name) > len(folded) {
		return nil
	}
	for i, b := range name {
		folded[i] = upper(b)
	}
	return t.byName[string(folded[:len(name)])]
}
