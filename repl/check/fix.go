package check

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"prevlen/help/lang"
	"prevlen/repl/shell"
)

// fix rewrites the wrong replies in the file, and marks their findings.
func (t *text) fix(findings []finding) error {
	var fixed []*finding
	for i := range findings {
		if f := &findings[i]; f.isFixable() && f.Reply.Rewrite(t.doc, f.lines()) {
			fixed = append(fixed, f)
		}
	}
	if len(fixed) == 0 {
		return nil
	}
	if err := t.save(); err != nil {
		return shell.FileError(t.name, lang.Errorf("nothing was fixed: %w", err))
	}
	for _, f := range fixed {
		f.fixed = true
	}
	return nil
}

// isFixable leaves to the author a command that fails where the text shows it
// to work, since the mistake is then in the command. So it does a reply that
// the author has shortened.
func (f *finding) isFixable() bool {
	return f.verdict == Wrong && (f.failure() == "" || f.Reply.Failure() != "") && !f.Reply.Elided()
}

// save writes the edited text in the encoding that the file had.
func (t *text) save() error {
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if stored, _ := e.NewEncoder().Bytes([]byte(t.source)); !bytes.Equal(stored, t.raw) {
			continue
		}
		edited, err := e.NewEncoder().String(t.doc.String())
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
