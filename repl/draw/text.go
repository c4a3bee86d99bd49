package draw

import (
	"math"
	"strconv"
	"strings"

	"prevlen/repl/wrap"
)

// ink is the role of a piece of text, which decides its colour.
type ink uint8

const (
	normal ink = iota
	faint
	strong
	headerInk
	backInk  // prevlen, backlen and prev: the ways back
	forthInk // encoding and next: the ways forward
	gaugeInk
	newInk
	changedInk
	warningInk
	keyInk
	valueInk
	newValueInk
	goneInk
	inkCount
)

// While a picture is laid out, its text is strings with marks of ink in them.
// A mark has the form of a colour code, so that package wrap gives it no width
// and a translated sentence can carry it. Users' text is escaped, and has none.
const (
	markStart = "\x1b["
	endOfInk  = markStart + "m"
)

// of marks s with this ink. Marks nest.
func (i ink) of(s string) string {
	if s == "" {
		return ""
	}
	return markStart + strconv.Itoa(int(i)) + "m" + s + endOfInk
}

// isUsers reports whether the ink is for users' text, in which a box-drawing
// character is data and not a line.
func (i ink) isUsers() bool { return i >= keyInk }

// span is text in one ink.
type span struct {
	text string
	ink  ink
}

// spans cuts a line at its marks. The inks that are open before it, innermost
// last, are given; those that are open after it are returned.
func spans(line string, open []ink) ([]span, []ink) {
	var all []span
	for line != "" {
		text, rest, marked := strings.Cut(line, markStart)
		current := normal
		if len(open) > 0 {
			current = open[len(open)-1]
		}
		if last := len(all) - 1; last >= 0 && all[last].ink == current {
			all[last].text += text
		} else if text != "" {
			all = append(all, span{text, current})
		}
		var number string
		number, line, _ = strings.Cut(rest, "m")
		if i, err := strconv.Atoi(number); err == nil {
			open = append(open, ink(i))
		} else if marked {
			open = open[:len(open)-1]
		}
	}
	return all, open
}

func unmarked(s string) string {
	var text strings.Builder
	all, _ := spans(s, nil)
	for _, span := range all {
		text.WriteString(span.text)
	}
	return wrap.Lines(text.String(), unbounded)[0]
}

// unbounded is a width that holds any one piece of text.
const unbounded = 1 << 10

func repeat(s string, count int) string { return strings.Repeat(s, max(count, 0)) }

func spaces(count int) string { return repeat(" ", count) }

func widest(texts ...string) (width int) {
	for _, s := range texts {
		width = max(width, wrap.Width(s))
	}
	return width
}

func flushRight(s string, width int) string { return spaces(width-wrap.Width(s)) + s }

func centred(s string, width int) string {
	spare := width - wrap.Width(s)
	return spaces(spare/2) + s + spaces(spare-spare/2)
}

// border is a stretch of line with a label set into it.
func border(label string, width int, ink ink, stroke string) string {
	if label != "" && wrap.Width(label)+2 <= width {
		label = " " + label + " "
	}
	return label + ink.of(repeat(stroke, width-wrap.Width(label)))
}

// gauge is a bar that is empty only at zero, and full only at the limit.
func gauge(used, limit int64, size int) string {
	if used >= limit {
		return warningInk.of(repeat("█", size))
	}
	filled := int(math.Ceil(float64(size-1) * float64(used) / float64(limit)))
	return gaugeInk.of(repeat("█", filled)) + faint.of(repeat("░", size-filled))
}

// panel is a rectangle of text, a line each.
type panel []string

func (p panel) width() int { return widest(p...) }

// beside joins panels from left to right, with their tops level.
func beside(panels ...panel) (joined panel) {
	used := 0
	for _, p := range panels {
		for len(joined) < len(p) {
			joined = append(joined, spaces(used))
		}
		width := p.width()
		for i := range joined {
			line := ""
			if i < len(p) {
				line = p[i]
			}
			joined[i] += wrap.Pad(line, width)
		}
		used += width
	}
	return joined
}
