package web

import (
	"net/url"
	"strings"
	"testing"
)

// handle gives the requests to a new app, and returns all that it shows and its last update.
func handle(t *testing.T, requests ...Request) (blocks []Block, last Update) {
	app := New("test", func(update Update) { blocks, last = append(blocks, update.Blocks...), update })
	for _, request := range requests {
		app.Handle(t.Context(), request)
	}
	return blocks, last
}

func line(text string) Request { return Request{Do: "line", Text: text} }

func TestThePictureFollowsTheKeyLastTouched(t *testing.T) {
	for last, want := range map[string]string{
		"LLEN a": `"a" is`, "PING": `"b" is`, "LMOVE b c LEFT LEFT": `"c" is`, "DEL b": `no key "b"`, "SELECT 1": `no key "b"`,
	} {
		_, update := handle(t, line("RPUSH a 1"), line("RPUSH b 1"), line(last))
		if got := update.State.Picture.Text; !strings.Contains(got, want) {
			t.Errorf("after %s:\n%s", last, got)
		}
	}
}

func TestALongScriptIsCutButItsProblemsShow(t *testing.T) {
	script := strings.Repeat("RPUSH k value\n", 50_000) + "LPOP\n"
	blocks, _ := handle(t, Request{Do: "file", Text: "long.redis", Data: []byte(script)})
	size, end := 0, blocks[len(blocks)-2:]
	for _, block := range blocks {
		size += len(block.Text) + len(block.Rest)
	}
	if len(blocks) > mostBlocks+mostProblems || size > 2*mostBytes {
		t.Errorf("%d blocks of %d bytes", len(blocks), size)
	}
	if !strings.HasPrefix(end[0].Text, "long.redis:50001: ERR") || !strings.Contains(end[1].Text, "too many to show") {
		t.Errorf("%+v", end)
	}
}

func TestALinkHoldsWhatRanButNoPassword(t *testing.T) {
	_, update := handle(t, line("rpush k \"a\\nb\" # note"), line("AUTH pw"), line(":client ann"), line("exit"),
		Request{Do: "version", Text: "8"}, Request{Do: "share"})
	if got := *update.Script; got != "rpush k \"a\\nb\"\n:client ann\nCONFIG SET encodings 8\n" {
		t.Errorf("%q", got)
	}
}

func TestALinkStartsNoLesson(t *testing.T) {
	blocks, update := handle(t, Request{Do: "link", Text: url.PathEscape(":learn lock")})
	if update.State.Lesson != "" || update.Progress != nil || blocks[len(blocks)-1].Kind != "problem" {
		t.Errorf("%+v\n%+v", update.State, blocks)
	}
}

func TestALessonLeavesOwnDataAlone(t *testing.T) {
	blocks, _ := handle(t, line("RPUSH mylist mine"), line(":learn walkthrough"), line(""), line("quit"), line("LRANGE mylist 0 -1"))
	if got := blocks[len(blocks)-1].Text; got != `1) "mine"` {
		t.Error(got)
	}
}

func TestAFileThatIsNoLessonSaysWhy(t *testing.T) {
	for _, request := range []Request{
		{Do: "file", Text: "f", Data: []byte("PING\n# @predict\n")},
		{Do: "lessonFile", Text: "f", Data: []byte("PING\n# \xc1\xd0\xb1\xed\n")},
	} {
		if blocks, _ := handle(t, request); len(blocks) != 1 || !strings.HasPrefix(blocks[0].Text, "f: line 2") {
			t.Errorf("%q: %+v", request.Data, blocks)
		}
	}
}

func TestWatchingChangesCostsAScriptNoMemory(t *testing.T) {
	blocks, _ := handle(t, line("CONFIG SET busy-reply-threshold 0"), line(`EVAL "for i = 1, 200000 do redis.call('RPUSH', 'k', i) end" 0`), line("LLEN k"))
	if got := blocks[len(blocks)-1].Text; got != "(integer) 200000" {
		t.Error(got)
	}
}

func TestThePictureGoesBackWithTheLesson(t *testing.T) {
	_, update := handle(t, line(":learn walkthrough"), line(""), line(""), Request{Do: "command", Text: ":back"})
	if got := update.State.Picture.Text; !strings.Contains(got, "3 elements") {
		t.Error(got)
	}
}
