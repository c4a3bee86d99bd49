package check

import (
	"cmp"
	"context"
	"slices"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/encoding"
	"prevlen/repl/check/transcript"
	"prevlen/repl/local"
)

// A reading is one way to take a whole text, and what is found when it is taken so.
type reading struct {
	version  encoding.Version
	wording  wording
	findings []finding // one for each step
}

// A wording says how to take the lines that can be read in more than one way.
type wording uint8

const (
	likeliest    wording = iota
	shortest             // whatever may be a remark beside a command is one
	literal              // all of the line is the command
	promptedOnly         // a command with neither prompt nor reply was only quoted
)

func (w wording) formOf(step *transcript.Step) transcript.Form {
	switch {
	case len(step.Forms) == 0:
		return transcript.Form{}
	case w == shortest:
		return slices.MinFunc(step.Forms, func(a, b transcript.Form) int { return len(a.Words) - len(b.Words) })
	case w == literal:
		return step.Forms[len(step.Forms)-1]
	case w == promptedOnly && step.Source == transcript.Listed && !step.Reply.Printed():
		return transcript.Form{Words: []string{"PING"}, Repeat: 1}
	}
	return step.Forms[0]
}

// changes reports whether a wording reads any step otherwise than the likeliest does.
func (w wording) changes(steps []transcript.Step) bool {
	return slices.ContainsFunc(steps, func(step transcript.Step) bool {
		return !slices.Equal(w.formOf(&step).Words, likeliest.formOf(&step).Words)
	})
}

// judge finds the fairest reading of the text. version names its encodings, if they matter.
func (t *text) judge(ctx context.Context) (findings []finding, version string, err error) {
	var readings []*reading
	read := func(version encoding.Version, w wording) {
		r := &reading{version: version, wording: w}
		if err == nil {
			r.findings, err = t.read(ctx, r)
		}
		readings = append(readings, r)
	}
	for _, version := range t.versions() {
		read(version, likeliest)
	}
	best := slices.MinFunc(readings, compareReadings)
	if slices.ContainsFunc(readings, func(r *reading) bool { return compareReadings(best, r) < 0 }) {
		version = best.version.String()
	}
	for _, w := range []wording{shortest, literal, promptedOnly} {
		if t.options.Dial == nil && count(best.findings, Wrong) > 0 && w.changes(t.steps) {
			read(best.version, w)
		}
	}
	if err != nil {
		return nil, "", err
	}
	for _, other := range readings {
		best.allowFor(other)
	}
	return best.findings, version, nil
}

// versions returns those whose encodings are worth trying.
func (t *text) versions() []encoding.Version {
	if version, chosen := encoding.ParseVersion(t.options.Encodings); chosen {
		return []encoding.Version{version}
	}
	versions := encoding.Versions[:]
	showsStorage := func(step transcript.Step) bool {
		return len(step.Picture) > 0 || newCommand(&step, likeliest.formOf(&step)).is("OBJECT", "CONFIG", "DUMP", "DEBUG")
	}
	if t.options.Dial != nil || !slices.ContainsFunc(t.steps, showsStorage) {
		return versions[:1]
	}
	return versions
}

func (t *text) read(ctx context.Context, r *reading) ([]finding, error) {
	all := make([]*command, len(t.steps))
	for i := range t.steps {
		all[i] = newCommand(&t.steps[i], r.wording.formOf(&t.steps[i]))
	}
	linkTransactions(all)
	p := player{open: func(first bool) (*session, error) { return t.openSession(ctx, r.version, first) }}
	outcomes, err := p.play(ctx, all)
	if err != nil {
		return nil, err
	}
	findings := judgeAll(outcomes, t.options.Dial == nil)
	for i := range findings {
		findings[i].judgePicture(t.options.Complete)
	}
	return findings, nil
}

// openSession starts an empty engine. A real server is never flushed, so it serves only the first session.
func (t *text) openSession(ctx context.Context, version encoding.Version, first bool) (*session, error) {
	if first && t.options.Dial != nil {
		server, err := t.options.Dial(ctx)
		if err != nil {
			return nil, err
		}
		return newSession(server, t), nil
	}
	options := engine.Options{Encodings: version, MaxMemory: t.options.MaxMemory}
	if !first {
		options.MaxMemory /= maxSessions
	}
	return newSession(local.New(commands.NewEngine(options), local.Frozen), t), nil
}

// count counts replies and pictures.
func count(findings []finding, verdict Verdict) (n int) {
	for i := range findings {
		if findings[i].verdict == verdict {
			n++
		}
		if findings[i].picture == verdict {
			n++
		}
	}
	return n
}

// compareReadings puts the one that fits the text better first.
func compareReadings(a, b *reading) int {
	return cmp.Or(count(b.findings, Right)-count(a.findings, Right), count(a.findings, Wrong)-count(b.findings, Wrong))
}

// allowFor withdraws the charge against each reply that is right in another
// reading. One example on one key has only one version, though.
func (r *reading) allowFor(other *reading) {
	type example struct {
		block int
		key   string
	}
	exampleOf := func(f *finding) example { return example{f.Block, cmp.Or(f.keys...)} }
	ruledOut := map[example]bool{}
	for i := range r.findings {
		if r.findings[i].verdict == Right && other.findings[i].verdict == Wrong {
			ruledOut[exampleOf(&r.findings[i])] = true
		}
	}
	for i := range r.findings {
		f := &r.findings[i]
		if f.verdict != Wrong || other.findings[i].verdict != Right || ruledOut[exampleOf(f)] {
			continue
		}
		f.verdict, f.reason = Unchecked, Unclear
		if other.version != r.version {
			f.reason = Version
		}
	}
}
