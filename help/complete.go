package help

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"prevlen/engine/resp"
	"prevlen/help/lang"
)

// mostChoices bounds the keys or files offered at once.
const mostChoices = 200

// Values lists up to limit values of a kind that begin with prefix, and reports
// whether its search stopped short. The kinds are key, client, lesson and file.
// A folder's name ends with a slash.
type Values func(kind, prefix string, limit int) (values []string, partial bool)

// A Completion is the ways to finish the word before the cursor.
type Completion struct {
	Start   int      // the byte offset where that word begins
	Choices []string // whole replacements for it, each with any blank that should follow
	Insert  string   // what can replace it at once, if anything: the only choice, or how all begin
	Note    string   // says that there may be other choices
}

// Complete looks at head, the line up to the cursor.
func (g Guide) Complete(head string, values Values) Completion {
	l, c := split(head), Completion{Start: len(head)}
	if l.fault != nil && !l.fault.Unclosed {
		return c
	}
	before, typed := l.values, ""
	if last := len(before) - 1; l.inWord {
		c.Start, typed, before = l.words[last].Start, before[last], before[:last]
	}
	keywords, kinds := g.expected(before, typed)
	for _, keyword := range keywords {
		c.Choices = append(c.Choices, keyword+" ")
	}
	for _, kind := range kinds {
		c.addValues(kind, typed, values)
	}
	switch shared := sharedStart(c.Choices); {
	case c.Note != "": // a choice that is not listed may begin otherwise
	case len(c.Choices) == 1:
		c.Insert = c.Choices[0]
	case len(shared) >= len(head)-c.Start:
		c.Insert = shared
	}
	return c
}

// expected lists the keywords that begin with typed, in any case, and the kinds
// of value that may follow the words before it.
func (g Guide) expected(before []string, typed string) (keywords, kinds []string) {
	switch {
	case len(before) == 0:
		keywords, typed = g.names(), asciiColon(typed)
	case strings.EqualFold(before[0], "help"):
		keywords = g.subjects(before[1:])
	default:
		keywords, kinds = g.arguments(before)
	}
	keywords = slices.DeleteFunc(keywords, func(word string) bool { return !hasPrefixFold(word, typed) })
	slices.Sort(keywords)
	slices.Sort(kinds)
	return slices.Compact(keywords), slices.Compact(kinds)
}

func (g Guide) arguments(before []string) (keywords, kinds []string) {
	cmd, _ := g.find(before)
	left, _ := g.read(before)
	for _, s := range left.steps() {
		switch {
		case s.keyword:
			keywords = append(keywords, s.text)
		case strings.HasPrefix(cmd.Name, "CONFIG ") && s.text != "value":
			keywords = append(keywords, g.settings()...)
		case s.text == "command" || s.text == "command-name":
			keywords = append(keywords, names(g.table())...)
		case g.isKey(cmd.Name, s.text):
			kinds = append(kinds, "key")
		case strings.HasPrefix(cmd.Name, ":") && slices.Contains([]string{"client", "lesson", "file"}, s.text):
			kinds = append(kinds, s.text)
		}
	}
	return keywords, kinds
}

func (g Guide) settings() []string {
	if g.Server == nil {
		return settingNames()
	}
	return g.Server.settings
}

func (g Guide) isKey(command, argument string) bool {
	if g.Server != nil && g.Server.keyNames[command] != nil {
		return slices.Contains(g.Server.keyNames[command], argument)
	}
	return slices.Contains([]string{"key", "source", "destination", "newkey"}, argument)
}

// addValues spells each value as it must be typed.
func (c *Completion) addValues(kind, prefix string, values Values) {
	found, partial := values(kind, prefix, mostChoices+1)
	found = slices.DeleteFunc(slices.Clone(found), func(value string) bool {
		return !strings.HasPrefix(value, prefix) || kind == "file" && !offersFile(value, prefix)
	})
	if kind == "lesson" && len(found) == 0 {
		c.addValues("file", prefix, values)
		return
	}
	slices.Sort(found)
	found = slices.Compact(found)
	for _, value := range found[:min(len(found), mostChoices)] {
		word := string(resp.AppendWord(nil, []byte(value)))
		if kind == "file" && strings.HasSuffix(value, "/") {
			c.Choices = append(c.Choices, strings.TrimSuffix(word, `"`)) // left open, to go on inside the folder
		} else {
			c.Choices = append(c.Choices, word+" ")
		}
	}
	switch {
	case len(found) > mostChoices:
		c.Note = lang.Sprintf("(and more: type on to narrow the list)")
	case partial:
		c.Note = lang.Sprintf("(a partial list: not all of the server's keys were searched)")
	}
}

// offersFile leaves out hidden files unless asked, and names that would need
// \xNN, which shlex lacks.
func offersFile(name, prefix string) bool {
	_, typed := path.Split(prefix)
	return resp.Text(name) == name && (typed != "" || !strings.HasPrefix(path.Base(name), "."))
}

// sharedStart is what all choices begin with, short of half a rune or half an
// escape such as \x00.
func sharedStart(choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	shared := choices[0]
	for _, choice := range choices[1:] {
		for !strings.HasPrefix(choice, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	if at := strings.LastIndexByte(shared, '\\'); at >= 0 && len(shared)-at < len(`\x00`) {
		return shared[:at]
	}
	return shared
}
