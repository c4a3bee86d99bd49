//go:build unix

package tty

import (
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// A Terminal remembers the mode that it was found in.
type Terminal struct {
	fd    int
	out   *os.File
	found unix.Termios
}

// Open changes nothing yet.
func Open(in, out *os.File) (*Terminal, error) {
	fd := int(in.Fd())
	found, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return nil, err
	}
	return &Terminal{fd, out, *found}, nil
}

// set keeps the kernel's own line editing off even while a command runs, since
// it would cut a line pasted meanwhile to 4,095 bytes.
func (t *Terminal) set(mode Mode) error {
	to := t.found
	if mode != Original {
		to.Iflag &^= unix.ICRNL | unix.INLCR | unix.IGNCR | unix.ISTRIP | unix.IXON
		to.Lflag &^= unix.ICANON | unix.ECHO | unix.IEXTEN | unix.ISIG
		to.Cc[unix.VMIN], to.Cc[unix.VTIME] = 1, 0
		to.Cc[unix.VQUIT] = noKey // Ctrl-\ would exit with the terminal in this state
	}
	if mode == Busy {
		to.Lflag |= unix.ISIG
	}
	return unix.IoctlSetTermios(t.fd, setTermios, &to)
}

// Notify relays the signals for a resize, and for the end of a suspension.
func Notify(signals chan<- os.Signal) { signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT) }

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
