package tty

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// A Terminal remembers the mode that it was found in.
type Terminal struct {
	in, out           *os.File
	foundIn, foundOut uint32
}

// Open changes nothing yet.
func Open(in, out *os.File) (*Terminal, error) {
	t := &Terminal{in: in, out: out}
	err := errors.Join(windows.GetConsoleMode(handle(in), &t.foundIn), windows.GetConsoleMode(handle(out), &t.foundOut))
	return t, err
}

func handle(file *os.File) windows.Handle { return windows.Handle(file.Fd()) }

func (t *Terminal) set(mode Mode) error {
	in, out := t.foundIn, t.foundOut
	if mode != Original {
		in &^= windows.ENABLE_ECHO_INPUT | windows.ENABLE_LINE_INPUT | windows.ENABLE_PROCESSED_INPUT
		in |= windows.ENABLE_VIRTUAL_TERMINAL_INPUT
		out |= windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	}
	if mode == Busy {
		in |= windows.ENABLE_PROCESSED_INPUT
	}
	return errors.Join(windows.SetConsoleMode(handle(t.in), in), windows.SetConsoleMode(handle(t.out), out))
}

// Notify does nothing: Windows has no signal for a resize, so the next key redraws.
func Notify(chan<- os.Signal) {}

// Suspend does nothing: Windows has no job control.
func Suspend() {}
