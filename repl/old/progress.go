package old

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"prevlen/repl/script"
)

// A progress is the bar of a long replay. A nil one does nothing.
type progress struct {
	stream   *stream
	source   *source
	size     int64 // 0 for a pipe
	nextDraw time.Time
	drawn    bool
}

func newProgress(to *stream, of *source, size int64) *progress {
	const worthShowing = 300 * time.Millisecond
	return &progress{stream: to, source: of, size: size, nextDraw: time.Now().Add(worthShowing)}
}

func (p *progress) update(from *source, chunk *script.Chunk) {
	const interval, barWidth = 100 * time.Millisecond, 30
	if p == nil || from != p.source || len(chunk.Lines) == 0 || time.Now().Before(p.nextDraw) {
		return
	}
	text := fmt.Sprintf("line %d of %s", chunk.Lines[len(chunk.Lines)-1].Number, filepath.Base(from.name))
	if p.size > 0 {
		percent := int(min(100*chunk.Offset/p.size, 100))
		text = fmt.Sprintf("[%-*s] %3d%%  %s", barWidth, strings.Repeat("#", percent*barWidth/100), percent, text)
	}
	p.write(runewidth.Truncate(text, p.stream.width()-1, ""))
	p.nextDraw, p.drawn = time.Now().Add(interval), true
}

func (p *progress) erase() {
	if p != nil && p.drawn {
		p.write("")
		p.drawn = false
	}
}

func (p *progress) write(text string) { fmt.Fprint(p.stream.to, "\r", text, "\x1b[K") }
