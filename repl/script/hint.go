package script

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// quotingHint points at the fault in a line, and says how to quote it.
func (p *parser) quotingHint(text []byte) string {
	words, fault := resp.Words(text)
	start := words[len(words)-1].Start
	place, problem := fault.Offset, lang.Sprintf("this quote is never closed")
	if !fault.Unclosed {
		problem = lang.Sprintf("a closing quote must end its word")
	}
	hint := p.pointAt(text, place, problem)
	if fault.Unclosed && bytes.HasSuffix(text, []byte{'\\', text[place]}) {
		return hint + "\n" + lang.Sprintf(`a backslash escapes the last quote; inside double quotes, write \\ for a backslash`)
	}
	const longest = 200
	if len(text) > longest {
		return hint + "\n" + lang.Sprintf(`put the whole value in single quotes, with \' for each one inside it`)
	}
	mended := mend(text, start, fault)
	if _, fault := resp.Words(mended); fault != nil {
		return hint
	}
	return hint + "\n" + lang.Sprintf("try: %s", resp.Text(string(mended)))
}

// mend guesses what was meant by the faulty word that begins at start.
func mend(text []byte, start int, fault *resp.SyntaxError) []byte {
	before, word, last := string(text[:start]), text[start:], len(text)-1
	opener := word[0]
	value := firstWord(word)
	end := start + len(value)
	switch quoted := opener == '"' || opener == '\''; {
	case quoted && fault.Unclosed:
		return append(bytes.TrimRight(bytes.Clone(text), "”’"), opener)
	case quoted && (text[fault.Offset] == ',' || text[fault.Offset] == ';'):
		return bytes.TrimSpace(bytes.ReplaceAll(bytes.ReplaceAll(bytes.TrimSuffix(text, []byte(";")),
			[]byte{opener, ',', ' '}, []byte{opener, ' '}), []byte{opener, ','}, []byte{opener, ' '}))
	case quoted && text[last] == opener:
		value, end = text[start+1:last], len(text)
	case opener == '{' || opener == '[':
		end = max(end, bytes.LastIndexAny(text, "}]")+1)
		value = text[start:end]
	}
	if bytes.ContainsAny(value, `'\`) {
		return append(resp.AppendQuoted([]byte(before), value, true), text[end:]...)
	}
	return fmt.Appendf(nil, "%s'%s'%s", before, value, text[end:])
}

// pointAt shows the text around a problem, with a caret under its place.
func (p *parser) pointAt(text []byte, place int, problem string) string {
	const before, after = 40, 24
	from, to := runeStart(text, max(0, place-before)), runeStart(text, min(len(text), place+after))
	left, right := resp.Text(string(text[from:place])), resp.Text(string(text[place:to]))
	if from > 0 {
		left = "..." + left
	}
	if to < len(text) {
		right += "..."
	}
	caret := strings.Repeat(" ", wrap.Width(left)) + "^"
	if p.typed {
		return left + right + "\n" + caret + " " + problem
	}
	return problem + ":\n  " + left + right + "\n  " + caret // the first line will follow a file's name
}

func runeStart(text []byte, at int) int {
	for range utf8.UTFMax - 1 {
		if 0 < at && at < len(text) && !utf8.RuneStart(text[at]) {
			at--
		}
	}
	return at
}

// oddRuneHint names the first unquoted character that looks like syntax and is
// not. It names each a few times in a file, since data may be full of them.
func (p *parser) oddRuneHint(text []byte) string {
	const mostHints = 5
	if at, r := findOddRune(text, true); at < 0 || p.toldOfRune[r] == mostHints {
		return ""
	}
	words, _ := resp.Words(text)
	for i, word := range words {
		bare := text[word.Start:word.End]
		if quote := bytes.IndexAny(bare, `"'`); quote >= 0 {
			continue
		}
		endsCommand := i == len(words)-1 || startsWithCommand(words[i+1].Value, p.IsCommand)
		if at, r := findOddRune(bare, endsCommand); at >= 0 && p.toldOfRune[r] < mostHints {
			if p.toldOfRune == nil {
				p.toldOfRune = map[rune]int{}
			}
			p.toldOfRune[r]++
			name, advice := describe(r)
			problem := lang.Sprintf("%s (%s) is part of the word", lang.Text(name), fmt.Sprintf("%U", r))
			return p.pointAt(text, word.Start+at, problem) + "\n" + lang.Text(advice)
		}
	}
	return ""
}

// findOddRune returns -1 if there is none. A semicolon is odd only at the end
// of a command, and a dash only as the sign of a number.
func findOddRune(text []byte, endsCommand bool) (at int, r rune) {
	for at, b := range text {
		if traitsOf[b]&mayBeOdd == 0 {
			continue
		}
		r, size := utf8.DecodeRune(text[at:])
		rest := text[at+size:]
		switch _, advice := describe(r); {
		case advice == "":
		case advice == dropSemicolon && (len(rest) > 0 && !isBlank(rest[0]) || !endsCommand):
		case advice == useMinus && (at > 0 && !isBlank(text[at-1]) || len(rest) == 0 || rest[0]-'0' > 9):
		default:
			return at, r
		}
	}
	return -1, 0
}

var (
	useQuotes     = lang.Mark(`only " and ' quote`)
	useSpace      = lang.Mark("only a plain space separates words")
	useMinus      = lang.Mark("a negative number starts with -")
	dropSemicolon = lang.Mark("each command goes on a line of its own, with none at its end")
)

func describe(r rune) (name, advice string) {
	switch r {
	case '“', '”', '„':
		return lang.Mark("this curly double quote"), useQuotes
	case '‘', '’', '‚':
		return lang.Mark("this curly single quote"), useQuotes
	case '＂', '＇':
		return lang.Mark("this full-width quote"), useQuotes
	case '«', '»':
		return lang.Mark("this angle quote"), useQuotes
	case '\u00a0', '\u2007', '\u202f':
		return lang.Mark("this no-break space"), useSpace
	case '\u3000':
		return lang.Mark("this full-width space"), useSpace
	case '\u200b', '\u2060', '\ufeff':
		return lang.Mark("this zero-width space"), useSpace
	case '\u2000', '\u2001', '\u2002', '\u2003', '\u2004', '\u2005', '\u2006', '\u2008', '\u2009', '\u200a', '\u205f':
		return lang.Mark("this typographic space"), useSpace
	case '‐', '‑', '‒', '–', '—', '−', '－':
		return lang.Mark("this dash"), useMinus
	case ';', '；':
		return lang.Mark("this semicolon"), dropSemicolon
	}
	return "", ""
}
