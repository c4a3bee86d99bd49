package script

import (
	"bytes"
	"strconv"

	"prevlen/engine/resp"
	"prevlen/help/lang"
)

// maxSpan is how far past its line the end of a string is looked for.
const maxSpan = 16 << 10

// mayContinue reports whether the lines after a faulty one could be the rest of
// its string. In notes they would not run anyway.
func (r *Reader) mayContinue() bool {
	return r.fault != nil && r.fault.Unclosed && !r.Strict && !r.notes
}

// skipRestOfString passes over the further lines of a string that was written
// across several, lest they run as commands. If the quote was only forgotten,
// it skips nothing.
func (r *Reader) skipRestOfString(line *Line, after []byte) []byte {
	quote := line.Text[r.fault.Offset]
	ahead := after[:min(len(after), maxSpan)]
	closing := bytes.IndexByte(ahead, quote)
	for closing > 0 && ahead[closing-1] == '\\' {
		next := bytes.IndexByte(ahead[closing+1:], quote)
		if next < 0 {
			return after
		}
		closing += 1 + next
	}
	if closing < 0 {
		return after
	}
	start := bytes.LastIndexByte(ahead[:closing], '\n') + 1
	last, rest := cutLine(after[start:])
	if !closesString(last, quote) || r.isMeantToRun(last) {
		return after
	}
	r.number += bytes.Count(after[:start], []byte("\n")) + 1
	problem := lang.Sprintf("this string goes on to line %s, but a command must fit on one line", strconv.Itoa(r.number))
	line.Hint = r.pointAt(line.Text, r.fault.Offset, problem) + "\n" + lang.Sprintf(`write each line break as \n, inside double quotes`)
	return rest
}

// closesString reports whether a line makes sense with a string left open before it.
func closesString(line []byte, quote byte) bool {
	if isComment(trim(line)) {
		return false
	}
	_, fault := resp.Words(append([]byte{quote}, line...))
	return fault == nil
}
