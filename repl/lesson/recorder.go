package lesson

import (
	"bytes"
	"slices"

	"prevlen/engine/layout"
	"prevlen/repl/shell"
)

// A recorder passes items on, and keeps what the player needs to know of them.
type recorder struct {
	shell.Sink
	brief bool // pictures leave out their figures, to leave room for the narration

	reply   []byte
	changes []shell.Item // the latest for each key
	traced  bool
	failed  bool
}

func (r *recorder) Write(item *shell.Item) error {
	switch item.Kind {
	case shell.Reply:
		r.reply = bytes.Clone(item.Reply)
	case shell.Late:
		if r.reply == nil { // it blocked, and timed out
			r.reply = bytes.Clone(item.Reply)
		}
	case shell.Changed:
		if at := r.change(item.Key); at >= 0 {
			r.changes = slices.Delete(r.changes, at, at+1)
		}
		if item.Value.Type != "" {
			r.changes = append(r.changes, *item)
		}
	case shell.Picture:
		if at := r.change(item.Key); r.brief && at >= 0 && !item.View.Open {
			item.Value = r.changes[at].Value // which marks what the step changed
		}
		item.View.NoFigures = item.View.NoFigures || r.brief
	case shell.Trace:
		r.traced = true
	case shell.Problem:
		r.failed = true
	}
	return r.Sink.Write(item)
}

func (r *recorder) change(key string) int {
	return slices.IndexFunc(r.changes, func(change shell.Item) bool { return change.Key == key })
}

// pictures draws the keys that changed. A string's reply says all there is to see.
func (r *recorder) pictures(plain bool) (items []shell.Item) {
	for _, change := range r.changes {
		if !r.traced && change.Value.Type != layout.String {
			detail := *change.Detail
			detail.View.Plain = plain
			items = append(items, shell.Item{Kind: shell.Picture, Key: change.Key, Detail: &detail})
		}
	}
	return items
}

// unseen is the view of steps that are replayed out of sight.
type unseen struct{}

func (unseen) Write(*shell.Item) error { return nil }
func (unseen) Flush() error            { return nil }
func (unseen) Tell(Message)            {}
