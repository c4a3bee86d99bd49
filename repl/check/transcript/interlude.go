package transcript

import (
	"strings"
	"unicode"

	"prevlen/repl/check/document"
)

// An Interlude is what a text suggests between two commands. Nothing in it
// runs, but it can be a reason to doubt what a key holds.
type Interlude struct {
	Pause   bool // there is something, if only a blank line
	Heading bool
	Gap     bool // commands are left out, or the server restarts, or another client acts

	Named   []string    // words that may be keys, which a program uses or the reader is to suppose filled
	Phrases [][2]string // neighbouring words, which may be a command and its key
}

func readInterlude(lines []document.Line) (in Interlude) {
	in.Pause = len(lines) > 0
	for _, line := range lines {
		text := trimSpace(line.Text)
		if text == "" {
			continue
		}
		body, isComment := cutComment(text)
		lower := strings.ToLower(text)
		in.Heading = in.Heading || line.Heading
		in.Gap = in.Gap || isEllipsis(text) || isComment && isEllipsis(body) || containsAny(lower, gapWords...)
		words := strings.FieldsFunc(text, isNotInKey)
		supposes := containsAny(lower, supposingWords...)
		for i, word := range words {
			word = strings.TrimRight(word, ".:")
			if supposes || line.Block > 0 && !isComment && containsAny(text, `"`+word+`"`, "'"+word+"'", "redis-") {
				in.Named = append(in.Named, word)
			}
			if i > 0 && len(words[i-1]) > 2 {
				in.Phrases = append(in.Phrases, [2]string{strings.ToUpper(words[i-1]), word})
			}
		}
	}
	return in
}

var (
	gapWords = []string{
		"restart", "reboot", "another client", "other client", "second client", "another terminal", "other terminal",
		"second terminal", "another session", "another window", "another connection", "meanwhile", "in the meantime",
		"重启", "重新启动", "另一个客户端", "另一个终端", "另一个窗口", "另外一个", "其他客户端", "其它客户端", "另开", "新开", "省略",
	}
	supposingWords = []string{"suppose", "assum", "imagine", "let's say", "假设", "假如", "假定", "事先", "预先"}
)

func isNotInKey(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(":_-.{}", r)
}
