package old

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"prevlen/engine/commands"
	"prevlen/engine/resp"
)

func loadCommand(ctx context.Context, s *Shell, at place, args []string) error {
	return s.replayFile(ctx, resolve(at.dir, args[0]), at.echo || at.typed && s.options.Echo)
}

// resolve finds a path from dir, or from home if it begins with ~/. It never returns "-".
func resolve(dir, path string) string {
	if rest, fromHome := strings.CutPrefix(path, "~/"); fromHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if path == "-" {
		return "./-"
	}
	return path
}

func saveCommand(_ context.Context, s *Shell, at place, args []string) error {
	if !at.typed {
		return errors.New(":save works only at the prompt, so that replaying a script never writes to disk")
	}
	names := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--force" })
	if len(names) != 1 {
		return errUsage
	}
	path := resolve("", names[0])
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // replace the file, not the link to it
	}
	switch info, err := os.Lstat(path); {
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", names[0])
	case err == nil && len(args) == 1:
		return fmt.Errorf("%s exists; add --force to replace it", names[0])
	}
	keys, err := s.export(path)
	if err != nil {
		return fmt.Errorf("nothing was saved to %s: %w", names[0], err)
	}
	s.asides().remark(fmt.Sprintf("(saved %s to %s)", plural(keys, "key"), resp.Text(names[0])))
	return nil
}

// export streams into a temporary file, which takes the path only once it is whole.
func (s *Shell) export(path string) (keys int, err error) {
	reader, writer := io.Pipe()
	exported := make(chan int)
	go func() {
		keys, err := commands.Export(s.engine, writer)
		writer.CloseWithError(err)
		exported <- keys
	}()
	err = atomic.WriteFile(path, reader)
	reader.Close()
	return <-exported, err
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
