package check

import (
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/check/transcript"
	"prevlen/repl/palette"
	"prevlen/repl/printer"
	"prevlen/repl/wrap"
)

// A report tells what was found in one file.
type report struct {
	out      *printer.Printer
	options  *Options
	name     string // escaped
	findings []finding
	version  string // whose encodings the text shows, if that matters
}

func (r *report) passes() bool {
	return !slices.ContainsFunc(r.findings, func(f finding) bool {
		incomplete := f.verdict == Unchecked || f.isMissing() || len(f.Strays) > 0 || f.Shell && f.problem != "" && f.picture == ""
		return f.verdict == Wrong && !f.fixed || f.picture == Wrong || r.options.Complete && incomplete
	})
}

// isMissing does not count a client that is still waiting, which has no reply to print.
func (f *finding) isMissing() bool { return f.verdict == Missing && (!f.waited || len(f.actual) > 0) }

func (r *report) print() {
	for i := range r.findings {
		f := &r.findings[i]
		if f.verdict == Wrong {
			r.printDifference(f, f.Reply.Lines(), f.lines(), f.Reply.FirstDifference(f.flat()))
		}
		if f.picture == Wrong {
			printed, actual := f.printedPicture(), f.actualPicture(usualWidth)
			r.printDifference(f, printed, actual, firstDifference(printed, actual))
		}
		for _, n := range f.notes(r.options.Fix) {
			r.println(r.out.Palette().Warning, r.place(n.line)+" "+resp.Text(n.text))
		}
	}
	r.printUnchecked()
	if r.version != "" {
		r.println(palette.Color{}, r.name+": "+lang.Sprintf("read with the encodings of Redis %s", r.version))
	}
	r.println(palette.Color{}, r.name+": "+r.summary())
}

func (r *report) println(color palette.Color, line string) { r.out.Text(color.Paint(line) + "\n") }

func (r *report) place(line int) string { return r.name + ":" + strconv.Itoa(line) + ":" }

func (r *report) printDifference(f *finding, printed, actual []string, around int) {
	colors := r.out.Palette()
	r.out.Text(colors.Bold.Paint(r.place(f.Line)) + " " + resp.Text(f.Text) + "\n")
	label := lang.Text("real:")
	if f.fixed {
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

// A note is something that a verdict would pass over.
type note struct {
	line int
	text string
}

func (f *finding) notes(fixing bool) (notes []note) {
	add := func(line int, text string) { notes = append(notes, note{line, text}) }
	switch {
	case fixing && f.verdict == Wrong && !f.fixed && !f.isFixable():
		add(f.Line, lang.Sprintf("left as it is, since only the author can tell what was meant"))
	case f.verdict == Missing && f.failure() != "" && f.reason != Lacking:
		add(f.Line, lang.Sprintf("%s fails, and the text prints no reply: %s", f.Text, strings.TrimSpace(f.failure())))
	case f.Shell && f.problem != "" && f.picture != Right && f.picture != Wrong:
		add(f.Line, f.problem)
	}
	if f.Source == transcript.Forgotten {
		add(f.Line, lang.Sprintf("%s has no prompt, and was run as a command", f.Text))
	}
	if len(f.Strays) > 0 {
		add(f.Strays[0], lang.Sprintf("this looks like a reply, but it follows no command"))
	}
	return notes
}

// printUnchecked sums up by reason, in the order in which the reasons first come.
func (r *report) printUnchecked() {
	var reasons []Reason
	lines := map[Reason][]string{}
	var missing []string
	for i := range r.findings {
		f := &r.findings[i]
		if f.isMissing() && r.options.Complete {
			missing = append(missing, strconv.Itoa(f.Line))
		}
		reason := f.reason
		if f.picture == Unchecked {
			reason = Picture
		}
		if reason == "" {
			continue
		}
		if lines[reason] == nil {
			reasons = append(reasons, reason)
		}
		lines[reason] = append(lines[reason], strconv.Itoa(f.Line))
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
	var commands, replies, unchecked, pictures, fixed int
	for i := range r.findings {
		f := &r.findings[i]
		commands++
		if f.verdict != "" && f.verdict != Missing {
			replies++
		}
		if f.verdict == Unchecked {
			unchecked++
		}
		if f.picture == Right || f.picture == Wrong {
			pictures++
		}
		if f.fixed {
			fixed++
		}
	}
	wrong := count(r.findings, Wrong)
	parts := []string{lang.Plural(commands, "%d command", "%d commands", commands), lang.Plural(replies, "%d reply", "%d replies", replies)}
	if pictures > 0 {
		parts = append(parts, lang.Plural(pictures, "%d picture", "%d pictures", pictures))
	}
	if unchecked > 0 {
		parts = append(parts, lang.Sprintf("%d not checked", unchecked))
	}
	parts = append(parts, lang.Sprintf("%d wrong", wrong))
	if r.options.Fix && wrong > 0 {
		parts = append(parts, lang.Sprintf("%d fixed", fixed))
	}
	return strings.Join(parts, lang.Text(", "))
}
