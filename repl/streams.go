package repl

import (
	"os"
	"runtime"

	"prevlen/repl/printer"
	"prevlen/repl/tty"
)

// Interactive reports whether a person types the standard input.
func Interactive() bool { return tty.IsTerminal(os.Stdin) }

// Streams describes the standard output and error. If they go to one place they
// share a writer, which keeps their order.
func Streams() (out, errs printer.Stream) {
	out, errs = streamOf(os.Stdout), streamOf(os.Stderr)
	if samePlace(os.Stdout, os.Stderr, runtime.GOOS) {
		errs.W = out.W
	}
	return out, errs
}

func streamOf(file *os.File) printer.Stream {
	if !tty.IsTerminal(file) {
		return printer.Stream{W: file}
	}
	capable := os.Getenv("TERM") != "dumb"
	return printer.Stream{W: file, Terminal: capable, Color: capable && os.Getenv("NO_COLOR") == "", Width: func() int {
		width, _ := tty.Size(file)
		return width
	}}
}

func samePlace(a, b *os.File, system string) bool {
	if system == "windows" { // where os.SameFile holds for any two pipes
		return tty.IsTerminal(a) && tty.IsTerminal(b)
	}
	first, _ := a.Stat() // a nil info is the same as no other
	second, _ := b.Stat()
	return os.SameFile(first, second)
}
