// Package printer turns a shell's items into text. It is told how wide its
// streams are and whether they take colour, and knows nothing else of them.
package printer

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/help/lang"
	"prevlen/repl/draw"
	"prevlen/repl/format"
	"prevlen/repl/palette"
	"prevlen/repl/shell"
	"prevlen/repl/wrap"
)

// A Printer is a shell.Sink. Replies go to one stream, and diagnostics to the other.
type Printer struct {
	// Pager, if set, is offered each page of help that a person asks for.
	Pager func(page string) (shown bool)

	settings  *shell.Settings
	applied   shell.Settings
	out, errs *buffer // the same if they go to one place, which keeps their order
	formatter format.Formatter
	progress  progress
	quiet     bool

	prompt, painted string // the latest, since it seldom changes
}

// New returns a printer that follows settings as they change.
func New(settings *shell.Settings, out, errs Stream) *Printer {
	p := &Printer{settings: settings, out: &buffer{Stream: out}, errs: &buffer{Stream: errs}}
	if out.W == errs.W {
		p.errs = p.out
	}
	p.apply()
	return p
}

// Quiet returns a printer of problems, hints and progress alone.
func Quiet(settings *shell.Settings, errs Stream) *Printer {
	p := New(settings, Stream{W: io.Discard}, errs)
	p.quiet = true
	return p
}

// follow takes up any change of the settings.
func (p *Printer) follow() {
	if p.applied != *p.settings {
		p.apply()
	}
}

func (p *Printer) apply() {
	s := *p.settings
	for _, b := range []*buffer{p.out, p.errs} {
		b.colored = s.Color == shell.ColorAlways || s.Color == shell.ColorAuto && b.Color && !s.Strict
		b.palette = palette.New(b.colored)
	}
	p.applied, p.prompt = s, ""
	p.formatter = format.Formatter{Mode: s.Format, Strict: s.Strict, Palette: p.out.palette, Spill: p.spill}
}

// Palette is the colours of the replies' stream.
func (p *Printer) Palette() palette.Palette {
	p.follow()
	return p.out.palette
}

// Style is how the printer draws a picture.
func (p *Printer) Style() draw.Style {
	p.follow()
	return draw.Style{Width: p.notes().width(), Color: p.notes().colored, ASCII: p.applied.ASCII}
}

// notes is where pictures and remarks go: with the replies, unless a program will parse those.
func (p *Printer) notes() *buffer {
	if p.applied.Format.ForPeople() {
		return p.out
	}
	return p.errs
}

// Text prints text as it is, where pictures go. It must be escaped already.
func (p *Printer) Text(text string) {
	p.follow()
	p.notes().print(text)
}

// Rows counts the lines that wait for a Flush, where pictures go.
func (p *Printer) Rows() int { return bytes.Count(p.notes().buf, []byte("\n")) }

// Remark prints dim lines, with the diagnostics. They must be escaped already.
func (p *Printer) Remark(text string) {
	p.follow()
	p.errs.remark(text)
}

// Print writes the items of a result, and flushes them.
func (p *Printer) Print(result *shell.Result) error {
	for i := range result.Items {
		if err := p.Write(&result.Items[i]); err != nil {
			return err
		}
	}
	return p.Flush()
}

// Flush reports a failure to write replies. There is nowhere to report one of diagnostics.
func (p *Printer) Flush() error {
	if len(p.errs.buf) > 0 {
		p.progress.erase(p.errs)
	}
	p.out.flush()
	p.errs.flush()
	return p.out.err
}

// Write prints an item, though perhaps not before the next Flush.
func (p *Printer) Write(item *shell.Item) error {
	if p.quiet && !item.Kind.IsDiagnostic() {
		return nil
	}
	p.follow()
	switch item.Kind {
	case shell.Echo:
		p.echo(item)
	case shell.Reply:
		p.reply(item.Args, item.Reply)
	default:
		p.other(item)
	}
	if len(p.out.buf) >= flushSize || len(p.errs.buf) >= flushSize {
		return p.Flush()
	}
	return p.out.err
}

func (p *Printer) other(item *shell.Item) {
	switch item.Kind {
	case shell.Late:
		p.late(item)
	case shell.Push:
		if p.out.Terminal && p.applied.Format.ForPeople() {
			p.reply(nil, item.Reply)
		}
	case shell.Fault:
		p.fault(item.Text)
	case shell.Picture, shell.Comparison, shell.Trace:
		picture, _ := Draw(item, p.Style())
		p.notes().print(picture.Text())
	case shell.Converted:
		p.notes().remark(strings.Join(wrap.Lines("("+draw.Notice(item.Key, item.Conversion, p.Style())+")", p.notes().width()), "\n"))
	case shell.Help:
		p.help(item)
	case shell.Clients:
		p.clients(item.Clients)
	case shell.Setup:
		p.setup()
	case shell.Remark, shell.Waits:
		p.notes().remark(p.notes().fit(item.Text))
	case shell.Hint:
		p.errs.remark(p.errs.fit(item.Prefix() + item.Text))
	case shell.Problem:
		p.errs.println(p.errs.palette.Error, p.errs.fit(item.Prefix()+item.Text))
	case shell.Progress:
		if p.errs.Terminal && !p.out.Terminal {
			p.progress.update(p.errs, item)
		}
	case shell.Loaded:
		p.progress.end(p.errs, item.Source)
	}
}

// Draw returns an item's picture, if it is of a kind that has one.
func Draw(item *shell.Item, style draw.Style) (picture draw.Picture, ok bool) {
	switch item.Kind {
	case shell.Picture:
		return draw.Show(item.Key, item.Value, item.View, style), true
	case shell.Comparison:
		return draw.Compare(item.Key, item.Generations, style), true
	case shell.Trace:
		return draw.Trace(item.Key, item.Trace, style), true
	}
	return picture, false
}

// echo prints a line after its prompt. Programs that parse replies want neither.
func (p *Printer) echo(item *shell.Item) {
	if !p.applied.Format.ForPeople() {
		return
	}
	if item.Prompt != p.prompt {
		p.prompt, p.painted = item.Prompt, p.out.palette.Prompt.Paint(item.Prompt)+" "
	}
	p.out.buf = append(append(append(p.out.buf, p.painted...), item.Input...), '\n')
}

func (p *Printer) reply(args [][]byte, reply []byte) {
	p.out.buf, _ = p.formatter.Append(p.out.buf, args, reply)
}

// spill writes the start of a huge reply, with whatever was before it.
func (p *Printer) spill(text []byte) {
	p.out.buf = text
	_ = p.Flush() // Write reports it
}

func (p *Printer) late(item *shell.Item) {
	label := "[" + item.Client + "] "
	switch {
	case !item.Labelled:
		p.reply(nil, item.Reply)
	case !p.applied.Format.ForPeople():
		p.reply(nil, item.Reply)
		p.errs.remark(lang.Sprintf("[%s] is served", item.Client))
	default:
		whole := p.formatter
		whole.Spill = nil
		reply, _ := whole.Append(nil, nil, item.Reply)
		p.out.print(p.out.palette.Prompt.Paint(label))
		p.out.print(strings.ReplaceAll(string(reply[:len(reply)-1]), "\n", "\n"+strings.Repeat(" ", len(label))) + "\n")
	}
}

// fault stands in for the reply to a line that could not be read.
func (p *Printer) fault(message string) {
	if p.applied.Format.ForPeople() {
		p.out.println(p.out.palette.Error, message)
		return
	}
	var reply resp.Writer
	reply.Error(message)
	p.reply(nil, reply.Buf)
}

func (p *Printer) help(item *shell.Item) {
	const widest = 100 // longer lines of prose are hard to read
	to := p.notes()
	formatter := format.Formatter{Palette: to.palette}
	page, _ := item.Guide.Page(item.Topic, help.Style{ // the shell has made sure of the topic
		Width: min(to.width(), widest), Palette: to.palette,
		Reply: func(exchange help.Exchange) string {
			reply, _ := formatter.Append(nil, exchange.Args, exchange.Reply)
			return string(reply)
		},
	})
	if p.Pager == nil || !item.Typed || p.Flush() != nil || !p.Pager(page) {
		to.print(page)
	}
}

func (p *Printer) setup() {
	word := map[bool]string{true: "on", false: "off"}
	p.notes().print(fmt.Sprintf("hints %s\ncolor %s\nascii %s\noutput %s\n",
		word[!p.applied.NoHints], word[p.out.colored], word[p.applied.ASCII], p.applied.Format))
}

// Render returns items as a printer would write them, at some width.
func Render(items []shell.Item, settings shell.Settings, width int) string {
	var text strings.Builder
	stream := Stream{W: &text, Width: func() int { return width }}
	_ = New(&settings, stream, stream).Print(&shell.Result{Items: items}) // a Builder cannot fail
	return text.String()
}
