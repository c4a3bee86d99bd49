package old

import (
	"context"
	"strconv"

	"prevlen/engine/resp"
	"prevlen/repl/remote"
)

// A backend is a client of the embedded engine, or a connection to a real server.
type backend interface {
	// Run runs some of the commands from..to-1, and stops where the prompt may
	// change. The replies are valid until the next call.
	Run(ctx context.Context, batch *resp.Batch, from, to int) (replies []byte, n int, err error)
	DB() int
	InMulti() bool
}

func (s *Shell) dial(ctx context.Context) (err error) {
	options := *s.options.Remote
	options.Notify = func(text string) { s.errs.remark(resp.Text(text)) }
	options.OnPush = func(reply []byte) { s.out.buf, _ = s.formatter.Append(s.out.buf, nil, reply) }
	s.server, err = remote.Dial(ctx, options)
	s.backend = s.server
	return err
}

// stream prints what a real server sends after MONITOR or SUBSCRIBE, until Ctrl-C.
func (s *Shell) stream(ctx context.Context) error {
	for s.server.Streaming() {
		if err := s.flush(); err != nil {
			return err
		}
		reply, err := s.server.Receive(ctx)
		if err != nil {
			return err
		}
		s.out.buf, _ = s.formatter.Append(s.out.buf, nil, reply)
	}
	return nil
}

// prompt shows the database and an open transaction as redis-cli does.
func (s *Shell) prompt() string {
	name := "redis"
	if s.server != nil {
		name = resp.Text(s.server.Addr())
	} else if s.current.name != mainClient {
		name = s.current.name + "@redis"
	}
	if db := s.backend.DB(); db != 0 {
		name += "[" + strconv.Itoa(db) + "]"
	}
	if s.backend.InMulti() {
		name += "(TX)"
	}
	return s.out.palette.Prompt.Paint(name+">") + " "
}
