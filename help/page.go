package help

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"prevlen/engine"
)

// A topic's file has one paragraph to a block. An indented block is shown as it
// is, and a block of prompts is played.
//
//go:embed topics
var topicFiles embed.FS

var topics = []string{"quoting", "encodings", "scripts", "shell", "editing"}

// Page is the help on a command, a @group or a topic, or else the overview.
func (g Guide) Page(subject []string, style Style) (string, error) {
	p := &page{Guide: g, Style: style}
	name := strings.ToLower(strings.Join(subject, " "))
	cmd, used := g.find(subject)
	if cmd == nil && len(subject) == 1 {
		cmd, used = g.find([]string{":" + name})
	}
	switch group := g.Group(strings.TrimPrefix(name, "@")); {
	case name == "":
		p.overview()
	case slices.Contains(topics, name):
		p.topic(name)
	case cmd != nil && used == len(subject):
		p.command(cmd)
	case len(group) > 0 && name != "@":
		p.summaries(group)
	default:
		return "", g.noPage(subject)
	}
	return p.String(), nil
}

func (g Guide) noPage(subject []string) error {
	last := len(subject) - 1
	if engine.Lacks([]byte(subject[0])) {
		return fmt.Errorf("%s is a Redis command that this engine lacks; prevlen -u redis://HOST:PORT runs it on a real server",
			strings.ToUpper(subject[0]))
	}
	advice := "help alone lists what there is"
	if near := nearest(subject[last], g.subjects(subject[:last])); near != nil {
		advice = didYouMean("", near)
	}
	return fmt.Errorf("no help on %s; %s", strings.Join(subject, " "), advice)
}

// subjects lists the words that help takes after some others.
func (g Guide) subjects(before []string) []string {
	if len(before) == 0 {
		subjects := slices.Concat(names(distinct(g.commands())), topics)
		for _, group := range g.groups() {
			subjects = append(subjects, "@"+group)
		}
		return subjects
	}
	if cmd, _ := g.find(before); cmd != nil && len(before) == 1 {
		return names(g.subcommands(cmd))
	}
	return nil
}

func (p *page) overview() {
	const labelWidth = len("@transaction")
	for _, group := range Groups() {
		p.entry("@"+group, labelWidth, strings.Join(names(Guide{}.Group(group)), " "))
	}
	if more := p.groups()[len(Groups()):]; len(more) > 0 {
		p.entry("and more", labelWidth, "@"+strings.Join(more, " @"))
	}
	p.entry("shell", labelWidth, strings.Join(names(p.Shell), " "))
	p.blank()
	p.fill("", "Try help LREM, help @list, or help on a topic: "+strings.Join(topics, ", ")+".")
}

func (p *page) summaries(commands []*engine.Command) {
	for _, cmd := range commands {
		p.usage(cmd)
		p.fill("    ", cmd.Summary)
	}
}

func (p *page) command(cmd *engine.Command) {
	p.summaries([]*engine.Command{cmd})
	if cmd.Subcommands != nil {
		p.blank()
		p.summaries(p.subcommands(cmd))
		return
	}
	if costs := Costs(cmd); costs != nil {
		p.blank()
		for _, cost := range costs {
			p.entry("    "+cost.Label, len("    "+costs[len(costs)-1].Label), cost.Text)
		}
	}
	if cmd.Example != "" {
		p.blank()
		p.example(cmd.Example)
	}
}

// A Cost is how long a command takes, on one encoding or on any.
type Cost struct{ Label, Text string }

// Costs lists what is known of a command's cost.
func Costs(cmd *engine.Command) []Cost {
	switch {
	case cmd.LinkedCost != "":
		return []Cost{{"On a ziplist:", cmd.Cost}, {"On a linked list:", cmd.LinkedCost}}
	case cmd.Cost == "":
		return nil
	case cmd.Group == "list":
		return []Cost{{"On either encoding:", cmd.Cost}}
	}
	return []Cost{{"Cost:", cmd.Cost}}
}

func (p *page) topic(name string) {
	text, _ := topicFiles.ReadFile("topics/" + name + ".txt") // a test reads every topic
	for i, block := range strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n\n") {
		if i > 0 {
			p.blank()
		}
		switch {
		case strings.HasPrefix(block, prompt):
			p.example(strings.ReplaceAll(block, prompt, ""))
		case strings.HasPrefix(block, " "):
			p.WriteString(block + "\n")
		default:
			p.fill("", block)
		}
	}
	if name == "shell" {
		p.blank()
		p.summaries(p.Shell)
	}
}
