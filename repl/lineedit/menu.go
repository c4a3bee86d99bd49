package lineedit

import (
	"slices"
	"strings"

	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// A menu lists choices below the line. Readline's own can only append to a
// word, and panics on Tab Tab Ctrl-K.
type menu struct {
	choices  []string
	note     string // a last row
	from     int    // where in the line a choice goes
	selected int    // or -1
}

// complete returns the line after Tab. Further Tabs step through the menu.
func (e *Editor) complete(listed *menu, step int) line {
	l := e.line
	if listed != nil && len(listed.choices) > 0 {
		m := *listed // the screen may be drawing the old one
		m.selected = (max(m.selected+step, -1) + len(m.choices)) % len(m.choices)
		e.menu = &m
		return l.replace(m.from, l.pos, m.choices[m.selected])
	}
	head := fromRunes(l.runes[:l.pos])
	found := e.config.Complete(head)
	from, to := len(toRunes(head[:found.Start])), l.pos
	if len(found.Choices) > 1 || found.Note != "" {
		e.menu = &menu{found.Choices, found.Note, from, -1}
	}
	if found.Insert == "" {
		return l
	}
	if strings.HasSuffix(found.Insert, " ") && to < len(l.runes) && l.runes[to] == ' ' {
		to++
	}
	return l.replace(from, to, found.Insert)
}

// rows lays out, in columns, the page of choices that holds the selected one.
func (m *menu) rows(width, height int) (rows []string) {
	const mostRows, gap = 8, 2
	labels, widest := make([]string, len(m.choices)), 0
	for i, choice := range m.choices {
		labels[i] = strings.TrimSuffix(choice, " ")
		widest = max(widest, wrap.Width(labels[i]))
	}
	columns := max(1, (width+gap)/(widest+gap))
	perPage := columns * max(1, min(mostRows, height-1))
	first := max(0, m.selected) / perPage * perPage
	end := min(first+perPage, len(labels))
	for i := first; i < end; i++ {
		if i == m.selected {
			labels[i] = reversed + labels[i] + plain
		}
		labels[i] = wrap.Pad(labels[i], widest+gap)
	}
	for row := range slices.Chunk(labels[first:end], columns) {
		rows = append(rows, strings.TrimRight(strings.Join(row, ""), " "))
	}
	switch {
	case m.note != "":
		rows = append(rows, m.note)
	case end-first < len(labels):
		rows = append(rows, lang.Sprintf("(%d-%d of %d: Tab goes on)", first+1, end, len(labels)))
	}
	return rows
}
