package old

import (
	"context"

	prompt "prevlen/repl"
)

// Learn plays a lesson.
func (s *Shell) Learn(ctx context.Context, name string, auto bool) error {
	return prompt.Learn(ctx, name, prompt.Lesson{Auto: auto})
}
