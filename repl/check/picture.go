package check

import (
	"slices"
	"strings"

	"prevlen/help/lang"
	"prevlen/repl/shell"
	"prevlen/repl/wrap"
)

const usualWidth = 80

// judgePicture adds the verdict on what the text shows the shell to draw. A
// reply that is wrong or not checked is reason enough to leave its picture alone.
func (f *finding) judgePicture(complete bool) {
	printed := f.printedPicture()
	switch {
	case len(printed) == 0 || f.Shell && len(f.drawn) == 0 && f.problem == "":
	case f.verdict == Wrong || f.verdict == Unchecked:
	case !complete:
		f.picture = Unchecked
	case f.draws(printed):
		f.picture = Right
	default:
		f.picture = Wrong
	}
}

func (o *outcome) printedPicture() (lines []string) {
	for _, line := range o.Picture {
		lines = append(lines, line.Text)
	}
	return tidy(lines)
}

func (o *outcome) actualPicture(width int) []string {
	if o.problem != "" && len(o.drawn) == 0 {
		return []string{o.problem}
	}
	isBox := func(r rune) bool { return '─' <= r && r <= '◿' }
	ascii := !strings.ContainsFunc(strings.Join(o.printedPicture(), ""), isBox)
	return tidy(render(o.drawn, shell.Settings{ASCII: ascii}, width))
}

// draws reports whether the shell draws those lines in some language and terminal.
func (o *outcome) draws(printed []string) bool {
	const slack, wide = 24, 200
	widths := []int{usualWidth, wide}
	widest := wrap.Width(slices.MaxFunc(printed, func(a, b string) int { return wrap.Width(a) - wrap.Width(b) }))
	for more := range slack {
		widths = append(widths, widest+more)
	}
	defer lang.Set(lang.Current())
	for _, width := range widths {
		for _, language := range []lang.Language{lang.English, lang.Chinese} {
			lang.Set(language)
			if slices.Equal(printed, o.actualPicture(width)) {
				return true
			}
		}
	}
	return false
}

// tidy drops blank lines, the blanks that end lines, and the margin that all share.
func tidy(lines []string) (kept []string) {
	margin := -1
	for _, line := range lines {
		line = strings.TrimRight(line, " \t")
		if line == "" {
			continue
		}
		kept = append(kept, line)
		if indent := len(line) - len(strings.TrimLeft(line, " \t")); margin < 0 || indent < margin {
			margin = indent
		}
	}
	for i := range kept {
		kept[i] = kept[i][margin:]
	}
	return kept
}
