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

// rewrite edits a wrong reply, if it can.
func (t *text) rewrite(f *finding) (fixed bool) {
	fixed = f.isFixable() && f.Reply.Rewrite(t.doc, f.lines())
	t.edited = t.edited || fixed
	return fixed
}

// finishFix saves the edits. A reply that is put right can tell more of its key,
// so the text is first judged again, unless a real server would run it twice.
func (t *text) finishFix(ctx context.Context, r *report) (err error) {
	const mostRounds = 3
	for round := 0; round < mostRounds && t.edited && t.options.Dial == nil && err == nil; round++ {
		t.setSource(t.doc.String())
		index := 0
		err = t.judge(ctx, func(findings []finding, _ string) {
			for i := range findings {
				if t.rewrite(&findings[i]) {
					r.amend(index, &findings[i])
				}
				index++
			}
		})
	}
	if err == nil {
		err = t.save()
	}
	if err != nil {
		r.takeBackFixes()
		return shell.FileError(t.name, lang.Errorf("nothing was fixed: %w", err))
	}
	return nil
}

// isFixable leaves to the author a malformed command that the text shows to
// work, since the mistake is then in the command, and a reply that is shortened.
func (f *finding) isFixable() bool {
	return f.verdict == Wrong && (!f.refused() || f.Reply.Failure() != "") && !f.Reply.Elided()
}

func (t *text) save() error {
	if t.encoding == nil {
		return lang.Errorf("it has bytes that are not valid in its encoding")
	}
	edited, err := t.encoding.NewEncoder().String(t.doc.String())
	if err != nil {
		return err
	}
	return t.options.Files.Create(t.name, true, func(w io.Writer) error {
		_, err := io.WriteString(w, edited)
		return err
	})
}

// encodingOf finds the encoding that turns text back into the bytes of its file.
func encodingOf(raw, text []byte) encoding.Encoding {
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if stored, _ := e.NewEncoder().Bytes(text); bytes.Equal(stored, raw) {
			return e
		}
	}
	return nil
}
