//go:build compat

package compat

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A terminal runs an interactive program.
type terminal struct {
	t      *testing.T
	pty    *os.File
	output chan string
	unread string
}

func openTerminal(t *testing.T, program string, args ...string) *terminal {
	cmd := exec.Command(program, args...)
	home := t.TempDir() // for history files
	cmd.Env = []string{"HOME=" + home, "TERM=xterm", "NO_COLOR=1", "GORACE=halt_on_error=1"}
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 200})
	check(t, err)
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		file.Close()
	})
	term := &terminal{t: t, pty: file, output: make(chan string, 4096)}
	go func() {
		for buf := make([]byte, 4096); ; {
			n, err := file.Read(buf)
			if err != nil {
				return
			}
			term.output <- string(buf[:n])
		}
	}()
	return term
}

func (term *terminal) press(keys string) {
	_, err := term.pty.WriteString(keys)
	check(term.t, err)
}

// await reads on until each of the texts has appeared, in order.
func (term *terminal) await(texts ...string) {
	term.t.Helper()
	for _, text := range texts {
		for timeout := time.After(patience); !strings.Contains(term.unread, text); {
			select {
			case more := <-term.output:
				term.unread += more
			case <-timeout:
				term.t.Fatalf("no %q in %q", text, tail(term.unread))
			}
		}
		_, term.unread, _ = strings.Cut(term.unread, text)
	}
}

// enter types a line and awaits texts.
func (term *terminal) enter(line string, texts ...string) {
	term.t.Helper()
	term.press(line + "\r")
	term.await(texts...)
}
