// Package draw turns layouts into pictures. Each function is pure, and makes
// one [Picture], which renders as terminal text or as SVG.
//
// A picture fits the width that it is given. At 80 columns it also fits a
// screen of 24 lines, whatever the size of the value: it leaves out elements,
// and says how many.
package draw

import (
	"prevlen/engine/layout"
	"prevlen/help/lang"
)

// Style is what the terminal can show.
type Style struct {
	Width int // in columns; 80 if not positive
	Color bool
	ASCII bool // no other character, but for Chinese text when that is the language
}

// View is which picture of a value is wanted.
type View struct {
	Plain     bool // the elements in order, and not how they are stored
	Open      bool // a range was asked for: a quicklist's nodes show their bytes, and the figures give way
	NoFigures bool // nothing under the drawing
}

// Show draws a value as Redis stores it, with the figures that explain its encoding.
func Show(key string, v layout.Value, view View, style Style) Picture {
	c := newCanvas(style, v)
	if view.Plain {
		c.plain(key, v)
		return c.picture()
	}
	figures := c.scratch()
	if !view.NoFigures {
		figures.figures(v, view.Open)
	}
	c.paragraph("", c.title(key, v))
	c.height -= len(figures.lines)
	switch {
	case v.Type == layout.String:
		c.stringBytes(v)
	case v.Block != nil:
		c.block(v.Type, v.Block, 0)
	case v.Chain != nil && view.Open:
		c.openNodes(v)
	case v.Chain != nil:
		c.closedNodes(v, !view.NoFigures)
	case v.Levels != nil:
		c.skiplist(v)
	case v.Table != nil:
		c.hashtable(v)
	default:
		c.fit(1, 3, func(c *canvas, bands int) { c.linkedlist(v, bands) })
	}
	if len(figures.lines) > 0 && c.spareLines() > 0 {
		c.line("")
	}
	c.add(figures)
	return c.picture()
}

// Notice is one sentence that tells of a conversion and its cause. It has no
// colour and no newline.
func Notice(key string, conversion layout.Conversion, style Style) string {
	c := newCanvas(Style{ASCII: style.ASCII}, layout.Value{})
	return unmarked(lang.Sprintf("%s is now %s: %s", c.key(key), encodingName(conversion.To), c.cause(conversion)))
}

func (c *canvas) title(key string, v layout.Value) string {
	name, encoding := c.key(key), strong.of(encodingName(v.Encoding))
	switch {
	case v.Type == layout.String:
		return lang.Sprintf("%s is a string of %s, stored as %s", name, bytes(v.Bytes.Len), strong.of(string(v.Encoding)))
	case v.Block != nil && v.Type == layout.List:
		return lang.Sprintf("%s is %s: %s in one block of %s", name, encoding, entries(v.Len), bytes(v.Block.Size))
	case v.Block != nil:
		return lang.Sprintf("%s is %s in %s: %s in one block of %s", name, typeName(v.Type), encoding, members(v.Type, v.Len), bytes(v.Block.Size))
	case v.Chain != nil:
		return lang.Sprintf("%s is %s: %s in %s", name, encoding, members(v.Type, v.Len), nodes(v.Chain.Len))
	case v.Type == layout.List:
		return lang.Sprintf("%s is %s of %s", name, encoding, nodes(v.Len))
	}
	return lang.Sprintf("%s is %s in %s: %s", name, typeName(v.Type), encoding, members(v.Type, v.Len))
}
