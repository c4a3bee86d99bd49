// Package help explains commands, all from the engine's command table: hints
// and completions for a line being typed, advice after an error, and the pages
// of `help`.
package help

import (
	"slices"
	"strings"

	"prevlen/engine"
)

// A Guide knows the engine's commands, and any others that it is given.
type Guide struct {
	Shell  []*engine.Command // the shell's own, such as :show
	Server []*engine.Command // a real server's, for those that the engine lacks
}

// commands lists them so that, of two with one name, the one that runs is first.
func (g Guide) commands() []*engine.Command {
	return slices.Concat(g.Shell, engine.Commands(), g.Server)
}

// find returns the command or subcommand that words begin with, and how many
// of them name it.
func (g Guide) find(words []string) (cmd *engine.Command, used int) {
	for _, name := range words[:min(len(words), 2)] {
		among := g.commands()
		if cmd != nil {
			among = g.subcommands(cmd)
		}
		at := slices.IndexFunc(among, func(c *engine.Command) bool { return strings.EqualFold(lastName(c), name) })
		if at < 0 {
			break
		}
		cmd, used = among[at], used+1
	}
	return cmd, used
}

func (g Guide) subcommands(parent *engine.Command) (all []*engine.Command) {
	for _, cmd := range g.commands() {
		if cmd.Name == parent.Name {
			all = append(all, cmd.Subcommands...)
		}
	}
	return distinct(all)
}

func distinct(commands []*engine.Command) []*engine.Command {
	seen := map[string]bool{}
	return slices.DeleteFunc(commands, func(cmd *engine.Command) bool {
		name := strings.ToUpper(cmd.Name)
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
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

// syntax is what may follow a command's name.
func (g Guide) syntax(cmd *engine.Command) string {
	if cmd.Subcommands != nil {
		return strings.Join(names(g.subcommands(cmd)), "|")
	}
	return cmd.Syntax
}

// Usage is a command's name and syntax.
func (g Guide) Usage(cmd *engine.Command) string {
	return strings.TrimSpace(cmd.Name + " " + g.syntax(cmd))
}

// Groups lists the groups of the engine's commands, in the table's order.
func Groups() []string { return Guide{}.groups() }

// groups lists the engine's, and then any others.
func (g Guide) groups() (groups []string) {
	for _, cmd := range slices.Concat(engine.Commands(), g.Server) {
		if !slices.Contains(groups, cmd.Group) {
			groups = append(groups, cmd.Group)
		}
	}
	return groups
}

// Group lists the commands of one group.
func (g Guide) Group(name string) []*engine.Command {
	return distinct(slices.DeleteFunc(g.commands(), func(cmd *engine.Command) bool { return cmd.Group != name }))
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
