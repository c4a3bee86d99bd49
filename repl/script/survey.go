package script

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"prevlen/engine/resp"
)

// A survey decides whether a text is a script, in which every command runs, or
// notes, in which only the lines with a prompt do. It goes by what most lines are.
type survey struct {
	Options
	prompts   promptReader
	inComment bool

	bare, prompted, prose int
}

func newSurvey(o Options) survey {
	return survey{Options: o, prompts: promptReader{IsCommand: o.IsCommand}}
}

func (s *survey) isNotes() bool { return s.prompted > 0 && s.prompted+s.prose > s.bare }

// done spares a long script from being read twice. Were the rest of it notes
// after all, their prompt lines would still run.
func (s *survey) done() bool {
	const clearLead = 1000
	return s.bare-s.prompted-s.prose >= clearLead
}

func (s *survey) add(text []byte) {
	for len(text) > 0 && !s.done() {
		var line []byte
		line, text = cutLine(text)
		s.addLine(uncolor(line))
	}
}

func (s *survey) addLine(line []byte) {
	if _, _, found := s.prompts.next(line); found {
		s.prompted++
		return
	}
	switch line = trim(line); {
	case s.inComment || opensComment(line):
		s.inComment = !bytes.Contains(line, []byte("*/"))
	case s.prompts.isOutput(line) || len(line) == 0 || isComment(line):
	case s.isUnprompted(line):
		s.bare++
	default:
		s.prose++
	}
}

// isUnprompted reports whether a line with no prompt looks meant to run. That
// takes in the commands of modules, such as JSON.SET.
func (o *Options) isUnprompted(line []byte) bool {
	if startsWithCommand(line, o.IsCommand) || startsWithColonCommand(line) || o.isCapitalizedCommand(line) {
		return true
	}
	name := firstWord(line)
	dot := bytes.IndexByte(name, '.')
	return 0 < dot && dot < len(name)-1 && len(name) < len(line) && len(bytes.Trim(name, ".ABCDEFGHIJKLMNOPQRSTUVWXYZ")) == 0
}

// isCapitalizedCommand tells "Set k v" from a sentence such as "Set up a queue".
func (o *Options) isCapitalizedCommand(line []byte) bool {
	last, _ := utf8.DecodeLastRune(line)
	if o.IsValid == nil || !o.IsCommand(firstWord(line)) || strings.ContainsRune(".:!?。：", last) {
		return false
	}
	var batch resp.Batch
	return batch.Split(line) == nil && o.IsValid(batch.Command(0))
}

// addFile looks through a file before any line of it runs, and goes back to start.
func (s *survey) addFile(file io.ReadSeeker, start int64) error {
	ahead := newSource(file, false)
	var text []byte
	for ahead.err == nil && !s.done() {
		text = append(text, ahead.unifyLineEnds(ahead.next())...)
		end := wholeLines(text)
		if ahead.err != nil {
			end = len(text)
		}
		s.add(text[:end])
		if bytes.IndexByte(text, 0) >= 0 || opensRequest(text) {
			break
		}
		text = append(text[:0], text[end:min(len(text), end+2*maxLabel)]...) // only a line's start matters
	}
	_, err := file.Seek(start, io.SeekStart)
	return err
}
