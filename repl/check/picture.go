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

func (o *outcome) actualPicture() []string {
	if o.problem != "" && len(o.drawn) == 0 {
		return []string{o.problem}
	}
	return tidy(render(o.drawn, o.settings, usualWidth))
}

// draws reports whether the shell draws those lines in some language and terminal.
func (o *outcome) draws(printed []string) bool {
	const widest = 200
	if slices.Equal(printed, o.actualPicture()) {
		return true
	}
	narrowest := 0
	for _, line := range printed {
		narrowest = max(narrowest, wrap.Width(line))
	}
	defer lang.Set(lang.Current())
	for _, language := range []lang.Language{lang.English, lang.Chinese} {
		lang.Set(language)
		for width := narrowest; width <= widest; width++ {
			for _, ascii := range []bool{false, true} {
				if slices.Equal(printed, tidy(render(o.drawn, shell.Settings{ASCII: ascii}, width))) {
					return true
				}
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
