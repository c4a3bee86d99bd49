package shell

import (
	"context"
	"time"

	"prevlen/engine"
	"prevlen/help"
)

// Guide knows the shell's commands and those of the server that is connected.
func (s *Shell) Guide(ctx context.Context) (guide help.Guide) {
	for _, c := range shellCommands() {
		guide.Shell = append(guide.Shell, &engine.Command{Name: c.name, Syntax: c.syntax, Summary: c.summary})
	}
	if s.server == nil {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		s.server = help.AskServer(func(args ...string) []byte {
			reply, _ := s.Ask(ctx, args...)
			return reply
		})
	}
	guide.Server = s.server
	return guide
}

// freshGuide asks the server again, since its encodings or its version may have changed.
func (s *Shell) freshGuide(ctx context.Context) help.Guide {
	s.server = nil
	return s.Guide(ctx)
}

func (r *runner) help(ctx context.Context, c *call) error {
	guide := r.freshGuide(ctx)
	if _, err := guide.Page(c.args, help.Style{Width: 80, Reply: func(help.Exchange) string { return "" }}); err != nil {
		return err
	}
	r.backend.Idle(c.at.Typed) // the sink may hold it in a pager
	defer r.backend.Idle(false)
	r.write(&Item{Kind: Help, Place: c.at, Detail: &Detail{Guide: guide, Topic: c.args}})
	return nil
}

func (r *runner) advice(ctx context.Context, args [][]byte, errorText []byte) string {
	return r.Guide(ctx).Advice(args, errorText)
}
