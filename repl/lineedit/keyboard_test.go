package lineedit

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/chzyer/readline"
)

// keysOf decodes all of in, joining runs of text and dropping unknown keys.
func keysOf(in io.Reader) (keys []key) {
	k := &keyboard{in: in}
	for {
		pressed, err := k.next()
		switch last := len(keys) - 1; {
		case err != nil:
			return keys
		case pressed.code == keyText && last >= 0 && keys[last].code == keyText:
			keys[last].text += pressed.text
		case pressed.code != keyUnknown:
			keys = append(keys, pressed)
		}
	}
}

func TestKeysAreTheSameHoweverReadsSplitThem(t *testing.T) {
	text := func(s string) key { return key{keyText, s} }
	enter := key{code: readline.CharEnter}
	for input, want := range map[string][]key{
		"a队😀":                {text("a队😀")},
		"a\r\nb\n\r":         {text("a"), enter, text("b"), enter, enter},
		"\x1b[1~\x1bOF":      {{code: readline.CharLineStart}, {code: readline.CharLineEnd}},
		"\x1b[3~\x1b\x7f":    {{code: keyDelete}, {code: readline.MetaBackspace}},
		"a\x1b[15;2~b\x1bxy": {text("abxy")},
		"\x1b[1\r":           {enter},
		"\xff\xe9":           {text("\xff\xe9")},
		pasteStart + "a\t\x03\x1b[A\r\nb" + pasteEnd + "\t": {text("a\t\x03\x1b[A"), enter, text("b"), {code: '\t'}},
		pasteStart + "never\tended":                         {text("never\tended")},
	} {
		for _, in := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
			if got := keysOf(in); !slices.Equal(got, want) {
				t.Errorf("%q from %T: got %+v, want %+v", input, in, got, want)
			}
		}
	}
}

func FuzzKeyboard(f *testing.F) {
	f.Add("a\x1b[200~b\r\n\x1b[201~\x1b[1;5D\xe9")
	f.Fuzz(func(t *testing.T, input string) {
		keysOf(strings.NewReader(input))
		if input == "" || strings.ContainsAny(input, "\r\n") || strings.Contains(input, pasteEnd) {
			return
		}
		got := keysOf(strings.NewReader(pasteStart + input + pasteEnd))
		if len(got) != 1 || fromRunes(toRunes(got[0].text)) != input {
			t.Errorf("pasting %q gave %+v", input, got)
		}
	})
}
