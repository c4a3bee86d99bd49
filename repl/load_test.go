package repl

import (
	"os"
	"strings"
	"testing"

	"prevlen/repl/disk"
	"prevlen/repl/local"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

func TestOnlyALongScriptLoadsQuietly(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"short":  "PING\n",
		"long":   ":load short\n" + strings.Repeat("PING\n", longScriptBytes/4) + "LPOP\n",
		"outer":  "ECHO a\n:load long\nECHO b\n",
		"repeat": "1001 PING\n",
		"errors": strings.Repeat("#\n", longScriptBytes) + "12 LPOP\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const problem = "long:16386: ERR wrong number of arguments for 'lpop' command\n"
	for line, want := range map[string]string{
		"1001 PING":   strings.Repeat("PONG\n", 1001),
		":load short": "PONG\n",
		":load long":  problem + "(ran 16,386 commands from long, which is too long to show)\n",
		":load outer": "\"a\"\n" + problem + "(ran 16,388 commands from outer, which is too long to show)\n",
		":load errors": strings.Repeat("errors:65537: ERR wrong number of arguments for 'lpop' command\n", mostProblems) +
			"(2 more errors; prevlen run prints them all)\n(ran 12 commands from errors, which is too long to show)\n",
		":load repeat": strings.Repeat("PONG\n", 1000) + "(ran 1,001 commands from repeat, which is too long to show)\n",
	} {
		var screen strings.Builder
		terminal := &Terminal{out: printer.Stream{W: &screen}, errs: printer.Stream{W: &screen}}
		s := terminal.NewSession(t.Context(), shell.New(local.Fresh(), shell.Options{Files: disk.Files{}, Settings: shell.Settings{NoHints: true}}))
		err := s.Shell.Exec(t.Context(), shell.Place{Source: &shell.Source{Typed: true, Dir: "."}}, line, &loadSink{Session: s})
		if err != nil || screen.String() != want {
			t.Errorf("%s: got %.200q, %v; want %.200q", line, screen.String(), err, want)
		}
	}
}
