package check

import (
	"bytes"
	"context"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"prevlen/help/lang"
	"prevlen/repl/shell"
)

// fix rewrites the wrong replies in the file, and marks their findings. A reply
// that is put right can tell more of its key, so the result is judged again.
func (t *text) fix(ctx context.Context, findings []finding) (err error) {
	const mostRounds = 4
	fixes := map[int][]byte{} // the new replies, by step
	draft, latest := *t, findings
	for range mostRounds {
		if !draft.rewrite(latest, fixes) || t.options.Dial != nil || len(draft.steps) != len(findings) {
			break // a real server must not run the commands twice
		}
		latest, _, err = draft.judge(ctx)
		if err != nil {
			return err
		}
	}
	if len(fixes) == 0 {
		return nil
	}
	if err := t.save(draft.source); err != nil {
		return shell.FileError(t.name, lang.Errorf("nothing was fixed: %w", err))
	}
	for i, actual := range fixes {
		f := &findings[i]
		f.verdict, f.reason, f.actual, f.fixed = Wrong, "", actual, true
	}
	return nil
}

// rewrite edits the text, and reports whether there was anything to edit.
func (t *text) rewrite(findings []finding, fixes map[int][]byte) (edited bool) {
	for i := range findings {
		if f := &findings[i]; f.isFixable() && f.Reply.Rewrite(t.doc, f.lines()) {
			fixes[i], edited = f.actual, true
		}
	}
	if edited {
		t.parse(t.doc.String())
	}
	return edited
}

// isFixable leaves to the author a command that fails where the text shows it
// to work, since the mistake is then in the command. So it does a reply that
// the author has shortened.
func (f *finding) isFixable() bool {
	return f.verdict == Wrong && (f.failure() == "" || f.Reply.Failure() != "") && !f.Reply.Elided()
}

// save writes the edited text in the encoding that the file had.
func (t *text) save(source string) error {
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if stored, _ := e.NewEncoder().Bytes([]byte(t.source)); !bytes.Equal(stored, t.raw) {
			continue
		}
		edited, err := e.NewEncoder().String(source)
		if err != nil {
			return err
		}
		return t.options.Files.Create(t.name, true, func(w io.Writer) error {
			_, err := io.WriteString(w, edited)
			return err
		})
	}
	return lang.Errorf("it has bytes that are not valid in its encoding")
}
