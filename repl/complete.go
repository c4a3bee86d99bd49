package repl

import (
	"os"
	"path/filepath"

	"prevlen/repl/disk"
	"prevlen/scripts"
)

// filesAndLessons lists for Tab what the shell cannot.
func filesAndLessons(kind, prefix string, _ int) (names []string, partial bool) {
	if kind == "lesson" {
		return scripts.Lessons(), false
	}
	typed, _ := filepath.Split(prefix)
	dir := disk.Files{}.Resolve(".", typed)
	entries, _ := os.ReadDir(dir) // what cannot be read offers nothing
	for _, entry := range entries {
		name := typed + entry.Name()
		if info, err := os.Stat(filepath.Join(dir, entry.Name())); err == nil && info.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	return names, false
}
