//go:build limits

package limits

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"prevlen/e2e/harness"
)

func TestScriptsAtTheLimits(t *testing.T) {
	const huge = "9223372036854775807"
	long := strings.Repeat("a", 300_000)
	for name, test := range map[string]struct {
		script, args, stdout, stderr string
		status                       int
	}{
		"runaway":      {"1000000000 RPUSH k " + long[:1000], "--bail --maxmemory 64mb", "OOM command not allowed", "stdin:1: OOM", 1},
		"repeat count": {huge + " PING\nECHO next", "", "next", "at most", 1},
		"LPOP count":   {"RPUSH k a\nLPOP k " + huge, "", `1) "a"`, "", 0},
		"pattern":      {"SET " + long + " v\nKEYS *" + long[:150_000] + "b", "", "backtracking", "stdin:2:", 1},
		"thresholds": {"CONFIG SET list-max-ziplist-entries " + huge + " list-max-ziplist-value " + huge +
			"\n200000 LPUSH k " + long[:250] + "\nLPUSH k " + long + "\n:show k\nLREM k 0 " + long[:250] + "\nOBJECT ENCODING k", "", "200000\n\"ziplist\"", "", 0},
		"binary file": {"\x7fELF\x02\x01\x01" + strings.Repeat("\x00\x01\xfe\n", 100_000), "", "", "binary", 2},
	} {
		t.Run(name, func(t *testing.T) {
			stdout, stderr, status := run(t, memoryCap(1000), strings.NewReader(test.script), strings.Fields(test.args)...)
			if !strings.Contains(stdout, test.stdout) || !strings.Contains(stderr, test.stderr) || len(stderr) > 500 || status != test.status {
				t.Errorf("status %d\nstdout: %s\nstderr: %.600s", status, stdout, stderr)
			}
		})
	}
}

func TestTheDefaultMaxMemoryStopsARunaway(t *testing.T) {
	script := strings.NewReader("1000000000 RPUSH k " + strings.Repeat("x", 1000))
	if stdout, stderr, _ := run(t, memoryCap(4000), script, "--bail"); !strings.Contains(stdout, "OOM command not allowed") {
		t.Errorf("%.600s", stderr)
	}
}

func TestAReplayTakesConstantMemory(t *testing.T) {
	const pair = "RPUSH k \"a job\"\nLPOP k\n"
	if stdout, stderr, status := run(t, memoryCap(200), repeated(pair, 20_000_000*int64(len(pair)))); status != 0 || !strings.HasSuffix(stdout, "\"a job\"\n") {
		t.Errorf("status %d: %.600s", status, stderr)
	}
}

func TestHugeLinesAreReadOneAtATime(t *testing.T) {
	line, lines := "EXISTS "+strings.Repeat("x", 60*megabyte)+"\n", []io.Reader{}
	for range 20 {
		lines = append(lines, strings.NewReader(line))
	}
	if stdout, stderr, _ := run(t, memoryCap(600), io.MultiReader(lines...)); stdout != strings.Repeat("(integer) 0\n", 20) {
		t.Errorf("%q\n%.600s", stdout, stderr)
	}
}

func TestALineOfOver512MB(t *testing.T) {
	if _, stderr, status := run(t, memoryCap(4000), repeated("x", 8000*megabyte)); status == 0 || !strings.Contains(stderr, "512 MB") {
		t.Errorf("status %d: %.600s", status, stderr)
	}
}

func TestOutputThatFails(t *testing.T) {
	for redirection, want := range map[string]string{
		`>/dev/full; echo "status $?" >&2`: "prevlen: cannot write the output: write /dev/stdout: no space left on device\nstatus 2\n",
		"| head -n 1":                      "",
	} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", `echo 1000000000 PING | "$0" `+redirection, harness.Binary())
		var stderr bytes.Buffer
		cmd.Stderr = &stderr
		if check(t, cmd.Run()); stderr.String() != want {
			t.Errorf("%s: %q", redirection, &stderr)
		}
	}
}

func TestNoTextReachesTheTerminalUnescaped(t *testing.T) {
	const escape = `"\x1b]0;x\x07\xc2\x9b\r\n"`
	path := filepath.Join(t.TempDir(), "\x1b[2J.redis")
	script := strings.ReplaceAll("RPUSH @ @\n:show @\nKEYS *\n@ @\nOBJECT @\nCLIENT SETNAME @\nCONFIG SET @ @\nWATCH @\n"+
		":client w\nBLPOP none @ 0\n:client main\n:clients\nECHO \x1b[2J\n:load \x1b[2J\n:\x1b[2J\nhelp \x1b[2J\n:learn \x1b[2J\nECHO \"\x1b[2J\n", "@", escape)
	check(t, os.WriteFile(path, []byte(script), 0o600))
	for _, args := range [][]string{{"run", "--trace"}, {"run", "--json"}, {"run", "--csv"}, {"run", "--strict"}, {"learn"}, {"check"}, {"run", path + "x"}} {
		output, _ := command(t, memoryCap(256), append(args, path)...).CombinedOutput()
		if len(output) == 0 || bytes.ContainsAny(output, "\x1b\x07\r\u009b") {
			t.Errorf("%s: %q", args, output)
		}
	}
}

// saveOver starts a :save of 100 MB over an existing file, at a plain prompt.
func saveOver(t *testing.T, ulimit string) (cmd *exec.Cmd, screen *bufio.Scanner, dir string) {
	dir = t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "old"), []byte("precious"), 0o600))
	cmd = command(t, ulimit)
	cmd.Dir, cmd.Env = dir, []string{"TERM=dumb"}
	terminal, err := pty.Start(cmd)
	check(t, err)
	t.Cleanup(func() { terminal.Close(); _ = cmd.Wait() })
	_, err = io.WriteString(terminal, "RPUSH k "+strings.Repeat("x", 1000)+"\nRPUSH j"+strings.Repeat(" a", 1000)+"\nSET a "+strings.Repeat("x", 1000)+
		"\nSORT j ALPHA"+strings.Repeat(" GET *", 100)+" STORE big\n:save old --force\n")
	check(t, err)
	t.Cleanup(func() {
		if kept, _ := os.ReadFile(filepath.Join(dir, "old")); string(kept) != "precious" {
			t.Errorf("the old file now holds %d other bytes", len(kept))
		}
	})
	return cmd, bufio.NewScanner(terminal), dir
}

func TestAFullDiskDuringSave(t *testing.T) {
	_, screen, dir := saveOver(t, "-f 100")
	for !strings.Contains(screen.Text(), "nothing was saved") {
		if !screen.Scan() {
			t.Fatal("no message")
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
}

func TestAKillDuringSave(t *testing.T) {
	cmd, screen, dir := saveOver(t, memoryCap(1000))
	go func() {
		for screen.Scan() { //nolint:revive // only keeps the terminal from filling
		}
	}()
	for start := time.Now(); time.Since(start) < patience; time.Sleep(100 * time.Microsecond) {
		if files, _ := os.ReadDir(dir); len(files) > 1 {
			check(t, cmd.Process.Kill())
			return
		}
	}
	t.Fatal("the save never began")
}

func TestAFullDiskDuringFix(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "notes.md"), "redis> ECHO a\n\"b\"\n\n"+strings.Repeat("Some prose.\n", 100_000)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	_, stderr, status := run(t, "-f 100", nil, "check", "--fix", path)
	if kept, _ := os.ReadFile(path); string(kept) != text || status == 0 || !strings.Contains(stderr, "too large") {
		t.Errorf("status %d, %d of %d bytes left: %s", status, len(kept), len(text), stderr)
	}
}

func TestAFullListIsPrintedWithinTheMemoryBound(t *testing.T) {
	for _, format := range []string{"--no-echo", "--raw", "--csv", "--json"} {
		script := "20000 RPUSH k" + strings.Repeat(" abcdefgh", 1000) + "\nLRANGE k 0 -1\n"
		out := checkShellPeak(t, command(t, memoryCap(4000), "--maxmemory", fmt.Sprint(maxMemory), format), strings.NewReader(script))
		if !bytes.Contains(out[len(out)-40:], []byte("abcdefgh")) {
			t.Errorf("%s: the output ends %q", format, out[len(out)-200:])
		}
	}
}
