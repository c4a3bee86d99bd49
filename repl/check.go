package repl

import (
	"context"
	"errors"
)

// Check runs the commands of transcripts and reports the wrong replies.
func (s *Shell) Check(context.Context, []string, bool) error {
	return errors.New("check is not written yet")
}
