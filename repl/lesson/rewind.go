package lesson

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/shell"
)

// goTo replays the lesson unseen up to a step, on a new engine. That also undoes
// what the learner typed. If it is cancelled, nothing has changed.
func (p *Player) goTo(ctx context.Context, step int) error {
	p.options.Shell.Settings = *p.shell.Settings()
	replay := &Player{Lesson: p.Lesson, options: p.options, shell: p.newShell(), view: unseen{}}
	for replay.at < step {
		if err := replay.playStep(ctx); err != nil {
			return cmp.Or(err, replay.Close())
		}
	}
	err := p.shell.Close()
	p.shell, p.at, p.touched = replay.shell, step, false
	p.view = p.options.View(p.shell)
	return err
}

// restore puts the lesson's own data back after the learner's lines, and says so
// if that makes a difference. If the step has begun, its set-up is run again.
func (p *Player) restore(ctx context.Context, begun bool) error {
	if !p.touched {
		return nil
	}
	before := fingerprint(ctx, p.shell)
	err := p.goTo(ctx, p.at)
	if err == nil && begun {
		err = p.runAll(ctx, p.Step().Setup, false, unseen{})
	}
	if err == nil && fingerprint(ctx, p.shell) != before {
		p.tell(Note, lang.Sprintf("(The lesson's own data is put back, so that what follows holds.)"))
	}
	return err
}

// fingerprint sums up what narration may rely on: the client's state, the
// settings, and each key as it is stored.
func fingerprint(ctx context.Context, s *shell.Shell) [sha256.Size]byte {
	keys, _ := s.Ask(ctx, "KEYS", "*") // a failure changes the sum, which is all that matters
	var batch resp.Batch
	batch.AddStrings("CONFIG", "GET", "*")
	for _, key := range slices.Sorted(slices.Values(backend.Scalars(keys))) {
		batch.AddStrings("ECHO", key)
		batch.AddStrings("DUMP", key)
		batch.AddStrings("PTTL", key)
		batch.AddStrings("OBJECT", "ENCODING", key)
	}
	replies, _ := s.Backend().Ask(ctx, s.State().DB, &batch)
	return sha256.Sum256(append(replies, s.Prompt()...))
}
