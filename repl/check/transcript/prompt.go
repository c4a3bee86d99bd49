package transcript

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/google/shlex"

	"prevlen/engine/resp"
)

// A Prompt is what stands before a command, such as "127.0.0.1:6379[1]>".
type Prompt struct {
	Client  string // "alice" in "alice@redis>"
	Address string // the host and port, if it shows them
	DB      int    // NoDB if the prompt does not tell

	name   string // "" for a bare ">"
	margin int    // the width of its indentation and Markdown quote marks
}

// NoDB is the database of a prompt that names none.
const NoDB = -1

// cutPrompt splits a line at the ">" of any prompt. It returns where the command begins.
func cutPrompt(line string) (p Prompt, start int, found bool) {
	const longestName = 200
	if !containsAny(line, ">", "＞") {
		return p, 0, false
	}
	text := strings.TrimLeftFunc(line, func(r rune) bool { return r == '>' || isSpace(r) })
	p = Prompt{DB: NoDB, margin: len(line) - len(text)}
	end := strings.IndexAny(text[:min(len(text), longestName)], ">＞")
	if end > 0 && p.readName(strings.TrimSuffix(text[:end], `\`)) { // Markdown editors escape the mark
		command, _ := cutAnyPrefix(text[end:], ">", "＞")
		return p, len(line) - len(command), true
	}
	mark := strings.LastIndexByte(line[:p.margin], '>')
	if mark < 0 || strings.HasSuffix(line[:mark], ">>") { // Python's prompt
		return p, 0, false
	}
	return Prompt{DB: NoDB, margin: mark}, mark + 1, true
}

func (p *Prompt) readName(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(name, "(subscribed mode)"), "(TX)")
	name = strings.TrimSuffix(name, " ")
	if host, found := cutAnyPrefix(name, "redis ", "valkey "); found && strings.ContainsAny(host, ":/") {
		name = host
	}
	if name == "" || name != "not connected" && strings.ContainsFunc(name, isNotInName) || strings.HasSuffix(name, "-") {
		return false
	}
	if open := strings.LastIndexByte(name, '['); open > 0 && strings.HasSuffix(name, "]") {
		if db, err := strconv.Atoi(name[open+1 : len(name)-1]); err == nil {
			name, p.DB = name[:open], db
		}
	}
	p.name = name
	if client, found := strings.CutSuffix(name, "@redis"); found {
		p.Client = client
	} else if port, ok := p.port(); ok && port >= 1024 {
		p.Address = strings.Replace(name, "localhost", "127.0.0.1", 1)
	}
	return true
}

func isNotInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-:@/[]()", r)
}

func (p *Prompt) port() (port int, ok bool) {
	colon := strings.LastIndexByte(p.name, ':')
	if colon <= 0 {
		return 0, false
	}
	port, err := strconv.Atoi(p.name[colon+1:])
	return port, err == nil
}

// graphical knows the consoles of desktop clients, which show the database in place of a port.
func (p *Prompt) graphical() bool {
	db, ok := p.port()
	return ok && db < 16
}

// familiar reports whether only a Redis shell has such a prompt.
func (p *Prompt) familiar() bool {
	return p.Address != "" || p.Client != "" || p.name == "redis" || p.name == "valkey"
}

// foreign knows the shells whose SET and SELECT are not Redis's.
func (p *Prompt) foreign() bool {
	return slices.Contains([]string{"mysql", "mariadb", "sqlite", "sql", "cqlsh", "hive", "psql"}, strings.ToLower(p.name))
}

// cutRedisCLI reads a line of a system shell such as "$ redis-cli -n 1 LLEN jobs".
func cutRedisCLI(line string) (p Prompt, command string, found bool) {
	before, rest, found := strings.Cut(line, "redis-cli ")
	before = strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(before, "./"), "src/"), " ")
	if !found || before != "" && !strings.ContainsAny(before[len(before)-1:], "$#%") || strings.ContainsAny(rest, "$`|<>&;\\") {
		return p, "", false
	}
	words, err := shlex.Split(rest)
	if err != nil {
		return p, "", false
	}
	host, port := "127.0.0.1", "6379"
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		flag := words[0]
		words = words[1:]
		if flag == "-c" || flag == "--raw" || flag == "--no-raw" {
			continue
		}
		if len(words) == 0 {
			return p, "", false
		}
		switch flag {
		case "-h":
			host = words[0]
		case "-p":
			port = words[0]
		case "-n":
			p.DB, _ = strconv.Atoi(words[0])
		case "-a", "--user":
		default:
			return p, "", false
		}
		words = words[1:]
	}
	db := p.DB
	p.readName(host + ":" + port)
	p.DB = db
	return p, Spell(words), len(words) > 0
}

// Spell writes a command as one would type it.
func Spell(words []string) string {
	var line []byte
	for i, word := range words {
		if i > 0 {
			line = append(line, ' ')
		}
		line = resp.AppendWord(line, []byte(word))
	}
	return string(line)
}
