//go:build unix

package lineedit

import (
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

type modes struct {
	fd    int
	found unix.Termios
}

func saveModes(in, _ *os.File) (modes, error) {
	fd := int(in.Fd())
	found, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return modes{}, err
	}
	return modes{fd, *found}, nil
}

// set keeps the kernel's own line editing off even while a command runs, since
// it would cut a line pasted meanwhile to 4,095 bytes.
func (m modes) set(to mode) error {
	t := m.found
	if to != original {
		t.Iflag &^= unix.ICRNL | unix.INLCR | unix.IGNCR | unix.ISTRIP | unix.IXON
		t.Lflag &^= unix.ICANON | unix.ECHO | unix.IEXTEN | unix.ISIG
		t.Cc[unix.VMIN], t.Cc[unix.VTIME] = 1, 0
		t.Cc[unix.VQUIT] = noKey // Ctrl-\ would exit with the terminal in this state
	}
	if to == busy {
		t.Lflag |= unix.ISIG
	}
	return unix.IoctlSetTermios(m.fd, setTermios, &t)
}

func notifyOfChanges(signals chan<- os.Signal) { signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT) }

// stopUntilContinued stops the whole job, as the terminal's own Ctrl-Z would.
func stopUntilContinued() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	_ = unix.Kill(0, unix.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(250 * time.Millisecond): // with no shell to return to, the kernel drops the signal
	}
}
