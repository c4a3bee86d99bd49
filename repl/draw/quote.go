package draw

import (
	"slices"
	"strings"
	"unicode/utf8"

	"prevlen/engine/layout"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// emojiSelector is invisible, but widens the character before it in some
// terminals and not in others, which would bend a picture's walls.
const emojiSelector = "\ufe0f"

// escape returns bytes in quotes, as a reply shows them.
func (c *canvas) escape(b []byte) string {
	quoted := resp.AppendQuoted(nil, b, !c.ASCII || lang.Current() == lang.Chinese)
	return strings.ReplaceAll(string(quoted), emojiSelector, "")
}

func (c *canvas) key(key string) string {
	alone := *c
	alone.peers = nil
	return keyInk.of(wrap.Together(alone.quote(layout.NewExcerpt([]byte(key)), c.Width/3)))
}

// value shows an element: an integer bare, and any other in quotes.
func (c *canvas) value(e layout.Element, width int) string {
	if e.IsInt && e.Value.Len <= width {
		return valueInk.of(string(e.Value.Head))
	}
	return valueInk.of(c.quote(e.Value, width))
}

// word shows a value without quotes, if it needs none and fits.
func (c *canvas) word(value layout.Excerpt, width int) string {
	bare := string(value.Head)
	if len(bare) == value.Len && bare != "" && wrap.Width(bare) <= width &&
		c.escape(value.Head) == `"`+bare+`"` && !strings.ContainsAny(bare, " []…") && wrap.Width(" "+bare) > 1 {
		return valueInk.of(bare)
	}
	return valueInk.of(c.quote(value, width))
}

// quote fits a value to a width. It keeps the start, unless that would hide
// what tells the value from its peers. The mark of a cut is outside the
// quotes, where it cannot pass for data.
func (c *canvas) quote(value layout.Excerpt, width int) string {
	whole := len(value.Head) == value.Len
	if whole {
		if quoted := c.escape(value.Head); wrap.Width(quoted) <= width {
			return quoted
		}
	}
	cut, at := wrap.Width(c.ellipsis), c.distinction(value)
	start := c.fitStart(value.Head, width-cut)
	if at < len(start) || len(start) == 0 {
		return c.escape(start) + c.ellipsis
	}
	tail := value.Tail
	if whole {
		tail = value.Head
	}
	end := c.fitEnd(tail, width-cut)
	if at >= value.Len-len(end) || at >= len(value.Head) {
		return c.ellipsis + c.escape(end)
	}
	before := c.fitEnd(value.Head[:at], (width-2*cut)/2+1)
	return c.ellipsis + c.escape(c.fitStart(value.Head[at-len(before):], width-2*cut)) + c.ellipsis
}

// distinction is the offset of the character by which a value first differs
// from the peer most like it, or 0 if no peer is like it.
func (c *canvas) distinction(value layout.Excerpt) (at int) {
	for _, peer := range c.peers {
		shared, both := 0, min(len(value.Head), len(peer.Head))
		for shared < both && value.Head[shared] == peer.Head[shared] {
			shared++
		}
		if shared < len(value.Head) || !slices.Equal(value.Tail, peer.Tail) {
			at = max(at, shared)
		}
	}
	for at > 0 && at < len(value.Head) && !utf8.RuneStart(value.Head[at]) {
		at--
	}
	return at
}

// fitStart returns as many whole characters from the start of b as fit a width in quotes.
func (c *canvas) fitStart(b []byte, width int) []byte {
	end := 0
	for width -= len(`""`); end < len(b) && utf8.FullRune(b[end:]); {
		_, size := utf8.DecodeRune(b[end:])
		width -= c.cells(b[end : end+size])
		if width < 0 {
			break
		}
		end += size
	}
	return b[:end]
}

// fitEnd is fitStart for the end of b.
func (c *canvas) fitEnd(b []byte, width int) []byte {
	start := len(b)
	for width -= len(`""`); start > 0; {
		_, size := utf8.DecodeLastRune(b[:start])
		width -= c.cells(b[start-size : start])
		if width < 0 {
			break
		}
		start -= size
	}
	return b[start:]
}

// cells is the width of a character in quotes. One that combines counts as a
// cell, so that a run of them is cut too.
func (c *canvas) cells(character []byte) int {
	if resp.PlainInQuotes(character) {
		return 1
	}
	quoted := c.escape(character)
	return max(wrap.Width(quoted[1:len(quoted)-1]), 1)
}
