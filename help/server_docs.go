package help

import (
	"cmp"
	"slices"
	"strings"

	"prevlen/engine"
)

// fromDocs reads the reply to COMMAND DOCS, which came with Redis 7.
func (s *Server) fromDocs(reply []byte) (commands []*engine.Command) {
	for name, docs := range fields(reply) {
		if !isCommandName(name) {
			continue
		}
		about, syntax := fields(docs), syntaxWriter{}
		cmd := &engine.Command{
			Name:        strings.ToUpper(strings.ReplaceAll(name, "|", " ")),
			Syntax:      syntax.arguments(about["arguments"], " "),
			Group:       cmp.Or(groupNames[text(about["group"])], text(about["group"]), "server"),
			Summary:     text(about["summary"]),
			Cost:        text(about["complexity"]),
			Subcommands: s.fromDocs(about["subcommands"]),
		}
		if own := lookup(cmd.Name); own != nil {
			cmd.Group = own.Group
			if behavesAlike(own) { // our text has an example, a translation and the cost on each encoding
				described := *own
				described.Syntax = cmd.Syntax
				cmd = &described
			}
		}
		s.keyNames[cmd.Name], commands = syntax.keys, append(commands, cmd)
	}
	return inTableOrder(commands)
}

// A syntaxWriter spells the arguments of COMMAND DOCS as the command table would.
type syntaxWriter struct{ keys []string }

func (w *syntaxWriter) arguments(arguments []byte, separator string) string {
	var parts []string
	for _, argument := range elements(arguments) {
		parts = append(parts, w.argument(fields(argument)))
	}
	return strings.Join(parts, separator)
}

func (w *syntaxWriter) argument(about map[string][]byte) string {
	value := strings.ToLower(cmp.Or(text(about["display_text"]), text(about["name"])))
	switch text(about["type"]) {
	case "pure-token":
		value = ""
	case "key":
		w.keys = append(w.keys, value)
	case "block":
		value = w.arguments(about["arguments"], " ")
	case "oneof":
		value = "(" + w.arguments(about["arguments"], " | ") + ")"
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
