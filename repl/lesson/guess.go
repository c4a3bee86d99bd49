package lesson

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"prevlen/engine/resp"
	"prevlen/help/lang"
)

// A guess shows whether the learner has understood. So it is read as people
// type it, in English, in Chinese or in Python, with any quotes and in any case.

// fold lowers the case, and narrows the full-width forms of a Chinese keyboard.
func fold(text string) string { return strings.ToLower(width.Fold.String(text)) }

// synonyms lists the other ways to say each short answer.
func synonyms(answer string) []string {
	return strings.Fields(map[string]string{
		"nil":   "none null nothing false no 空 无 没有 不存在 空值 失败",
		"":      "empty emptyarray emptylist nothing none 空 无 没有 空的 空列表 空数组 空集合 空字符串",
		"0":     "false no none 否 不 没有 不是 不能 不存在 失败",
		"1":     "true yes 是 有 能 存在 成功",
		"ok":    "true yes 成功",
		"error": "err 错误 报错 出错",

		"ziplist": "压缩列表", "linkedlist": "双端链表 双向链表 双链表 链表", "quicklist": "快速列表",
		"listpack": "紧凑列表", "skiplist": "跳表 跳跃表", "intset": "整数集合", "hashtable": "哈希表 字典",
	}[answer])
}

// isReply reports whether a guess names the values of a RESP reply, in order.
func isReply(guess string, reply []byte) bool {
	if resp.IsError(reply) {
		value, _ := resp.Next(reply)
		code, _, _ := strings.Cut(fold(string(value.Text)), " ")
		return slices.ContainsFunc(append(synonyms("error"), "error", code), func(word string) bool {
			return strings.Contains(fold(guess), word)
		})
	}
	var values []string
	for len(reply) > 0 {
		var value resp.Value
		value, reply = resp.Next(reply)
		if value.Kind == resp.Null {
			value.Text = []byte("nil")
		}
		values = append(values, string(value.Text))
	}
	return isAnswer(guess, strings.Join(values, " "))
}

// isAnswer reports whether a guess says the same as the true answer.
func isAnswer(guess, answer string) bool {
	guessed, want := words(guess), words(answer)
	if slices.Equal(guessed, want) || slices.Equal(words(unescape(guess)), want) {
		return true
	}
	answer = strings.Join(want, " ")
	if len(guessed) == 1 && guessed[0] == strings.Join(want, "") && !strings.ContainsAny(answer, "0123456789") {
		return true // as in CBA and 李四王五
	}
	if _, err := strconv.Atoi(answer); err == nil && numberIn(guess) == answer {
		return true
	}
	phrase := strings.Join(guessed, "")
	if len(guessed) > 1 && (guessed[0] == "a" || guessed[0] == "an") {
		phrase = strings.Join(guessed[1:], "") // as in "a linked list"
	}
	others := synonyms(answer)
	return len(others) > 0 && (phrase == answer || slices.Contains(others, phrase))
}

// unescape decodes the escapes of a guess that is quoted as a reply would be.
func unescape(guess string) string {
	if split, err := resp.Fields(guess); err == nil {
		return strings.Join(split, " ")
	}
	return guess
}

// decoration is what redis-cli, Python and people put around values.
var decoration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\(integer\)|(^|\s)\d+\)|(^|[\s\[,(])b['"]|\.$|->|→`)
})

func words(text string) []string {
	return strings.FieldsFunc(decoration().ReplaceAllString(fold(text), " "), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`[](){},;"'“”‘’、。「」【】`, r)
	})
}

// quantity is a number with its unit, as in 10秒, 三个 and "1,036 bytes".
var quantity = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?\d{1,3}(?:,\d{3})+|-?\d+|[零一二两三四五六七八九十])\s*(?:[a-z]+|[个秒字节元素点条项次钟]+)?[.。]?$`)
})

// numberIn returns the digits of a guess that is a quantity, or else "".
func numberIn(guess string) string {
	guess = strings.TrimSpace(fold(guess))
	english := strings.Fields("zero one two three four five six seven eight nine ten")
	if n := slices.Index(english, strings.Fields(guess + " .")[0]); n >= 0 && len(strings.Fields(guess)) <= 2 {
		return strconv.Itoa(n)
	}
	match := quantity().FindStringSubmatch(guess)
	if match == nil {
		return ""
	}
	if n := slices.Index(strings.Split("零一二三四五六七八九十", ""), strings.Replace(match[1], "两", "二", 1)); n >= 0 {
		return strconv.Itoa(n)
	}
	return strings.ReplaceAll(match[1], ",", "")
}

// choice returns the option that a guess names by its letter or its words, or -1.
func (q *Question) choice(guess string) int {
	guessed := words(guess)
	for i, option := range q.Choices {
		for _, name := range []string{string(rune('a' + i)), option.Text, lang.Text(option.Text), q.option(i)} {
			if slices.Equal(guessed, words(name)) {
				return i
			}
		}
	}
	return -1
}
