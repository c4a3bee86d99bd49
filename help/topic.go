package help

import (
	"embed"
	"slices"
	"strings"

	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// A topic's file has blocks, with blank lines between them. A block of prompts
// is played. One indented by four is a diagram, and one indented by two is a
// table, whose columns are parted by two blanks or more. The rest is prose.
//
//go:embed topics
var topicFiles embed.FS

var topics = []string{
	"encodings", "ziplist", "linkedlist", "cascade", "quicklist", "listpack", "glossary",
	"quoting", "scripts", "shell", "editing",
}

// topicNamed also takes the Chinese terms. It returns "" for no topic.
func topicNamed(name string) string {
	if slices.Contains(topics, name) {
		return name
	}
	return map[string]string{
		"编码": "encodings", "压缩列表": "ziplist", "双端链表": "linkedlist", "连锁更新": "cascade", "快速列表": "quicklist",
		"术语": "glossary", "紧凑列表": "glossary", "跳表": "glossary", "整数集合": "glossary", "skiplist": "glossary", "intset": "glossary",
	}[name]
}

func topicBlocks(name string) []string {
	text, _ := topicFiles.ReadFile("topics/" + name + ".txt") // a test reads every topic
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n\n")
}

func tableRows(block string) (rows []row) {
	for line := range strings.Lines(block) {
		label, text, _ := strings.Cut(strings.TrimSpace(line), "  ")
		rows = append(rows, row{label, strings.TrimSpace(text)})
	}
	return rows
}

func paragraph(block string) string { return wrap.Join(strings.Split(block, "\n")...) }

func (p *page) topic(name string) {
	if name == "encodings" && p.Server != nil {
		p.encodingsInUse()
	}
	for _, block := range topicBlocks(name) {
		if p.Server.IsReal() && strings.Contains(block, prompt+"CONFIG SET") {
			continue // those settings are our engine's, and nobody should copy them to a shared server
		}
		if p.Len() > 0 {
			p.blank()
		}
		p.block(block)
	}
	if name == "shell" {
		p.blank()
		p.summaries(p.Shell...)
	}
}

func (p *page) block(block string) {
	switch {
	case strings.HasPrefix(block, prompt):
		p.example(strings.ReplaceAll(block, prompt, ""))
	case strings.HasPrefix(block, margin):
		p.WriteString(block + "\n")
	case strings.HasPrefix(block, " "):
		rows := tableRows(block)
		for i := range rows {
			rows[i].text = lang.Text(rows[i].text)
		}
		p.rows("  ", rows)
	default:
		p.hang("", lang.Text(paragraph(block)))
	}
}

func (p *page) encodingsInUse() {
	p.hang("", lang.Sprintf("This server has the encodings of Redis %s:", p.Server.version))
	p.rows(margin, encodings(p.Server.version))
}
