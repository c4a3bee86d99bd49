package engine

import (
	"bytes"
	"slices"
	"strings"
)

func commandCount(c *Client, _ [][]byte) error {
	c.out.Int(int64(len(table)))
	return nil
}

// named finds commands by their protocol names, with nil for an unknown one. No names means all.
func named(names [][]byte) []*Command {
	if len(names) == 0 {
		return table
	}
	found := make([]*Command, len(names))
	for i, name := range names {
		parent, sub, isSub := bytes.Cut(name, []byte("|"))
		if found[i] = Lookup(parent); found[i] != nil && isSub {
			found[i] = found[i].subcommand(sub)
		}
	}
	return found
}

func commandInfo(c *Client, names [][]byte) error {
	commands := named(names)
	c.out.Array(len(commands))
	for _, cmd := range commands {
		c.writeInfo(cmd)
	}
	return nil
}

func commandDocs(c *Client, names [][]byte) error {
	commands := slices.DeleteFunc(slices.Clone(named(names)), func(cmd *Command) bool { return cmd == nil })
	c.out.Map(len(commands))
	for _, cmd := range commands {
		c.writeDocs(cmd)
	}
	return nil
}

func (c *Client) writeInfo(cmd *Command) {
	if cmd == nil {
		c.out.Null()
		return
	}
	c.out.Array(10)
	c.out.BulkString(cmd.protocolName())
	c.out.Int(int64(cmd.Arity))
	var flags []string
	for bit, name := range flagNames {
		if cmd.flags&(1<<bit) != 0 {
			flags = append(flags, name)
		}
	}
	c.writeStatusSet(flags)
	c.out.Int(int64(cmd.keys.first))
	c.out.Int(int64(cmd.keys.last))
	c.out.Int(int64(cmd.keys.step))
	c.writeStatusSet(nil) // ACL categories,
	c.writeStatusSet(nil) // tips
	c.writeStatusSet(nil) // and key specifications serve ACLs and clusters
	c.out.Set(len(cmd.Subcommands))
	for _, sub := range cmd.Subcommands {
		c.writeInfo(sub)
	}
}

func (c *Client) writeStatusSet(words []string) {
	c.out.Set(len(words))
	for _, word := range words {
		c.out.Status(word)
	}
}

// docGroups are Redis's names for the groups that it calls otherwise.
var docGroups = map[string]string{"key": "generic", "expiry": "generic", "transaction": "transactions"}

func (c *Client) writeDocs(cmd *Command) {
	group, renamed := docGroups[cmd.Group]
	if !renamed {
		group = cmd.Group
	}
	c.out.BulkString(cmd.protocolName())
	c.out.Map(4)
	c.writeStrings("summary", cmd.Summary, "group", group, "complexity", cmd.Cost)
	if cmd.Subcommands != nil {
		c.writeStrings("subcommands")
		c.out.Map(len(cmd.Subcommands))
		for _, sub := range cmd.Subcommands {
			c.writeDocs(sub)
		}
		return
	}
	parts := syntaxParts(cmd.Syntax)
	c.writeStrings("arguments")
	c.out.Array(len(parts))
	for _, part := range parts {
		c.out.Map(3)
		c.writeStrings("name", part, "type", "string", "display_text", part)
	}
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
func helpSubcommand(parent *Command) *Command {
	return &Command{
		Name: parent.Name + " HELP", Arity: 2, flags: anyTime, Cost: "O(1)",
		Summary: "Lists the subcommands of " + parent.Name + ".",
		run: func(c *Client, _ [][]byte) error {
			c.out.Array(2 * len(parent.Subcommands))
			for _, sub := range parent.Subcommands {
				c.out.Status(strings.TrimSpace(sub.Name + " " + sub.Syntax))
				c.out.Status("    " + sub.Summary)
			}
			return nil
		},
	}
}
