package rdb_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/encoding"
	"prevlen/engine/layout"
	"prevlen/engine/rdb"
	"prevlen/engine/resp"
)

// A fixture is what a real server gave for the key k after a script.
type fixture struct{ script, server, encoding, payload string }

func fixtures(t testing.TB) (all []fixture) {
	data, err := os.ReadFile("testdata/payloads.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, paragraph := range strings.Split(string(data), "\n\n")[1:] {
		lines := strings.Split(strings.TrimSpace(paragraph), "\n")
		for _, line := range lines[1:] {
			f := fixture{script: lines[0]}
			if _, err := fmt.Sscanf(line, "%s %s %q", &f.server, &f.encoding, &f.payload); err != nil {
				t.Fatal(line, err)
			}
			all = append(all, f)
		}
	}
	return all
}

type client struct{ *engine.Client }

func newClient(version encoding.Version) client {
	return client{commands.NewEngine(engine.Options{Encodings: version, MaxMemory: 8 << 20}).NewClient(engine.Peer{})}
}

// do runs the commands of a script, and returns the last reply.
func (c client) do(script string) (reply []byte) {
	for line := range strings.SplitSeq(script, "; ") {
		var batch resp.Batch
		if fault := batch.Split([]byte(line)); fault != nil {
			panic(line)
		}
		reply = c.Do(batch.Command(0))
	}
	return reply
}

func (c client) text(script string) string {
	value, _ := resp.Next(c.do(script))
	return string(value.Text)
}

func (c client) restore(payload string) string {
	value, _ := resp.Next(c.Do([][]byte{[]byte("RESTORE"), []byte("k"), []byte("0"), []byte(payload), []byte("REPLACE")}))
	return string(value.Text)
}

// contents is the same for equal values in any encoding.
func (c client) contents() string {
	read := map[string]string{
		"string": "GET k", "list": "LRANGE k 0 -1", "hash": "HGETALL k", "set": "SORT k ALPHA", "zset": "ZRANGE k 0 -1 WITHSCORES",
	}
	return string(c.do(read[c.text("TYPE k")]))
}

func TestDumpIsThatOfRedis(t *testing.T) {
	for _, f := range fixtures(t) {
		version, ok := encoding.ParseVersion(f.server)
		if !ok {
			continue
		}
		c := newClient(version)
		c.do("CONFIG SET rdbcompression no; " + f.script)
		got := c.text("DUMP k")
		// Two compressors choose different matches, but save about as much.
		alike := strings.Contains(f.script, "compress") && len(got) < len(f.payload)+8
		if got != f.payload && !alike || c.text("OBJECT ENCODING k") != f.encoding {
			t.Errorf("%s: %s\n got %s %q\nwant %s %q", f.server, f.script, c.text("OBJECT ENCODING k"), got, f.encoding, f.payload)
		}
	}
}

func TestEveryVersionRestoresEveryPayload(t *testing.T) {
	for _, f := range fixtures(t) {
		for _, version := range encoding.Versions {
			c := newClient(version)
			c.do(f.script)
			want := c.contents()
			for _, payload := range []string{c.text("DUMP k"), f.payload} {
				c.do("DEL k")
				if reply := c.restore(payload); reply != "OK" || c.contents() != want {
					t.Errorf("%s under %s: %q gives %s, and then %q", f.script, version, payload, reply, c.contents())
				}
			}
		}
	}
}

// No server of 3.0 is at hand, so these bodies are spelled from the format.
func TestDumpOfRedis30(t *testing.T) {
	for script, body := range map[string]string{
		"SET k 10":  "\x00\xc0\n",
		"RPUSH k a": "\x0a\x0e\x0e\x00\x00\x00\x0a\x00\x00\x00\x01\x00\x00\x01a\xff",
		"CONFIG SET list-max-ziplist-entries 1; RPUSH k a 300":      "\x01\x02\x01a\xc1\x2c\x01",
		"CONFIG SET zset-max-ziplist-entries 0; ZADD k 0.1 a inf b": "\x03\x02\x01b\xfe\x01a\x130.10000000000000001",
	} {
		if got := newClient(encoding.Redis30).text(script + "; DUMP k"); !strings.HasPrefix(got, body+"\x06\x00") || len(got) != len(body)+10 {
			t.Errorf("%s gives %q", script, got)
		}
	}
}

func inspect(t testing.TB, payload string, server rdb.Server) layout.Value {
	t.Helper()
	replica, err := rdb.Inspect([]byte(payload), server)
	if err != nil {
		t.Fatalf("%q: %v", payload, err)
	}
	return replica.Layout(0, replica.Len()-1)
}

func TestInspectKeepsTheEncoding(t *testing.T) {
	for _, f := range fixtures(t) {
		v := inspect(t, f.payload, rdb.Server{Encoding: f.encoding})
		if string(v.Encoding) != f.encoding || v.Version != strings.Replace(f.server, "valkey", "8", 1) || v.Conversion != nil {
			t.Errorf("%s: %s is a %s of %s, converted %v", f.server, f.script, v.Encoding, v.Version, v.Conversion)
		}
	}
}

func TestInspectSaysWhatItGuesses(t *testing.T) {
	const threeNodes = "CONFIG SET list-max-listpack-size 1; RPUSH k a cccccccccccccccccccccccccccccccccccccccccccccccccc b"
	settings := func(depth, compression string) rdb.Server {
		return rdb.Server{Encoding: "quicklist", Settings: map[string]string{"list-compress-depth": depth, "rdbcompression": compression}}
	}
	for _, row := range []struct {
		script     string
		server     rdb.Server
		unknown    layout.Unknown
		compressed int
	}{
		{"RPUSH k a", rdb.Server{}, layout.UnknownEncoding | layout.UnknownSettings, 0},
		{"RPUSH k a", settings("0", "yes"), layout.UnknownFill, 0},
		{threeNodes, settings("0", "yes"), layout.UnknownFill | layout.UnknownCompression, 0},
		{threeNodes, settings("1", "yes"), layout.UnknownFill | layout.UnknownCompression, 1},
		{threeNodes, settings("2", "yes"), layout.UnknownFill | layout.UnknownCompression, 0},
		{"CONFIG SET list-compress-depth 1 rdbcompression no; " + threeNodes, settings("0", "no"), layout.UnknownFill, 1},
		{"CONFIG SET hash-max-listpack-entries 0; HSET k a b", settings("0", "no"), layout.UnknownBuckets, 0},
		{"CONFIG SET zset-max-listpack-entries 0; ZADD k 1 a", settings("0", "no"), layout.UnknownLevels, 0},
	} {
		v := inspect(t, newClient(encoding.Redis8).text(row.script+"; DUMP k"), row.server)
		if v.Unknown != row.unknown || v.Chain != nil && v.Chain.CompressedNodes != row.compressed {
			t.Errorf("%s on %v: unknown %b, %+v", row.script, row.server, v.Unknown, v.Chain)
		}
	}
}

func TestInspectTakesTheServersLimits(t *testing.T) {
	payload := newClient(encoding.Redis8).text("HSET k a 1 b 2; DUMP k")
	v := inspect(t, payload, rdb.Server{Settings: map[string]string{"hash-max-listpack-entries": "1"}})
	if v.Encoding != layout.Listpack || v.Limits[0].Used != 2 || v.Limits[0].Max != 1 {
		t.Errorf("got a %s with %+v", v.Encoding, v.Limits)
	}
}

// FuzzRestore leaves the checksum out, so that its bytes reach the body's reader.
func FuzzRestore(f *testing.F) {
	const footer = "\x09\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	for _, fixture := range fixtures(f) {
		f.Add(fixture.payload[:len(fixture.payload)-len(footer)])
	}
	var clients []client
	for _, version := range encoding.Versions {
		clients = append(clients, newClient(version))
	}
	f.Fuzz(func(t *testing.T, body string) {
		if clients[0].restore(body+footer) != "OK" {
			return
		}
		want := clients[0].contents()
		inspect(t, body+footer, rdb.Server{})
		for _, c := range clients {
			if c.restore(body+footer) != "OK" || c.restore(c.text("DUMP k")) != "OK" || c.contents() != want {
				t.Errorf("got %q, want %q", c.contents(), want)
			}
			c.do("LINSERT k AFTER a b; LREM k 0 a; LPOP k 2; RPUSH k a; HDEL k name; HSET k a 1; SREM k 1; SADD k a; ZINCRBY k 1 a; ZPOPMAX k")
			if c.text("EXISTS k") == "1" && c.restore(c.text("DUMP k")) != "OK" {
				t.Error("edits have damaged the value")
			}
		}
	})
}

func BenchmarkMillion(b *testing.B) {
	c := client{commands.NewEngine(engine.Options{Encodings: encoding.Redis8}).NewClient(engine.Peer{})}
	payload := c.text(`CONFIG SET busy-reply-threshold 0; EVAL "for i = 1, 1e6 do redis.call('RPUSH', 'k', 'job:' .. i) end" 0; DUMP k`)
	for name, work := range map[string]func(){
		"dump":    func() { c.do("DUMP k") },
		"restore": func() { c.restore(payload) },
		"inspect": func() { inspect(b, payload, rdb.Server{}) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
