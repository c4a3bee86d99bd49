package shell

import (
	"context"
	"time"

	"prevlen/engine"
	"prevlen/help"
)

// Guide knows the shell's commands and those of the server that is connected.
func (s *Shell) Guide(ctx context.Context) (guide help.Guide) {
	for _, c := range commands() {
		guide.Shell = append(guide.Shell, &engine.Command{Name: c.name, Syntax: c.syntax, Summary: c.summary})
	}
	if s.server == nil && s.backend.State().Addr != "" {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		reply, _ := s.Ask(ctx, "COMMAND", "DOCS") // the server may be old, or want a password first
		s.server = help.FromDocs(reply)
	}
	guide.Server = s.server
	return guide
}

func (r *runner) help(ctx context.Context, c *call) error {
	guide := r.Guide(ctx)
	same := func(s string) string { return s }
	if _, err := guide.Page(c.args, help.Style{Width: 80, Label: same, Dim: same, Highlight: same, Reply: func(help.Exchange) string { return "" }}); err != nil {
		return err
	}
	r.backend.Idle(c.at.Typed) // the sink may hold it in a pager
	defer r.backend.Idle(false)
	r.write(&Item{Kind: Help, Place: c.at, Detail: &Detail{Guide: guide, Topic: c.args}})
	return nil
}

func (r *runner) advice(_ context.Context, args [][]byte, errorText []byte) string {
	return help.Advice(args, errorText)
}
