package help

import (
	"cmp"
	"slices"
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
		s.commands = fromInfo(ask)
	}
	return s
}

// IsReal is false for our own engine, and if the server has not answered.
func (s *Server) IsReal() bool { return s != nil && s.commands != nil }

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

// encodings lists, by type, the forms that a version stores values in.
func encodings(version encoding.Version) []row {
	list, small, set := "ziplist, linkedlist", "ziplist", "intset, hashtable"
	switch version {
	case encoding.Redis62:
		list = "quicklist"
	case encoding.Redis8:
		list, small, set = "listpack, quicklist", "listpack", "intset, listpack, hashtable"
	}
	return []row{
		{"list", list}, {"string", "int, embstr, raw"}, {"hash", small + ", hashtable"}, {"set", set}, {"zset", small + ", skiplist"},
	}
}

func (s *Server) hasEncoding(valueType, name string) bool {
	return slices.ContainsFunc(encodings(s.version), func(r row) bool { return r.label == valueType && strings.Contains(r.text, name) })
}

// groupNames maps Redis's names to ours.
var groupNames = map[string]string{"generic": "key", "transactions": "transaction", "sorted-set": "zset", "sorted_set": "zset", "scripting": "script"}

// behavesAlike is false for commands that describe or manage the server itself,
// where our text would be about our engine.
func behavesAlike(own *engine.Command) bool {
	return own.Subcommands == nil && !slices.Contains([]string{"server", "connection", "script"}, own.Group)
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
