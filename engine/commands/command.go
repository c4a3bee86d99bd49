package commands

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"prevlen/engine"
)

func commandCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name:  "COMMAND",
			Arity: -1, Flags: anyTime, Run: commandInfo,
			Summary: "Describes the commands, for client libraries.",
			Cost:    "O(N) in the commands",
			Subcommands: []*engine.Command{
				{
					Name:  "COMMAND COUNT",
					Arity: 2, Flags: anyTime, Run: commandCount,
					Summary: "Counts the commands.",
					Cost:    "O(1)",
					Example: "COMMAND COUNT",
				},
				{
					Name: "COMMAND INFO", Syntax: "[command ...]",
					Arity: -2, Flags: anyTime, Run: commandInfo,
					Summary: "Returns the arity, flags and key positions of some commands, or of all.",
					Cost:    "O(1) per command",
				},
				{
					Name: "COMMAND DOCS", Syntax: "[command ...]",
					Arity: -2, Flags: anyTime, Run: commandDocs,
					Summary: "Returns the summary and arguments of some commands, or of all.",
					Cost:    "O(1) per command",
				},
			},
		},
	}
}

func commandCount(c *engine.Call, _ [][]byte) error {
	c.Out.Int(int64(len(c.Table().Commands())))
	return nil
}

// named finds commands by their protocol names, with nil for an unknown one. No names means all.
func named(table *engine.Table, names [][]byte) []*engine.Command {
	if len(names) == 0 {
		return table.Commands()
	}
	found := make([]*engine.Command, len(names))
	for i, name := range names {
		parent, sub, isSub := bytes.Cut(name, []byte("|"))
		found[i] = table.Lookup(parent)
		if found[i] != nil && isSub {
			found[i] = found[i].Subcommand(sub)
		}
	}
	return found
}

func commandInfo(c *engine.Call, names [][]byte) error {
	commands := named(c.Table(), names)
	c.Out.Array(len(commands))
	for _, cmd := range commands {
		writeInfo(c, cmd)
	}
	return nil
}

func commandDocs(c *engine.Call, names [][]byte) error {
	commands := slices.DeleteFunc(slices.Clone(named(c.Table(), names)), func(cmd *engine.Command) bool { return cmd == nil })
	c.Out.Map(len(commands))
	for _, cmd := range commands {
		writeDocs(c, cmd)
	}
	return nil
}

func writeInfo(c *engine.Call, cmd *engine.Command) {
	if cmd == nil {
		c.Out.Null()
		return
	}
	c.Out.Array(10)
	c.Out.BulkString(cmd.ProtocolName())
	c.Out.Int(int64(cmd.Arity))
	writeStatusSet(c, cmd.Flags.Names())
	c.Out.Int(int64(cmd.Keys.First))
	c.Out.Int(int64(cmd.Keys.Last))
	c.Out.Int(int64(cmd.Keys.Step))
	writeStatusSet(c, nil) // ACL categories,
	writeStatusSet(c, nil) // tips
	writeStatusSet(c, nil) // and key specifications serve ACLs and clusters
	c.Out.Set(len(cmd.Subcommands))
	for _, sub := range cmd.Subcommands {
		writeInfo(c, sub)
	}
}

func writeStatusSet(c *engine.Call, words []string) {
	c.Out.Set(len(words))
	for _, word := range words {
		c.Out.Status(word)
	}
}

// docGroups are Redis's names for the groups that it calls otherwise.
var docGroups = map[string]string{"key": "generic", "expiry": "generic", "transaction": "transactions", "zset": "sorted-set", "script": "scripting"}

func writeDocs(c *engine.Call, cmd *engine.Command) {
	group, renamed := docGroups[cmd.Group]
	if !renamed {
		group = cmd.Group
	}
	c.Out.BulkString(cmd.ProtocolName())
	c.Out.Map(4)
	writeStrings(c, "summary", cmd.Summary, "group", group, "complexity", complexity(cmd))
	if cmd.Subcommands != nil {
		writeStrings(c, "subcommands")
		c.Out.Map(len(cmd.Subcommands))
		for _, sub := range cmd.Subcommands {
			writeDocs(c, sub)
		}
		return
	}
	parts := syntaxParts(cmd.Syntax)
	writeStrings(c, "arguments")
	c.Out.Array(len(parts))
	for _, part := range parts {
		c.Out.Map(3)
		writeStrings(c, "name", part, "type", "string", "display_text", part)
	}
}

func complexity(cmd *engine.Command) string {
	var costs []string
	for _, cost := range cmd.Costs {
		costs = append(costs, cost.On+": "+cost.Is)
	}
	return cmp.Or(cmd.Cost, strings.Join(costs, ". "))
}

// syntaxParts splits at the blanks outside brackets, which is enough for redis-cli's hints.
func syntaxParts(syntax string) (parts []string) {
	depth := 0
	for word := range strings.FieldsSeq(syntax) {
		if depth > 0 {
			parts[len(parts)-1] += " " + word
		} else {
			parts = append(parts, word)
		}
		depth += strings.Count(word, "[") + strings.Count(word, "(") - strings.Count(word, "]") - strings.Count(word, ")")
	}
	return parts
}

// helpSubcommand makes the HELP that a command's errors point to.
func helpSubcommand(parent *engine.Command) *engine.Command {
	return &engine.Command{
		Name: parent.Name + " HELP", Arity: 2, Flags: anyTime, Cost: "O(1)",
		Summary: "Lists the subcommands of " + parent.Name + ".",
		Run: func(c *engine.Call, _ [][]byte) error {
			c.Out.Array(2 * len(parent.Subcommands))
			for _, sub := range parent.Subcommands {
				c.Out.Status(strings.TrimSpace(sub.Name + " " + sub.Syntax))
				c.Out.Status("    " + sub.Summary)
			}
			return nil
		},
	}
}
