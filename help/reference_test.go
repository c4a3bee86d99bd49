package help_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/help"
	"prevlen/repl/format"
	"prevlen/repl/wrap"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md and docs/commands")

func TestReferenceIsCurrent(t *testing.T) {
	pages := map[string]string{filepath.FromSlash("../docs/commands.md"): index()}
	for _, group := range (help.Guide{}).Groups() {
		pages[filepath.Join("../docs/commands", group+".md")] = groupPage(group)
	}
	for path, want := range pages {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s is missing or stale; run: go test ./help -update", path)
		}
	}
	found, _ := filepath.Glob("../docs/commands/*")
	for _, path := range found {
		if pages[path] == "" {
			t.Errorf("%s belongs to no group", path)
		}
	}
}

const generated = "<!-- Generated from the command table by: go test ./help -update -->"

const introduction = `# Commands

` + generated + `

These are the commands of the embedded engine, a page for each group. At the prompt, ` + "`help LREM`" + ` shows the same entry.

In a syntax line, ` + "`UPPER`" + ` is a keyword in any case, ` + "`lower`" + ` stands for a value, ` + "`[ ]`" + ` is optional,
` + "`|`" + ` is a choice and ` + "`...`" + ` repeats. Costs are those of Redis, on each encoding.
N is the number of elements, fields or members of the value, unless the cost says otherwise.

Each example starts from an empty engine, and has commands on the left and replies on the right.
At the prompt, the first one looks like this:

`

func index() string {
	var page strings.Builder
	page.WriteString(introduction + "```\n")
	for _, exchange := range help.Play(commands.Table().Commands()[0].Example) {
		page.WriteString("redis> " + exchange.Line + "\n" + reply(exchange))
	}
	page.WriteString("```\n\n| Group | Commands |\n|---|---|\n")
	for _, group := range (help.Guide{}).Groups() {
		var links []string
		for _, cmd := range (help.Guide{}).Group(group) {
			links = append(links, fmt.Sprintf("[%s](commands/%s.md#%s)", cmd.Name, group, strings.ToLower(cmd.Name)))
		}
		fmt.Fprintf(&page, "| [%s](commands/%[1]s.md) | %s |\n", group, strings.Join(links, " "))
	}
	return page.String()
}

func groupPage(group string) string {
	var page strings.Builder
	title := strings.Replace(strings.ToUpper(group[:1])+group[1:], "Zset", "Sorted set", 1)
	fmt.Fprintf(&page, "# %s commands\n\n%s\n\n[The index](../commands.md) explains the notation.\n", title, generated)
	for _, cmd := range (help.Guide{}).Group(group) {
		writeEntry(&page, "##", cmd)
	}
	return page.String()
}

func writeEntry(page *strings.Builder, heading string, cmd *engine.Command) {
	prose := strings.NewReplacer("*", `\*`, "<", `\<`)
	fmt.Fprintf(page, "\n%s %s\n\n`%s`\n\n%s\n", heading, cmd.Name, help.Usage(cmd), prose.Replace(cmd.Summary))
	if cmd.Cost != "" {
		fmt.Fprintf(page, "\nCost: %s\n", prose.Replace(cmd.Cost))
	}
	if cmd.Costs != nil {
		page.WriteString("\n| Encoding | Cost |\n|---|---|\n")
	}
	for _, cost := range cmd.Costs {
		fmt.Fprintf(page, "| %s | %s |\n", cost.On, prose.Replace(cost.Is))
	}
	if cmd.Example != "" {
		page.WriteString("\n```\n" + sideBySide(help.Play(cmd.Example)) + "```\n")
	}
	for _, sub := range cmd.Subcommands {
		if !strings.HasSuffix(sub.Name, " HELP") {
			writeEntry(page, heading+"#", sub)
		}
	}
}

// sideBySide has no prompts, or `prevlen check` would run all examples on one engine.
func sideBySide(exchanges []help.Exchange) string {
	var table strings.Builder
	width := 0
	for _, exchange := range exchanges {
		width = max(width, wrap.Width(exchange.Line))
	}
	for _, exchange := range exchanges {
		left := exchange.Line
		for line := range strings.Lines(reply(exchange)) {
			table.WriteString(strings.TrimRight(wrap.Pad(left, width+4)+line, " \r\n") + "\n")
			left = ""
		}
	}
	return table.String()
}

func reply(exchange help.Exchange) string {
	text, _ := new(format.Formatter).Append(nil, exchange.Args, exchange.Reply)
	return string(text)
}
