//go:build unix

package tty

import (
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

type state = *unix.Termios

func readState(in, _ *os.File) (state, error) { return unix.IoctlGetTermios(int(in.Fd()), getTermios) }

// writeState keeps the kernel's own line editing off even while a command runs,
// since it would cut a line pasted meanwhile to 4,095 bytes.
func (t *Terminal) writeState() error {
	to := *t.found
	if t.mode != Original {
		to.Iflag &^= unix.ICRNL | unix.INLCR | unix.IGNCR | unix.ISTRIP | unix.IXON
		to.Lflag &^= unix.ICANON | unix.ECHO | unix.IEXTEN | unix.ISIG
		to.Cc[unix.VMIN], to.Cc[unix.VTIME] = 1, 0
		to.Cc[unix.VQUIT] = noKey // Ctrl-\ would exit with the terminal in this state
	}
	if t.mode == Busy {
		to.Lflag |= unix.ISIG
	}
	return unix.IoctlSetTermios(int(t.in.Fd()), setTermios, &to)
}

func notifyOfChanges(signals chan<- os.Signal) { signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT) }

// Suspend stops the whole job until it is continued, as the terminal's own Ctrl-Z would.
func Suspend() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	_ = unix.Kill(0, unix.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(250 * time.Millisecond): // with no shell to return to, the kernel drops the signal
	}
}
