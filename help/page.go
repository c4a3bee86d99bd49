package help

import (
	"cmp"
	"slices"
	"strings"

	"prevlen/engine"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// Page is the help on a command, a @group or a topic, or else the overview.
func (g Guide) Page(subject []string, style Style) (string, error) {
	const widest = 100 // longer lines of prose are hard to read
	p := &page{Guide: g, Style: style}
	p.Width = min(p.Width, widest)
	name := strings.ToLower(strings.Join(subject, " "))
	cmd, used := g.find(subject)
	if cmd == nil && len(subject) == 1 {
		cmd, used = g.find([]string{":" + name})
	}
	group := strings.TrimPrefix(name, "@")
	switch members := g.Group(cmp.Or(groupNames[group], group)); {
	case name == "":
		p.overview()
	case topicNamed(name) != "":
		p.topic(topicNamed(name))
	case cmd != nil && used == len(subject):
		p.command(cmd)
	case len(members) > 0:
		p.summaries(members...)
	default:
		return "", g.noPage(subject)
	}
	return p.String(), nil
}

func (g Guide) noPage(subject []string) error {
	last, name := len(subject)-1, strings.ToUpper(subject[0])
	switch cmd, _ := g.find(subject); {
	case cmd != nil:
	case g.Server.IsReal() && (lacks(name) || lookup(name) != nil):
		return lang.Errorf("%s is a Redis command that this server lacks", name)
	case lacks(name):
		return lang.Errorf("%s is a Redis command that this engine lacks; prevlen -u redis://HOST:PORT runs it on a real server", name)
	}
	if advice := didYouMean(Nearest(subject[last], g.subjects(subject[:last]))); advice != "" {
		return lang.Errorf("no help on %s; %s", strings.Join(subject, " "), advice)
	}
	return lang.Errorf("no help on %s; help alone lists what there is", strings.Join(subject, " "))
}

// subjects lists the words that help takes after some others.
func (g Guide) subjects(before []string) []string {
	if len(before) == 0 {
		subjects := slices.Concat(g.names(), topics)
		for _, group := range g.Groups() {
			subjects = append(subjects, "@"+group)
		}
		return subjects
	}
	if cmd, _ := g.find(before); cmd != nil && len(before) == 1 {
		return names(cmd.Subcommands)
	}
	return nil
}

// overview fits one screen: every list command, and one line of each other group.
func (p *page) overview() {
	var rows []row
	var others []string
	for _, group := range p.Groups() {
		members := strings.Join(names(p.Group(group)), " ")
		room := p.Width - len("@transaction  ") - 1
		if group != "list" && len(members) > room {
			members, _ = wrap.Cut(members, room-len(" ..."))
			members += " ..."
		}
		if len(Guide{}.Group(group)) > 0 {
			rows = append(rows, row{"@" + group, members})
		} else {
			others = append(others, "@"+group)
		}
	}
	if others != nil {
		rows = append(rows, row{lang.Sprintf("and more"), strings.Join(others, " ")})
	}
	p.rows("", append(rows, row{"shell", strings.Join(names(p.Shell), " ")}, row{lang.Sprintf("topics"), strings.Join(topics, " ")}))
	p.hang("", lang.Sprintf("Try help LREM, help @list or help ziplist."))
}

func (p *page) command(cmd *engine.Command) {
	p.summaries(cmd)
	if cmd.Subcommands != nil {
		p.blank()
		p.summaries(cmd.Subcommands...)
		return
	}
	if cmd.Name == "OBJECT ENCODING" && p.Server != nil {
		p.blank()
		p.encodingsInUse()
	}
	if costs := p.costs(cmd); costs != nil {
		p.blank()
		p.rows(margin, costs)
	}
	if cmd.Example != "" {
		p.blank()
		p.example(cmd.Example)
	}
}

// costs leaves out the encodings that a real server does not have.
func (p *page) costs(cmd *engine.Command) (rows []row) {
	if cmd.Cost != "" {
		return []row{{lang.Sprintf("Cost:"), lang.Text(cmd.Cost)}}
	}
	for _, cost := range cmd.Costs {
		on := strings.Split(cost.On, ", ")
		if p.Server.IsReal() {
			on = slices.DeleteFunc(on, func(name string) bool { return !p.Server.hasEncoding(cmd.Group, name) })
		}
		if len(on) > 0 {
			rows = append(rows, row{lang.Sprintf("Cost on %s:", strings.Join(on, ", ")), lang.Text(cost.Is)})
		}
	}
	return rows
}
