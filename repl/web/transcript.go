package web

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/lesson"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

// The limits on what one request shows, so that the page stays quick.
const (
	mostBlocks   = 200       // after these, all but problems go into one
	mostProblems = 20        // besides
	mostBytes    = 256 << 10 // of text; the rest is only counted
	shownLines   = 20        // of a block; the rest is folded
	shownBytes   = 4 << 10
)

// A transcript turns a shell's items and a lesson's messages into blocks. It is
// a lesson.View.
type transcript struct {
	post     func(Update)
	picture  *picture
	printer  *printer.Printer
	settings *shell.Settings
	columns  int
	update   Update // that is yet to be sent

	kind    string // of the text that the printer gives next
	open    []byte // the text of the last block, if it may grow
	blocks  int    // of this request so far
	bytes   int
	omitted int // lines
}

func newTranscript(post func(Update), settings *shell.Settings, picture *picture) *transcript {
	t := &transcript{post: post, picture: picture}
	t.follow(settings)
	return t
}

// follow prints as a shell's settings say, but with no colour codes.
func (t *transcript) follow(settings *shell.Settings) {
	stream := printer.Stream{W: printed{t}, Width: func() int { return styleFor(t.columns).Width }}
	t.settings, t.printer = settings, printer.New(settings, stream, stream)
}

// printed takes the printer's text.
type printed struct{ *transcript }

func (p printed) Write(text []byte) (int, error) {
	p.add(p.kind, string(text))
	return len(text), nil
}

func (t *transcript) begin(columns int) { t.columns, t.blocks, t.bytes, t.omitted = columns, 0, 0, 0 }

// Write implements shell.Sink.
func (t *transcript) Write(item *shell.Item) error {
	t.picture.notice(item)
	if t.drew(item) {
		return nil
	}
	t.settings.Color, t.kind = shell.ColorNever, kindOf(item)
	return cmp.Or(t.printer.Write(item), t.printer.Flush())
}

// drew shows an item as a picture, if it is one.
func (t *transcript) drew(item *shell.Item) bool {
	if item.Kind == shell.Picture && item.View.NoFigures { // a lesson's own, which the live picture shows
		t.picture.plain = item.View.Plain
		return true
	}
	if t.blocks >= mostBlocks {
		return false
	}
	picture, ok := printer.Draw(item, styleFor(t.columns))
	if ok {
		t.push(pictureBlock(picture))
	}
	return ok
}

func kindOf(item *shell.Item) string {
	switch item.Kind {
	case shell.Echo:
		return "echo"
	case shell.Reply, shell.Late:
		if resp.IsError(item.Reply) {
			return "error"
		}
		return "reply"
	case shell.Fault:
		return "error"
	case shell.Problem:
		return "problem"
	case shell.Help, shell.Clients, shell.Setup:
		return "page"
	}
	return "remark"
}

// Tell implements lesson.View.
func (t *transcript) Tell(m lesson.Message) {
	if m.Text != "" {
		t.push(Block{Kind: string(m.Kind), Text: m.Text})
	}
}

func (t *transcript) note(text string) { t.Tell(lesson.Message{Kind: lesson.Note, Text: text}) }

func (t *transcript) listLessons(store lesson.Store) {
	t.kind = "page"
	lesson.TextView{Printer: t.printer}.List(store, ":learn")
	_ = t.printer.Flush() // printed takes anything
}

// add appends text to the last block if that is of its kind, or else begins one.
func (t *transcript) add(kind, text string) {
	isProblem := kind == "problem" && t.blocks < mostBlocks+mostProblems
	if t.blocks >= mostBlocks && !isProblem {
		kind = "reply"
	}
	if room := mostBytes - t.bytes; len(text) > room && !isProblem {
		cut := max(room, 0)
		t.omitted += strings.Count(text[cut:], "\n")
		text = text[:cut]
	}
	if text == "" {
		return
	}
	if t.open == nil || t.update.Blocks[len(t.update.Blocks)-1].Kind != kind {
		t.push(Block{Kind: kind})
	}
	t.open = append(t.open, text...)
	t.bytes += len(text)
}

func (t *transcript) push(block Block) {
	t.close()
	t.update.Blocks = append(t.update.Blocks, block)
	t.blocks++
}

// close gives the last block its text, and folds it if it is long.
func (t *transcript) close() {
	if t.open == nil {
		return
	}
	block, text := &t.update.Blocks[len(t.update.Blocks)-1], bytes.TrimSuffix(t.open, []byte("\n"))
	block.Text, t.open = string(text), nil
	lines := strings.SplitAfterN(block.Text, "\n", shownLines+1)
	isShort := bytes.Count(text, []byte("\n")) < shownLines*3/2 && len(text) < 2*shownBytes
	if isShort || block.Kind == "page" {
		return
	}
	cut := min(len(strings.Join(lines[:min(len(lines), shownLines)], "")), shownBytes)
	for cut < len(text) && !utf8.RuneStart(text[cut]) {
		cut++
	}
	block.Text, block.Rest = block.Text[:cut], block.Text[cut:]
	more := strings.Count(block.Rest, "\n") + 1
	block.More = lang.Plural(more, "%d more line", "%d more lines", more)
}

func (t *transcript) clear() { t.update.Clear, t.update.Blocks, t.open = true, nil, nil }

func (t *transcript) holdsAny() bool { return t.update.Blocks != nil }

// Flush implements shell.Sink.
func (t *transcript) Flush() error {
	if t.holdsAny() {
		t.send()
	}
	return nil
}

func (t *transcript) send() {
	t.close()
	t.post(t.update)
	t.update = Update{}
}

// end sends the last update of a request.
func (t *transcript) end() {
	if t.omitted > 0 {
		t.note(lang.Plural(t.omitted, "(%d line was too much to show)", "(%d lines were too many to show)", t.omitted))
	}
	t.update.Done = true
	t.send()
	t.begin(t.columns)
}
