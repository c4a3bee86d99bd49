package draw_test

import (
	"strings"
	"testing"

	"prevlen/engine/layout"
	"prevlen/repl/draw"
	"prevlen/repl/local"
	"prevlen/repl/shell"
)

func TestNoticeNamesTheCause(t *testing.T) {
	for script, want := range map[string]string{
		"RPUSH k {%d * 513}":      `"k" is now a linkedlist: entry 513 exceeds list-max-ziplist-entries 512`,
		"RPUSH k a {b*65}":        `"k" is now a linkedlist: a 65-byte value exceeds list-max-ziplist-value 64`,
		"HSET k {f%d v * 513}":    `"k" is now a hashtable: a count of 513 exceeds hash-max-ziplist-entries 512`,
		"ZADD k 1 a 2 {b*65}":     `"k" is now a skiplist: a 65-byte value exceeds zset-max-ziplist-value 64`,
		`SADD k 1; SADD k "\x1b"`: `"k" is now a hashtable: "\x1b" is not an integer`,

		"CONFIG SET encodings 8; RPUSH k a {b*9000}":         `"k" is now a quicklist: 9,008 B would exceed the 8,192 B that list-max-listpack-size -2 allows`,
		"CONFIG SET encodings 8; RPUSH k a {b*9000}; RPOP k": `"k" is now a listpack: it is down to 10 bytes, within half of what list-max-listpack-size -2 allows`,
	} {
		sh, got := shell.New(local.Fresh(), shell.Options{Announce: true}), ""
		for line := range strings.SplitSeq(script, "; ") {
			if item := eval(t, sh, expand(line)).Find(shell.Converted); item != nil {
				got = draw.Notice(item.Key, item.Conversion, draw.Style{Color: true})
			}
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestPictureOfADumpSaysWhatItGuessed(t *testing.T) {
	sh := newShell()
	eval(t, sh, "RPUSH k a")
	v := eval(t, sh, ":show k").Find(shell.Picture).Value
	for unknown, want := range map[layout.Unknown]string{
		layout.UnknownEncoding: "one node", layout.UnknownFill: "fill", layout.UnknownCompression: "LZF",
		layout.UnknownLevels: "levels", layout.UnknownBuckets: "buckets", layout.UnknownSettings: "defaults",
	} {
		v.Unknown = unknown
		text := draw.Show("k", v, draw.View{}, draw.Style{Width: 200}).Text()
		if _, caveat, _ := strings.Cut(text, "\nDUMP"); !strings.Contains(caveat, want) {
			t.Errorf("no word of %s in\n%s", want, text)
		}
	}
}

func TestNothingDrawsNothing(t *testing.T) {
	if got := draw.Trace("k", layout.Trace{}, draw.Style{}).Text() + draw.Compare("k", nil, draw.Style{}).Text(); got != "" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkDraw(b *testing.B) {
	sh := newShell()
	for _, line := range []string{"CONFIG SET encodings 8", "RPUSH short {job:%06d * 100}", "RPUSH long {job:%06d * 10000}", ":trace on"} {
		eval(b, sh, expand(line))
	}
	for _, line := range []string{":show short", ":show long", ":show long 0 -1", ":show long --plain", ":compare long", "LPUSH long x"} {
		result := eval(b, sh, line)
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				pictures(result, draw.Style{})[0].SVG(draw.Auto)
			}
		})
	}
}
