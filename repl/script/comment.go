package script

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"prevlen/engine/resp"
	"prevlen/help/lang"
)

// isComment also takes the fence around a block copied from Markdown.
func isComment(text []byte) bool {
	start := string(text[:min(2, len(text))])
	return strings.HasPrefix(start, "#") || start == "//" || start == "--" || IsFence(text)
}

// IsFence reports whether a trimmed line opens or closes a Markdown code block.
func IsFence(text []byte) bool {
	start := string(text[:min(3, len(text))])
	return start == "```" || start == "~~~"
}

func opensComment(text []byte) bool { return len(text) > 1 && text[0] == '/' && text[1] == '*' }

// skipBlockComments takes /* */ comments off the start of a line, and returns the rest.
func (p *parser) skipBlockComments(text []byte) []byte {
	for p.commentFrom > 0 || opensComment(trim(text)) {
		if p.commentFrom == 0 {
			p.commentFrom, text = p.number, trim(text)[len("/*"):]
		}
		_, rest, closed := bytes.Cut(text, []byte("*/"))
		if !closed {
			return nil
		}
		p.commentFrom, text = 0, rest
	}
	return text
}

// cutComment removes a trailing comment: a bare # or //, and a word after it.
// Signs alone, as in "+ - // %", are data.
func cutComment(text []byte) (command, marker []byte) {
	if !hasMarker(text) {
		return text, nil
	}
	words, _ := resp.Words(text)
	sorts := false
	for i := 1; i < len(words)-1; i++ {
		word, before := text[words[i].Start:words[i].End], words[i-1]
		sorts = sorts || i <= 2 && (is(before.Value, "sort") || is(before.Value, "sort_ro"))
		isMarker := string(word) == "//" || string(word) == "#" && (!sorts || !is(before.Value, "get"))
		if isMarker && bytes.ContainsFunc(text[words[i].End:], isWordy) {
			return text[:before.End], word
		}
	}
	return text, nil
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// hasMarker is a quick test that spares tags and URLs from being split twice.
func hasMarker(text []byte) bool {
	for at := 2; at < len(text); at++ {
		if isBlank(text[at]) && (text[at-1] == '#' || text[at-1] == '/' && text[at-2] == '/') {
			return true
		}
	}
	return false
}

// commentHint warns of a trailing comment that could as well be arguments.
func (p *parser) commentHint(whole, marker []byte) string {
	_, start := readRepeat(whole)
	var batch resp.Batch
	if p.IsValid == nil || batch.Split(whole[start:]) != nil || !p.IsValid(batch.Command(0)) || !p.mayTell(&p.cutComments) {
		return ""
	}
	return lang.Sprintf(`the words from %[1]s on are a comment here, but redis-cli would store them; write "%[1]s" for a value`, marker)
}

// falseCommentHint warns of arguments that read as a comment, as in "tea //add it" and "tea -- add it".
func (p *parser) falseCommentHint(text []byte) string {
	for at := 1; at < len(text); at++ {
		if !readsAsComment(text[at-1], text[at:]) {
			continue
		}
		if isUnquoted(text, at) && p.mayTell(&p.falseComments) {
			return lang.Sprintf("the words from %.20s on are arguments; a trailing comment begins with # or // and a space",
				resp.Text(string(firstWord(text[at:]))))
		}
		break
	}
	return ""
}

func isUnquoted(text []byte, at int) bool {
	words, _ := resp.Words(text)
	return slices.ContainsFunc(words, func(word resp.Word) bool {
		return word.Start <= at && at < word.End && !bytes.ContainsAny(text[word.Start:at], `"'`)
	})
}

// readsAsComment tells a remark from a tag, a colour, an option or a URL. Chinese
// needs no spaces around the marker. Any other remark is plain words after a space.
func readsAsComment(before byte, text []byte) bool {
	if opensComment(text) {
		return isBlank(before) && len(text) > 2 && (isBlank(text[2]) || bytes.HasSuffix(text, []byte("*/")))
	}
	marker, words := cutMarker(text)
	first, _ := utf8.DecodeRune(words)
	switch {
	case marker == "" || before == ':':
		return false
	case isHan(first):
		return true
	case !isBlank(before):
		return false
	case first == ' ':
		first, _ = utf8.DecodeRune(words[1:])
		return isWordy(first) && marker != "#" // cutComment leaves a lone # only to SORT
	}
	words = bytes.TrimRight(words, ".!?。")
	notProse := func(r rune) bool { return !isWordy(r) && !strings.ContainsRune(" ,-，", r) }
	if marker == "--" || len(words) == 0 || bytes.ContainsFunc(words, notProse) {
		return false
	}
	return marker == "//" || bytes.Count(words, []byte(" ")) >= 2 || bytes.ContainsFunc(words, isHan)
}

func cutMarker(text []byte) (marker string, rest []byte) {
	for _, marker := range []string{"#", "//", "--", "＃"} {
		if text[0] == marker[0] && bytes.HasPrefix(text, []byte(marker)) {
			return marker, text[len(marker):]
		}
	}
	return "", nil
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }
