package layout

// Trace is what one command did to one value.
type Trace struct {
	Steps   Abridged[Step]
	Outcome Value // the changed elements and their neighbours, as they are now
}

// Empty reports whether nothing was done.
func (t Trace) Empty() bool { return len(t.Steps.Items) == 0 }

// End is an end of a list.
type End uint8

// The ends.
const (
	Head End = iota
	Tail
)

// Action is a kind of step.
type Action uint8

// The comments name the fields of Step that each action fills, besides Encoding
// and Len. The first six also fill Moved, Cascade and CascadeMoved.
const (
	Pushed   Action = iota // End, Count, Value (the last)
	Popped                 // End, Count, Value (the last)
	Trimmed                // End, Count
	Inserted               // Index, Value
	Replaced               // Index, Value
	Removed                // Count

	Sought   // Index, End, Walked, Skipped
	Searched // Value, End, Walked, Count, Index (of the last match)
	Read     // Index, End, Count

	Converted // Conversion

	// These happen to a quicklist's nodes, and all fill Node.
	Opened       // Cause, Limit (that the neighbour would have passed)
	Split        // Parts (the two halves)
	Merged       // Parts (the two nodes before), Size (after)
	Compressed   // Size, Stored
	Decompressed // Size, Stored; Count, if they are the sums for a run of nodes
	Dropped      // Count (of nodes, from Node on)
)

// Step is one thing that was done to a value, or a run of like things.
type Step struct {
	Action   Action
	Encoding Encoding // of what it worked on: in a quicklist, a node's block if it has one
	Len      int      // of the value afterwards

	End   End // where it worked, or which end it walked away from
	Index int
	Count int
	Value Excerpt

	Walked  int // entries, or a linkedlist's nodes
	Skipped int // a quicklist's nodes, passed by their counts

	Moved        int // bytes of other entries that Redis moves for the edit itself
	Cascade      Abridged[Resize]
	CascadeMoved int // bytes that Redis moves again for the whole cascade

	Node         int // the index of a quicklist's node at that time; the left one of two
	Parts        [2]Part
	Size, Stored int // a node's bytes, before and after compression
	Cause        Cause
	Limit        Limit

	Conversion Conversion
}

// Part is the contents of a node that was split off or merged.
type Part struct{ Count, Size int }

// Resize is one step of a cascade: an entry's prevlen changed its width.
type Resize struct {
	Index    int
	PrevSize int // the number that its prevlen now holds
	From, To int // the entry's own size, before and after
}

// Change is a set of things that happened to an element or a quicklist's node.
type Change uint8

// A ziplist entry's link back is its prevlen, and it has no link forward.
const (
	Written     Change = 1 << iota // an element has a new value; a node is new
	PrevWritten                    // its link back
	NextWritten                    // its link forward
	Visited                        // read, or found by a search
	Edited                         // a node's contents changed

	Created = Written | PrevWritten | NextWritten
)

// Abridged is a sequence that keeps its start and its last item, so that it
// stays small however long it grows.
type Abridged[T any] struct {
	Items   []T
	Omitted int // items left out, just before the last
}

const maxAbridged = 8

// Add appends an item, in place of the last one if the sequence is full.
func (a *Abridged[T]) Add(item T) {
	if len(a.Items) == maxAbridged {
		a.Items, a.Omitted = a.Items[:maxAbridged-1], a.Omitted+1
	}
	a.Items = append(a.Items, item)
}

// Len counts the items, with those left out.
func (a Abridged[T]) Len() int { return len(a.Items) + a.Omitted }
