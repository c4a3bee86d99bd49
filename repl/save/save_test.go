package save_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"prevlen/engine/resp"
	"prevlen/repl/backend"
	"prevlen/repl/local"
	"prevlen/repl/printer"
	"prevlen/repl/save"
	"prevlen/repl/shell"
)

// run replays a script that must not fail, and returns what it printed.
func run(t *testing.T, s *shell.Shell, script string) string {
	t.Helper()
	var result shell.Result
	if err := cmp.Or(s.Replay(t.Context(), &shell.Source{}, strings.NewReader(script), &result), s.Finish(t.Context(), &result)); err != nil {
		t.Fatal(result.Problem())
	}
	return printer.Render(result.Items, shell.Settings{}, 80)
}

func holding(t *testing.T, script string) *shell.Shell {
	t.Helper()
	s := shell.New(local.Fresh(), shell.Options{})
	run(t, s, script)
	return s
}

func saved(t *testing.T, b backend.Backend) (string, save.Summary) {
	t.Helper()
	var file strings.Builder
	summary, err := save.Write(t.Context(), b, &file, "*")
	if err != nil {
		t.Fatal(err)
	}
	return file.String(), summary
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersion1StillLoads(t *testing.T) {
	got := run(t, holding(t, fixture(t, "saved-v1.redis")), "LRANGE jobs 0 -1\nPTTL lock\nCONFIG GET list-max-ziplist-value\nSELECT 3\nGET other")
	const want = "1) \"队列\"\n2) \"\\x00\\xff\"\n(integer) 5000\n1) \"list-max-ziplist-value\"\n2) \"100\"\nOK\n\"1\"\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestVersion2IsSavedAsItWasLoaded(t *testing.T) {
	want := fixture(t, "saved-v2.redis")
	if got, summary := saved(t, holding(t, want).Backend()); got != want || summary.Keys != 5 {
		t.Errorf("%d keys:\n%s", summary.Keys, got)
	}
}

func TestLargeValuesOfEveryTypeComeBack(t *testing.T) {
	var script strings.Builder
	for i := range 2500 {
		value := fmt.Sprintf(`"%d #\x%02x 队 %s"`, i, i%256, strings.Repeat("x", 500))
		fmt.Fprintf(&script, "RPUSH list %[1]s\nAPPEND string %[1]s\nHSET hash %[2]d %[1]s\nSADD set %[1]s\nZADD zset %[2]d.1 %[1]s\nSET k%[2]d ''\n", value, i)
	}
	contents := func(s *shell.Shell) string {
		hash := strings.Split(run(t, s, "HVALS hash"), "\n")
		for i := range hash {
			_, hash[i], _ = strings.Cut(hash[i], ")")
		}
		slices.Sort(hash)
		return fmt.Sprint(hash, run(t, s, "DBSIZE\nLRANGE list 0 -1\nGET string\nHGET hash 7\nSORT set ALPHA\nZRANGE zset 0 -1 WITHSCORES\nTTL zset"))
	}
	s := holding(t, script.String()+"EXPIRE zset 100")
	file, summary := saved(t, s.Backend())
	if contents(holding(t, file)) != contents(s) || summary.Keys != 2505 || summary.Changed.Count > 0 {
		t.Errorf("the copy differs; %+v", summary)
	}
}

func TestDatabase0AloneLoadsIntoTheSelectedOne(t *testing.T) {
	file, _ := saved(t, holding(t, "SET k new\nSELECT 4").Backend())
	if got := run(t, holding(t, "SET k old\nSELECT 5\n"+file), "GET k\nSELECT 0\nGET k"); got != "\"new\"\nOK\n\"old\"\n" {
		t.Errorf("got\n%s", got)
	}
}

// meddler changes what a back end is asked, or what it answers.
type meddler struct {
	backend.Backend
	after func(first [][]byte, replies []byte) []byte
}

func (m meddler) Ask(ctx context.Context, db int, batch *resp.Batch) ([]byte, error) {
	replies, err := m.Backend.Ask(ctx, db, batch)
	return m.after(batch.Command(0), replies), err
}

func TestAKeyOfAnUnknownTypeIsNamed(t *testing.T) {
	file, summary := saved(t, meddler{holding(t, "SADD events a\nSET k v").Backend(), func(_ [][]byte, replies []byte) []byte {
		return bytes.ReplaceAll(replies, []byte("+set\r\n"), []byte("+stream\r\n"))
	}})
	if strings.Contains(file, "events") || summary.Keys != 1 || !slices.Equal(summary.Skipped.First, []string{`"events" (stream)`}) {
		t.Errorf("%+v\n%s", summary, file)
	}
}

func TestAQueueThatMovesBetweenPagesIsNamed(t *testing.T) {
	s := holding(t, "RPUSH q first\n3000 RPUSH q "+strings.Repeat("x", 1000))
	_, summary := saved(t, meddler{s.Backend(), func(first [][]byte, replies []byte) []byte {
		if string(first[0]) == "LRANGE" {
			run(t, s, "LMOVE q q LEFT RIGHT")
		}
		return replies
	}})
	if !slices.Equal(summary.Changed.First, []string{`"q"`}) {
		t.Errorf("%+v", summary)
	}
}

func TestAFileThatSelectsEndsInDatabase0(t *testing.T) {
	file, _ := saved(t, holding(t, "SELECT 3\nSET k v").Backend())
	if got := run(t, holding(t, file), "EXISTS k\nSELECT 3\nEXISTS k"); got != "(integer) 0\nOK\n(integer) 1\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestAKeyInItsLastMillisecondIsSaved(t *testing.T) {
	file, _ := saved(t, meddler{holding(t, "SET k v PX 5000").Backend(), func(_ [][]byte, replies []byte) []byte {
		return bytes.ReplaceAll(replies, []byte(":5000\r\n"), []byte(":0\r\n"))
	}})
	if got := run(t, holding(t, file), "GET k"); got != "\"v\"\n" {
		t.Errorf("got %s from\n%s", got, file)
	}
}
