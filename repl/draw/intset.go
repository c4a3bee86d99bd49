package draw

import (
	"strconv"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// intset draws the header and the members shown, each with its bytes beside its value.
func (c *canvas) intset(b *layout.Block, shown []item) {
	header := headerFields(b)
	t := c.offsetTable(b.Size)
	hexWidth, valueWidth, margin := len("00 00 00 00"), len("00 00 00 00"), 0
	for _, it := range shown {
		e := b.Entries[it.at]
		hexWidth, valueWidth = max(hexWidth, 3*e.Payload.Len-1), max(valueWidth, e.Value.Len)
		margin = max(margin, t.padding*(1+wrap.Width(tag(it.change))))
	}
	valueWidth = max(valueWidth, widest(header[1].meaning, more(b.Len)))
	room := c.Width - (t.gutter + 1) - margin - 4*t.padding - len("|||") - valueWidth
	t.widths = []int{max(min(hexWidth, room), wrap.Width(header[0].meaning)), valueWidth}

	t.rule(t.heading(lang.Text("offset")), "", names(header)...)
	t.stackedRow("0", "", header)
	t.rule("", "", valueInk.of("contents"), "")
	for _, it := range withGaps(shown, 0, b.Len) {
		if it.omitted > 0 {
			t.row("", "", faint.of("┊"), more(it.omitted))
			continue
		}
		e := b.Entries[it.at]
		hex := c.hex(field{bytes: e.Payload, ink: valueInk}, t.widths[0])
		t.row(faint.of(strconv.Itoa(e.Offset)), t.heading(tag(it.change)), hex, c.value(e.Element, valueWidth))
	}
	t.rule("", "")
}
