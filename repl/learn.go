package repl

import (
	"context"
	"errors"
)

// Learn plays a lesson, or lists them.
func (s *Shell) Learn(context.Context, string, bool) error {
	return errors.New("learn is not written yet")
}
