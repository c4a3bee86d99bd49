package lineedit

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Completion is the ways to finish the word before the cursor.
type Completion struct {
	Start   int      // the byte offset where that word begins
	Choices []string // whole replacements for it, each with any blank that should follow
	More    bool     // there are others, too many to list
}

const (
	menuRows = 8
	menuGap  = 2
)

// A menu lists choices below the line. Further Tabs step through them.
type menu struct {
	Completion
	from     int // Start, in runes
	selected int // or -1
}

func (e *edit) complete(listed *menu, step int) {
	if listed != nil {
		e.menu = listed.stepped(step)
		e.buffer.replace(e.menu.from, e.buffer.pos, e.menu.Choices[e.menu.selected])
		return
	}
	if e.config.Complete == nil {
		return
	}
	b, head := e.buffer, e.buffer.head()
	found := e.config.Complete(head)
	from := len(toRunes(head[:found.Start]))
	switch {
	case len(found.Choices) == 0:
	case len(found.Choices) == 1 && !found.More:
		to := b.pos
		if strings.HasSuffix(found.Choices[0], " ") && to < len(b.line) && b.line[to] == ' ' {
			to++
		}
		b.replace(from, to, found.Choices[0])
	default:
		if shared := sharedStart(found.Choices); !found.More && len(shared) >= len(head)-found.Start {
			b.replace(from, b.pos, shared)
		}
		e.menu = &menu{found, from, -1}
	}
}

// sharedStart is what all choices begin with, short of half a rune or half an
// escape such as \x00.
func sharedStart(choices []string) string {
	shared := choices[0]
	for _, choice := range choices[1:] {
		for !strings.HasPrefix(choice, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	if at := strings.LastIndexByte(shared, '\\'); at >= 0 && len(shared)-at < len(`\x00`) {
		return shared[:at]
	}
	return shared
}

func (m menu) stepped(step int) *menu {
	if m.selected < 0 && step < 0 {
		m.selected = 0
	}
	m.selected = (m.selected + step + len(m.Choices)) % len(m.Choices)
	return &m
}

// footer lays out, in columns, the page of choices that holds the selected one.
func (m *menu) footer(width, height int) (rows [][]cell) {
	labels, widest := m.labels(width)
	columns := max(1, (width+menuGap)/(widest+menuGap))
	perPage := columns * max(1, min(menuRows, height-1))
	first := max(0, m.selected) / perPage * perPage
	page := labels[first:min(first+perPage, len(labels))]
	for i, label := range page {
		if i%columns == 0 {
			rows = append(rows, nil)
		}
		row := &rows[len(rows)-1]
		*row = appendCells(*row, strings.Repeat(" ", i%columns*(widest+menuGap)-widthOf(*row)), "")
		*row = append(*row, label...)
	}
	switch {
	case m.More:
		rows = append(rows, appendCells(nil, "(and more: type on to narrow the list)", ""))
	case len(page) < len(labels):
		rows = append(rows, appendCells(nil, fmt.Sprintf("(%d-%d of %d: Tab goes on)", first+1, first+len(page), len(labels)), ""))
	}
	return rows
}

func (m *menu) labels(width int) (labels [][]cell, widest int) {
	for i, choice := range m.Choices {
		style := ""
		if i == m.selected {
			style = reversed
		}
		label := clip(appendCells(nil, strings.TrimSuffix(choice, " "), style), width)
		labels, widest = append(labels, label), max(widest, widthOf(label))
	}
	return labels, widest
}
