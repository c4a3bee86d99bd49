package help

import (
	"slices"
	"strconv"
	"strings"

	"prevlen/engine"
)

// fromInfo describes a server that lacks COMMAND DOCS. COMMAND gives only names,
// arities and the places of keys. If that is refused too, our own commands are
// the best guess.
func fromInfo(ask func(args ...string) []byte) (commands []*engine.Command) {
	containers := strings.Fields("ACL CLIENT CLUSTER COMMAND CONFIG LATENCY MEMORY MODULE OBJECT PUBSUB SCRIPT SLOWLOG XGROUP XINFO")
	for _, info := range elements(ask("COMMAND")) {
		about := elements(info)
		if len(about) < 5 || !isCommandName(text(about[0])) {
			continue
		}
		name, arity := strings.ToUpper(text(about[0])), number(about[1])
		cmd := &engine.Command{Name: name, Syntax: aritySyntax(arity, number(about[3]), number(about[4])), Group: "other"}
		if own := lookup(name); own != nil {
			cmd = forRealServer(own)
		}
		if arity > 0 { // such as EXPIRE, whose options came later
			cmd.Syntax = slices.DeleteFunc(parseSyntax(cmd.Syntax), func(t term) bool { return t.optional }).String()
		}
		if slices.Contains(containers, name) {
			cmd.Subcommands = fromHelp(name, ask(name, "HELP"))
		}
		commands = append(commands, cmd)
	}
	if commands == nil {
		for _, own := range engineCommands() {
			commands = append(commands, forRealServer(own))
		}
	}
	return inTableOrder(commands)
}

// forRealServer copies one of our commands, less any text that is only true of our engine.
func forRealServer(own *engine.Command) *engine.Command {
	if behavesAlike(own) {
		return new(*own)
	}
	return &engine.Command{Name: own.Name, Syntax: own.Syntax, Group: own.Group}
}

// aritySyntax counts places from 1. A negative arity is a minimum, and a
// negative lastKey counts from the end.
func aritySyntax(arity, firstKey, lastKey int) string {
	const most = 16
	name := func(place int) string {
		if firstKey > 0 && place >= firstKey && (place <= lastKey || lastKey < 0) {
			return "key"
		}
		return "arg"
	}
	var words []string
	for place := 1; place < min(max(arity, -arity), most); place++ {
		words = append(words, name(place))
	}
	if arity < 0 {
		words = append(words, "["+name(len(words)+1)+" ...]")
	}
	return strings.Join(words, " ")
}

// fromHelp reads a reply such as CONFIG HELP's. After a heading, a subcommand has
// a line like "GET <pattern>", and then its summary: indented below, or before
// Redis 6.2 after " -- ".
func fromHelp(container string, reply []byte) (subcommands []*engine.Command) {
	var current *engine.Command
	for i, element := range elements(reply) {
		line := text(element)
		usage, summary, _ := strings.Cut(line, " -- ")
		name, syntax, _ := strings.Cut(strings.NewReplacer("<", "", ">", "").Replace(usage), " ")
		switch {
		case name == "" && current != nil:
			current.Summary = strings.TrimSpace(current.Summary + " " + strings.TrimSpace(line))
		case i == 0 || !isCommandName(name) || named(subcommands, name) != nil:
			current = nil
		default:
			current = &engine.Command{Name: container + " " + strings.ToUpper(name), Syntax: strings.TrimSpace(syntax), Summary: summary}
			subcommands = append(subcommands, current)
		}
	}
	return subcommands
}

func number(reply []byte) int {
	n, _ := strconv.Atoi(text(reply))
	return n
}
