package draw_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/help/lang/langtest"
	"prevlen/repl/draw"
	"prevlen/repl/shell"
	"prevlen/repl/wrap"
)

var awkward = []string{
	"", " ", "a b", "0", "-1", "70000", "-9223372036854775808", "007", "李四", "👩‍👩‍👧", "☺️", "e\u0301\u0301", "\u0301",
	"\x1b[2J", "\x1b[m", "\r\n\t", "\xff\xfe", "\u202eabc", "\u00a0", "\uffff", "│─┐…", `"\`, "</text><script>&", "%s",
	strings.Repeat("a", 250), strings.Repeat("b", 300), strings.Repeat("队", 90), strings.Repeat("z", 9000),
}

// values are quoted as arguments.
var values = rapid.Map(rapid.OneOf(
	rapid.SampledFrom(awkward),
	rapid.StringN(0, 8, -1),
	rapid.Map(rapid.SliceOfN(rapid.Byte(), 0, 8), func(b []byte) string { return string(b) }),
	rapid.Map(rapid.Int64(), func(n int64) string { return strconv.FormatInt(n, 10) }),
), argument)

func argument(s string) string { return string(resp.AppendQuoted(nil, []byte(s), false)) }

// In these, K is the key, V is a value and N is a small number.
var edits = map[string][]string{
	"list": {
		"RPUSH K V", "LPUSH K V V V", "RPUSH K {item%06d * 40}", "LPUSH K {%d * 600}", "LPOP K", "RPOP K N", "LSET K N V", "LINDEX K N",
		"LINSERT K BEFORE item000002 V", "LREM K 0 V", "LTRIM K N -N", "LRANGE K 0 N", "LPOS K V", "RPOPLPUSH K K",
		"LPUSH K {{a*248}%02d * 25} {b*251}", "RPUSH K {{a*249}%d * 5}", "LINSERT K AFTER {a*249}1 {b*251}",
	},
	"hash":   {"HSET K V V", "HSET K {f%d N * 40}", "HDEL K V"},
	"set":    {"SADD K V", "SADD K N", "SADD K {%d * 40}", "SADD K {m%d * 200}"},
	"zset":   {"ZADD K N V", "ZADD K -inf V 1.2345678901e-200 V", "ZADD K {%d.1 m%[1]d * 200}"},
	"string": {"SET K V"},
}

var placeholder = regexp.MustCompile(`\b[KVN]\b`)

func fillIn(t *rapid.T, template, key string) string {
	return placeholder.ReplaceAllStringFunc(expand(template), func(letter string) string {
		switch letter {
		case "K":
			return key
		case "V":
			return values.Draw(t, "value")
		}
		return strconv.Itoa(rapid.IntRange(0, 9).Draw(t, "number"))
	})
}

// randomShell has a random version and random limits. It ignores the errors
// that other versions' settings get.
func randomShell(t *rapid.T) *shell.Shell {
	sh := newShell()
	eval(t, sh, "CONFIG SET encodings "+rapid.SampledFrom([]string{"3.0", "6.2", "8"}).Draw(t, "version"))
	eval(t, sh, "CONFIG SET list-max-ziplist-value "+rapid.SampledFrom([]string{"64", "10000"}).Draw(t, "longest"))
	eval(t, sh, "CONFIG SET list-max-ziplist-size "+rapid.SampledFrom([]string{"-2", "-1", "1", "4", "30"}).Draw(t, "fill"))
	eval(t, sh, fmt.Sprint("CONFIG SET list-compress-depth ", rapid.IntRange(0, 1).Draw(t, "depth")))
	return sh
}

// randomPictures edits a key at random, and gathers its traces, its changes and every view of it.
func randomPictures(t *rapid.T) *shell.Result {
	sh, key, all := randomShell(t), values.Draw(t, "key"), new(shell.Result)
	templates := edits[rapid.SampledFrom([]string{"list", "list", "list", "hash", "set", "zset", "string"}).Draw(t, "type")]
	lines := append([]string{":trace on"}, rapid.SliceOfN(rapid.SampledFrom(templates), 1, 5).Draw(t, "edits")...)
	for _, line := range append(lines, ":show K", ":show K --plain", ":show K N -N", ":show K N N --plain", ":compare K") {
		for _, item := range eval(t, sh, fillIn(t, line, key)).Items {
			if item.Kind == shell.Changed && item.Value.Type != "" {
				item.Kind, item.View.Plain = shell.Picture, rapid.Bool().Draw(t, "plain")
			}
			all.Items = append(all.Items, item)
		}
	}
	return all
}

func inBothLanguages(t *testing.T, property func(t *rapid.T)) {
	for _, language := range []lang.Language{lang.English, lang.Chinese} {
		t.Run(string(language), func(t *testing.T) {
			langtest.Speak(t, language)
			rapid.Check(t, property)
		})
	}
}

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

func TestAnyPictureIsSafeAndFitsItsWidth(t *testing.T) {
	inBothLanguages(t, func(t *rapid.T) {
		style := draw.Style{Width: rapid.IntRange(3, 160).Draw(t, "width"), ASCII: rapid.Bool().Draw(t, "ascii")}
		result := randomPictures(t)
		colored := pictures(result, draw.Style{Width: style.Width, ASCII: style.ASCII, Color: true})
		for i, picture := range pictures(result, style) {
			text := picture.Text()
			if stripped := colorCode.ReplaceAllString(colored[i].Text(), ""); stripped != text {
				t.Fatalf("colour changes the text:\n%s\n%s", stripped, text)
			}
			checkSafe(t, picture, style)
		}
	})
}

func TestEveryAwkwardValueIsEscapedEverywhere(t *testing.T) {
	style := draw.Style{Width: 80}
	for _, value := range awkward {
		sh := newShell()
		for _, write := range []string{"RPUSH V V", "HSET V V V", "SADD V V", "ZADD V 1 V", "SET V V"} {
			for _, line := range []string{"FLUSHALL", ":trace on", write, ":show V", ":show V --plain"} {
				for _, picture := range pictures(eval(t, sh, strings.ReplaceAll(line, " V", " "+argument(value))), style) {
					checkSafe(t, picture, style)
				}
			}
		}
	}
}

func checkSafe(t tester, picture draw.Picture, style draw.Style) {
	text, onlyASCII := picture.Text(), style.ASCII && lang.Current() == lang.English
	for line := range strings.SplitSeq(text, "\n") {
		unsafe := strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) || onlyASCII && r >= utf8.RuneSelf })
		if unsafe || !utf8.ValidString(line) || wrap.Width(line) > style.Width {
			t.Fatalf("%q in\n%s", line, text)
		}
	}
	checkSVG(t, picture)
}

func TestAnyPictureFitsAScreen(t *testing.T) {
	inBothLanguages(t, func(t *rapid.T) {
		for _, picture := range pictures(randomPictures(t), draw.Style{Width: 80}) {
			if text := picture.Text(); strings.Count(text, "\n") > 22 {
				t.Fatalf("too tall:\n%s", text)
			}
		}
	})
}

// A line that does not fit is cut, and then a box has lost its right side.
func TestBoxesAreWholeFrom40Columns(t *testing.T) {
	inBothLanguages(t, func(t *rapid.T) {
		style := draw.Style{Width: rapid.SampledFrom([]int{40, 41, 50, 59, 60, 62, 70, 80}).Draw(t, "width")}
		for _, picture := range pictures(randomPictures(t), style) {
			text := quoted.ReplaceAllString(picture.Text(), "")
			count := func(corners string) int {
				return len(strings.FieldsFunc(" "+text+" ", func(r rune) bool { return strings.ContainsRune(corners, r) }))
			}
			if count("┌┏") != count("┐┓") || count("└┗") != count("┘┛") {
				t.Fatalf("at %d columns:\n%s", style.Width, picture.Text())
			}
		}
	})
}

var (
	quoted   = regexp.MustCompile(`"(\\.|[^"\\\n])*"`)
	mapRow   = regexp.MustCompile(`(?m)^ *(\d+) │(.*)│`)
	hexBytes = regexp.MustCompile(`^ ((?:[0-9a-f]{2} )*)(…)?`)
)

// Each row that starts with an offset is read back as a person would read it,
// and looked up in the bytes that DUMP gives.
func TestPictureShowsTheBytesOfTheBlock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sh := newShell()
		eval(t, sh, "CONFIG SET rdbcompression no list-max-ziplist-value 1000")
		eval(t, sh, "CONFIG SET encodings "+rapid.SampledFrom([]string{"3.0", "8"}).Draw(t, "version"))
		for range rapid.IntRange(1, 12).Draw(t, "pushes") {
			eval(t, sh, "LPUSH k "+values.Filter(func(s string) bool { return len(s) < 400 }).Draw(t, "value"))
		}
		result, dump := eval(t, sh, ":show k"), eval(t, sh, "DUMP k").Reply()
		const trailer = len("vv" + "checksum" + "\r\n")
		block := dump[len(dump)-trailer-result.Find(shell.Picture).Value.Block.Size : len(dump)-trailer]

		text := pictures(result, draw.Style{Width: rapid.IntRange(60, 160).Draw(t, "width")})[0].Text()
		rows, covered := mapRow.FindAllStringSubmatch(quoted.ReplaceAllString(text, "-"), -1), 0
		for _, row := range rows {
			offset, _ := strconv.Atoi(row[1])
			shown := bytesIn(row[2])
			if len(shown) == 0 || !bytes.HasPrefix(block[offset:], shown) {
				t.Fatalf("at %d the picture has %x, and the block %.20x\n%s", offset, shown, block[offset:], text)
			}
			covered += len(shown)
		}
		if abridged := strings.Contains(text, "…") || strings.Contains(text, " more"); len(rows) < 3 || !abridged && covered != len(block) {
			t.Fatalf("%d rows show %d of %d bytes\n%s", len(rows), covered, len(block), text)
		}
	})
}

// bytesIn reads the hex at the start of each cell of a row, up to the first cut.
func bytesIn(row string) (shown []byte) {
	for cell := range strings.SplitSeq(row, "│") {
		match := hexBytes.FindStringSubmatch(cell)
		b, _ := hex.DecodeString(strings.ReplaceAll(match[1], " ", ""))
		shown = append(shown, b...)
		if match[2] != "" {
			break
		}
	}
	return shown
}

func TestValuesThatStartAlikeAreToldApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		prefix, suffix := rapid.IntRange(0, 100).Draw(t, "prefix"), rapid.IntRange(0, 100).Draw(t, "suffix")
		sh := randomShell(t)
		eval(t, sh, expand(fmt.Sprintf("RPUSH k {p*%d}X{s*%d} {p*%[1]d}Y{s*%[2]d}", prefix, suffix)))
		view := rapid.SampledFrom([]string{":show k 0 1", ":show k --plain"}).Draw(t, "view")
		text := pictures(eval(t, sh, view), draw.Style{Width: rapid.IntRange(40, 100).Draw(t, "width")})[0].Text()
		if !strings.Contains(text, "X") || !strings.Contains(text, "Y") {
			t.Fatalf("they look the same:\n%s", text)
		}
	})
}
