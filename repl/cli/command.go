package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/shell"
)

// Options are redis-cli's flags for work that needs no prompt.
type Options struct {
	ExitOnError, LastFromStdin bool
	Repeat                     int64 // negative for ever
	Interval                   time.Duration
	Eval                       string // a file of Lua

	Scan    bool
	Pattern string
	Count   int

	Pipe bool
}

// Wanted reports whether there is such work, given the words of the command line.
func (o *Options) Wanted(words []string) bool {
	return len(words) > 0 || o.Eval != "" || o.Scan || o.Pipe
}

// Validate refuses flags that would be passed over.
func (o *Options) Validate(words []string) error {
	switch {
	case (o.Scan || o.Pipe) && (len(words) > 0 || o.Eval != "" || o.Scan == o.Pipe):
		return lang.Errorf("--scan and --pipe each go alone, with no command")
	case o.LastFromStdin && len(words) == 0 && o.Eval == "":
		return lang.Errorf("-x needs a command")
	}
	return nil
}

// Do does what redis-cli would do with these options. args comes from Request.
func (r *Runner) Do(ctx context.Context, args [][]byte, o Options) error {
	switch {
	case o.Scan:
		return r.scan(ctx, o)
	case o.Pipe:
		return r.pipe(ctx)
	}
	var sink shell.Sink = r.printer()
	if o.ExitOnError {
		sink = &errorTrap{Sink: sink, runner: r}
	}
	for n := int64(0); n != o.Repeat; n++ {
		if n > 0 && !r.pause(ctx, o.Interval) {
			return ctx.Err()
		}
		if err := r.Shell.ExecArgs(ctx, commandLine(), args, sink); err != nil {
			return err
		}
	}
	return r.Shell.Finish(ctx, sink)
}

// Request is the command to send.
func (o *Options) Request(words []string, stdin io.Reader) (args [][]byte, err error) {
	if o.Eval != "" {
		words, err = evalWords(o.Eval, words)
		if err != nil {
			return nil, err
		}
	}
	for _, word := range words {
		args = append(args, []byte(word))
	}
	if !o.LastFromStdin {
		return args, nil
	}
	last, err := io.ReadAll(io.LimitReader(stdin, resp.MaxValue+1))
	if len(last) > resp.MaxValue {
		err = lang.Errorf("the input is longer than the limit of 512 MB")
	}
	return append(args, last), err
}

// evalWords takes the words before a lone comma for keys.
func evalWords(path string, words []string) ([]string, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, shell.FileError(path, err)
	}
	keys, others := words, []string(nil)
	if comma := slices.Index(words, ","); comma >= 0 {
		keys, others = words[:comma], words[comma+1:]
	}
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	return slices.Concat([]string{"EVAL", string(source), strconv.Itoa(len(keys))}, keys, others), nil
}

func (r *Runner) pause(ctx context.Context, interval time.Duration) (goOn bool) {
	if interval > 0 {
		r.Shell.Backend().Advance(interval)
		select {
		case <-ctx.Done():
		case <-time.After(interval):
		}
	}
	return ctx.Err() == nil
}

// An errorTrap stops the shell at an error reply, and prints that as a diagnostic.
type errorTrap struct {
	shell.Sink
	runner *Runner
}

func (t *errorTrap) Write(item *shell.Item) error {
	if item.Kind != shell.Reply && item.Kind != shell.Late || !resp.IsError(item.Reply) {
		return t.Sink.Write(item)
	}
	return t.runner.fail(backend.Refusal(item.Reply))
}
