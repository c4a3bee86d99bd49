package cli

import (
	"cmp"
	"context"
	"io"
	"strconv"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/shell"
)

// scan prints each key as a reply of its own.
func (r *Runner) scan(ctx context.Context, o Options) error {
	p, item := r.printer(), shell.Item{Kind: shell.Reply}
	defer p.Flush() // the keys that came before a failure
	for cursor := "0"; ; {
		next, keys, err := r.scanStep(ctx, cursor, o)
		if err != nil {
			return r.fail(lang.Errorf("SCAN failed: %w", err))
		}
		for len(keys) > 0 && err == nil {
			item.Reply, keys = backend.Cut(keys)
			err = p.Write(&item)
		}
		if r.Out.Terminal || o.Interval > 0 {
			err = p.Flush()
		}
		switch {
		case err != nil:
			return err
		case next == "0":
			return r.Shell.Finish(ctx, p)
		case !r.pause(ctx, o.Interval):
			return ctx.Err()
		}
		cursor = next
	}
}

func (r *Runner) scanStep(ctx context.Context, cursor string, o Options) (next string, keys []byte, err error) {
	var batch resp.Batch
	batch.AddStrings("SCAN", cursor, "MATCH", o.Pattern, "COUNT", strconv.Itoa(o.Count))
	reply, _, err := r.Shell.Backend().Run(ctx, &batch, 0, 1)
	if err != nil {
		return "", nil, err
	}
	pair, rest := resp.Next(reply)
	if pair.Items != 2 {
		return "", nil, cmp.Or(backend.Refusal(reply), io.ErrUnexpectedEOF)
	}
	position, rest := resp.Next(rest)
	_, keys = resp.Next(rest)
	return string(position.Text), keys, nil
}
