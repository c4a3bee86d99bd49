package shell_test

import (
	"testing"

	"prevlen/repl/palette"
	"prevlen/repl/shell"
)

func TestTypingAfterAPastedPrompt(t *testing.T) {
	s := newShell(shell.Options{})
	eval(t, s, "RPUSH jobs a")
	c := s.Completer(t.Context())
	const head = "redis> LLEN j"
	found := c.Complete(t.Context(), head, nil)
	equal(t, head[:found.Start]+found.Insert, "redis> LLEN jobs ")
	equal(t, c.Hint("redis> LINDEX k "), "index")
	equal(t, c.Hint("LINDEX k # which "), "")
	colors := palette.New(true)
	equal(t, c.Highlight("redis> LLEN k # a", colors), colors.Dim.Paint("redis> ")+colors.Command.Paint("LLEN")+" k"+colors.Dim.Paint(" # a"))
}

func TestTabFollowsTheEncodings(t *testing.T) {
	s := newShell(shell.Options{})
	s.Completer(t.Context())
	eval(t, s, "CONFIG SET encodings 8")
	equal(t, s.Completer(t.Context()).Complete(t.Context(), "CONFIG GET list-max-l", nil).Insert, "list-max-listpack-size ")
}
