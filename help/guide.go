// Package help explains commands, from the engine's command table or from a
// real server's: hints and completions for a line being typed, advice after an
// error, and the pages of `help`. Nothing in it needs a terminal.
package help

import (
	"cmp"
	"slices"
	"strings"

	"prevlen/engine"
)

// A Guide describes the commands that can be typed. The zero Guide knows the engine's.
type Guide struct {
	Shell  []*engine.Command // the shell's own, such as :show
	Server *Server           // what the server has said of itself, or nil
}

// table lists the commands that the server has.
func (g Guide) table() []*engine.Command {
	if g.Server.IsReal() {
		return g.Server.commands
	}
	return engineCommands()
}

// find returns the command or subcommand that words begin with, and how many
// of them name it. Of two with one name, the shell's is the one that runs.
func (g Guide) find(words []string) (cmd *engine.Command, used int) {
	if len(words) == 0 {
		return nil, 0
	}
	name := asciiColon(words[0])
	cmd = cmp.Or(named(g.Shell, name), named(g.table(), name))
	switch {
	case cmd == nil:
		return nil, 0
	case len(words) > 1 && named(cmd.Subcommands, words[1]) != nil:
		return named(cmd.Subcommands, words[1]), 2
	}
	return cmd, 1
}

// asciiColon undoes what a Chinese input method makes of a shell command's colon.
func asciiColon(name string) string { return strings.Replace(name, "：", ":", 1) }

func named(commands []*engine.Command, name string) *engine.Command {
	for _, cmd := range commands {
		if strings.EqualFold(lastName(cmd), name) {
			return cmd
		}
	}
	return nil
}

// lastName is GET for CONFIG GET, and the whole name of a plain command.
func lastName(cmd *engine.Command) string { return cmd.Name[strings.LastIndex(cmd.Name, " ")+1:] }

func names(commands []*engine.Command) []string {
	names := make([]string, len(commands))
	for i, cmd := range commands {
		names[i] = lastName(cmd)
	}
	return names
}

// names lists every word that can begin a line.
func (g Guide) names() []string {
	shadowed := func(name string) bool { return named(g.Shell, name) != nil }
	return append(names(g.Shell), slices.DeleteFunc(names(g.table()), shadowed)...)
}

// syntaxOf is what may follow a command's name.
func syntaxOf(cmd *engine.Command) string {
	if cmd.Subcommands != nil {
		return strings.Join(names(cmd.Subcommands), "|")
	}
	return cmd.Syntax
}

// Usage is a command's name and syntax.
func Usage(cmd *engine.Command) string { return strings.TrimSpace(cmd.Name + " " + syntaxOf(cmd)) }

// Groups lists the groups of commands in the table's order, which has lists first.
func (g Guide) Groups() (groups []string) {
	for _, cmd := range g.table() {
		if !slices.Contains(groups, cmd.Group) {
			groups = append(groups, cmd.Group)
		}
	}
	return groups
}

// Group lists the commands of one group.
func (g Guide) Group(name string) []*engine.Command {
	return slices.DeleteFunc(slices.Clone(g.table()), func(cmd *engine.Command) bool { return cmd.Group != name })
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
