package repl

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"prevlen/help/lang"
)

// page shows text through $PAGER, if that is set and text is taller than the screen.
func (s *Session) page(ctx context.Context, text string) (shown bool) {
	pager := strings.TrimSpace(os.Getenv("PAGER"))
	if pager == "" || s.Height() == 0 || strings.Count(text, "\n") < s.Height() {
		return false
	}
	// POSIX has it that $PAGER is any command for sh -c.
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", pager)
	if runtime.GOOS == "windows" {
		cmd = exec.CommandContext(ctx, "cmd", "/c", pager)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(text), os.Stdout, os.Stderr
	cmd.Env = append(os.Environ(), "LESS=-R "+os.Getenv("LESS")) // or less would spell out the colours
	// A pager that is asked to stop can put the screen back first.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, time.Second
	s.editor.Lend(func() { _ = cmd.Run() })
	// A pager that was interrupted has been seen. After any other failure, it may not have been.
	const interrupted = 128
	if state := cmd.ProcessState; state == nil || 0 < state.ExitCode() && state.ExitCode() < interrupted {
		s.Printer.Remark(lang.Sprintf("($PAGER failed, so here is the page)"))
		return false
	}
	return true
}
