package web

import (
	"bytes"
	"context"
	"errors"
	"net/url"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/lesson"
	"prevlen/repl/save"
	"prevlen/repl/shell"
)

// open plays a file as a lesson if it asks anything, or if it was opened from the
// menu of lessons. Otherwise it replays it.
func (a *App) open(ctx context.Context, name string, data []byte, asLesson bool) error {
	if len(data) > lesson.MaxSize {
		return shell.FileError(name, lang.Errorf("this page opens files of up to %d MB", lesson.MaxSize>>20))
	}
	plan, err := lesson.Parse(data)
	switch {
	case err == nil && (asLesson || plan.Asks()):
		return a.play(ctx, name, plan)
	case asLesson || err != nil && bytes.Contains(data, []byte("# @")):
		return shell.FileError(name, err)
	}
	return a.replay(ctx, name, data)
}

// openLink replays the script of a link, which is percent-encoded.
func (a *App) openLink(ctx context.Context, encoded string) error {
	script, err := url.PathUnescape(encoded)
	if err != nil {
		return lang.Errorf("this link is damaged, so nothing was run: %w", err)
	}
	return a.replay(ctx, "", []byte(script))
}

func (a *App) replay(ctx context.Context, name string, data []byte) error {
	a.leaveLesson()
	return a.journal.record(a.out, func(sink shell.Sink) error {
		return a.own.Replay(ctx, &shell.Source{Name: resp.Text(name), Echo: true}, bytes.NewReader(data), sink)
	})
}

func (a *App) dataAsScript(ctx context.Context) (string, error) {
	var script strings.Builder
	_, err := save.Write(ctx, a.shell().Backend(), &script, "*")
	return script.String(), err
}

func (a *App) downloadScript(ctx context.Context) error {
	script, err := a.dataAsScript(ctx)
	if err == nil {
		a.out.update.Download = &Download{"data.redis", script}
	}
	return err
}

// maxShared keeps a link within what browsers take, even when each byte is percent-encoded.
const maxShared = 500 << 10

// share gives the lines that have run. A lesson's data comes of its own lines
// too, so there it gives the data.
func (a *App) share(ctx context.Context) (err error) {
	script := string(a.journal.lines)
	if a.player != nil {
		script, err = a.dataAsScript(ctx)
	}
	switch {
	case err != nil:
		return err
	case script == "":
		return lang.Errorf("there is nothing to share until you have typed a command")
	case len(script) > maxShared:
		return lang.Errorf("that is too much for a link; download the data as a script")
	}
	a.out.update.Script = &script
	return nil
}

// A journal keeps the lines that have run, for a link to replay.
type journal struct {
	shell.Sink
	lines []byte
	last  int // where the latest line begins
}

// record runs some lines. It leaves out one that was stopped, which may never end.
func (j *journal) record(sink shell.Sink, run func(shell.Sink) error) error {
	j.Sink, j.last = sink, len(j.lines)
	err := run(j)
	if errors.Is(err, context.Canceled) {
		j.lines = j.lines[:j.last]
	}
	return err
}

func (j *journal) Write(item *shell.Item) error {
	if item.Kind == shell.Echo && len(j.lines) <= maxShared {
		j.last = len(j.lines)
		if line := string(item.Input); !shell.HoldsPassword(line) && !endsScript(line) {
			j.lines = append(append(j.lines, line...), '\n')
		}
	}
	return j.Sink.Write(item)
}

// endsScript reports whether a line that does no harm at the prompt would spoil a replay.
func endsScript(line string) bool {
	word := strings.TrimLeft(strings.ToLower(strings.Fields(line + " .")[0]), ":：")
	return word == "exit" || word == "quit" || word == "learn"
}
