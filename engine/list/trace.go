package list

import "prevlen/engine/layout"

// Trace records what is done to lists. The zero value is ready.
type Trace struct {
	recorders map[*List]*recorder
}

// Take returns what was done to l since the last Clear, and forgets it.
func (t *Trace) Take(l *List) layout.Trace {
	const neighbours = 6 // untouched elements, on either side
	r := t.recorders[l]
	if r == nil {
		return layout.Trace{}
	}
	delete(t.recorders, l)
	first, last := r.elements.extent()
	outcome := l.view(max(first-neighbours, 0), min(last+neighbours, l.Len()-1))
	r.highlight(&outcome)
	return layout.Trace{Steps: r.steps, Outcome: outcome}
}

// Clear forgets everything.
func (t *Trace) Clear() { clear(t.recorders) }

// of returns a recorder round the store of l.
func (t *Trace) of(l *List) *recorder {
	if t.recorders == nil {
		t.recorders = map[*List]*recorder{}
	}
	if t.recorders[l] == nil {
		t.recorders[l] = new(recorder)
	}
	r := t.recorders[l]
	r.store = l.store
	return r
}

// highlight marks in v what the steps have touched.
func (r *recorder) highlight(v *layout.Value) {
	for _, e := range v.Elements() {
		e.Change = r.elements.changeAt(e.Index)
	}
	if v.Chain != nil {
		for i, node := range v.Chain.Nodes {
			v.Chain.Nodes[i].Change = r.nodes.changeAt(node.Index)
		}
	}
}

// add records a finished step. A run of like steps becomes one.
func (r *recorder) add(step layout.Step) {
	if step.Encoding == "" {
		step.Encoding = r.encoding()
	}
	step.Len = r.Len()
	r.addCost(step)
	if n := len(r.steps.Items); n == 0 || !extend(&r.steps.Items[n-1], step) {
		r.steps.Add(step)
	}
}

// extend adds step to the last one, if the two are one run.
func extend(last *layout.Step, step layout.Step) bool {
	if step.Action == layout.Read && last.Action == layout.Searched {
		return true // a search steps over each match that it has found
	}
	if step.Action != last.Action || step.End != last.End || step.Encoding != last.Encoding || last.Cascade.Len()+step.Cascade.Len() > 0 {
		return false
	}
	switch step.Action {
	case layout.Pushed, layout.Popped:
		last.Value, last.Moved = step.Value, last.Moved+step.Moved
	case layout.Searched:
		last.Walked += step.Walked
		if step.Count > 0 {
			last.Index = step.Index
		}
	case layout.Dropped:
		if step.Node != last.Node && step.Node != last.Node-1 {
			return false
		}
		last.Node = step.Node
	case layout.Read:
	default:
		return false
	}
	last.Count, last.Len = last.Count+step.Count, step.Len
	return true
}

func (r *recorder) addCost(step layout.Step) {
	r.cost.Moved += step.Moved + step.CascadeMoved
	switch {
	case step.Action == layout.Sought && step.Encoding == layout.Linkedlist:
		r.cost.Nodes += step.Walked
	case step.Action == layout.Sought:
		r.cost.Nodes += step.Skipped
		r.cost.Entries += step.Walked
	case step.Action == layout.Split:
		r.cost.Moved += step.Parts[0].Size + step.Parts[1].Size // Redis copies the node, and cuts each copy down
	case step.Action == layout.Merged:
		r.cost.Moved += min(step.Parts[0].Size, step.Parts[1].Size)
	}
}
