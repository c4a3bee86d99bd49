package remote

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
)

// A login is what every new link must be told.
type login struct {
	user, password string
	resp3          bool
	db             int
}

// ErrLogin means that the server refused the password, the protocol or the database.
var ErrLogin = errors.New("login refused")

// A refusal is the server's error for a step of the login.
type refusal struct{ command, reason string }

func (r *refusal) Error() string {
	return lang.Sprintf("%s failed: %s", r.command, resp.Text(r.reason))
}

func (r *refusal) Unwrap() error { return ErrLogin }

// apply logs a new link in.
func (l login) apply(ctx context.Context, to *link) (err error) {
	if l.user != "" {
		err = step(ctx, to, "AUTH", l.user, l.password)
	} else if l.password != "" {
		err = step(ctx, to, "AUTH", l.password)
	}
	if err != nil {
		return err
	}
	return l.prepare(ctx, to)
}

// prepare gives a link the protocol and the database.
func (l login) prepare(ctx context.Context, to *link) (err error) {
	if l.resp3 {
		err = step(ctx, to, "HELLO", "3")
	}
	if l.db != 0 && err == nil {
		err = step(ctx, to, "SELECT", strconv.Itoa(l.db))
	}
	to.prepared = err == nil
	return err
}

func step(ctx context.Context, to *link, args ...string) error {
	reply, err := to.call(ctx, args...)
	if err != nil || !resp.IsError(reply) {
		return err
	}
	// A server that lacks AUTH would quote the password back.
	value, _ := resp.Next(reply)
	reason, _, _ := strings.Cut(string(value.Text), ", with args")
	return &refusal{args[0], reason}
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
