package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/encoding"
	"prevlen/repl/check/transcript"
	"prevlen/repl/local"
)

// A reading is one way to take a whole text.
type reading struct {
	version encoding.Version
	wording wording
	linker  linker
	player  player
	judge   judge

	findings     []finding // one for each step of the latest part
	right, wrong int       // replies and pictures so far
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

// judge passes on what the fairest reading finds in each part of the text.
// version names that reading's encodings, if they matter.
func (t *text) judge(ctx context.Context, take func(findings []finding, version string)) error {
	var readings []*reading
	defer func() {
		for _, r := range readings {
			r.player.close()
		}
	}()
	for _, version := range t.versions() {
		readings = append(readings, t.newReading(ctx, version, likeliest))
	}
	first := true
	for steps := range transcript.Read(t.doc, table{}) {
		for _, r := range readings {
			if err := r.read(ctx, steps, t.options.Complete); err != nil {
				return err
			}
		}
		best, version := slices.MinFunc(readings, compareReadings), ""
		for _, other := range readings {
			if compareReadings(best, other) < 0 {
				version = best.version.String()
			}
			best.allowFor(other)
		}
		if first && t.options.Dial == nil {
			if err := t.tryWordings(ctx, best, steps); err != nil {
				return err
			}
		}
		take(best.findings, version)
		first = false
	}
	return nil
}

// tryWordings reads the first part of a text again in other ways, if it seems to have mistakes.
func (t *text) tryWordings(ctx context.Context, best *reading, steps []transcript.Step) error {
	for _, w := range []wording{shortest, literal, promptedOnly} {
		if best.wrong == 0 || !w.changes(steps) {
			continue
		}
		other := t.newReading(ctx, best.version, w)
		err := other.read(ctx, steps, t.options.Complete)
		other.player.close()
		if err != nil {
			return err
		}
		best.allowFor(other)
	}
	return nil
}

// versions returns those whose encodings are worth trying.
func (t *text) versions() []encoding.Version {
	if version, chosen := encoding.ParseVersion(t.options.Encodings); chosen {
		return []encoding.Version{version}
	}
	lower := strings.ToLower(t.source)
	signs := []string{"object", "config", "dump", ":show", ":compare", ":trace", "\n(\""} // the last opens the remark on a conversion
	if t.options.Dial == nil && slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(lower, sign) }) {
		return encoding.Versions[:]
	}
	return encoding.Versions[:1]
}

func (t *text) newReading(ctx context.Context, version encoding.Version, w wording) *reading {
	open := func(first bool) (*session, error) { return t.openSession(ctx, version, first) }
	return &reading{
		version: version, wording: w,
		player: player{open: open, usedAt: map[string]int{}}, judge: judge{keys: newKeys(), embedded: t.options.Dial == nil},
	}
}

// read takes the next part of the text.
func (r *reading) read(ctx context.Context, steps []transcript.Step, verifyPictures bool) error {
	all := make([]*command, len(steps))
	for i := range steps {
		all[i] = newCommand(&steps[i], r.wording.formOf(&steps[i]))
		r.linker.link(all[i])
	}
	outcomes, err := r.player.play(ctx, all)
	if err != nil {
		return err
	}
	r.findings = r.judge.judgePart(outcomes)
	for i := range r.findings {
		f := &r.findings[i]
		f.judgePicture(verifyPictures)
		r.count(f.verdict)
		r.count(f.picture)
	}
	return nil
}

func (r *reading) count(verdict Verdict) {
	switch verdict {
	case Right:
		r.right++
	case Wrong:
		r.wrong++
	}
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

// compareReadings puts the one that fits the text better first.
func compareReadings(a, b *reading) int {
	return cmp.Or(b.right-a.right, a.wrong-b.wrong)
}

// allowFor withdraws the charge against each reply that is right in another
// reading. One example on one key has only one version, though.
func (r *reading) allowFor(other *reading) {
	if other == r {
		return
	}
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
