// Package check finds the wrong replies in an article or in notes, and fixes them.
//
// A reply is wrong only if no fair reading of the text makes it right. Package
// document finds the code in a file, and transcript the commands and replies in
// it. A player then runs the commands in several sessions, since any block may
// start from an empty database. A judge goes through what came of them, and
// follows what the text tells of each key. All that is done once for each
// reading: each version's encodings, and each way to take an ambiguous line.
package check

import (
	"cmp"
	"context"
	"io"
	"path/filepath"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/check/document"
	"prevlen/repl/check/transcript"
	"prevlen/repl/printer"
	"prevlen/repl/script"
	"prevlen/repl/shell"
)

// maxTextSize bounds a file, which is held in memory with all that is found in it.
const maxTextSize = 32 << 20

// Options say how to check.
type Options struct {
	Fix      bool
	Complete bool // also fail on a reply that is missing or not checked, and verify pictures
	JSON     bool // a record for each command, in place of the report

	Encodings string // the only version that the text may show, such as "6.2"; any if empty
	MaxMemory int64
	// Dial, if set, connects to a real server, which is used as it is found.
	Dial func(context.Context) (backend.Backend, error)

	Files shell.Files
	Stdin io.Reader // the file "-"
}

// File checks one file and prints the report. It returns shell.ErrFailed if the
// file does not pass, and another error if it cannot be checked or fixed.
func File(ctx context.Context, path string, options Options, out *printer.Printer) error {
	t := &text{options: &options, name: path, dir: filepath.Dir(path)}
	if path == "-" {
		t.name = "stdin"
	}
	if err := t.load(path); err != nil {
		return shell.FileError(t.name, err)
	}
	findings, version, err := t.judge(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), shell.FileError(t.name, err))
	}
	if options.Fix {
		err = t.fix(ctx, findings)
	}
	r := report{out: out, name: resp.Text(t.name), options: &options, findings: findings, version: version}
	if options.JSON {
		r.printRecords()
	} else {
		r.print()
	}
	if err == nil && !r.passes() {
		err = shell.ErrFailed
	}
	return cmp.Or(out.Flush(), err)
}

// A text is one file to check.
type text struct {
	options   *Options
	name, dir string
	raw       []byte // as it is stored
	source    string // as UTF-8
	doc       *document.Document
	steps     []transcript.Step
}

func (t *text) load(path string) (err error) {
	input := t.options.Stdin
	if path != "-" {
		file, err := t.options.Files.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	} else if t.options.Fix {
		return lang.Errorf("--fix needs a file to rewrite, not standard input")
	}
	t.raw, err = io.ReadAll(io.LimitReader(input, maxTextSize+1))
	if err != nil {
		return err
	}
	if len(t.raw) > maxTextSize {
		return lang.Errorf("it is larger than the limit of %d MB", maxTextSize>>20)
	}
	source, err := script.Decode(t.raw)
	if err != nil {
		return err
	}
	t.parse(string(source))
	if len(t.steps) == 0 {
		return lang.Errorf("no commands to check; a command follows a prompt, such as redis>")
	}
	return nil
}

func (t *text) parse(source string) {
	t.source, t.doc = source, document.Parse(t.name, source)
	t.steps = transcript.Read(t.doc, table{})
}
