package old

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"

	"prevlen/engine/resp"
	"prevlen/repl/transcript"
)

// maxTranscript bounds a file to check, which is held in memory.
const maxTranscript = 256 << 20

// Check runs the commands of transcripts and reports the wrong replies. With
// fix it rewrites them. A file that cannot be checked does not stop the others.
func (s *Shell) Check(ctx context.Context, paths []string, fix bool) error {
	if fix && slices.Contains(paths, "-") {
		return errors.New("--fix needs a file to rewrite, not standard input")
	}
	var trouble, failed error
	for _, path := range paths {
		switch err := s.checkFile(ctx, path, fix); {
		case ctx.Err() != nil || s.flush() != nil:
			return cmp.Or(ctx.Err(), s.out.err)
		case errors.Is(err, ErrFailed):
			failed = err
		case err != nil:
			if trouble != nil { // the caller prints only the last
				s.errs.print("prevlen: " + resp.Text(trouble.Error()) + "\n")
			}
			trouble = fileError(nameOf(path), err)
		}
	}
	return cmp.Or(trouble, failed)
}

func nameOf(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

func (s *Shell) checkFile(ctx context.Context, path string, fix bool) error {
	raw, err := s.readTranscript(path)
	if err != nil {
		return err
	}
	text, err := transcript.Parse(raw, isRedisCommand)
	if err != nil {
		return err
	}
	c := checker{report: s.out, name: resp.Text(nameOf(path)), text: text, late: map[string]*lateReply{}}
	c.rehearsal = s.rehearse(filepath.Dir(path), len(raw))
	defer c.rehearsal.close()
	if err := c.run(ctx); err != nil {
		return err
	}
	if c.commands == 0 {
		return errors.New("no commands to check; a command follows a prompt, such as redis>")
	}
	if !fix {
		c.fixable = 0
	} else if c.fixable > 0 {
		if err := rewrite(path, text); err != nil {
			return fmt.Errorf("nothing was fixed: %w", err)
		}
	}
	return c.sumUp(fix)
}

func (s *Shell) readTranscript(path string) (raw []byte, err error) {
	file := s.options.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	if raw, err = io.ReadAll(io.LimitReader(file, maxTranscript+1)); len(raw) > maxTranscript {
		return nil, errors.New("larger than the limit of 256 MB")
	}
	return raw, err
}

func rewrite(path string, text *transcript.Transcript) error {
	fixed, err := text.Rewritten()
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path) // replace the file, not the link to it
	if err != nil {
		return err
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	return atomic.WriteFile(target, bytes.NewReader(fixed))
}
