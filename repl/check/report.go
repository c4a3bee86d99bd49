package check

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/palette"
	"prevlen/repl/printer"
	"prevlen/repl/wrap"
)

// A report tells what was found in one file.
type report struct {
	out     *printer.Printer
	options *Options
	name    string // escaped
	version string // whose encodings the text shows, if that matters

	commands, replies int
	records           []record // in order; only those that there is something to print of
	incomplete        bool     // --complete would fail
	wrong             bool     // in a record that is printed already
}

// add takes the finding on the next command.
func (r *report) add(f *finding, fixed bool) {
	if r.options.JSON || !f.isPlain() {
		r.records = append(r.records, r.newRecord(r.commands, f, fixed))
	}
	r.commands++
	if f.verdict != "" && f.verdict != Missing {
		r.replies++
	}
	r.incomplete = r.incomplete || f.isIncomplete()
	if r.options.JSON && !r.options.Fix { // nothing can change the record now
		r.wrong = r.hasWrong()
		r.printJSON()
		r.records = r.records[:0]
	}
}

// amend takes a fix that a later round has made to the command at an index.
func (r *report) amend(index int, f *finding) {
	rec := r.newRecord(index, f, true)
	at, found := slices.BinarySearchFunc(r.records, index, func(rec record, index int) int { return rec.index - index })
	if !found {
		r.records = slices.Insert(r.records, at, rec)
		return
	}
	rec.Line, rec.Printed = r.records[at].Line, r.records[at].Printed
	r.records[at] = rec
}

func (r *report) takeBackFixes() {
	for i := range r.records {
		r.records[i].Fixed = false
	}
}

func (r *report) hasWrong() bool {
	return r.wrong || r.count(func(rec *record) bool { return rec.Verdict == Wrong && !rec.Fixed || rec.Picture == Wrong }) > 0
}

func (r *report) passes() bool { return !r.hasWrong() && (!r.options.Complete || !r.incomplete) }

func (r *report) count(test func(*record) bool) (n int) {
	for i := range r.records {
		if test(&r.records[i]) {
			n++
		}
	}
	return n
}

func (r *report) print() {
	if r.options.JSON {
		r.printJSON()
		return
	}
	for i := range r.records {
		rec := &r.records[i]
		if rec.Verdict == Wrong {
			r.printDifference(rec, rec.Printed, rec.Real, rec.firstWrong)
		}
		if rec.Picture == Wrong {
			r.printDifference(rec, rec.shown, rec.drawn, firstDifference(rec.shown, rec.drawn))
		}
		for _, n := range rec.notes {
			r.println(r.out.Palette().Warning, r.place(n.line)+" "+resp.Text(n.text))
		}
	}
	r.printUnchecked()
	if r.version != "" {
		r.println(palette.Color{}, r.name+": "+lang.Sprintf("read with the encodings of Redis %s", r.version))
	}
	r.println(palette.Color{}, r.name+": "+r.summary())
}

func (r *report) printJSON() {
	var lines strings.Builder
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for i := range r.records {
		_ = encoder.Encode(&r.records[i]) // a Builder cannot fail
	}
	r.out.Text(lines.String())
}

func (r *report) println(color palette.Color, line string) { r.out.Text(color.Paint(line) + "\n") }

func (r *report) place(line int) string { return r.name + ":" + strconv.Itoa(line) + ":" }

func (r *report) printDifference(rec *record, printed, actual []string, around int) {
	colors := r.out.Palette()
	r.out.Text(colors.Bold.Paint(r.place(rec.Line)) + " " + rec.Command + "\n")
	label := lang.Text("real:")
	if rec.Fixed {
		label = lang.Text("fixed:")
	}
	r.printExcerpt(colors.Error, lang.Text("printed:"), printed, around)
	r.printExcerpt(colors.String, label, actual, around)
}

// printExcerpt shows a long reply only around its first wrong line.
func (r *report) printExcerpt(color palette.Color, label string, lines []string, around int) {
	const most, labelWidth = 12, 9
	from := max(0, min(around-2, len(lines)-most))
	to := min(from+most, len(lines))
	shown := slices.Clone(lines[from:to])
	if from > 0 {
		shown = slices.Insert(shown, 0, lang.Plural(from, "... %d line", "... %d lines", from))
	}
	if left := len(lines) - to; left > 0 {
		shown = append(shown, lang.Plural(left, "... %d more line", "... %d more lines", left))
	}
	for _, line := range shown {
		r.println(color, "  "+wrap.Pad(label, labelWidth)+resp.Text(line))
		label = ""
	}
}

func firstDifference(a, b []string) (i int) {
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}

// printUnchecked sums up by reason, in the order in which the reasons first come.
func (r *report) printUnchecked() {
	var reasons []Reason
	lines := map[Reason][]string{}
	var missing []string
	for i := range r.records {
		rec := &r.records[i]
		if rec.missing && r.options.Complete {
			missing = append(missing, strconv.Itoa(rec.Line))
		}
		reason := rec.Reason
		if rec.Picture == Unchecked {
			reason = Picture
		}
		if reason == "" {
			continue
		}
		if lines[reason] == nil {
			reasons = append(reasons, reason)
		}
		lines[reason] = append(lines[reason], strconv.Itoa(rec.Line))
	}
	dim := r.out.Palette().Dim
	for _, reason := range reasons {
		list := strings.Join(lines[reason], ", ")
		r.println(dim, r.name+": "+lang.Plural(len(lines[reason]), "line %s is not checked: %s", "lines %s are not checked: %s", list, reason))
	}
	if len(missing) > 0 {
		list := strings.Join(missing, ", ")
		r.println(dim, r.name+": "+lang.Plural(len(missing), "line %s has no printed reply", "lines %s have no printed reply", list))
	}
}

func (r *report) summary() string {
	pictures := r.count(func(rec *record) bool { return rec.Picture == Right || rec.Picture == Wrong })
	unchecked := r.count(func(rec *record) bool { return rec.Verdict == Unchecked })
	wrong := r.count(func(rec *record) bool { return rec.Verdict == Wrong || rec.Picture == Wrong })
	parts := []string{lang.Plural(r.commands, "%d command", "%d commands", r.commands), lang.Plural(r.replies, "%d reply", "%d replies", r.replies)}
	if pictures > 0 {
		parts = append(parts, lang.Plural(pictures, "%d picture", "%d pictures", pictures))
	}
	if unchecked > 0 {
		parts = append(parts, lang.Sprintf("%d not checked", unchecked))
	}
	parts = append(parts, lang.Sprintf("%d wrong", wrong))
	if r.options.Fix && wrong > 0 {
		parts = append(parts, lang.Sprintf("%d fixed", r.count(func(rec *record) bool { return rec.Fixed })))
	}
	return strings.Join(parts, lang.Text(", "))
}
