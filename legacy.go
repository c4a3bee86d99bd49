package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"prevlen/repl/flags"
	"prevlen/repl/old"
	"prevlen/repl/process"
	"prevlen/repl/shell"
)

func checkFiles(f *flags.Flags, paths []string, fix bool) error {
	o := old.Options{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Color: old.ColorMode(f.ShellOptions().Color), Remote: f.RemoteOptions()}
	if o.Remote == nil {
		o.Engine = process.NewEngine(f.EngineOptions())
	}
	sh, err := old.New(context.Background(), o)
	if err != nil {
		return err
	}
	err = sh.Check(context.Background(), paths, fix)
	if errors.Is(err, old.ErrFailed) {
		err = shell.ErrFailed
	}
	return cmp.Or(sh.Close(), err)
}
