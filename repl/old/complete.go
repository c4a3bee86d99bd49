package old

import (
	"cmp"
	"os"
	"path/filepath"

	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/scripts"
)

func (a assistant) complete(head string) help.Completion {
	start := afterPrompt(head)
	found := a.guide.Complete(head[start:], cmp.Or(a.shell.lesson, a.shell).values)
	found.Start += start
	return found
}

func (s *Shell) values(kind, prefix string, limit int) (values []string, partial bool) {
	switch kind {
	case "key":
		return s.keysWithPrefix(prefix, limit), false
	case "client":
		for _, c := range s.clients {
			values = append(values, c.name)
		}
	case "lesson":
		return scripts.Lessons(), false
	case "file":
		dir, _ := filepath.Split(prefix)
		entries, _ := os.ReadDir(resolve(".", dir)) // what cannot be read offers nothing
		for _, entry := range entries {
			name := dir + entry.Name()
			if info, err := os.Stat(resolve(".", name)); err == nil && info.IsDir() {
				name += "/"
			}
			values = append(values, name)
		}
	}
	return values, false
}

func asWord(value string) string { return string(resp.AppendWord(nil, []byte(value))) }
