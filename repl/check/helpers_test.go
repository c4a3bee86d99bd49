package check_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"prevlen/repl/check"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

// memory is a shell.Files with no disk.
type memory struct{ fstest.MapFS }

func (memory) Resolve(_, path string) string { return path }

func (m memory) Create(path string, _ bool, write func(io.Writer) error) error {
	var data bytes.Buffer
	err := write(&data)
	m.MapFS[path] = &fstest.MapFile{Data: data.Bytes()}
	return err
}

// A result is what came of checking a text.
type result struct {
	report string
	text   string // afterwards
	err    error
}

func (r result) failed() bool { return errors.Is(r.err, shell.ErrFailed) }

func run(tb testing.TB, name, text string, options check.Options) result {
	tb.Helper()
	files := memory{fstest.MapFS{name: {Data: []byte(text)}}}
	options.Files, options.MaxMemory = files, 64<<20
	var report strings.Builder
	out := printer.Stream{W: &report}
	err := check.File(tb.Context(), name, options, printer.New(new(shell.Settings), out, out))
	after, _ := fs.ReadFile(files, name)
	return result{report.String(), string(after), err}
}

// A record is a line of --json.
type record struct {
	Line    int
	Command string
	Verdict check.Verdict
	Reason  check.Reason
	Printed []string
	Real    []string
}

func records(tb testing.TB, name, text string) (all []record) {
	tb.Helper()
	r := run(tb, name, text, check.Options{JSON: true})
	if r.err != nil && !r.failed() {
		tb.Fatalf("%v in:\n%s", r.err, text)
	}
	for line := range strings.Lines(r.report) {
		var rec record
		if err := json.Unmarshal([]byte(line), &rec); err != nil {
			tb.Fatal(err)
		}
		all = append(all, rec)
	}
	return all
}

// verdicts spells the verdict on each command, or the reason for one that is not checked.
func verdicts(tb testing.TB, name, text string) string {
	tb.Helper()
	var words []string
	for _, rec := range records(tb, name, text) {
		if rec.Verdict == check.Unchecked {
			words = append(words, string(rec.Reason))
		} else if rec.Verdict != "" {
			words = append(words, string(rec.Verdict))
		}
	}
	return strings.Join(words, " ")
}

func archive(tb testing.TB, name string) []txtar.File {
	tb.Helper()
	a, err := txtar.ParseFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return a.Files
}
