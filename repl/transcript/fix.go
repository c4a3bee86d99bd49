package transcript

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

type edit struct {
	start, end int
	text       string
}

// Replace puts the actual reply in place of the first n lines of a block, for
// Rewritten. It keeps the margin, the line ends and any notes beside the lines.
func (t *Transcript) Replace(block Block, n int, actual []string) {
	lines := slices.Clone(firstParagraph(actual))
	for i, printed := range block.Lines[:n] {
		_, note := cutNote(printed)
		lines[min(i, len(lines)-1)] += note
	}
	lineEnd := t.text[block.start-1 : block.start] // the prompt's line comes before
	if strings.HasSuffix(t.text[:block.start], "\r\n") {
		lineEnd = "\r\n"
	}
	label := block.label()
	between := lineEnd + block.margin + strings.Repeat(" ", len(label))
	t.edits = append(t.edits, edit{block.start, block.ends[n-1], block.margin + label + strings.Join(lines, between)})
}

// Rewritten returns the file with its replacements, and every other byte as it was.
func (t *Transcript) Rewritten() ([]byte, error) {
	slices.SortFunc(t.edits, func(a, b edit) int { return a.start - b.start })
	var text []byte
	copied := 0
	for _, e := range t.edits {
		text, copied = append(append(text, t.text[copied:e.start]...), e.text...), e.end
	}
	text = append(text, t.text[copied:]...)

	// The file's encoding is whichever gives its bytes back.
	for _, encode := range []func([]byte) []byte{
		func(text []byte) []byte { return text },
		func(text []byte) []byte { return append([]byte("\ufeff"), text...) },
		toUTF16(unicode.LittleEndian),
		toUTF16(unicode.BigEndian),
	} {
		if slices.Equal(encode([]byte(t.text)), t.raw) {
			return encode(text), nil
		}
	}
	return nil, errors.New("it is not valid UTF-16, so rewriting it would change other text")
}

func toUTF16(order unicode.Endianness) func([]byte) []byte {
	return func(text []byte) []byte {
		encoded, _, _ := transform.Bytes(unicode.UTF16(order, unicode.UseBOM).NewEncoder(), text) // any text can be encoded
		return encoded
	}
}
