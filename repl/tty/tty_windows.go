package tty

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

type state struct{ in, out uint32 }

func readState(in, out *os.File) (s state, err error) {
	err = errors.Join(windows.GetConsoleMode(handle(in), &s.in), windows.GetConsoleMode(handle(out), &s.out))
	return s, err
}

func handle(file *os.File) windows.Handle { return windows.Handle(file.Fd()) }

func (t *Terminal) writeState() error {
	in, out := t.found.in, t.found.out
	if t.mode != Original {
		in &^= windows.ENABLE_ECHO_INPUT | windows.ENABLE_LINE_INPUT | windows.ENABLE_PROCESSED_INPUT
		in |= windows.ENABLE_VIRTUAL_TERMINAL_INPUT
		out |= windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	}
	if t.mode == Busy {
		in |= windows.ENABLE_PROCESSED_INPUT
	}
	return errors.Join(windows.SetConsoleMode(handle(t.in), in), windows.SetConsoleMode(handle(t.out), out))
}

// Windows has no signal for a resize, so the next key redraws.
func notifyOfChanges(chan<- os.Signal) {}

// Suspend does nothing: Windows has no job control.
func Suspend() {}
