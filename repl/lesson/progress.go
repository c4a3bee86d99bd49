package lesson

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"prevlen/help/lang"
	"prevlen/repl/statedir"
)

// Progress is how far a learner has come in one lesson. docs/lessons.md
// describes how it is stored.
type Progress struct {
	Version  int          `json:"version"`
	Digest   string       `json:"digest"`          // of the lesson that Step and Marks are about
	Step     int          `json:"step"`            // the one to resume at, from 0
	Marks    map[int]bool `json:"marks,omitempty"` // by step: whether the first try was right
	Finished bool         `json:"finished"`        // it has been played to its end
	Score    Score        `json:"score,omitzero"`  // of the latest time that it was
}

const progressVersion = 2

// A Score counts the questions and goals that were right at the first try.
type Score struct {
	Right int `json:"right"`
	Asked int `json:"asked"`
}

// A Store keeps progress between runs. It may forget: a lesson plays all the same.
type Store interface {
	Load(id string) Progress
	Save(id string, progress Progress)
}

// id names a lesson in a Store. A file is known by its commands, wherever it is kept.
func (l *Lesson) id() string { return cmp.Or(l.Name, "file-"+l.digest()) }

// Progress returns what a store knows of the lesson. If its steps have changed
// since, it starts over, but stays finished.
func (l *Lesson) Progress(store Store) Progress {
	var progress Progress
	if store != nil {
		progress = store.Load(l.id())
	}
	digest := l.digest()
	if progress.Digest != digest || progress.Step < 0 || progress.Step >= len(l.Steps) {
		progress.Step, progress.Marks = 0, nil
	}
	progress.Version, progress.Digest = progressVersion, digest
	return progress
}

// Status says where the lesson would resume, or else its latest score, if either is known.
func (l *Lesson) Status(progress Progress) string {
	switch {
	case progress.Step > 0:
		return lang.Sprintf("(step %d of %d)", progress.Step+1, len(l.Steps))
	case progress.Finished && progress.Score.Asked > 0:
		return lang.Sprintf("(score %d/%d)", progress.Score.Right, progress.Score.Asked)
	}
	return ""
}

// Disk is the Store in the user's state folder. Each lesson has files of its own,
// so two shells cannot lose each other's progress.
type Disk struct{}

// Load implements Store. The mark in finished/ alone says that a lesson is finished.
func (Disk) Load(id string) (progress Progress) {
	folder, err := statedir.Path()
	if err != nil {
		return progress
	}
	data, _ := os.ReadFile(filepath.Join(folder, "progress", id+".json"))
	if json.Unmarshal(data, &progress) != nil {
		progress = Progress{}
	}
	_, err = os.Stat(filepath.Join(folder, "finished", id))
	progress.Finished = err == nil
	return progress
}

// Save implements Store. A home that cannot be written costs only the progress.
func (Disk) Save(id string, progress Progress) {
	data, _ := json.Marshal(progress) // it holds nothing that can fail
	_ = writeState("progress", id+".json", append(data, '\n'))
	if progress.Finished {
		_ = writeState("finished", id, nil)
	}
}

func writeState(folder, name string, data []byte) error {
	path, err := statedir.Path(folder, name)
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600))
}
