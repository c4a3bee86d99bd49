package document

import "strings"

// readRST takes what is indented under "::" or a code directive for code.
func (r *reader) readRST() {
	const none = -1
	opener := none // the indentation of the line that opened a code block
	for line := range r.sourceLines() {
		content := strings.TrimSpace(line.Text)
		indent := len(line.Text) - len(strings.TrimLeft(line.Text, " \t"))
		switch {
		case opener != none && (content == "" || indent > opener):
			line.Block = r.blocks
		case opensCode(content):
			opener = indent
			r.blocks++
		default:
			opener = none
			line.Heading = len(content) >= 3 && strings.ContainsAny(content[:1], "=-~^*#+") && strings.Trim(content, content[:1]) == ""
		}
		r.add(line)
	}
}

func opensCode(line string) bool {
	directive, isDirective := strings.CutPrefix(line, ".. ")
	if !isDirective {
		return strings.HasSuffix(line, "::")
	}
	name, _, _ := strings.Cut(directive, "::")
	return name == "code" || name == "code-block" || name == "sourcecode" || name == "parsed-literal"
}
