package help

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine"
	"prevlen/engine/encoding"
	"prevlen/engine/resp"
)

// A Server is what a server has said of itself.
type Server struct {
	settings []string
	version  encoding.Version // whose encodings it has

	// These are empty for our own engine.
	commands []*engine.Command
	keyNames map[string][]string // by command, the arguments that are keys
}

// AskServer learns the commands, settings and encodings of our engine or of a
// real server. ask returns a RESP reply, or nil if there is none. The result is
// nil if the server cannot be reached or wants a password first.
func AskServer(ask func(args ...string) []byte) *Server {
	reply := ask("CONFIG", "GET", "*")
	if len(reply) == 0 || strings.HasPrefix(text(reply), "NOAUTH") {
		return nil
	}
	s, settings := &Server{}, fields(reply)
	for name := range settings {
		s.settings = append(s.settings, name)
	}
	if version, ours := settings["encodings"]; ours {
		s.version, _ = encoding.ParseVersion(text(version))
		return s
	}
	s.version, s.keyNames = versionOf(text(ask("INFO", "server"))), map[string][]string{}
	s.commands = s.fromDocs(ask("COMMAND", "DOCS"))
	if s.commands == nil {
		s.commands = fromInfo(ask("COMMAND"))
	}
	return s
}

func (s *Server) isReal() bool { return s != nil && s.commands != nil }

// versionOf reads INFO. Lists became quicklists in 3.2, and listpacks came in 7.
func versionOf(info string) encoding.Version {
	_, release, _ := strings.Cut(info, "redis_version:")
	switch {
	case strings.HasPrefix(release, "2."), strings.HasPrefix(release, "3.0."):
		return encoding.Redis30
	case len(release) > 1 && release[1] == '.' && release[0] < '7':
		return encoding.Redis62
	}
	return encoding.Redis8
}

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

// groupNames maps Redis's names to ours.
var groupNames = map[string]string{"generic": "key", "transactions": "transaction", "sorted-set": "zset"}

// behavesAlike is false for commands that describe or manage the server itself,
// where our text would be about our engine.
func behavesAlike(own *engine.Command) bool {
	return own.Subcommands == nil && !slices.Contains([]string{"server", "connection", "scripting"}, own.Group)
}

// fromInfo reads the reply to COMMAND, which gives only names and arities. If
// that is refused too, our own commands are the best guess.
func fromInfo(reply []byte) (commands []*engine.Command) {
	for _, info := range elements(reply) {
		about := elements(info)
		if len(about) < 2 || !isCommandName(text(about[0])) {
			continue
		}
		name := strings.ToUpper(text(about[0]))
		arity, _ := strconv.Atoi(text(about[1]))
		commands = append(commands, cmp.Or(lookup(name), &engine.Command{Name: name, Syntax: aritySyntax(arity), Group: "other"}))
	}
	if commands == nil {
		commands = slices.Clone(engineCommands())
	}
	for i, cmd := range commands {
		commands[i] = withoutOwnText(cmd)
	}
	return inTableOrder(commands)
}

func aritySyntax(arity int) string {
	const most = 16
	if arity < 0 {
		return strings.Repeat("arg ", min(-(arity+1), most)) + "[arg ...]"
	}
	return strings.TrimSpace(strings.Repeat("arg ", min(max(arity, 1)-1, most)))
}

// withoutOwnText keeps only the syntax of a command that differs on a real server.
func withoutOwnText(own *engine.Command) *engine.Command {
	if behavesAlike(own) && !strings.Contains(own.Name, " ") {
		return own
	}
	bare := &engine.Command{Name: own.Name, Syntax: own.Syntax, Group: own.Group}
	for _, sub := range own.Subcommands {
		bare.Subcommands = append(bare.Subcommands, withoutOwnText(sub))
	}
	return bare
}

// inTableOrder puts the commands that we have first, and the rest by name.
func inTableOrder(commands []*engine.Command) []*engine.Command {
	rank := map[string]int{}
	for i, own := range engineCommands() {
		rank[own.Name] = i - len(engineCommands())
	}
	slices.SortFunc(commands, func(a, b *engine.Command) int {
		return cmp.Or(rank[a.Name]-rank[b.Name], strings.Compare(a.Name, b.Name))
	})
	return commands
}

func isCommandName(name string) bool {
	return name != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_.-|") == ""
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
