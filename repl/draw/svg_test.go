package draw_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"prevlen/help/lang"
	"prevlen/help/lang/langtest"
	"prevlen/repl/draw"
	"prevlen/repl/shell"
)

// checkSVG fails unless the picture is well-formed XML, with no element but ours.
func checkSVG(t tester, picture draw.Picture) {
	svg := picture.SVG(draw.Auto)
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		start, isStart := token.(xml.StartElement)
		if err != nil || isStart && !slices.Contains([]string{"svg", "title", "style", "rect", "g", "path", "text"}, start.Name.Local) {
			t.Fatalf("%v at %v in\n%s", err, token, svg)
		}
	}
}

// lastPicture returns the picture that the last line draws.
func lastPicture(t *testing.T, lines ...string) draw.Picture {
	sh := newShell()
	var last *shell.Result
	for _, line := range lines {
		last = eval(t, sh, line)
	}
	return pictures(last, draw.Style{})[0]
}

func TestSVGPinsTextToItsCells(t *testing.T) {
	svg := lastPicture(t, "RPUSH k 李四 <b>&", ":show k --plain").SVG(draw.Light)
	// The row is `[ 李四 ][ <b>& ]`. A cell is 9 pixels wide, and the margin 14.
	for _, want := range []string{`x="33 51" font-size="16" y="69" xml:space="preserve">李四<`, `x="104" textLength="36" y="69" xml:space="preserve">&lt;b&gt;&amp;<`} {
		if !strings.Contains(svg, want) {
			t.Errorf("no %s in\n%s", want, svg)
		}
	}
}

func TestSVGThemes(t *testing.T) {
	picture := lastPicture(t, "RPUSH k a", ":show k")
	for theme, want := range map[draw.Theme][2]bool{draw.Light: {true, false}, draw.Dark: {false, true}, draw.Auto: {true, true}} {
		svg := picture.SVG(theme)
		if got := [2]bool{strings.Contains(svg, "#ffffff"), strings.Contains(svg, "#14181f")}; got != want {
			t.Errorf("theme %d has the light and the dark background: %v, want %v", theme, got, want)
		}
	}
}

func TestSVGsInTheDocsAreCurrent(t *testing.T) {
	for path, language := range map[string]lang.Language{"../../docs/quicklist.svg": lang.English, "../../docs/quicklist.zh.svg": lang.Chinese} {
		langtest.Speak(t, language)
		picture := lastPicture(t, "CONFIG SET encodings 8", "CONFIG SET list-max-listpack-size 4",
			"RPUSH jobs a b c d e f g h i j k l", ":trace on", "LINSERT jobs BEFORE g 李四")
		compareWithFile(t, path, picture.SVG(draw.Auto))
	}
}
