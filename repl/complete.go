package repl

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"prevlen/engine/resp"
	"prevlen/repl/lineedit"
	"prevlen/scripts"
)

// mostChoices bounds the keys or files offered at once.
const mostChoices = 200

func (a assistant) complete(head string) lineedit.Completion {
	start := afterPrompt(head)
	next := a.guide.Expect(head[start:])
	found := lineedit.Completion{Start: start + next.Start}
	for _, keyword := range next.Keywords {
		found.Choices = append(found.Choices, keyword+" ")
	}
	for _, placeholder := range next.Placeholders {
		choices := cmp.Or(a.shell.lesson, a.shell).choicesFor(placeholder, next.Typed)
		found.More = found.More || len(choices) > mostChoices
		found.Choices = append(found.Choices, choices[:min(len(choices), mostChoices)]...)
	}
	return found
}

func (s *Shell) choicesFor(placeholder, prefix string) []string {
	switch placeholder {
	case "key":
		return asChoices(s.keysWithPrefix(prefix, mostChoices+1), prefix)
	case "client":
		var names []string
		for _, c := range s.clients {
			names = append(names, c.name)
		}
		return asChoices(names, prefix)
	case "lesson":
		if lessons := asChoices(scripts.Lessons(), prefix); lessons != nil {
			return lessons
		}
		return fileChoices(prefix)
	case "file":
		return fileChoices(prefix)
	}
	return nil
}

// asChoices spells the values that begin with prefix as they must be typed.
func asChoices(values []string, prefix string) (choices []string) {
	slices.Sort(values)
	for _, value := range slices.Compact(values) {
		if strings.HasPrefix(value, prefix) {
			choices = append(choices, asWord(value)+" ")
		}
	}
	return choices
}

func asWord(value string) string { return string(resp.AppendWord(nil, []byte(value))) }

// fileChoices leaves a folder's name open, so that typing can go on inside it.
func fileChoices(prefix string) (choices []string) {
	dir, base := filepath.Split(prefix)
	entries, _ := os.ReadDir(resolve(".", dir)) // what cannot be read offers nothing
	for _, entry := range entries {
		name := entry.Name()
		hidden := name[0] == '.' && base == ""
		unspellable := resp.Text(name) != name // shlex has no \xNN
		if !strings.HasPrefix(name, base) || hidden || unspellable {
			continue
		}
		if info, err := os.Stat(resolve(".", dir+name)); err == nil && info.IsDir() {
			choices = append(choices, strings.TrimSuffix(asWord(dir+name+"/"), `"`))
		} else {
			choices = append(choices, asWord(dir+name)+" ")
		}
		if len(choices) > mostChoices {
			break
		}
	}
	return choices
}
