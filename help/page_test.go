package help

import (
	"slices"
	"strings"
	"testing"

	"prevlen/engine"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/help/lang/langtest"
	"prevlen/repl/wrap"
)

func allCommands() (all []*engine.Command) {
	for _, cmd := range engineCommands() {
		all = append(append(all, cmd), cmd.Subcommands...)
	}
	return all
}

// This holds the table's syntax to its arity and its examples.
func TestSyntaxAgreesWithTheEngine(t *testing.T) {
	for _, cmd := range allCommands() {
		syntax := parseSyntax(cmd.Syntax)
		if syntax.String() != cmd.Syntax {
			t.Errorf("%s: %q parses as %q", cmd.Name, cmd.Syntax, syntax)
		}
		if fewest := len(strings.Fields(cmd.Name)) + required(syntax); cmd.Arity > 0 && fewest != cmd.Arity {
			t.Errorf("%s: its syntax needs %d words, and its arity is %d", cmd.Name, fewest, cmd.Arity)
		}
		for _, exchange := range Play(cmd.Example) {
			l := split(exchange.Line)
			left, _ := Guide{}.read(l.values)
			if l.fault != nil || !slices.ContainsFunc(left, func(s sequence) bool { return required(s) == 0 }) {
				t.Errorf("%s: %s does not fit its syntax", cmd.Name, exchange.Line)
			}
			if len(exchange.Reply) == 0 || resp.IsError(exchange.Reply) {
				t.Errorf("%s: %s gives %q", cmd.Name, exchange.Line, exchange.Reply)
			}
		}
	}
}

func required(s sequence) (n int) {
	for _, t := range s {
		if !t.optional {
			n++
		}
	}
	return n
}

func TestEveryPageFitsEightyColumns(t *testing.T) {
	for _, language := range []lang.Language{lang.English, lang.Chinese} {
		langtest.Speak(t, language)
		checkWidths(t)
	}
}

func checkWidths(t *testing.T) {
	style := Style{Width: 80, Reply: func(exchange Exchange) string {
		if resp.IsError(exchange.Reply) {
			t.Errorf("%s gives %q", exchange.Line, exchange.Reply)
		}
		return ""
	}}
	subjects := append(testGuide.subjects(nil), "")
	for _, cmd := range allCommands() {
		subjects = append(subjects, cmd.Name)
	}
	for _, subject := range subjects {
		page, err := testGuide.Page(strings.Fields(subject), style)
		if err != nil || strings.TrimSpace(page) == "" {
			t.Errorf("help %s: %q, %v", subject, page, err)
		}
		for line := range strings.Lines(page) {
			if wrap.Width(line) > style.Width {
				t.Errorf("help %s: too wide: %s", subject, line)
			}
		}
	}
}

func TestAdvice(t *testing.T) {
	const fallback = "help lists the commands; the shell's own begin with a colon"
	for line, want := range map[string]string{
		"LPSUH k a":              "did you mean LPUSH?",
		"gte k":                  "did you mean GET?",
		"pop k":                  "did you mean LPOP, RPOP or SPOP?",
		"lrnage k 0 1":           "did you mean LRANGE?",
		"save k":                 "did you mean :save?",
		"frobnicate k":           fallback,
		"$ redis-cli PING":       "leave out redis-cli and its flags, and start with the command's name",
		"XADD s * f v":           "",
		"LPUSH k":                "usage: LPUSH key element [element ...]",
		"linsert k sideways a b": "usage: LINSERT key BEFORE|AFTER pivot element",
		"lrange k a b":           "usage: LRANGE key start stop",
		"blpop a b":              "usage: BLPOP key [key ...] timeout",
		"config":                 "usage: CONFIG GET|SET|RESETSTAT|HELP",
		"config get":             "usage: CONFIG GET setting [setting ...]",
		"object encodnig k":      "did you mean OBJECT ENCODING?",
		"object freq k":          "usage: OBJECT ENCODING|HELP",
		"lset none 0 a":          "",
	} {
		exchange := Play(line)[0]
		failure, _ := resp.Next(exchange.Reply)
		if got := testGuide.Advice(exchange.Args, failure.Text); got != want {
			t.Errorf("%s: after %q, got %q, want %q", line, failure.Text, got, want)
		}
	}
}
