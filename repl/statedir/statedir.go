// Package statedir says where the shell keeps what it remembers between runs.
package statedir

import (
	"os"
	"path/filepath"
)

// Path is where a file of that name belongs. It fails if the user has no home.
func Path(name ...string) (string, error) {
	folder := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(folder) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		folder = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(folder, "prevlen", filepath.Join(name...)), nil
}
