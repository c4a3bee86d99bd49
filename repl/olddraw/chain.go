package olddraw

import (
	"strconv"

	"prevlen/engine/linkedlist"
	"prevlen/engine/list"
)

const (
	maxBands      = 3 // rows of nodes on a screen
	minValueWidth = 10
)

// The lines of a row of nodes.
const (
	pointerLine = iota
	topLine
	nextLine
	valueLine
	prevLine
	bottomLine
	bandHeight
)

// block is a piece of a row of nodes. Its lines have one width.
type block [bandHeight]text

func (b block) width() int { return widest(b[:]...) }

func (b block) then(others ...block) block {
	for _, other := range others {
		width := b.width()
		for i := range b {
			b[i] = join(b[i].padded(width), other[i])
		}
	}
	return b
}

// chain draws linked nodes from left to right. It wraps them if that shows the
// whole range in so many bands, and otherwise fills one band from both ends.
func (c *canvas) chain(v list.View, allowed int) {
	const narrowest = len("-->| next |")
	shown := choose(v.Elements, max(allowed*c.Width/narrowest, 2))
	bands := c.bands(v, shown)
	if len(bands) > allowed || len(shown) <= v.Stop-v.Start {
		for len(bands) > 1 && len(shown) > min(allowed, 2) {
			shown = choose(dropOne(shown), max(c.Width/narrowest, 2))
			bands = c.bands(v, shown)
		}
	}
	for _, band := range bands {
		for i, line := range band {
			if i != pointerLine || line.trimmed() != nil {
				c.line(line)
			}
		}
	}
}

func (c *canvas) bands(v list.View, shown []list.Element) (bands []block) {
	// A few nodes share the width, so that their values can be read.
	valueWidth := max((c.Width-24)/min(len(shown), 4)-8, minValueWidth)
	items := itemize(shown, v.Len)
	var band block
	for i, it := range items {
		piece, closing := c.piece(items, i, valueWidth), c.onward(items, i)
		if i > 0 && it.Element != nil && band.width()+piece.width()+closing.width() > c.Width && band[topLine].trimmed() != nil {
			bands, band = append(bands, band.then(c.onward(items, i-1))), c.continued()
		}
		band = band.then(piece)
	}
	return append(bands, band)
}

// piece draws item i with the links on its left, and nil if the list ends there.
func (c *canvas) piece(items []item, i, valueWidth int) block {
	it, piece := items[i], block{}
	if i > 0 {
		piece = links(items[i-1].Element, it.Element)
	}
	if it.Element == nil {
		return piece.then(omission(it.omitted))
	}
	if it.Prev == linkedlist.Nil {
		piece = block{prevLine: join(faint.of("nil "), arrow(it.Element, list.PrevWritten, "◄", 1, ""))}
	}
	piece = piece.then(c.node(it.Element, valueWidth))
	if it.Next == linkedlist.Nil {
		piece = piece.then(block{nextLine: join(arrow(it.Element, list.NextWritten, "", 1, "►"), faint.of(" nil"))})
	}
	return piece
}

// onward is what must follow item i in a band that ends with it.
func (c *canvas) onward(items []item, i int) block {
	switch {
	case i == len(items)-1 || items[i].Element == nil:
		return block{}
	case items[i+1].Element == nil:
		return c.piece(items, i+1, 0)
	}
	return links(items[i].Element, items[i+1].Element).then(c.continued())
}

func (c *canvas) continued() block {
	return block{nextLine: faint.of(c.ellipsis), prevLine: faint.of(c.ellipsis)}
}

func omission(count int) block {
	number, more := faint.of(number(count)), faint.of("more")
	width := widest(number, more) + 2
	return block{nextLine: number.centred(width), valueLine: more.centred(width)}
}

// links draws both arrows between neighbours. One that is left out is nil.
func links(left, right *list.Element) block {
	return block{
		nextLine: arrow(left, list.NextWritten, "", 2, "►"),
		prevLine: arrow(right, list.PrevWritten, "◄", 2, ""),
	}
}

func arrow(from *list.Element, link list.Change, leftTip string, length int, rightTip string) text {
	ink, stroke := linkInk(from, link), "─"
	if ink == changedInk {
		stroke = "━"
	}
	return join(ink.of(leftTip), ink.repeat(stroke, length), ink.of(rightTip))
}

func linkInk(from *list.Element, link list.Change) ink {
	switch {
	case from != nil && from.Change&link != 0:
		return changedInk
	case link == list.PrevWritten:
		return backInk
	}
	return forthInk
}

func (c *canvas) node(e *list.Element, valueWidth int) block {
	value, index, tag := c.value(e, valueWidth), faint.of(strconv.Itoa(e.Index)), changeTag(e.Change)
	width := max(widest(value, index, tag), len("next")) + 2
	ink, box := faint, []rune("┌─┐│└┘├┤")
	if e.Change&list.Written != 0 {
		ink, box = newInk, []rune("┏━┓┃┗┛┣┫")
	}
	edge := func(left int, middle text, right int) text {
		return join(ink.of(string(box[left])), middle.centred(width), ink.of(string(box[right])))
	}
	return block{
		pointerLine: pointers(e).centred(width + 2),
		topLine:     edge(0, border(index, width, ink, string(box[1])), 2),
		nextLine:    edge(3, linkInk(e, list.NextWritten).of("next"), 6),
		valueLine:   edge(3, value, 3),
		prevLine:    edge(7, linkInk(e, list.PrevWritten).of("prev"), 3),
		bottomLine:  edge(4, border(tag, width, ink, string(box[1])), 5),
	}
}

func pointers(e *list.Element) text {
	switch first, last := e.Prev == linkedlist.Nil, e.Next == linkedlist.Nil; {
	case first && last:
		return headerInk.of("head▼tail")
	case first:
		return headerInk.of("head ▼")
	case last:
		return headerInk.of("tail ▼")
	}
	return nil
}

// changeTag names what happened to the element as a whole.
func changeTag(change list.Change) text {
	switch {
	case change&list.Written != 0:
		return newInk.of("new")
	case change&list.Visited != 0:
		return strong.of("read")
	}
	return nil
}
