package draw

import (
	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// hashtable lists a table's contents. Which bucket holds each depends on a
// server's random seed, so no picture could be true of that.
func (c *canvas) hashtable(v layout.Value) {
	all := itemsOf(v.Elements())
	c.fit(min(len(all), 2), min(len(all), 8), func(c *canvas, count int) {
		labels := []string{strong.of(lang.Text("member"))}
		if v.Type == layout.Hash {
			labels = []string{strong.of(lang.Text("field")), strong.of(lang.Text("value"))}
		}
		room := (c.Width-2-wrap.Width(tag(layout.Written)))/len(labels) - 3
		mapped := *c
		mapped.peers = nil
		for _, pair := range v.Table.Pairs {
			mapped.peers = append(mapped.peers, pair.Mapped)
		}
		rows := [][]string{labels}
		items := withGaps(choose(all, count), 0, v.Len)
		for _, it := range items {
			row := []string{more(it.omitted), faint.of("┊")}
			if it.omitted == 0 {
				pair := v.Table.Pairs[it.at]
				row = []string{highlighted(c.value(pair.Element, room), it.change), valueInk.of(mapped.quote(pair.Mapped, room))}
			}
			rows = append(rows, row[:len(labels)])
		}
		t := table{canvas: c, padding: 1, widths: make([]int, len(labels))}
		for _, row := range rows {
			for i, cell := range row {
				t.widths[i] = max(t.widths[i], wrap.Width(cell))
			}
		}
		t.rule("", "", labels...)
		for i, it := range items {
			t.row("", tag(it.change), rows[i+1]...)
		}
		t.rule("", "")
		if v.Table.Buckets > 0 {
			c.note(lang.Sprintf("Each is in one of %d buckets, chosen by its hash, so they have no order.", v.Table.Buckets))
		} else {
			c.note(lang.Text("Each is in a bucket chosen by its hash, so they have no order."))
		}
	})
}
