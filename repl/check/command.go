package check

import (
	"slices"
	"strings"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/repl/check/transcript"
)

// A command is a step of the text in one of its forms, with what it does to keys.
type command struct {
	*transcript.Step
	form    transcript.Form // has no words for a shell command, or if the quoting is faulty
	request [][]byte        // the same words
	name    string
	row     *engine.Command // nil unless the engine has it

	keys     []string // all that it touches
	needs    []string // those that its reply depends on
	replaces []string // those that it sets anew, whatever they held

	queued      bool       // inside MULTI
	transaction []*command // what this EXEC runs
	abandoned   []*command // the open transaction that this command is no part of
}

func newCommand(step *transcript.Step, form transcript.Form) *command {
	c := &command{Step: step, form: form}
	if len(form.Words) == 0 {
		return c
	}
	c.name, c.request = form.Name(), make([][]byte, len(form.Words))
	for i, word := range form.Words {
		c.request[i] = []byte(word)
	}
	c.row = commands.Table().Lookup(c.request[0])
	if c.row == nil {
		c.keys = form.Words[1:min(2, len(form.Words))] // nearly every command begins with its key
		c.needs = c.keys
		return c
	}
	for _, key := range c.row.KeysOf(c.request) {
		c.keys = append(c.keys, string(key))
	}
	c.needs = c.keys
	switch {
	case len(c.keys) == 0:
	case c.is("SETEX", "PSETEX", "MSET"), c.is("SET") && !c.hasOption("NX", "XX", "GET", "KEEPTTL", "IFEQ", "IFNE"):
		c.needs, c.replaces = nil, c.keys
	case c.is("DEL", "UNLINK", "GETDEL", "GETSET"):
		c.replaces = c.keys
	case strings.HasSuffix(c.name, "STORE") && !c.is("RESTORE"):
		c.needs, c.replaces = c.keys[1:], c.keys[:1]
	case c.is("RENAME", "SORT"):
		c.needs, c.replaces = c.keys[:1], c.keys[1:]
	}
	return c
}

// A linker gives each EXEC the commands that it runs.
type linker struct {
	open   bool
	queue  []*command
	prompt transcript.Prompt // of the command before
}

func (l *linker) link(c *command) {
	switch {
	case c.Shell:
	case !l.open:
		l.open, l.queue = c.is("MULTI"), nil
	case c.is("EXEC"):
		c.runs(l.queue)
		l.open = false
	case c.is("DISCARD", "RESET"):
		l.open = false
	case c.ranAtOnce() && (c.Before.Pause || c.Prompt != l.prompt):
		// It is another example, or another client's command.
		c.abandoned = append(slices.Clone(l.queue), c)
		l.open, l.queue = c.is("MULTI"), nil
	default:
		c.queued = true
		l.queue = append(l.queue, c)
	}
	l.prompt = c.Prompt
}

func (c *command) ranAtOnce() bool {
	return c.Reply.Printed() && !c.printsQueued() && c.Reply.Failure() == ""
}

func (c *command) printsQueued() bool { return strings.EqualFold(c.Reply.Word(), "QUEUED") }

func (c *command) runs(transaction []*command) {
	c.transaction = transaction
	replaced := map[string]bool{}
	for _, queued := range transaction {
		c.keys = append(c.keys, queued.keys...)
		for _, key := range queued.needs {
			if !replaced[key] {
				c.needs = append(c.needs, key)
			}
		}
		for _, key := range queued.replaces {
			replaced[key] = true
		}
	}
}

func (c *command) is(names ...string) bool { return slices.Contains(names, c.name) }

// args are the words after the command's name.
func (c *command) args() []string { return c.form.Words[min(1, len(c.form.Words)):] }

// hasOption looks among the words after the first argument.
func (c *command) hasOption(options ...string) bool {
	return len(c.args()) > 1 && slices.ContainsFunc(c.args()[1:], func(word string) bool {
		return slices.Contains(options, strings.ToUpper(word))
	})
}

func (c *command) isSubcommand(name, subcommand string) bool {
	return c.is(name) && len(c.args()) > 0 && strings.EqualFold(c.args()[0], subcommand)
}

func (c *command) flagged(flag engine.Flag) bool { return c.row != nil && c.row.Flags&flag != 0 }

func (c *command) isScript() bool { return strings.HasPrefix(c.name, "EVAL") }

// writes reports whether the command may change its keys.
func (c *command) writes() bool {
	return c.row == nil || c.flagged(engine.Write) || c.isScript() || c.is("EXEC")
}

// sources are the keys whose data the command may pass on to others.
func (c *command) sources() []string {
	switch {
	case len(c.keys) < 2 || c.is("DEL", "UNLINK"):
		return nil
	case c.is("RPOPLPUSH", "BRPOPLPUSH", "LMOVE", "BLMOVE", "SMOVE", "COPY"):
		return c.keys[:1]
	}
	return c.needs
}

func (c *command) blocks() bool {
	return c.flagged(engine.Blocking) || c.is("XREAD", "XREADGROUP", "WAIT")
}

// isSetting reports whether the command's effect outlasts the data.
func (c *command) isSetting() bool {
	return c.isSubcommand("CONFIG", "SET") || c.Shell && hasAnyPrefix(c.Text, ":set", ":trace")
}

func isWrite(name string) bool {
	row := commands.Table().Lookup([]byte(name))
	return row != nil && row.Flags&engine.Write != 0
}

// creates reports whether the command makes its key if there is none.
func (c *command) creates() bool {
	return c.flagged(engine.DenyOOM) && !c.is("LSET", "LINSERT", "LPUSHX", "RPUSHX", "SORT") || c.isScript() || c.row == nil
}

// adds reports whether the reply is a total, which counts what the key held before.
func (c *command) adds() bool {
	return c.is("LPUSH", "RPUSH", "APPEND", "INCR", "INCRBY", "INCRBYFLOAT", "DECR", "DECRBY")
}

// showsSize reports whether the reply would give away any data that the text does not show.
func (c *command) showsSize() bool {
	return c.showsAll() || c.adds() || c.is("LLEN", "LINSERT", "LPUSHX", "RPUSHX", "SCARD", "HLEN", "HKEYS", "HVALS", "ZCARD", "STRLEN")
}

// showsAll reports whether the reply is the whole value.
func (c *command) showsAll() bool {
	args := c.args()
	if c.is("LRANGE", "ZRANGE", "ZREVRANGE") {
		return len(args) >= 3 && args[1] == "0" && args[2] == "-1"
	}
	return c.is("GET", "SMEMBERS", "HGETALL")
}

func (c *command) setsLifetime() bool {
	return c.is("EXPIRE", "PEXPIRE", "SETEX", "PSETEX") || c.is("SET", "GETEX") && c.hasOption("EX", "PX") ||
		c.isScript() && strings.Contains(strings.ToUpper(c.Text), "EXPIRE")
}

func (c *command) setsDate() bool {
	return c.is("EXPIREAT", "PEXPIREAT") || c.is("SET", "GETEX") && c.hasOption("EXAT", "PXAT")
}

// streams reports whether the command would never end.
func (c *command) streams() bool { return c.is("MONITOR", "SUBSCRIBE", "PSUBSCRIBE", "SSUBSCRIBE") }

func (c *command) isRandom() bool {
	return c.is("SPOP", "SRANDMEMBER", "HRANDFIELD", "ZRANDMEMBER", "RANDOMKEY") ||
		c.isScript() && strings.Contains(c.Text, "random")
}

// asksServer reports whether two servers with the same data may answer differently.
func (c *command) asksServer() bool {
	return c.is("CONFIG", "CLIENT", "DEBUG", "COMMAND", "HELLO", "AUTH", "DUMP", "RESTORE", "SCRIPT",
		"SCAN", "SSCAN", "HSCAN", "ZSCAN", "EXPIRETIME", "PEXPIRETIME", "SELECT", "SWAPDB", "XADD") ||
		c.row == nil && len(c.form.Words) == 1 ||
		c.is("OBJECT") && !c.isSubcommand("OBJECT", "ENCODING") ||
		c.isScript() && strings.Contains(strings.ToUpper(c.Text), "TIME")
}

// usesOtherKeys reports whether the reply depends on keys that the command does not name.
func (c *command) usesOtherKeys() bool {
	return c.is("KEYS", "DBSIZE") || c.is("SORT", "SORT_RO") && c.hasOption("BY", "GET") ||
		c.isScript() && len(c.keys) == 0 && strings.Contains(c.Text, "call")
}

func (c *command) mayChangeAnyKey() bool {
	return c.name == "" || c.is("SHUTDOWN", "REPLICAOF", "SLAVEOF", "FCALL", "SWAPDB", "DEBUG") || c.isScript() && c.usesOtherKeys()
}

func (c *command) leeway() transcript.Leeway {
	leeway := transcript.Leeway{Floats: strings.HasPrefix(c.name, "Z") || strings.HasSuffix(c.name, "FLOAT")}
	switch {
	case c.is("SMEMBERS", "SINTER", "SUNION", "SDIFF", "KEYS", "HKEYS", "HVALS"):
		leeway.Unordered = 1
	case c.is("HGETALL", "CONFIG"):
		leeway.Unordered = 2
	}
	return leeway
}

// table tells package transcript what is a command.
type table struct{}

func (table) Has(name string) bool {
	return commands.Table().Lookup([]byte(name)) != nil || commands.Lacks([]byte(name))
}

func (table) Fits(words []string) bool {
	row := commands.Table().Lookup([]byte(words[0]))
	if row == nil {
		return commands.Lacks([]byte(words[0]))
	}
	if len(words) > 1 && len(row.Subcommands) > 0 {
		if sub := row.Subcommand([]byte(words[1])); sub != nil {
			row = sub
		}
	}
	return len(words) == row.Arity || row.Arity < 0 && len(words) >= -row.Arity
}
