// Package tty makes the system calls that a terminal needs: its size, its input
// modes and job control.
package tty

import (
	"os"

	"golang.org/x/term"
)

// A Mode is how a terminal treats input.
type Mode int

// In both of our modes the terminal echoes nothing, and marks pastes.
const (
	Original Mode = iota // as it was found
	Editing              // every key is input
	Busy                 // Ctrl-C and Ctrl-Z raise signals
)

// Set changes the mode.
func (t *Terminal) Set(mode Mode) error {
	// Windows takes escape sequences only in our modes, hence the order.
	if mode == Original {
		_, _ = t.out.WriteString("\x1b[?2004l")
	} else {
		defer t.out.WriteString("\x1b[?2004h") //nolint:errcheck // a terminal that is gone fails set too
	}
	return t.set(mode)
}

// IsTerminal reports whether file is one.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Size is 80 by 24 if the terminal does not know, as on a serial line.
func Size(file *os.File) (width, height int) {
	width, height, _ = term.GetSize(int(file.Fd()))
	if width <= 0 || height <= 0 {
		return 80, 24
	}
	return width, height
}
