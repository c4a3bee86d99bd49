package resp

import (
	"fmt"
	"strings"
	"testing"
)

func TestWriterOnBothProtocols(t *testing.T) {
	for resp3, want := range map[bool]string{
		false: "-ERR a  b|:9|:10|:100|:-1|$-1|*-1|*4|*3|$2|hi|",
		true:  "-ERR a  b|:9|:10|:100|:-1|_|_|%2|~3|=6|txt:hi|",
	} {
		w := Writer{RESP3: resp3}
		w.Error("ERR a\r\nb")
		for _, n := range []int64{9, 10, 100, -1} {
			w.Int(n)
		}
		w.Null()
		w.NullArray()
		w.Map(2)
		w.Set(3)
		w.Verbatim("hi")
		if got := strings.ReplaceAll(string(w.Buf), "\r\n", "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNext(t *testing.T) {
	for reply, want := range map[string]string{
		"$2\r\n\r\n\r\n":           `$ "\r\n" 0`,
		"$-1\r\n":                  `_ "" 0`,
		"*-1\r\n":                  `_ "" 0`,
		"!3\r\nERR\r\n":            `- "ERR" 0`,
		"%12\r\n":                  `% "" 24`,
		"|1\r\n+a\r\n*0\r\n:7\r\n": `: "7" 0`,
	} {
		value, rest := Next([]byte(reply + "rest"))
		if got := fmt.Sprintf("%c %q %d", value.Kind, value.Text, value.Items); got != want || string(rest) != "rest" {
			t.Errorf("%q gives %s and leaves %q", reply, got, rest)
		}
	}
}
