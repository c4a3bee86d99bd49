package lineedit

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

type modes struct {
	in, out           windows.Handle
	foundIn, foundOut uint32
}

func saveModes(in, out *os.File) (modes, error) {
	m := modes{in: windows.Handle(in.Fd()), out: windows.Handle(out.Fd())}
	err := errors.Join(windows.GetConsoleMode(m.in, &m.foundIn), windows.GetConsoleMode(m.out, &m.foundOut))
	return m, err
}

func (m modes) set(to mode) error {
	in, out := m.foundIn, m.foundOut
	if to != original {
		in &^= windows.ENABLE_ECHO_INPUT | windows.ENABLE_LINE_INPUT | windows.ENABLE_PROCESSED_INPUT
		in |= windows.ENABLE_VIRTUAL_TERMINAL_INPUT
		out |= windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	}
	if to == busy {
		in |= windows.ENABLE_PROCESSED_INPUT
	}
	return errors.Join(windows.SetConsoleMode(m.in, in), windows.SetConsoleMode(m.out, out))
}

// Windows has no job control, and no signal for a resize: the next key redraws.
func notifyOfChanges(chan<- os.Signal) {}
func stopUntilContinued()              {}
