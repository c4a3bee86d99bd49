package shell

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/google/shlex"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// A command is a row of the table of the shell's own commands.
type command struct {
	name, syntax, summary string // syntax is written as the engine's is
	fewest, most          int    // arguments, not counting the flags that syntax names
	run                   func(*runner, context.Context, *call) error
}

// A call is one use of a command.
type call struct {
	at          Place
	args, flags []string
}

func (c *call) has(flag string) bool { return slices.Contains(c.flags, flag) }

func shellCommands() []command {
	return []command{
		{":show", "key [start stop] [--plain] [--force]",
			lang.Mark("Draws a key as it is stored: its bytes, or its nodes and links. --plain shows only the order."), 1, 3, (*runner).show},
		{":compare", "key [--force]",
			lang.Mark("Sets a list side by side as Redis 3.0, 6.2 and 8 store it."), 1, 1, (*runner).compare},
		{":trace", "[on|off]", lang.Mark("Follows each list command with what it did inside."), 0, 1, (*runner).trace},
		{":learn", "[lesson]", lang.Mark("Starts a lesson, or lists them."), 0, 1, (*runner).learn},
		{":load", "file", lang.Mark("Replays a script."), 1, 1, (*runner).load},
		{":save", "file [pattern] [--force]",
			lang.Mark("Writes the data, or the keys that match, as a script. --force replaces an existing file."), 1, 2, (*runner).save},
		{":client", "client",
			lang.Mark("Switches to another client of the same engine, new if need be. The first is main."), 1, 1, (*runner).client},
		{":clients", "", lang.Mark("Shows who waits on which key, and who watches what."), 0, 0, (*runner).listClients},
		{":sleep", "seconds",
			lang.Mark("Moves the clock forward at once. With real clients or a real server, it waits."), 1, 1, (*runner).sleep},
		{":set", "[(hints|color|ascii) on|off | output text|pretty|raw|csv|json]",
			lang.Mark("Changes how the shell looks, or shows how it is set."), 0, 2, (*runner).set},
		{"help", "[topic]", lang.Mark("Explains a command, a @group or a topic."), 0, 2, (*runner).help},
		{"clear", "", lang.Mark("Clears the screen."), 0, 0, (*runner).clear},
		{"exit", "", lang.Mark("Leaves the shell, or ends a script."), 0, 0, (*runner).exit},
		{"quit", "", lang.Mark("The same as exit."), 0, 0, (*runner).exit},
	}
}

var errUsage = errors.New("wrong usage")

// runShellCommand reports a command's own failure, and passes on whatever ends the script.
func (r *runner) runShellCommand(ctx context.Context, at Place, line string) error {
	err := r.dispatch(ctx, at, line)
	if err == nil || errors.Is(err, ErrExit) || errors.Is(err, ErrFailed) || ctx.Err() != nil || r.sinkErr != nil {
		return err
	}
	return r.complain(at, err)
}

func (r *runner) dispatch(ctx context.Context, at Place, line string) error {
	name, rest := line, ""
	if end := strings.IndexAny(line, " \t\u3000"); end >= 0 {
		name, rest = line[:end], strings.TrimLeft(line[end:], " \t\u3000")
	}
	name = strings.Replace(name, "：", ":", 1)
	table := shellCommands()
	row := slices.IndexFunc(table, func(c command) bool {
		return strings.EqualFold(c.name, name) || strings.EqualFold(":"+c.name, name)
	})
	if row < 0 {
		return lang.Errorf("there is no shell command %s; `help shell` lists them", name)
	}
	cmd := &table[row]
	c, err := cmd.parse(at, rest)
	if err == nil {
		err = cmd.run(r, ctx, c)
	}
	switch {
	case errors.Is(err, errUsage):
		return lang.Errorf("usage: %s", strings.TrimSpace(cmd.name+" "+cmd.syntax))
	case errors.Is(err, backend.ErrNeedsEngine):
		return lang.Errorf("%s needs the embedded engine, and this shell drives a real server", cmd.name)
	}
	return err
}

func (cmd *command) parse(at Place, text string) (*call, error) {
	split := splitShellWords
	if strings.HasPrefix(cmd.syntax, "key") {
		split = resp.Fields // so that a key is spelt as in a Redis command
	}
	words, err := split(text)
	if err != nil {
		return nil, err
	}
	c := &call{at: at}
	for _, word := range words {
		if strings.HasPrefix(word, "--") && strings.Contains(cmd.syntax, "["+word+"]") {
			c.flags = append(c.flags, word)
		} else {
			c.args = append(c.args, word)
		}
	}
	if len(c.args) < cmd.fewest || len(c.args) > cmd.most {
		return nil, errUsage
	}
	return c, nil
}

func splitShellWords(text string) ([]string, error) {
	if runtime.GOOS == "windows" {
		text = filepath.ToSlash(text) // or the backslashes of a path would be taken for escapes
	}
	words, err := shlex.Split(text)
	if err != nil {
		return nil, lang.Errorf("a quote or a backslash is left open")
	}
	return words, nil
}

func (r *runner) client(_ context.Context, c *call) error { return r.Use(c.args[0]) }

// Use is the command :client.
func (s *Shell) Use(client string) error {
	if client == "" || strings.Trim(client, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") != "" {
		return lang.Errorf("a client's name takes letters, digits, - and _")
	}
	if err := s.backend.Use(client); err != nil {
		return err
	}
	if !slices.Contains(s.clients, client) {
		s.clients = append(s.clients, client)
	}
	return nil
}

func (r *runner) listClients(_ context.Context, c *call) error {
	clients, err := r.backend.Clients()
	if err == nil {
		r.write(&Item{Kind: Clients, Place: c.at, Detail: &Detail{Clients: clients}})
	}
	return err
}

func (r *runner) learn(ctx context.Context, c *call) error {
	if r.options.Learn == nil {
		return lang.Errorf("a lesson cannot be started from here")
	}
	if err := r.flush(); err != nil {
		return err
	}
	r.backend.Idle(c.at.Typed) // a person spends the lesson typing
	defer r.backend.Idle(false)
	return r.options.Learn(ctx, strings.Join(c.args, ""), !c.at.Typed)
}

func (r *runner) clear(_ context.Context, c *call) error {
	if r.options.Clear != nil && c.at.Typed {
		r.options.Clear()
	}
	return nil
}

func (r *runner) exit(context.Context, *call) error { return ErrExit }
