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

	"golang.org/x/text/encoding"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/check/document"
	"prevlen/repl/printer"
	"prevlen/repl/script"
	"prevlen/repl/shell"
)

// maxTextSize bounds a file, which is held in memory.
const maxTextSize = 256 << 20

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
	r := &report{out: out, name: resp.Text(t.name), options: &options}
	err := t.judge(ctx, func(findings []finding, version string) {
		r.version = version
		for i := range findings {
			r.add(&findings[i], options.Fix && t.rewrite(&findings[i]))
		}
	})
	if err == nil && r.commands == 0 {
		err = lang.Errorf("no commands to check; a command follows a prompt, such as redis>")
	}
	if err != nil {
		return cmp.Or(ctx.Err(), out.Flush(), shell.FileError(t.name, err))
	}
	if t.edited {
		err = t.finishFix(ctx, r)
	}
	r.print()
	if err == nil && !r.passes() {
		err = shell.ErrFailed
	}
	return cmp.Or(out.Flush(), err)
}

// A text is one file to check.
type text struct {
	options   *Options
	name, dir string
	source    string            // as UTF-8
	encoding  encoding.Encoding // of the file; nil if writing source in it would not give the same bytes
	doc       *document.Document
	edited    bool
}

func (t *text) load(path string) error {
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
	raw, err := io.ReadAll(io.LimitReader(input, maxTextSize+1))
	if err != nil {
		return err
	}
	if len(raw) > maxTextSize {
		return lang.Errorf("it is larger than the limit of %d MB", maxTextSize>>20)
	}
	source, err := script.Decode(raw)
	if err != nil {
		return err
	}
	if t.options.Fix {
		t.encoding = encodingOf(raw, source)
	}
	t.setSource(string(source))
	return nil
}

func (t *text) setSource(source string) {
	t.source, t.doc, t.edited = source, document.New(t.name, source), false
}
