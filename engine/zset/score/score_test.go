package score_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"prevlen/engine/zset/score"
)

// Each line has a number, then its text in Redis 8.8 and in Redis 6.2.
func TestTextsAreRedis(t *testing.T) {
	recorded, err := os.ReadFile("testdata/texts.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(recorded)) {
		words := strings.Fields(line)
		f, ok := score.Parse([]byte(words[0]))
		if in8, in62 := string(score.Append(nil, f)), string(score.Append17(nil, f)); !ok || in8 != words[1] || in62 != words[2] {
			t.Errorf("%s gives %s and %s, want %s and %s", words[0], in8, in62, words[1], words[2])
		}
	}
}

func TestGrammar(t *testing.T) {
	const refused = "refused"
	show := func(f float64, ok bool) string {
		if !ok {
			return refused
		}
		return string(score.Append(nil, f))
	}
	for _, test := range []struct{ text, asScore, asBound string }{
		{"", refused, "0"}, {" 1", refused, "1"}, {"1 ", refused, refused}, {" ", refused, refused}, {"1\x00x", refused, "1"},
		{"+1", "1", "1"}, {"01", "1", "1"}, {".5", "0.5", "0.5"}, {"5.", "5", "5"}, {"-0", "-0", "-0"}, {"0.0e5", "0", "0"},
		{"1e400", refused, "inf"}, {"1e-400", refused, "0"}, {"4e-324", "5e-324", "5e-324"},
		{"0x10", "16", "16"}, {"0x1p3", "8", "8"}, {"0x0p1", "0", "0"}, {"0xep-9999", refused, "0"},
		{"-INF", "-inf", "-inf"}, {"infinity", "inf", "inf"}, {"infin", refused, refused},
		{"nan", refused, refused}, {"1_0", refused, refused}, {"0x1_0", refused, refused}, {"1e", refused, refused},
	} {
		asScore, asBound := show(score.Parse([]byte(test.text))), show(score.ParseBound([]byte(test.text)))
		if asScore != test.asScore || asBound != test.asBound {
			t.Errorf("%q is %s as a score and %s as a bound, want %s and %s", test.text, asScore, asBound, test.asScore, test.asBound)
		}
	}
}

func FuzzTextReadsBack(f *testing.F) {
	for _, text := range []string{"0.1", "1e23", "-5e-324", "1.7976931348623157e308", "0x.8"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		want, ok := score.Parse(text)
		if !ok {
			return
		}
		for _, written := range [][]byte{score.Append(nil, want), score.Append17(nil, want)} {
			if got, ok := score.Parse(written); !ok || math.Float64bits(got) != math.Float64bits(want) || len(written) > score.MaxLen {
				t.Errorf("%q is written as %q", text, written)
			}
		}
	})
}
