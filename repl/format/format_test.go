package format

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"prevlen/engine/resp"
	"prevlen/repl/palette"
)

// Replies are written with a bar for each CRLF.
var examples = []struct{ reply, text, raw, csv, json string }{
	{"+OK|", "OK", "OK", `"OK"`, `"OK"`},
	{":-3|", "(integer) -3", "-3", "-3", "-3"},
	{"$-1|", "(nil)", "", "NULL", "null"},
	{"*-1|", "(nil)", "", "NULL", "null"},
	{"_|", "(nil)", "", "NULL", "null"},
	{"#t|", "(true)", "(true)", "true", "true"},
	{",1.5|", "(double) 1.5", "1.5", "1.5", "1.5"},
	{",-inf|", "(double) -inf", "-inf", "-inf", `"-inf"`},
	{"(12345678901234567890|", "(big number) 12345678901234567890", "12345678901234567890", "12345678901234567890", "12345678901234567890"},
	{"-ERR \x1b[2J|", `(error) ERR \x1b[2J`, "ERR \x1b[2J\n", `ERROR,"ERR \x1b[2J"`, `{"error":"ERR \u001b[2J"}`},
	{"!3|E\n\xff|", `(error) E\n\xff`, "E\n\xff\n", `ERROR,"E\n\xff"`, `{"error":{"base64":"RQr/"}}`},
	{"$0||", `""`, "", `""`, `""`},
	{`$4|\","|`, `"\\\",\""`, `\","`, `"\\"","""`, `"\\\",\""`},
	{"$6|队\u202e|", `"队\xe2\x80\xae"`, "队\u202e", `"队\xe2\x80\xae"`, `"队\u202e"`},
	{"$4|\U000e0001|", `"\xf3\xa0\x80\x81"`, "\U000e0001", `"\xf3\xa0\x80\x81"`, `"\udb40\udc01"`},
	{"$3|a\n\xff|", `"a\n\xff"`, "a\n\xff", `"a\n\xff"`, `{"base64":"YQr/"}`},
	{"=9|txt:a\r\nb\r|", "a\r\nb\\r", "a\r\nb\r", `"a\r\nb\r"`, `"a\r\nb\r"`},
	{"|1|+ttl|:3|:7|", "(integer) 7", "7", "7", "7"},
	{"*0|", "(empty array)", "", "", "[]"},
	{"%0|", "(empty hash)", "", "", "{}"},
	{"~0|", "(empty set)", "", "", "[]"},
	{"*2|*2|+a|_|~1|:1|", "1) 1) a\n   2) (nil)\n2) 1~ (integer) 1", "a\n\n1", `"a",NULL,1`, `[["a",null],[1]]`},
	{"%2|+a|*1|+x|+b|*2|+y|+z|", "1# a => 1) x\n2# b => \n   1) y\n   2) z", "a x\nb y\nz", `"a","x","b","y","z"`, `{"a":["x"],"b":["y","z"]}`},
	{"%1|:1|#f|", "1# (integer) 1 => (false)", "1 (false)", "1,false", `{"pairs":[[1,false]]}`},
	{"%1|+error|+no|", "1# error => no", "error no", `"error","no"`, `{"pairs":[["error","no"]]}`},
}

// wire keeps a leading bar, which opens an attribute.
func wire(reply string) []byte { return []byte(reply[:1] + strings.ReplaceAll(reply[1:], "|", "\r\n")) }

func expect(t *testing.T, f Formatter, command, reply, want string) {
	t.Helper()
	out, rest := f.Append([]byte("before\n"), bytes.Fields([]byte(command)), append(wire(reply), "+next\r\n"...))
	if string(out) != "before\n"+want+"\n" || string(rest) != "+next\r\n" {
		t.Errorf("mode %d, %q: got %q and left %q; want %q", f.Mode, reply, out, rest, want)
	}
}

func TestEveryTypeInEveryMode(t *testing.T) {
	for _, e := range examples {
		for mode, want := range []string{Text: e.text, Raw: e.raw, CSV: e.csv, JSON: e.json} {
			expect(t, Formatter{Mode: Mode(mode)}, "", e.reply, want)
		}
	}
}

func TestNumbersAlignToTheRight(t *testing.T) {
	expect(t, Formatter{}, "", "*10|*2|+a|+b|"+strings.Repeat("+x|", 8)+"*2|+y|+z|",
		" 1) 1) a\n    2) b\n 2) x\n 3) x\n 4) x\n 5) x\n 6) x\n 7) x\n 8) x\n 9) x\n10) 1) y\n    2) z")
}

func TestStrictQuotesAsRedisCLI(t *testing.T) {
	expect(t, Formatter{Strict: true}, "", `$3|é"|`, `"\xc3\xa9\""`)
	expect(t, Formatter{Strict: true, Mode: CSV}, "", `$3|é"|`, `"\xc3\xa9\""`)
}

func TestReportsArePlainLines(t *testing.T) {
	const report = "$7|a\r\nb\a\r\n|"
	expect(t, Formatter{}, "info", report, "a\r\nb\\a\r")
	expect(t, Formatter{}, "CLIENT List", report, "a\r\nb\\a\r")
	expect(t, Formatter{Mode: Raw}, "INFO", report, "a\r\nb\a\r")
	expect(t, Formatter{Mode: JSON}, "INFO", report, `"a\r\nb\u0007\r\n"`)
	expect(t, Formatter{}, "CLIENT GETNAME", report, `"a\r\nb\a\r\n"`)
	expect(t, Formatter{}, "INFO", "$0||", "")
	expect(t, Formatter{}, "INFO", "-NOAUTH|", "(error) NOAUTH")
	expect(t, Formatter{Strict: true}, "INFO", "-NOAUTH|", "NOAUTH")
}

func bulk(value string) string { return fmt.Sprintf("$%d|%s|", len(value), value) }

func TestCSVCellsAreNotFormulas(t *testing.T) {
	for value, want := range map[string]string{
		"=1+1": `"\x3d1+1"`, "@SUM(A1)": `"\x40SUM(A1)"`, "-1+2": `"\x2d1+2"`, "+cmd": `"\x2bcmd"`, "-inf": `"\x2dinf"`,
		"＝1": `"\xef\xbc\x9d1"`, "\t=1": `"\t=1"`, "-1": `"-1"`, "+1.5e3": `"+1.5e3"`, "a=1": `"a=1"`,
	} {
		expect(t, Formatter{Mode: CSV}, "", bulk(value), want)
	}
	expect(t, Formatter{Mode: CSV, Strict: true}, "", bulk("=1+1"), `"=1+1"`)
}

func TestPrettyLaysOutJSON(t *testing.T) {
	job := `{"id":1, "to":["a\"]",{}],"x":"\u001b` + "\u009b队" + `"}`
	expect(t, Formatter{Mode: Pretty}, "", "*3|"+bulk(job)+bulk(`{"open":`)+bulk("12"), `1) {
     "id": 1,
     "to": [
       "a\"]",
       {}
     ],
     "x": "\u001b\u009b队"
   }
2) "{\"open\":"
3) "12"`)
}

func TestSpillingChangesNothing(t *testing.T) {
	long := strings.Repeat("队\"\n😀a", spillSize/2)
	reply := wire("*30002|" + bulk("="+long) + bulk(long+"\xff") + strings.Repeat(bulk("0123456789012345678901234567890123456789"), 30000))
	for mode := range Pretty + 1 {
		var spilt []byte
		f := Formatter{Mode: mode, Spill: func(text []byte) {
			if len(text) > 4*spillSize {
				t.Errorf("%s held %d bytes", mode, len(text))
			}
			spilt = append(spilt, text...)
		}}
		last, _ := f.Append(nil, nil, reply)
		f.Spill(last)
		whole, _ := (&Formatter{Mode: mode}).Append(nil, nil, reply)
		if !bytes.Equal(spilt, whole) || mode != Raw && bytes.Count(whole, []byte("😀")) < spillSize/2 || bytes.Contains(whole, []byte(`\xf0`)) {
			t.Errorf("%s gives other text when it spills", mode)
		}
	}
}

func TestPalette(t *testing.T) {
	expect(t, Formatter{Palette: palette.New(true)}, "", "*1|$1|a|", "\x1b[90m1)\x1b[0m \x1b[32m\"a\"\x1b[0m")
}

func TestFormattingDoesNotAllocate(t *testing.T) {
	out, args, reply := make([]byte, 0, 1000), [][]byte{[]byte("LPOP")}, wire("*4|:1|$4|队\n|-ERR|%1|+k|$1|\xff|")
	for mode := range JSON + 1 {
		f := Formatter{Mode: mode, Palette: palette.New(true)}
		if allocations := testing.AllocsPerRun(10, func() { f.Append(out, args, reply) }); allocations > 0 {
			t.Errorf("mode %d allocates %v times", mode, allocations)
		}
	}
}

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]+m")

func FuzzAppend(f *testing.F) {
	for _, e := range examples {
		f.Add(wire(e.reply), "INFO")
	}
	f.Add(wire(bulk(`[{"a":[1,"b\\"]}]`)), "GET")
	f.Fuzz(func(t *testing.T, stream []byte, command string) {
		reply, err := resp.NewReader(bytes.NewReader(stream)).Read()
		if err != nil {
			return
		}
		show := func(f Formatter) string {
			out, rest := f.Append(nil, [][]byte{[]byte(command), []byte("list")}, reply)
			if len(rest) > 0 || out[len(out)-1] != '\n' {
				t.Fatalf("%+v gives %q and leaves %q", f, out, rest)
			}
			return string(out)
		}
		show(Formatter{Mode: Raw})
		text, row, value := show(Formatter{}), show(Formatter{Mode: CSV}), show(Formatter{Mode: JSON})
		lines := strings.NewReplacer("\r\n", "", "\n", "").Replace(text + show(Formatter{Strict: true}) + show(Formatter{Mode: Pretty}))
		if shown := lines + row[:len(row)-1] + value[:len(value)-1]; !printable(shown) {
			t.Fatalf("%q is not printable", shown)
		}
		if colored := show(Formatter{Palette: palette.New(true)}); colorCode.ReplaceAllString(colored, "") != text {
			t.Fatalf("%q is not %q in colour", colored, text)
		}
		if _, err := csv.NewReader(strings.NewReader(row)).ReadAll(); err != nil || !json.Valid([]byte(value)) {
			t.Fatalf("CSV %q (%v), JSON %q", row, err, value)
		}
	})
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

func FuzzJSONLosesNothing(f *testing.F) {
	for _, e := range examples {
		f.Add([]byte(e.raw))
	}
	f.Fuzz(func(t *testing.T, value []byte) {
		var w resp.Writer
		w.Bulk(value)
		out, _ := (&Formatter{Mode: JSON}).Append(nil, nil, w.Buf)
		var text string
		var binary struct{ Base64 []byte }
		if json.Unmarshal(out, &text) != nil && json.Unmarshal(out, &binary) != nil || text+string(binary.Base64) != string(value) {
			t.Fatalf("%q gives %s", value, out)
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	for _, reply := range []struct{ name, text string }{
		{"integer", ":1234|"}, {"status", "+OK|"}, {"string", "$10|job:123456|"}, {"array100", "*100|" + strings.Repeat("$10|job:123456|", 100)},
	} {
		for mode, name := range []string{Text: "text", Raw: "raw", CSV: "csv", JSON: "json"} {
			b.Run(name+"/"+reply.name, func(b *testing.B) {
				f, args, replies := Formatter{Mode: Mode(mode)}, [][]byte{[]byte("LPOP"), []byte("k")}, wire(reply.text)
				for out := []byte(nil); b.Loop(); {
					out, _ = f.Append(out[:0], args, replies)
				}
			})
		}
	}
}
