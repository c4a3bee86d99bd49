package printer

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"prevlen/help/lang"
	"prevlen/repl/shell"
	"prevlen/repl/wrap"
)

// A progress is the bar of a long replay. It follows one script, and not those that it loads.
type progress struct {
	source   *shell.Source
	nextDraw time.Time
	drawn    bool
}

func (p *progress) update(to *buffer, item *shell.Item) {
	const worthShowing, interval, barWidth = 300 * time.Millisecond, 100 * time.Millisecond, 30
	if p.source == nil {
		p.source, p.nextDraw = item.Source, time.Now().Add(worthShowing)
	}
	if item.Source != p.source || time.Now().Before(p.nextDraw) {
		return
	}
	text := lang.Sprintf("line %s of %s", strconv.Itoa(item.Line), filepath.Base(item.Name))
	if item.Size > 0 {
		percent := int(min(100*item.Offset/item.Size, 100))
		text = fmt.Sprintf("[%-*s] %3d%%  %s", barWidth, strings.Repeat("#", percent*barWidth/100), percent, text)
	}
	redraw(to, wrap.Truncate(text, to.width()-1))
	p.nextDraw, p.drawn = time.Now().Add(interval), true
}

func (p *progress) end(to *buffer, source *shell.Source) {
	if source == p.source {
		p.erase(to)
		p.source = nil
	}
}

func (p *progress) erase(to *buffer) {
	if p.drawn {
		redraw(to, "")
		p.drawn = false
	}
}

func redraw(to *buffer, text string) { fmt.Fprint(to.W, "\r", text, "\x1b[K") }
