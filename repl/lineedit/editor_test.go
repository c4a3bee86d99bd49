//go:build unix

package lineedit

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/creack/pty"
)

// openOnPTY returns an editor and its keyboard. The terminal has no size.
func openOnPTY(t testing.TB, config Config) (*Editor, *os.File) {
	keys, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, keys) }()
	editor, err := open(config, terminal, terminal)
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

// enter returns the last line entered by keys, which arrive one at a time.
func enter(t *testing.T, keys string) (line string, err error) {
	editor, _ := openOnPTY(t, Config{
		Secret: func(line string) bool { return strings.HasPrefix(line, "AUTH") },
		Complete: func(head string) Completion {
			found := Completion{Start: strings.LastIndex(head, " ") + 1}
			for _, name := range []string{"LINSERT ", "LPUSH ", "LPUSHX "} {
				if strings.HasPrefix(name, strings.ToUpper(head[found.Start:])) {
					found.Choices = append(found.Choices, name)
				}
			}
			return found
		},
	})
	editor.keyboard.in = iotest.OneByteReader(strings.NewReader(keys + "\r"))
	for {
		next, nextErr := editor.ReadLine("> ")
		if errors.Is(nextErr, io.EOF) {
			return line, err
		}
		line, err = next, nextErr
	}
}

func TestEditing(t *testing.T) {
	const left, up, down, del = "\x1b[D", "\x1b[A", "\x1b[B", "\x1b[3~"
	for name, test := range map[string]struct{ keys, want string }{
		"home and end":             {"b\x01a\x05c", "abc"},
		"delete on an empty line":  {del + "a", "a"},
		"Ctrl-D in a line":         {"ab" + left + "\x04\x04", "a"},
		"Ctrl-Space":               {"a\x00b", "ab"},
		"Ctrl-W on the first word": {"GET key\x1bb\x17", "key"},
		"Ctrl-W and Ctrl-Y":        {"a user:1\x17x\x7f\x01\x19", "user:1a "},
		"words in Chinese":         {"队列 任务\x1bb\x1b\x7f\x1bfx", "任务x"},
		"kill and transpose":       {"xabc" + left + "\x0b\x14\x01\x1bd\x19", "xba"},
		"whole emoji":              {"a👩‍💻🇨🇳e\u0301\x7f" + left + "\x7f" + del, "a"},
		"bytes survive history":    {"\xff\U0010ffff\r" + up, "\xff\U0010ffff"},
		"one choice":               {"队 linse\tk", "队 LINSERT k"},
		"one choice mid-line":      {"li k" + left + left + "\tx", "LINSERT xk"},
		"shared start":             {"lp\t", "LPUSH"},
		"stepping through choices": {"l\t\t\t", "LPUSH "},
		"stepping backwards":       {"l\t\x1b[Z", "LPUSHX "},
		"Tab Tab Ctrl-K":           {"l\t\t\x0b", "LINSERT "},
		"edit of a recalled line":  {"a\r" + up + "b\r" + up + up, "a"},
		"the draft is kept":        {"a\rdraft" + up + down, "draft"},
		"secrets are not recalled": {"a\rAUTH x\r" + up, "a"},
		"Ctrl-C drops the line":    {"a\rb\x03" + up, "a"},
		"search":                   {"GET a\rSET b\rGET c\r\x12get", "GET c"},
		"search further":           {"GET a\rGET c\rSET b\rGET c\r\x12get\x12", "GET a"},
		"search then edit":         {"GET a\rSET b\r\x12gex\x7f\x05b", "GET ab"},
		"search cancelled":         {"GET a\rdraft\x12g\x07", "draft"},
		"search with no history":   {"\x12\x12\x13x\x7f\x03a", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			if line, err := enter(t, test.keys); line != test.want || err != nil {
				t.Errorf("got %q, %v; want %q", line, err, test.want)
			}
		})
	}
}

func TestCloseEndsARead(t *testing.T) {
	drawing := make(chan struct{}, 1)
	editor, _ := openOnPTY(t, Config{Hint: func(string) string { drawing <- struct{}{}; return "" }})
	go func() {
		<-drawing
		editor.Print("news")
		editor.Close()
	}()
	for range 2 {
		if _, err := editor.ReadLine("> "); !errors.Is(err, io.EOF) {
			t.Errorf("got %v, want io.EOF", err)
		}
	}
}

func BenchmarkPaste(b *testing.B) {
	line, lines := strings.Repeat("x", 100_000)+"\r", strings.Repeat("RPUSH key value\r", 1000)
	for name, paste := range map[string]string{
		"100KB": line, "100KB-bracketed": pasteStart + line + pasteEnd,
		"1000lines": lines, "1000lines-bracketed": pasteStart + lines + pasteEnd,
	} {
		b.Run(name, func(b *testing.B) {
			editor, keys := openOnPTY(b, Config{})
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
