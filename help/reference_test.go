package help_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/help"
	"prevlen/repl/format"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../docs/commands.md"
	want := reference()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/commands.md is missing or stale; run: go test ./help -update")
	}
}

const introduction = `# Commands

<!-- Generated from the command table by: go test ./help -update -->

These are the commands of the embedded engine. At the prompt, ` + "`help LREM`" + ` shows the same entry.

In a syntax line, ` + "`UPPER`" + ` is a keyword in any case, ` + "`lower`" + ` stands for a value, ` + "`[ ]`" + ` is optional,
` + "`|`" + ` is a choice and ` + "`...`" + ` repeats. N is the length of the list, unless the cost says otherwise.

Each example starts from an empty engine, and has commands on the left and replies on the right.
At the prompt, the first one looks like this:

`

func reference() string {
	var page strings.Builder
	page.WriteString(introduction + "```\n")
	for _, exchange := range help.Play(commands.Table().Commands()[0].Example) {
		page.WriteString("redis> " + exchange.Line + "\n" + reply(exchange))
	}
	page.WriteString("```\n\n| Group | Commands |\n|---|---|\n")
	for _, group := range (help.Guide{}).Groups() {
		var links []string
		for _, cmd := range (help.Guide{}).Group(group) {
			links = append(links, fmt.Sprintf("[%s](#%s)", cmd.Name, strings.ToLower(cmd.Name)))
		}
		fmt.Fprintf(&page, "| %s | %s |\n", group, strings.Join(links, " "))
	}
	for _, group := range (help.Guide{}).Groups() {
		fmt.Fprintf(&page, "\n## %s commands\n", strings.ToUpper(group[:1])+group[1:])
		for _, cmd := range (help.Guide{}).Group(group) {
			writeEntry(&page, "###", cmd)
		}
	}
	return page.String()
}

func writeEntry(page *strings.Builder, heading string, cmd *engine.Command) {
	prose := strings.NewReplacer("*", `\*`, "<", `\<`)
	fmt.Fprintf(page, "\n%s %s\n\n`%s`\n\n%s\n", heading, cmd.Name, help.Usage(cmd), prose.Replace(cmd.Summary))
	for i, cost := range (help.Guide{}).Costs(cmd) {
		if i == 0 {
			page.WriteString("\n")
		}
		fmt.Fprintf(page, "- %s %s\n", cost.Label, prose.Replace(cost.Text))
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
		width = max(width, runewidth.StringWidth(exchange.Line))
	}
	for _, exchange := range exchanges {
		left := exchange.Line
		for line := range strings.Lines(reply(exchange)) {
			table.WriteString(strings.TrimRight(runewidth.FillRight(left, width+4)+line, " \r\n") + "\n")
			left = ""
		}
	}
	return table.String()
}

func reply(exchange help.Exchange) string {
	text, _ := new(format.Formatter).Append(nil, exchange.Args, exchange.Reply)
	return string(text)
}
