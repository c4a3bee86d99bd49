//go:build unix

package lineedit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/creack/pty"

	"prevlen/help"
	"prevlen/repl/palette"
)

func testConfig() Config {
	same := func(text string) string { return text }
	return Config{
		Keep:      func(line string) bool { return line != "" && !help.HoldsPassword(line) },
		Highlight: func(line string) string { return help.Guide{}.Highlight(line, palette.New(true)) },
		Hint:      help.Guide{}.Hint,
		Paste:     same,
		Complete: func(head string) help.Completion {
			return help.Guide{}.Complete(head, func(_, _ string, _ int) ([]string, bool) { return []string{"job"}, true })
		},
	}
}

// openOnPTY returns an editor and its keyboard. The terminal has no size.
func openOnPTY(t testing.TB, config Config) (*Editor, *os.File) {
	keys, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, keys) }()
	editor, err := Open(config, terminal, terminal)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		editor.Close()
		keys.Close()
		terminal.Close()
	})
	return editor, keys
}

// entered returns every line that the input enters.
func entered(t *testing.T, config Config, in io.Reader) (lines []string) {
	editor, _ := openOnPTY(t, config)
	editor.keyboard.in = in
	for {
		line, err := editor.ReadLine("> ")
		if errors.Is(err, io.EOF) {
			return lines
		}
		if err == nil {
			lines = append(lines, line)
		}
	}
}

func oneByOne(keys string) io.Reader { return iotest.OneByteReader(strings.NewReader(keys)) }

func TestEditing(t *testing.T) {
	const left, up, down, del = "\x1b[D", "\x1b[A", "\x1b[B", "\x1b[3~"
	for name, test := range map[string]struct{ keys, want string }{
		"home and end":                   {"b\x01a\x05c", "abc"},
		"delete on an empty line":        {del + "a", "a"},
		"Ctrl-D in a line":               {"ab" + left + "\x04\x04", "a"},
		"Ctrl-Space":                     {"a\x00b", "ab"},
		"Ctrl-W on the first word":       {"GET key\x1bb\x17", "key"},
		"Ctrl-W and Ctrl-Y":              {"a user:1\x17x\x7f\x01\x19", "user:1a "},
		"words in Chinese":               {"队列 任务\x1bb\x1b\x7f\x1bfx", "任务x"},
		"kill and transpose":             {"xabc" + left + "\x0b\x14\x01\x1bd\x19", "xba"},
		"whole emoji":                    {"a👩‍💻🇨🇳e\u0301\x7f" + left + "\x7f" + del, "a"},
		"bytes survive history":          {"\xff\U0010ffff\r" + up, "\xff\U0010ffff"},
		"one choice":                     {"linsert 队 b\tk", "linsert 队 BEFORE k"},
		"one choice mid-line":            {"lins k" + left + left + "\tx", "LINSERT xk"},
		"shared start":                   {"lpu\t", "LPUSH"},
		"stepping through choices":       {"lpu\t\t\t", "LPUSHX "},
		"stepping backwards":             {"lpu\t\x1b[Z", "LPUSHX "},
		"Tab Tab Ctrl-K":                 {"lpu\t\t\x0b", "LPUSH "},
		"a partial list is only offered": {"get j\t", "get j"},
		"and then taken":                 {"get j\t\t", "get job "},
		"transpose of one letter":        {"a\x14b", "ab"},
		"edit after a search":            {"GET ab\rPING\r\x12a\x04\x03" + up + up, "GET ab"},
		"search cancelled further on":    {"GET a\rGET b\rdraft\x12g\x12\x12\x03", "draft"},
		"search forwards":                {"GET a\rGET b\r\x12get\x12\x13\x13", "GET b"},
		"edit of a recalled line":        {"a\r" + up + "b\r" + up + up, "a"},
		"the draft is kept":              {"a\rdraft" + up + down, "draft"},
		"secrets are not recalled":       {"a\rAUTH x\r" + up, "a"},
		"Ctrl-C drops the line":          {"a\rb\x03" + up, "a"},
		"search":                         {"GET a\rSET b\rGET c\r\x12get", "GET c"},
		"search further":                 {"GET a\rSET b\rGET c\r\x12get\x12", "GET a"},
		"search then edit":               {"GET a\rSET b\r\x12gex\x7f\x05b", "GET ab"},
		"search cancelled":               {"GET a\rdraft\x12g\x07", "draft"},
		"search with no history":         {"\x12\x12\x13x\x7f\x03a", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			if lines := entered(t, testConfig(), oneByOne(test.keys+"\r")); lines[len(lines)-1] != test.want {
				t.Errorf("got %q, want %q last", lines, test.want)
			}
		})
	}
}

func TestInputIsTheSameHoweverReadsSplitIt(t *testing.T) {
	long := strings.Repeat("a队", pasteSize)
	for input, want := range map[string][]string{
		"a队😀\r":                       {"a队😀"},
		"a\r\nb\n\r":                  {"a", "b", ""},
		"b\x1b[1~a\x1bOFc\r":          {"abc"},
		"a\x1b[15;2~b\x1bxy\x1c\r":    {"abxy"},
		"a\x1b[1\r":                   {"a"},
		"\xff\xe9\r":                  {"\xff\xe9"},
		long + "\r" + long + "\x7f\r": {long, strings.TrimSuffix(long, "队")},
		"a\rhalf typed at a hang-up":  {"a"},
		pasteStart + "a\t\x03\x1b[A\r\nb" + pasteEnd + "\r": {"a\t\x03\x1b[A", "b"},
		pasteStart + "never\tended\n":                       {"never\tended"},
	} {
		for _, in := range []io.Reader{strings.NewReader(input), oneByOne(input)} {
			if got := entered(t, testConfig(), in); !slices.Equal(got, want) {
				t.Errorf("%.40q from %T: got %.40q, want %.40q", input, in, got, want)
			}
		}
	}
}

func TestAPasteIsFilteredWhole(t *testing.T) {
	config := testConfig()
	config.Paste = func(text string) string { return strconv.Itoa(strings.Count(text, "\n")) + "\n" }
	paste := strings.Repeat("PING\r\n", 5000)
	for _, input := range []string{paste, pasteStart + paste + pasteEnd} {
		if got := entered(t, config, strings.NewReader(input)); !slices.Equal(got, []string{"5000"}) {
			t.Errorf("the filter saw %q lines", got)
		}
	}
}

// Readline's work for each key grows with the line, so this is what keeps a paste linear.
func TestALongPasteIsOneKey(t *testing.T) {
	k := newKeyboard(strings.NewReader(strings.Repeat("x", 2<<20)), func(text string) string { return text })
	if keys, _ := io.ReadAll(k); string(keys) != string(keyPaste) || len(<-k.pastes) != 2<<20 {
		t.Errorf("readline was given %d bytes", len(keys))
	}
}

func FuzzKeys(f *testing.F) {
	f.Add("a\x1b[200~b\r\n\x1b[201~\x1b[1;5D\xe9\x12b\x13\x14\x17\x19l\t\t\r")
	f.Fuzz(func(t *testing.T, input string) {
		input = strings.ReplaceAll(input, "\x1a", "") // it would suspend the test
		entered(t, testConfig(), oneByOne(input))
		if strings.ContainsAny(input, "\r\n") || strings.Contains(input, pasteEnd) {
			return
		}
		if got := entered(t, testConfig(), strings.NewReader(pasteStart+input+pasteEnd+"\r")); !slices.Equal(got, []string{input}) {
			t.Errorf("pasting %q gave %q", input, got)
		}
	})
}

func TestClosingTheKeyboardEndsARead(t *testing.T) {
	config, drawing := testConfig(), make(chan struct{}, 1)
	config.Hint = func(string) string { drawing <- struct{}{}; return "" }
	editor, _ := openOnPTY(t, config)
	go func() {
		<-drawing
		fmt.Fprintln(editor, "a late reply")
		editor.keyboard.Close()
	}()
	for range 2 {
		if _, err := editor.ReadLine("> "); !errors.Is(err, io.EOF) {
			t.Errorf("got %v, want io.EOF", err)
		}
	}
}

func BenchmarkPaste(b *testing.B) {
	lines := strings.Repeat("RPUSH key value\r", 1000)
	for name, paste := range map[string]string{
		"200KB": strings.Repeat("x", 200_000) + "\r", "2MB": strings.Repeat("x", 2_000_000) + "\r",
		"1000lines": lines, "1000lines-bracketed": pasteStart + lines + pasteEnd,
	} {
		b.Run(name, func(b *testing.B) {
			editor, keys := openOnPTY(b, testConfig())
			for b.Loop() {
				go func() { _, _ = keys.WriteString(paste) }()
				for range strings.Count(paste, "\r") {
					if _, err := editor.ReadLine("> "); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
