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
	Prose   int  // how many bytes of sentences and other programs there are
	Heading bool
	Gap     bool // commands are left out, or the server restarts, or another client acts
	Wish    bool // the author shows the reply that was hoped for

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
		in.Heading = in.Heading || line.Heading || isTitle(text)
		if (line.Block == 0 || !isComment) && !hasAnyPrefix(text, "```", "~~~", "::", ".. ", "{") {
			in.Prose += len(text)
		}
		in.Gap = in.Gap || isEllipsis(text) || isComment && isEllipsis(body) || containsAny(lower, gapWords...)
		in.Wish = in.Wish || containsAny(lower, wishingWords...)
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

// isTitle knows the headings that have no markup, such as "三、列表", "（2）lpop" and "2.1 Lists",
// and the short lines that begin in bold.
func isTitle(text string) bool {
	const longest = 90
	opened, _ := cutAnyPrefix(text, "（", "(")
	rest := strings.TrimLeft(opened, "0123456789一二三四五六七八九十.")
	number := opened[:len(opened)-len(rest)]
	numbered := number != "" && (hasAnyPrefix(rest, "、", "）") || opened != text && hasAnyPrefix(rest, ")") ||
		strings.Contains(strings.Trim(number, "."), ".") && hasAnyPrefix(rest, " "))
	return len(text) <= longest && (numbered || strings.HasPrefix(text, "**"))
}

var (
	gapWords = []string{
		"restart", "reboot", "another client", "other client", "second client", "another terminal", "other terminal",
		"second terminal", "another session", "another window", "another connection", "meanwhile", "in the meantime",
		"client 2", "client b", "terminal 2", "session 2", "replica", "slave", "crash", "a few more", "some more", "several times",
		"refresh", "worker", "consumer", "figure", "刷新", "消费者", "如图", "以图", "图中", "上图", "下图",
		"客户端2", "客户端b", "客户端 2", "客户端 b", "终端2", "窗口2", "从库", "从机", "从节点", "从服务器", "宕机", "多次", "若干次",
		"重启", "重新启动", "另一个客户端", "另一个终端", "另一个窗口", "另外一个", "其他客户端", "其它客户端", "另开", "新开", "省略",
	}
	wishingWords   = []string{"i expect", "i would like", "i'd like", "desired", "我期望", "我希望"}
	supposingWords = []string{"suppose", "assum", "imagine", "let's say", "假设", "假如", "假定", "事先", "预先"}
)

func isNotInKey(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(":_-.{}", r)
}
