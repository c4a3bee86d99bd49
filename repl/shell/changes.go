package shell

import (
	"context"
	"maps"
	"slices"

	"prevlen/repl/backend"
)

// A keyName is a key and its database.
type keyName struct {
	db  int
	key string
}

// noteChange keeps a key's place among the changes of a line, by its latest one.
func (r *runner) noteChange(event *backend.Event) {
	if event.Kind == backend.Flushed {
		clear(r.layouts)
		r.write(&Item{Kind: Changed, Detail: &Detail{DB: event.DB, Flushed: true}})
		return
	}
	if r.changed == nil {
		r.changed = map[keyName]int{}
	}
	r.changes++
	r.changed[keyName{event.DB, event.Key}] = r.changes
}

// reportChanges gives each changed key once, and the last few with their layouts.
func (r *runner) reportChanges() {
	const mostLaidOut = 4
	names := slices.SortedFunc(maps.Keys(r.changed), func(a, b keyName) int { return r.changed[a] - r.changed[b] })
	for i, name := range names {
		detail, before := &Detail{DB: name.db}, r.layouts[name]
		delete(r.layouts, name)
		if i >= len(names)-mostLaidOut && name.db == r.backend.State().DB {
			// A key that is gone has no layout.
			if value, err := r.backend.Inspect(context.Background(), name.key, backend.Whole); err == nil {
				value.MarkChanges(before)
				r.layouts[name], detail.Value = value, value
			}
		}
		r.write(&Item{Kind: Changed, Key: name.key, Detail: detail})
	}
}
