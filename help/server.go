package help

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"prevlen/engine"
	"prevlen/engine/resp"
)

// FromDocs reads a real server's reply to COMMAND DOCS, for Guide.Server. An
// error reply gives no commands.
func FromDocs(reply []byte) (commands []*engine.Command) {
	for name, docs := range fields(reply) {
		if !plainName.MatchString(name) {
			continue
		}
		about := fields(docs)
		commands = append(commands, &engine.Command{
			Name:        strings.ToUpper(strings.ReplaceAll(name, "|", " ")),
			Syntax:      joinArguments(about["arguments"], " "),
			Group:       cmp.Or(groupNames[text(about["group"])], text(about["group"]), "server"),
			Summary:     text(about["summary"]),
			Cost:        text(about["complexity"]),
			Subcommands: FromDocs(about["subcommands"]),
		})
	}
	slices.SortFunc(commands, func(a, b *engine.Command) int { return strings.Compare(a.Name, b.Name) })
	return commands
}

var (
	plainName  = regexp.MustCompile(`^[\w.-]+(\|[\w.-]+)?$`)
	groupNames = map[string]string{"generic": "key", "transactions": "transaction"} // Redis's, and ours
)

func joinArguments(arguments []byte, separator string) string {
	var parts []string
	for _, argument := range elements(arguments) {
		parts = append(parts, argumentSyntax(fields(argument)))
	}
	return strings.Join(parts, separator)
}

// argumentSyntax writes one argument as the command table would.
func argumentSyntax(about map[string][]byte) string {
	var value string
	switch text(about["type"]) {
	case "pure-token":
	case "key":
		value = "key"
	case "block":
		value = joinArguments(about["arguments"], " ")
	case "oneof":
		value = "(" + joinArguments(about["arguments"], " | ") + ")"
	default:
		value = strings.ToLower(cmp.Or(text(about["display_text"]), text(about["name"])))
	}
	var flags []string
	for _, flag := range elements(about["flags"]) {
		flags = append(flags, text(flag))
	}
	syntax := strings.TrimSpace(strings.ToUpper(text(about["token"])) + " " + value)
	if slices.Contains(flags, "multiple_token") {
		value = syntax
	}
	const longestRepeat = 256 // or nested repeats could double the text at every level
	if slices.Contains(flags, "multiple") && len(value) <= longestRepeat {
		syntax += " [" + value + " ...]"
	}
	if !slices.Contains(flags, "optional") {
		return syntax
	}
	if text(about["type"]) == "oneof" && syntax == value {
		syntax = syntax[1 : len(syntax)-1]
	}
	return "[" + syntax + "]"
}

// elements splits a RESP array or map. Anything else has none.
func elements(reply []byte) (items [][]byte) {
	if len(reply) == 0 {
		return nil
	}
	for _, rest := resp.Next(reply); len(rest) > 0; {
		next := resp.Skip(rest, 1)
		items, rest = append(items, rest[:len(rest)-len(next)]), next
	}
	return items
}

func fields(reply []byte) map[string][]byte {
	byName, items := map[string][]byte{}, elements(reply)
	for i := 1; i < len(items); i += 2 {
		byName[text(items[i-1])] = items[i]
	}
	return byName
}

// text is a RESP string, made safe for a terminal.
func text(reply []byte) string {
	if len(reply) == 0 {
		return ""
	}
	value, _ := resp.Next(reply)
	return resp.Text(string(value.Text))
}
