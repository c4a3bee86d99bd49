package check

import (
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/check/transcript"
)

// A record is what is kept of a finding, once its part of the text is gone.
// --json prints the exported fields, which are escaped and never translated.
type record struct {
	File      string   `json:"file"`
	Line      int      `json:"line"`
	Command   string   `json:"command"`
	Verdict   Verdict  `json:"verdict,omitempty"`
	Reason    Reason   `json:"reason,omitempty"`
	Printed   []string `json:"printed,omitempty"`
	Real      []string `json:"real,omitempty"`
	Fixed     bool     `json:"fixed,omitempty"`
	Picture   Verdict  `json:"picture,omitempty"`
	Encodings string   `json:"encodings,omitempty"`
	NoPrompt  bool     `json:"no_prompt,omitempty"`
	Strays    []int    `json:"stray_lines,omitempty"`

	index        int // among the commands
	missing      bool
	firstWrong   int      // among the printed lines
	shown, drawn []string // a wrong picture, and the real one
	notes        []note
}

func (r *report) newRecord(index int, f *finding, fixed bool) record {
	rec := record{
		File: r.name, Line: f.Line, Command: resp.Text(f.Text), Verdict: f.verdict, Reason: f.reason,
		Printed: escape(f.Reply.Lines()), Fixed: fixed, Picture: f.picture, Encodings: r.version,
		NoPrompt: f.Source == transcript.Forgotten, Strays: f.Strays,
		index: index, missing: f.isMissing(), notes: f.notes(r.options.Fix && !fixed),
	}
	if f.verdict == Wrong || r.options.JSON && f.reason == "" {
		rec.Real, rec.firstWrong = escape(f.lines()), f.Reply.FirstDifference(f.flat())
	}
	if f.picture == Wrong {
		rec.shown, rec.drawn = f.printedPicture(), f.actualPicture(usualWidth)
	}
	return rec
}

// isPlain reports whether there is nothing to say of a command.
func (f *finding) isPlain() bool {
	return f.verdict == Right && f.picture == "" && len(f.Strays) == 0 && f.Source != transcript.Forgotten
}

// isMissing does not count a client that is still waiting, which has no reply to print.
func (f *finding) isMissing() bool { return f.verdict == Missing && (!f.waited || len(f.actual) > 0) }

func (f *finding) isIncomplete() bool {
	return f.verdict == Unchecked || f.isMissing() || len(f.Strays) > 0 || f.Shell && f.problem != "" && f.picture == ""
}

// A note is something that a verdict would pass over.
type note struct {
	line int
	text string
}

func (f *finding) notes(unfixed bool) (notes []note) {
	add := func(line int, text string) { notes = append(notes, note{line, text}) }
	switch {
	case unfixed && f.verdict == Wrong:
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

func escape(lines []string) []string {
	for i, line := range lines {
		lines[i] = resp.Text(line)
	}
	return lines
}
