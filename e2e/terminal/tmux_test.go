//go:build terminal

// Package terminal types at the built binary in tmux, and reads the screen.
package terminal

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// patience is long because it only runs out when a test fails.
const patience = 30 * time.Second

// A terminal is a tmux server of its own, with bash in one window. Its home
// folder is also the working folder.
type terminal struct {
	*testing.T
	home string
}

// shell opens a terminal at bash's prompt, "$".
func shell(t *testing.T, width, height int) terminal {
	t.Parallel()
	home, err := os.MkdirTemp("", "term") //nolint:usetesting // t.TempDir is too long for a socket's path
	if err != nil {
		t.Fatal(err)
	}
	term := terminal{t, home}
	t.Cleanup(func() {
		_ = term.command("kill-server").Run()
		os.RemoveAll(home)
	})
	term.tmux("-f", os.DevNull, "new-session", "-d", "-x", fmt.Sprint(width), "-y", fmt.Sprint(height),
		"env", "PS1=$ ", "HISTFILE=", "bash", "--norc", "--noprofile")
	term.ends("$")
	return term
}

// prompt opens a terminal at prevlen's prompt.
func prompt(t *testing.T) terminal {
	term := shell(t, 80, 24)
	term.start("prevlen")
	return term
}

// start runs a command line that leads to prevlen's prompt.
func (t terminal) start(command string) {
	t.Helper()
	t.enter(command)
	t.ends("redis>")
}

// exit leaves prevlen for bash.
func (t terminal) exit() {
	t.Helper()
	t.press("C-d")
	t.ends("$")
}

func (t terminal) command(args ...string) *exec.Cmd {
	cmd := exec.Command("tmux", append([]string{"-u", "-S", filepath.Join(t.home, ".tmux")}, args...)...)
	path := filepath.Dir(harness.Binary()) + ":" + os.Getenv("PATH")
	cmd.Dir, cmd.Env = t.home, []string{"HOME=" + t.home, "PATH=" + path, "LC_ALL=C.UTF-8"}
	return cmd
}

func (t terminal) tmux(args ...string) string {
	t.Helper()
	output, err := t.command(args...).CombinedOutput()
	if err != nil {
		t.Fatalf("tmux %.200q: %v: %s", args, err, output)
	}
	return string(output)
}

func (t terminal) write(text string)    { t.tmux("send-keys", "-l", "--", text) }
func (t terminal) enter(line string)    { t.write(line + "\r") }
func (t terminal) press(keys ...string) { t.tmux(append([]string{"send-keys"}, keys...)...) }

// paste sends text with its line ends as they are.
func (t terminal) paste(text string, bracketed bool) {
	t.tmux("load-buffer", t.file(".paste", text))
	if bracketed {
		t.tmux("paste-buffer", "-r", "-p")
	} else {
		t.tmux("paste-buffer", "-r")
	}
}

func (t terminal) file(name, content string) (path string) {
	t.Helper()
	path = filepath.Join(t.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func (t terminal) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(t.home, name)) // it may be yet to come
	return string(content)
}

func (t terminal) screen(options ...string) string {
	return strings.TrimRight(t.tmux(append([]string{"capture-pane", "-p"}, options...)...), "\n")
}

func (t terminal) until(what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for:\n%s\n--- the screen:\n%s", what, t.screen())
		}
	}
}

// ends waits until these are the last rows in use.
func (t terminal) ends(rows ...string) {
	t.Helper()
	want := "\n" + strings.Join(rows, "\n")
	t.until(want[1:], func() bool { return strings.HasSuffix("\n"+t.screen(), want) })
}

// shows waits until the screen matches a regular expression.
func (t terminal) shows(pattern string) {
	t.Helper()
	t.until(pattern, func() bool { return regexp.MustCompile(pattern).MatchString(t.screen()) })
}

// answers enters a line, and waits for its replies and the next prompt.
func (t terminal) answers(line string, replies ...string) {
	t.Helper()
	t.enter(line)
	t.ends(append(append([]string{"redis> " + line}, replies...), "redis>")...)
}

// paints waits for text in a colour, given as the last number of its escape code.
func (t terminal) paints(text string, code int) {
	t.Helper()
	want := fmt.Sprintf("\x1b[%dm%s", code, text)
	t.until(fmt.Sprintf("%q", want), func() bool { return strings.Contains(t.screen("-e"), want) })
}

// cursor waits until the cursor is in a column, some rows above the last in use.
func (t terminal) cursor(column, rowsUp int) {
	t.Helper()
	t.until(fmt.Sprintf("the cursor in column %d, %d rows up", column, rowsUp), func() bool {
		want := fmt.Sprintln(column, strings.Count(t.screen(), "\n")-rowsUp)
		return t.tmux("display", "-p", "#{cursor_x} #{cursor_y}") == want
	})
}

func (t terminal) never(text string) {
	t.Helper()
	if all := t.screen("-e", "-S", "-"); strings.Contains(all, text) {
		t.Fatalf("%q is on the screen:\n%s", text, all)
	}
}

const grey, red, green, magenta, cyan = 90, 31, 32, 35, 36

// stty reads the terminal's settings from outside it.
func (t terminal) stty() string {
	t.Helper()
	device, err := os.OpenFile(strings.TrimSpace(t.tmux("display", "-p", "#{pane_tty}")), os.O_RDONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	cmd := exec.Command("stty", "-a")
	cmd.Stdin = device
	settings, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(settings)
}

// resize returns once programs can see the new width, which tmux may put off.
func (t terminal) resize(width int) {
	t.Helper()
	t.tmux("resize-window", "-x", fmt.Sprint(width))
	columns := regexp.MustCompile(fmt.Sprintf(`columns %d;| %[1]d columns`, width))
	t.until("the new width", func() bool { return columns.MatchString(t.stty()) })
}
