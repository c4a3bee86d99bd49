package old

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"prevlen/engine"
	"prevlen/engine/resp"
)

// mainClient is the name of the client that a shell starts with.
const mainClient = "main"

// embedded is the shell's side of its own engine. All is zero with a real server.
type embedded struct {
	engine  *engine.Engine
	clients []*namedClient
	current *namedClient
	news    news
	frozen  bool // the clock is held for good
}

// A namedClient is a client of the embedded engine, as a backend.
type namedClient struct {
	name    string
	client  *engine.Client
	replies []byte

	// The command that it waits on, if it does.
	waitsAt  place
	waitsFor string
}

func (c *namedClient) Run(_ context.Context, batch *resp.Batch, from, to int) (replies []byte, n int, err error) {
	c.replies, n = c.client.Run(emptied(c.replies), batch, from, to)
	if n == 0 {
		err = errors.New("the client was disconnected by CLIENT KILL")
	}
	return c.replies, n, err
}

func (c *namedClient) DB() int       { return c.client.State().DB }
func (c *namedClient) InMulti() bool { return c.client.State().InMulti }

// waiting reports whether the client can take no command for now.
func (c *namedClient) waiting() bool { return c.client.State().Blocked || c.client.State().Monitoring }

func (s *Shell) embed(e *engine.Engine) {
	s.engine, s.news.arrived = e, make(chan struct{}, 1)
	s.switchClient(mainClient)
	s.observe()
}

func (s *Shell) switchClient(name string) {
	at := slices.IndexFunc(s.clients, func(c *namedClient) bool { return c.name == name })
	if at < 0 {
		at = len(s.clients)
		s.clients = append(s.clients, &namedClient{name: name})
		s.connect(s.clients[at])
	}
	s.current, s.backend = s.clients[at], s.clients[at]
}

// connect also replaces a closed client, in the same database, as redis-cli would.
func (s *Shell) connect(c *namedClient) {
	peer, old := engine.Peer{Wake: func() { s.news.post(c) }}, c.client
	if c.name != mainClient {
		peer.Name = c.name
	}
	c.client = s.engine.NewClient(peer)
	if old != nil {
		old.Close()
		c.client.Do([][]byte{[]byte("SELECT"), fmt.Append(nil, old.State().DB)})
	}
	c.client.StopOnError = s.options.Bail
}

func clientCommand(_ context.Context, s *Shell, _ place, args []string) error {
	if name := args[0]; name == "" || strings.ContainsFunc(name, notInName) {
		return errors.New("a client's name takes letters, digits, - and _")
	}
	s.switchClient(args[0])
	return nil
}

func notInName(r rune) bool {
	return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_", r)
}

func clientsCommand(_ context.Context, s *Shell, _ place, _ []string) error {
	infos, width := s.engine.Clients(), 0
	names := make([]string, len(infos))
	for i, info := range infos {
		names[i] = s.clientLabel(info)
		width = max(width, runewidth.StringWidth(names[i]))
	}
	to := s.asides()
	for i, info := range infos {
		marker := "  "
		if info.ID == s.current.client.ID() {
			marker = "* "
		}
		name := to.palette.Bold.Paint(runewidth.FillRight(names[i], width))
		to.print(fmt.Sprintf("%s%s  db %d  %s\n", marker, name, info.DB, activity(info)))
	}
	return nil
}

func (s *Shell) clientLabel(info engine.ClientInfo) string {
	for _, c := range s.clients {
		if c.client.ID() == info.ID {
			return c.name
		}
	}
	return resp.Text(strings.TrimSpace(info.Name + " " + info.Addr))
}

func activity(info engine.ClientInfo) string {
	var parts []string
	if info.Blocked {
		var places []string
		for _, place := range info.Waits {
			places = append(places, fmt.Sprintf("%s (#%d in line)", quote(place.Key), place.Position))
		}
		parts = append(parts, "waits on "+strings.Join(places, ", ")+" with "+info.Command)
	}
	if len(info.Watches) > 0 {
		var keys []string
		for _, key := range info.Watches {
			keys = append(keys, quote(key))
		}
		parts = append(parts, "watches "+strings.Join(keys, ", "))
	}
	if info.Tripped {
		parts = append(parts, "a watched key has changed, so EXEC will fail")
	}
	if info.InMulti {
		parts = append(parts, fmt.Sprintf("in MULTI with %d queued", info.Queued))
	}
	if info.Monitoring {
		parts = append(parts, "monitors every command")
	}
	if parts == nil {
		return "idle"
	}
	return strings.Join(parts, "; ")
}

func quote(key string) string { return string(resp.AppendQuoted(nil, []byte(key), true)) }
