package lesson

import (
	"strings"
	"testing"
)

// judged checks guesses that are separated by "|".
func judged(t *testing.T, right, wrong string, judge func(guess string) bool) {
	t.Helper()
	for want, guesses := range map[bool]string{true: right, false: wrong} {
		for guess := range strings.SplitSeq(guesses, "|") {
			if judge(guess) != want {
				t.Errorf("%s is misjudged among %s", guess, guesses)
			}
		}
	}
}

func TestIsReply(t *testing.T) {
	for _, test := range []struct{ reply, right, wrong string }{
		{":4\r\n", "4|(integer) 4|４|4个|四个|four|4.|4 jobs", "-4|4 4|44|4.5|true|四十"},
		{":10\r\n", "10秒|10 秒|十秒|10s|10 seconds", "1|100秒|10分钟"},
		{":0\r\n", "0|False|no|不存在|零", "True|yes|1"},
		{":1\r\n", "1|True|yes|一个", "False|None"},
		{"+OK\r\n", "ok|True", "nil|None"},
		{"*3\r\n$1\r\nC\r\n$1\r\nB\r\n$1\r\nA\r\n", `C，B，A|CBA|C->B->A|c b a|C、B、A。|[b'C', b'B', b'A']|1) "C" 2) "B" 3) "A"|Ｃ　Ｂ　Ａ`, "A B C|ABC|C|C B A A"},
		{"*2\r\n$6\r\n李四\r\n$6\r\n王五\r\n", "李四、王五|“李四”，“王五”|['李四', '王五']", "王五、李四|李四"},
		{"$1\r\nB\r\n", "b|'B'|b'B'|\"B\"", "A"},
		{"$3\r\na\nb\r\n", `"a\nb"`, "anb"},
		{"$-1\r\n", "nil|(nil)|None|空|null", "empty|0|ok"},
		{"*0\r\n", "(empty array)|[]|空|empty", "nil|0"},
		{"-WRONGTYPE Operation\r\n", "an error|wrongtype|会报错", "Operation"},
	} {
		judged(t, test.right, test.wrong, func(guess string) bool { return isReply(guess, []byte(test.reply)) })
	}
}

func TestIsAnswer(t *testing.T) {
	for _, test := range []struct{ answer, right, wrong string }{
		{"1036", "1036|1,036|1036字节|1036 B|1,036 bytes", "1|1 036 0"},
		{"linkedlist", "LinkedList|a linked list|双端链表|\"linkedlist\"", "ziplist|压缩列表|list"},
		{"hashtable", "hash table|哈希表", "listpack"},
	} {
		judged(t, test.right, test.wrong, func(guess string) bool { return isAnswer(guess, test.answer) })
	}
}

func TestChoice(t *testing.T) {
	q := Question{Choices: []Option{{Text: "none of them"}, {Text: "all three"}}}
	judged(t, "b|B|b)|Ｂ|All three.|b) all three", "a|c|three", func(guess string) bool { return q.choice(guess) == 1 })
}
