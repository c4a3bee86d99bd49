package draw_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"prevlen/help/lang"
	"prevlen/help/lang/langtest"
	"prevlen/repl/draw"
	"prevlen/repl/local"
	"prevlen/repl/shell"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may change both
	_ = flag.Set("rapid.checks", "40")
	os.Exit(m.Run())
}

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func newShell() *shell.Shell { return shell.New(local.Fresh(), shell.Options{Changes: true}) }

func eval(t tester, sh *shell.Shell, line string) *shell.Result {
	t.Helper()
	result, err := sh.Eval(context.Background(), line)
	if err != nil {
		t.Fatalf("%.60s: %v", line, err)
	}
	return result
}

// pictures draws the items that are pictures.
func pictures(result *shell.Result, style draw.Style) (all []draw.Picture) {
	for _, item := range result.Items {
		switch item.Kind {
		case shell.Picture:
			all = append(all, draw.Show(item.Key, item.Value, item.View, style))
		case shell.Trace:
			all = append(all, draw.Trace(item.Key, item.Trace, style))
		case shell.Comparison:
			all = append(all, draw.Compare(item.Key, item.Generations, style))
		}
	}
	return all
}

var (
	repeated = regexp.MustCompile(`\{(.)\*(\d+)\}`)
	numbered = regexp.MustCompile(`\{([^{}]+) \* (\d+)\}`)
)

// expand makes {a*3} into aaa, and {v%d * 3} into v0 v1 v2.
func expand(line string) string {
	line = repeated.ReplaceAllStringFunc(line, func(s string) string {
		match := repeated.FindStringSubmatch(s)
		count, _ := strconv.Atoi(match[2])
		return strings.Repeat(match[1], count)
	})
	return numbered.ReplaceAllStringFunc(line, func(s string) string {
		match := numbered.FindStringSubmatch(s)
		count, _ := strconv.Atoi(match[2])
		words := make([]string, count)
		for i := range words {
			words[i] = fmt.Sprintf(match[1], i)
		}
		return strings.Join(words, " ")
	})
}

func compareWithFile(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("%s is out of date (%v); go test -update rewrites it as:\n%s", path, err, got)
	}
}

// A golden file is commands, each after "> " and followed by its pictures. A
// line such as "== zh 40" sets the language and the width. It may end in ascii,
// or in plain or bytes for a picture of each key that changes.
func TestGolden(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			var live *draw.View
			sh, style := newShell(), draw.Style{}
			for line := range strings.Lines(string(file)) {
				switch words := strings.Fields(line); {
				case strings.HasPrefix(line, "== "):
					langtest.Speak(t, lang.Language(words[1]))
					style.Width, _ = strconv.Atoi(words[2])
					style.ASCII = words[len(words)-1] == "ascii"
					live = map[string]*draw.View{"plain": {Plain: true}, "bytes": {NoFigures: true}}[words[len(words)-1]]
					got.WriteString(line)
				case strings.HasPrefix(line, "> "):
					got.WriteString(line + drawn(t, sh, expand(strings.TrimSpace(line[2:])), style, live))
				}
			}
			compareWithFile(t, path, got.String())
		})
	}
}

func drawn(t *testing.T, sh *shell.Shell, line string, style draw.Style, live *draw.View) (text string) {
	result := eval(t, sh, line)
	if result.Problem() != "" || strings.HasPrefix(string(result.Reply()), "-") {
		t.Fatalf("%.60s: %s%s", line, result.Problem(), result.Reply())
	}
	for _, picture := range pictures(result, style) {
		text += picture.Text()
	}
	if changed := result.Find(shell.Changed); changed != nil && live != nil {
		text += draw.Show(changed.Key, changed.Value, *live, style).Text()
	}
	return text
}
