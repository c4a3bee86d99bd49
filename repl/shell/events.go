package shell

import (
	"cmp"
	"context"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// drain reports what the back end has to tell.
func (r *runner) drain() error { return r.reportAll(r.backend.Events()) }

// reportAll goes on after a failure, so that no client's reply is lost.
func (r *runner) reportAll(events []backend.Event) (err error) {
	for i := range events {
		err = cmp.Or(err, r.report(&events[i]))
	}
	return err
}

func (r *runner) report(event *backend.Event) error {
	switch event.Kind {
	case backend.Late:
		return r.reportLate(event.Client, event.Reply)
	case backend.Push:
		r.write(&Item{Kind: Push, Reply: event.Reply})
	case backend.Notice:
		r.hint(Place{}, event.Text)
	case backend.Closed:
		r.remark(Place{}, lang.Sprintf("(%s was disconnected)", event.Client))
	case backend.Trace:
		r.reportTrace(event)
	case backend.Missed:
		r.remark(Place{}, lang.Sprintf("(%d more came too fast to show)", event.Count))
	case backend.Changed, backend.Flushed:
		r.noteChange(event)
	}
	return nil
}

func (r *runner) reportTrace(event *backend.Event) {
	if event.Client != "" {
		r.remark(Place{}, resp.Text(event.Client)+"> "+event.Text)
	}
	if !event.Trace.Empty() { // any conversion is one of its steps
		r.write(&Item{Kind: Trace, Key: event.Key, Detail: &Detail{Trace: event.Trace}})
	} else if event.Conversion != nil {
		r.write(&Item{Kind: Converted, Key: event.Key, Detail: &Detail{Conversion: *event.Conversion}})
	}
}

func (r *runner) reportLate(client string, replies []byte) (err error) {
	client = cmp.Or(client, backend.MainClient)
	w := r.waits[client]
	item := Item{Kind: Late, Place: w.at, Client: client, Args: [][]byte{[]byte(w.command)}, Labelled: len(r.clients) > 1}
	for len(replies) > 0 {
		item.Reply, replies = backend.Cut(replies)
		r.write(&item)
		if resp.IsError(item.Reply) && w.at.Source != nil {
			err = cmp.Or(err, r.reportError(context.Background(), w.at, item.Args, item.Reply))
		}
	}
	return err
}
