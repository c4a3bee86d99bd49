package wrap

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

func TestLines(t *testing.T) {
	for _, c := range []struct {
		paragraph string
		width     int
		want      string
	}{
		{"", 5, ""},
		{"one two three", 7, "one two|three"},
		{"one two three", 6, "one|two|three"},
		{"  one   two  ", 6, "  one|two"},
		{"a wordthatistoolong b", 5, "a|wordthatistoolong|b"},
		{"type :show now", 6, "type|:show|now"},
		{"压缩列表是一块内存", 8, "压缩列表|是一块内|存"},
		{"压缩列表。它很小", 8, "压缩列|表。它很|小"},
		{"压缩列（ziplist）。好", 8, "压缩列|（ziplist）。|好"},
		{"他说“你好”。再见", 9, "他说“你|好”。再见"},
		{"用LPUSH写入", 6, "用|LPUSH|写入"},
		{"안녕하세요 세계", 6, "안녕하세요|세계"},
		{"\x1b[1mone\x1b[22m \x1b[1mtwo\x1b[22m x", 7, "\x1b[1mone\x1b[22m \x1b[1mtwo\x1b[22m|x"},
		{"\x1b[1mone\x1b[22m \x1b[1mtwo\x1b[22m", 3, "\x1b[1mone\x1b[22m|\x1b[1mtwo\x1b[22m"},
		{"key " + Together("[COUNT n]"), 11, "key|[COUNT n]"},
	} {
		if got := strings.Join(Lines(c.paragraph, c.width), "|"); got != c.want {
			t.Errorf("Lines(%q, %d) = %q, want %q", c.paragraph, c.width, got, c.want)
		}
	}
}

func TestNoLineStartsWithClosingPunctuation(t *testing.T) {
	const paragraph = "压缩列表（ziplist）是一块内存，条目紧挨着；“连锁更新”呢？见《设计》、:show。"
	for width := 12; width < 80; width++ {
		for _, line := range Lines(paragraph, width) {
			start, _ := utf8.DecodeRuneInString(line)
			end, _ := utf8.DecodeLastRuneInString(line)
			if strings.ContainsRune("，。、；？）”》", start) || strings.ContainsRune("（“《", end) || Width(line) > width {
				t.Errorf("width %d: %q", width, line)
			}
		}
	}
}

func TestWidthIgnoresTheLocale(t *testing.T) {
	defer func(old bool) { runewidth.DefaultCondition.EastAsianWidth = old }(runewidth.DefaultCondition.EastAsianWidth)
	runewidth.DefaultCondition.EastAsianWidth = true
	for s, want := range map[string]int{"┌─►…": 4, "张三": 4, "e\u0301": 1, "👨‍👩‍👧": 2, "\x1b[31;1mab\x1b[0m": 2} {
		if got := Width(s); got != want {
			t.Errorf("Width(%q) = %d, want %d", s, got, want)
		}
	}
}

func TestHelpers(t *testing.T) {
	for _, c := range [][2]string{
		{Hang("键  ", "one two three", 11), "键  one two\n    three\n"},
		{Pad("键", 4), "键  "},
		{Truncate("a张三", 4), "a张"},
		{Join("one", "two", "", "列表", "很长，", "LPUSH", "。"), "one two 列表很长，LPUSH。"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func FuzzLinesLoseNothing(f *testing.F) {
	f.Add("压缩列表。 one \x1b[1mtwo\x1b[", 4)
	f.Fuzz(func(t *testing.T, paragraph string, width int) {
		unspaced := strings.NewReplacer(" ", "", "\u00a0", "").Replace
		if got := strings.Join(Lines(paragraph, width), " "); unspaced(got) != unspaced(paragraph) {
			t.Errorf("got %q", got)
		}
	})
}
