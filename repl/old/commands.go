package old

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/google/shlex"
)

// A shellCommand is a row of the table of the shell's own commands.
type shellCommand struct {
	name, syntax, summary string // syntax is written as the engine's is
	fewest, most          int    // arguments
	needsEngine           bool
	run                   func(ctx context.Context, s *Shell, at place, args []string) error
}

func shellCommands() []shellCommand {
	return []shellCommand{
		{":show", "key [start stop]", "Draws a list as it is stored: its bytes, or its nodes and links.", 1, 3, true, showCommand},
		{":trace", "[on|off]", "Follows each list command with what it did inside.", 0, 1, true, traceCommand},
		{":learn", "[lesson]", "Starts a lesson, or lists them.", 0, 1, false, learnCommand},
		{":load", "file", "Replays a script.", 1, 1, false, loadCommand},
		{":save", "file [--force]", "Writes all the data as a script. --force replaces an existing file.", 1, 2, true, saveCommand},
		{":client", "client", "Switches to another client of the same engine, new if need be. The first is main.", 1, 1, true, clientCommand},
		{":clients", "", "Shows who waits on which key, and who watches what.", 0, 0, true, clientsCommand},
		{":sleep", "seconds", "Moves the clock forward at once. With real clients or a real server, it waits.", 1, 1, false, sleepCommand},
		{":set", "[(hints|color|ascii) on|off | output text|raw|csv|json]", "Changes how the shell looks, or shows how it is set.", 0, 2, false, setCommand},
		{"help", "[topic]", "Explains a command, a @group or a topic.", 0, 2, false, helpCommand},
		{"clear", "", "Clears the screen.", 0, 0, false, clearCommand},
		{"exit", "", "Leaves the shell, or ends a script.", 0, 0, false, exitCommand},
		{"quit", "", "The same as exit.", 0, 0, false, exitCommand},
	}
}

var errUsage = errors.New("wrong usage")

// runShellCommand reports a command's own failure, and passes on whatever ends the script.
func (s *Shell) runShellCommand(ctx context.Context, at place, line string) error {
	err := s.dispatch(ctx, at, line)
	if err == nil || errors.Is(err, errExit) || errors.Is(err, ErrFailed) || ctx.Err() != nil || s.out.err != nil {
		return err
	}
	return s.complain(at, err)
}

func (s *Shell) dispatch(ctx context.Context, at place, line string) error {
	name, rest, _ := strings.Cut(strings.Join(strings.SplitN(line, "\t", 2), " "), " ")
	commands := shellCommands()
	row := slices.IndexFunc(commands, func(c shellCommand) bool {
		return strings.EqualFold(c.name, name) || strings.EqualFold(":"+c.name, name)
	})
	if row < 0 {
		return fmt.Errorf("there is no shell command %s; `help shell` lists them", name)
	}
	command := commands[row]
	if command.needsEngine && s.engine == nil {
		return fmt.Errorf("%s needs the embedded engine, and this shell drives a real server", command.name)
	}
	args, err := splitShellWords(command, rest)
	if err == nil && (len(args) < command.fewest || len(args) > command.most) {
		err = errUsage
	}
	if err == nil {
		err = command.run(ctx, s, at, args)
	}
	if errors.Is(err, errUsage) {
		return errors.New(strings.TrimSpace("usage: " + command.name + " " + command.syntax))
	}
	return err
}

// splitShellWords follows POSIX, except that a key is spelt as in a Redis command.
func splitShellWords(command shellCommand, text string) ([]string, error) {
	if strings.HasPrefix(command.syntax, "key") {
		return splitRedisWords(text)
	}
	if runtime.GOOS == "windows" {
		text = filepath.ToSlash(text) // or the backslashes of a path would be taken for escapes
	}
	words, err := shlex.Split(text)
	if err != nil {
		return nil, errors.New("a quote or a backslash is left open")
	}
	return words, nil
}

func learnCommand(ctx context.Context, s *Shell, at place, args []string) error {
	return s.Learn(ctx, strings.Join(args, ""), !at.typed)
}

func clearCommand(_ context.Context, s *Shell, at place, _ []string) error {
	if s.editor != nil && at.typed {
		s.editor.Clear()
	}
	return nil
}

func exitCommand(context.Context, *Shell, place, []string) error { return errExit }
