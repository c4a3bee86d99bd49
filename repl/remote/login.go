package remote

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"prevlen/engine/resp"
)

// A login is what every new link must be told.
type login struct {
	user, password string
	resp3          bool
	db             int
}

// apply logs a new link in, or closes it.
func (l login) apply(ctx context.Context, to *link) error {
	var steps resp.Batch
	if l.user != "" {
		steps.Add([]byte("AUTH"), []byte(l.user), []byte(l.password))
	} else if l.password != "" {
		steps.Add([]byte("AUTH"), []byte(l.password))
	}
	if l.resp3 {
		steps.Add([]byte("HELLO"), []byte("3"))
	}
	if l.db != 0 {
		steps.Add([]byte("SELECT"), []byte(strconv.Itoa(l.db)))
	}
	if steps.Len() == 0 {
		return nil
	}
	var request resp.Writer
	for i := range steps.Len() {
		request.Command(steps.Command(i))
	}
	return to.exchange(ctx, request.Buf, func() error {
		for i := range steps.Len() {
			reply, err := to.replies.Read()
			if err != nil {
				return err
			}
			if value, _ := resp.Next(reply); value.Kind == resp.Error {
				// A server that lacks AUTH would quote the password back.
				reason, _, _ := strings.Cut(string(value.Text), ", with args")
				return fmt.Errorf("%s failed: %s", steps.Command(i)[0], resp.Text(reason))
			}
		}
		return nil
	})
}

// follow takes over what a successful command has changed.
func (l *login) follow(role role, args [][]byte) {
	switch {
	case role == selects && len(args) == 2:
		l.db, _ = strconv.Atoi(string(args[1]))
	case role == authenticates && len(args) == 2:
		l.user, l.password = "", string(args[1])
	case role == authenticates && len(args) == 3:
		l.user, l.password = string(args[1]), string(args[2])
	case role == greets && len(args) > 1:
		l.resp3 = string(args[1]) == "3"
		for options := args[2:]; len(options) >= 3; options = options[2:] {
			if is(options[0], "auth") {
				l.follow(authenticates, options[:3])
				options = options[1:]
			}
		}
	case role == resets:
		*l = login{}
	}
}
