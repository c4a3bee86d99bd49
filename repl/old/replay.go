package old

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"prevlen/engine/resp"
	"prevlen/repl/script"
)

// Run replays files in order; "-" is standard input.
func (s *Shell) Run(ctx context.Context, paths []string) error {
	for _, path := range paths {
		// A slip in the last name should not be found after the first file has run.
		if _, err := os.Stat(path); err != nil && path != "-" {
			return fileError(path, err)
		}
	}
	for _, path := range paths {
		if err := s.replayFile(ctx, path, s.options.Echo); err != nil {
			return err
		}
	}
	return s.finish(ctx)
}

// finish ends a run of scripts, and tells whether all went well.
func (s *Shell) finish(ctx context.Context) error {
	if err := s.endWaits(ctx); err != nil {
		return err
	}
	if err := s.flush(); err != nil || !s.failed {
		return err
	}
	return ErrFailed
}

func (s *Shell) replayFile(ctx context.Context, path string, echo bool) error {
	file, name := s.options.Stdin, "stdin"
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return fileError(path, err)
		}
		defer opened.Close()
		file, name = opened, path
	}
	info, err := file.Stat()
	if err != nil {
		return fileError(name, err)
	}
	if slices.ContainsFunc(s.loading, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return fmt.Errorf("%s is already being loaded, so loading it again would never end", name)
	}
	s.loading = append(s.loading, info)
	defer func() { s.loading = s.loading[:len(s.loading)-1] }()

	from := &source{name: resp.Text(name), dir: filepath.Dir(path), echo: echo}
	if err = s.replay(ctx, from, file, info.Size()); errors.Is(err, errExit) {
		return nil
	}
	return err
}

// fileError drops the name of the system call, which means nothing to users.
func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// replay runs a script while another goroutine reads ahead. size is 0 if unknown.
func (s *Shell) replay(ctx context.Context, from *source, file io.Reader, size int64) error {
	reading, stop := context.WithCancel(ctx)
	defer stop()
	options := s.scriptOptions()
	options.NoEcho = !from.echo
	parcels := readAhead(reading, script.NewReader(file, options))
	if s.progress == nil && s.errs.terminal != nil && s.out.terminal == nil && !dumbTerminal() {
		s.progress = newProgress(s.errs, from, size)
		defer func() { s.progress.erase(); s.progress = nil }()
	}
	for {
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.news.arrived:
			err = s.printNews()
		case p, more := <-parcels.filled:
			if !more {
				return parcels.failure(from.name)
			}
			err = s.runQueued(ctx, from, p, parcels)
		}
		if err = cmp.Or(errors.Join(err, s.flush()), ctx.Err()); err != nil {
			return err
		}
	}
}
