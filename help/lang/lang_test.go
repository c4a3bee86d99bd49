package lang_test

import (
	"errors"
	"io"
	"testing"

	"prevlen/help/lang"
	"prevlen/help/lang/langtest"
)

func TestTheLocaleChoosesTheLanguage(t *testing.T) {
	for _, c := range []struct {
		all, messages, general string
		want                   lang.Language
	}{
		{"", "", "", lang.English},
		{"", "", "zh_CN.UTF-8", lang.Chinese},
		{"", "", "zh_SG", lang.Chinese},
		{"", "", "zh-Hans", lang.Chinese},
		{"", "zh_CN@pinyin", "en_US.UTF-8", lang.Chinese},
		{"C", "zh_CN", "zh_CN", lang.English},
		{"", "", "C.UTF-8", lang.English},
		{"", "", "zu_ZA", lang.English},
	} {
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_MESSAGES", c.messages)
		t.Setenv("LANG", c.general)
		if got := lang.FromEnv(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	if _, ok := lang.Parse("fr"); ok {
		t.Error("French is accepted")
	}
}

func TestSentences(t *testing.T) {
	kept := lang.Errorf("no commands")
	expect := func(got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect(lang.Plural(1, "%d byte", "%d bytes", 1), "1 byte")
	expect(lang.Plural(1263, "%d byte", "%d bytes", 1263), "1,263 bytes")
	expect(kept.Error(), "no commands")

	langtest.Speak(t, lang.Chinese)
	expect(kept.Error(), "没有任何命令")
	expect(lang.Text("100% a teacher's own"), "100% a teacher's own")
	wrapped := lang.Errorf("line %s: %w", "7", io.EOF)
	expect(wrapped.Error(), "第 7 行：EOF")
	if !errors.Is(wrapped, io.EOF) {
		t.Error("the cause is lost")
	}
}
