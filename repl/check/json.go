package check

import (
	"encoding/json"
	"strings"

	"prevlen/engine/resp"
	"prevlen/repl/check/transcript"
)

// A record is what --json prints for one command. Nothing in it is translated.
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
}

func (r *report) printRecords() {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	for i := range r.findings {
		f := &r.findings[i]
		rec := record{
			File: r.name, Line: f.Line, Command: resp.Text(f.Text), Verdict: f.verdict, Reason: f.reason,
			Printed: escape(f.Reply.Lines()), Fixed: f.fixed, Picture: f.picture, Encodings: r.version,
			NoPrompt: f.Source == transcript.Forgotten, Strays: f.Strays,
		}
		if f.reason == "" {
			rec.Real = escape(f.lines())
		}
		line.Reset()
		_ = encoder.Encode(rec) // a Builder cannot fail
		r.out.Text(line.String())
	}
}

func escape(lines []string) []string {
	for i, line := range lines {
		lines[i] = resp.Text(line)
	}
	return lines
}
