package printer

import (
	"fmt"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/wrap"
)

// clients prints the table of :clients.
func (p *Printer) clients(clients []backend.Client) {
	to, width := p.notes(), 0
	for _, c := range clients {
		width = max(width, wrap.Width(resp.Text(c.Name)))
	}
	for _, c := range clients {
		marker := "  "
		if c.Current {
			marker = "* "
		}
		name := to.palette.Bold.Paint(wrap.Pad(resp.Text(c.Name), width))
		to.print(fmt.Sprintf("%s%s  db %d  %s\n", marker, name, c.DB, activity(c)))
	}
}

func activity(c backend.Client) string {
	var parts, places, watches []string
	for _, place := range c.Waits {
		places = append(places, lang.Sprintf("%s (#%d in line)", resp.Quote(place.Key), place.Position))
	}
	for _, key := range c.Watches {
		watches = append(watches, resp.Quote(key))
	}
	if places != nil {
		parts = append(parts, lang.Sprintf("waits on %s with %s", strings.Join(places, ", "), c.Command))
	}
	if watches != nil {
		parts = append(parts, lang.Sprintf("watches %s", strings.Join(watches, ", ")))
	}
	if c.Tripped {
		parts = append(parts, lang.Sprintf("a watched key has changed, so EXEC will fail"))
	}
	if c.InMulti {
		parts = append(parts, lang.Sprintf("in MULTI with %d queued", c.Queued))
	}
	if c.Monitor {
		parts = append(parts, lang.Sprintf("monitors every command"))
	}
	if parts == nil {
		return lang.Sprintf("idle")
	}
	return strings.Join(parts, "; ")
}
