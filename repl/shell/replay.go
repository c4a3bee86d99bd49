package shell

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
	"prevlen/help/lang"
	"prevlen/repl/script"
)

var errNoFiles = lang.Errorf("there are no files here")

// An openScript is a file that is being replayed.
type openScript struct {
	path string
	info fs.FileInfo
}

// Load replays a file. The command exit ends only that file.
func (s *Shell) Load(ctx context.Context, path string, echo bool, sink Sink) error {
	r := s.start(sink)
	return r.end(r.replayFile(ctx, path, echo))
}

// Replay runs a script as it arrives. If input is a file, pass it unwrapped.
func (s *Shell) Replay(ctx context.Context, from *Source, input io.Reader, sink Sink) error {
	r := s.start(sink)
	return r.end(r.replay(ctx, from, input))
}

func (r *runner) load(ctx context.Context, c *call) error {
	if r.options.Files == nil {
		return errNoFiles
	}
	return r.replayFile(ctx, r.options.Files.Resolve(c.at.Dir, c.args[0]), c.at.Echo || c.at.Typed && r.options.Echo)
}

func (r *runner) replayFile(ctx context.Context, path string, echo bool) error {
	if r.options.Files == nil {
		return errNoFiles
	}
	file, err := r.options.Files.Open(path)
	if err != nil {
		return FileError(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return FileError(path, err)
	}
	isThis := func(outer openScript) bool {
		return outer.path == path || info.Mode().IsRegular() && os.SameFile(outer.info, info)
	}
	if slices.ContainsFunc(r.loading, isThis) {
		return lang.Errorf("%s is already being loaded, so loading it again would never end", path)
	}
	r.loading = append(r.loading, openScript{path, info})
	defer func() { r.loading = r.loading[:len(r.loading)-1] }()
	return r.replay(ctx, &Source{Name: resp.Text(path), Dir: filepath.Dir(path), Echo: echo}, file)
}

// FileError names a file, and what went wrong with it.
func FileError(path string, err error) error { return fmt.Errorf("%s: %w", path, cause(err)) }

// cause leaves out the system call and its path, which mean nothing to users.
func cause(err error) error {
	pathErr, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, fs.ErrNotExist):
		return lang.Errorf("no such file or directory")
	case errors.Is(err, fs.ErrPermission):
		return lang.Errorf("permission denied")
	}
	return pathErr.Err
}

func (r *runner) replay(ctx context.Context, from *Source, input io.Reader) error {
	reading, stop := context.WithCancel(ctx)
	defer stop()
	defer r.backend.Idle(false)
	defer r.backend.Loading(false)
	options := r.ScriptOptions()
	options.NoEcho = !from.Echo
	feed := newFeed(reading, input, options)
	before := r.commands
	r.write(&Item{Kind: Progress, Place: Place{Source: from}, Detail: &Detail{Size: feed.size}})
	err := r.runFeed(ctx, from, feed)
	r.write(&Item{Kind: Loaded, Place: Place{Source: from}, Detail: &Detail{Commands: r.commands - before}})
	if errors.Is(err, ErrExit) {
		return nil
	}
	return err
}

func (r *runner) runFeed(ctx context.Context, from *Source, feed *feed) (err error) {
	for err == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-r.backend.Ready():
			err = cmp.Or(r.drain(), r.flush())
		case next := <-feed.filled:
			switch {
			case errors.Is(next.err, io.EOF):
				return nil
			case next.err != nil:
				return FileError(from.Name, next.err)
			case next.chunk == nil:
				err = r.pause(next.waiting && len(feed.filled) == 0)
			default:
				err = r.runChunk(ctx, from, next.chunk, feed.size)
				feed.spent <- next.chunk
			}
		}
	}
	return err
}

// pause shows the replies so far and lets the clock run, while a pipe has nothing to read.
func (r *runner) pause(waiting bool) (err error) {
	if waiting {
		err = r.flush()
	}
	r.backend.Idle(waiting)
	return err
}

func (r *runner) runChunk(ctx context.Context, from *Source, chunk *script.Chunk, size int64) error {
	if err := r.runLines(ctx, from, &chunk.Batch, chunk.Lines); err != nil {
		return err
	}
	last := Place{from, chunk.Lines[len(chunk.Lines)-1].Number}
	r.write(&Item{Kind: Progress, Place: last, Detail: &Detail{Offset: chunk.Offset, Size: size}})
	return cmp.Or(r.sinkErr, ctx.Err())
}
