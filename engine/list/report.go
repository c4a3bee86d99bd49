package list

// Report is what was done to one list while it was traced.
type Report struct {
	Steps   Abridged[Step]
	Outcome View // the changed elements and their neighbours, as they are now
}

// Empty reports whether nothing was done.
func (r Report) Empty() bool { return len(r.Steps.Items) == 0 }

// Action is a kind of step.
type Action uint8

// The comments name the fields of Step that each action fills.
const (
	Pushed    Action = iota // End, Count, Value (the last), Moved, Behind, Cascade
	Popped                  // End, Count, Value (the last), Moved, Behind, Cascade
	Trimmed                 // End, Count, Moved, Behind, Cascade
	Inserted                // Index, Value, Moved, Behind, Cascade
	Replaced                // Index, Value, Moved, Behind, Cascade, InPlace
	Removed                 // Count, Moved, Behind, Cascade
	Sought                  // Index, End, Walked, FromMark, Surveyed
	Searched                // Value, End, Walked, Count, Index (of the last match)
	Read                    // Index, End, Count
	Converted               // Count, Cause
)

// Step is one thing that was done to a list, or a run of like things.
type Step struct {
	Action Action
	Linked bool // the encoding that it worked on
	End    End  // where it worked, or which end it walked away from
	Index  int
	Count  int
	Value  Excerpt
	Len    int // the length of the list afterwards

	Walked   int  // entries or nodes
	FromMark bool // the walk began at a mark of the directory
	Surveyed int  // nodes walked to extend the directory
	InPlace  bool // the new value fitted the old node
	Moved    int  // bytes of other entries
	Behind   int  // bytes of the entries after the edit, all of which Redis moves
	Cascade  Abridged[Resize]
	Cause    Cause
}

// Resize is one step of a cascade: an entry's prevlen changed its width.
type Resize struct {
	Index    int
	PrevSize int // the number that its prevlen now holds
	From, To int // the entry's own size, before and after
}

// Change is a set of things that happened to an element.
type Change uint8

// A ziplist entry's link back is its prevlen, and it has no link forward.
const (
	Written Change = 1 << iota
	PrevWritten
	NextWritten
	Visited // read, or found by a search

	created = Written | PrevWritten | NextWritten
)

// Abridged is a sequence that keeps its start and its last item, so that it
// stays small however long it grows.
type Abridged[T any] struct {
	Items   []T
	Omitted int // items left out, just before the last
}

const maxAbridged = 8

func (a *Abridged[T]) add(item T) {
	if len(a.Items) == maxAbridged {
		a.Items, a.Omitted = a.Items[:maxAbridged-1], a.Omitted+1
	}
	a.Items = append(a.Items, item)
}
