package draw

import (
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
)

const minValueWidth = 12

// box is a node of a chain. Its first line has the link to the next node, and
// its last line the link to the one before.
type box struct {
	label, footer string // set into its top and bottom
	lines         []string
}

// chain is linked nodes, drawn from left to right.
type chain struct {
	*canvas
	length  int
	withNil bool                     // the links at the ends are drawn too
	boxes   func(shown []item) []box // all of one height
}

// linkedlist draws a node for each element.
func (c *canvas) linkedlist(v layout.Value, bands int) {
	boxes := func(shown []item) (boxes []box) {
		// A few nodes share the width, so that their values can be read.
		width := max((c.Width-24)/min(len(shown), 4)-8, minValueWidth)
		for _, it := range shown {
			boxes = append(boxes, box{faint.of(strconv.Itoa(it.index)), tag(it.change), []string{
				linkInk(it, layout.NextWritten).of("next"),
				c.value(v.Links[it.at], width),
				linkInk(it, layout.PrevWritten).of("prev"),
			}})
		}
		return boxes
	}
	chain{c, v.Len, true, boxes}.draw(itemsOf(v.Elements()), bands)
}

// draw wraps the nodes if that shows them all in so many bands, and otherwise
// fills one band with those that matter most.
func (ch chain) draw(all []item, allowed int) {
	if len(all) == 0 {
		return
	}
	perBand := max(ch.Width/len("-->| next |"), 2)
	var bands []panel
	if len(all) <= allowed*perBand && all[len(all)-1].index-all[0].index < len(all) {
		bands = ch.bands(all)
	}
	if bands == nil || len(bands) > allowed {
		for count := min(perBand, len(all)); bands == nil || len(bands) > 1 && count >= min(allowed, 2); count-- {
			bands = ch.bands(choose(all, count))
		}
	}
	for _, band := range bands {
		if strings.TrimSpace(band[0]) == "" {
			band = band[1:]
		}
		ch.line(band...)
	}
}

// A band has a line for the head and tail pointers, and then the boxes' tops.
const nextLine = 2

func (ch chain) bands(shown []item) (bands []panel) {
	boxes, items := ch.boxes(shown), withGaps(shown, 0, ch.length)
	prevLine := nextLine + len(boxes[0].lines) - 1
	links := func(next, prev string) panel {
		p := make(panel, prevLine+1)
		p[nextLine], p[prevLine] = next, prev
		return p
	}
	between := func(i int) panel {
		return links(arrow(items[i], layout.NextWritten, "", 2, "►"), arrow(items[i+1], layout.PrevWritten, "◄", 2, ""))
	}
	continued := links(faint.of(ch.ellipsis), faint.of(ch.ellipsis))

	pieces := make([]panel, len(items)) // each with the links on its left
	for i, it := range items {
		var left, right panel
		if i > 0 {
			left = between(i - 1)
		}
		if it.omitted > 0 {
			pieces[i] = beside(left, omission(it.omitted))
			continue
		}
		if ch.withNil && it.index == 0 {
			left = links("", faint.of("nil ")+arrow(it, layout.PrevWritten, "◄", 1, ""))
		}
		if ch.withNil && it.index == ch.length-1 {
			right = links(arrow(it, layout.NextWritten, "", 1, "►")+faint.of(" nil"), "")
		}
		pieces[i], boxes = beside(left, ch.frame(it, boxes[0]), right), boxes[1:]
	}

	var band []panel
	used, hasBox := 0, false
	for i, it := range items {
		closing := 0 // the width of what must follow in this band
		if i+1 < len(items) && items[i+1].omitted > 0 {
			closing = pieces[i+1].width()
		} else if i+1 < len(items) {
			closing = between(i).width() + continued.width()
		}
		if hasBox && it.omitted == 0 && used+pieces[i].width()+closing > ch.Width {
			if items[i-1].omitted == 0 {
				band = append(band, between(i-1), continued)
			}
			bands, band, used = append(bands, beside(band...)), []panel{continued}, continued.width()
		}
		band, used, hasBox = append(band, pieces[i]), used+pieces[i].width(), hasBox || it.omitted == 0
	}
	return append(bands, beside(band...))
}

func omission(count int) panel {
	upper, lower := moreInTwoLines(count)
	width := widest(upper, lower) + 2
	return panel{nextLine: centred(upper, width), centred(lower, width)}
}

func arrow(from item, link layout.Change, leftTip string, length int, rightTip string) string {
	ink, stroke := linkInk(from, link), "─"
	if ink == changedInk {
		stroke = "━"
	}
	return ink.of(leftTip + repeat(stroke, length) + rightTip)
}

func linkInk(from item, link layout.Change) ink {
	switch {
	case from.change&link != 0:
		return changedInk
	case link == layout.PrevWritten:
		return backInk
	}
	return forthInk
}

// frame puts walls round a box, heavy ones if it is new.
func (ch chain) frame(it item, b box) panel {
	width := max(widest(b.lines...), widest(b.label, b.footer)) + 2
	ink, walls := faint, strings.Split("┌─┐│└┘├┤", "")
	if it.change&layout.Written != 0 {
		ink, walls = newInk, strings.Split("┏━┓┃┗┛┣┫", "")
	} else if it.change&layout.Edited != 0 {
		ink = warningInk
	}
	edge := func(left int, middle string, right int) string {
		return ink.of(walls[left]) + centred(middle, width) + ink.of(walls[right])
	}
	p := panel{centred(ch.pointers(it), width+2), edge(0, border(b.label, width, ink, walls[1]), 2)}
	for i, line := range b.lines {
		left, right := 3, 3
		if i == 0 && (ch.withNil || it.index < ch.length-1) {
			right = 6
		}
		if i == len(b.lines)-1 && (ch.withNil || it.index > 0) {
			left = 7
		}
		p = append(p, edge(left, line, right))
	}
	return slices.Concat(p, panel{edge(4, border(b.footer, width, ink, walls[1]), 5)})
}

func (ch chain) pointers(it item) string {
	switch first, last := it.index == 0, it.index == ch.length-1; {
	case first && last:
		return headerInk.of(lang.Text("head") + "▼" + lang.Text("tail"))
	case first:
		return headerInk.of(lang.Text("head") + " ▼")
	case last:
		return headerInk.of(lang.Text("tail") + " ▼")
	}
	return ""
}
