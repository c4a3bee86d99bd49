package shell_test

import (
	"context"
	"strings"
	"testing"

	"prevlen/engine/resp"
	"prevlen/repl/backend"
	"prevlen/repl/local"
	"prevlen/repl/shell"
)

// A pipeliner runs all that it is given, as a real server does, and sends a push after each SET.
type pipeliner struct {
	*local.Backend
	pushes []backend.Event
}

func (p *pipeliner) Run(ctx context.Context, batch *resp.Batch, from, to int) (replies []byte, n int, err error) {
	for ; from+n < to; n++ {
		reply, _, _ := p.Backend.Run(ctx, batch, from+n, from+n+1)
		replies = append(replies, reply...)
		if string(batch.Command(from + n)[0]) == "SET" {
			p.pushes = append(p.pushes, backend.Event{Kind: backend.Push, Reply: []byte("+push\r\n"), After: n + 1})
		}
	}
	return replies, n, nil
}

func (p *pipeliner) Events() []backend.Event {
	events := p.pushes
	p.pushes = nil
	return events
}

func (p *pipeliner) State() backend.State { return backend.State{Addr: "server:1", Slow: true} }

func TestAPushFollowsTheReplyThatCausedIt(t *testing.T) {
	var result shell.Result
	s := shell.New(&pipeliner{Backend: local.Fresh()}, shell.Options{})
	if err := s.Replay(t.Context(), &shell.Source{}, strings.NewReader("PING\nSET k v\nPING\nSET k v\n"), &result); err != nil {
		t.Fatal(err)
	}
	var replies string
	for _, item := range result.Items {
		replies += strings.TrimSpace(string(item.Reply))
	}
	equal(t, replies, "+PONG+OK+push+PONG+OK+push")
}

func TestBailSendsAServerNothingAfterAFailure(t *testing.T) {
	s := shell.New(&pipeliner{Backend: local.Fresh()}, shell.Options{Bail: true})
	replay(t, s, strings.NewReader("LPOP\nINCR after\n"))
	equal(t, typed(t, s, "EXISTS after"), "(integer) 0\n")
}
