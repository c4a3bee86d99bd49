package lesson

import (
	"testing"

	"prevlen/help/lang/langtest"
	"prevlen/scripts"
)

func TestBundledLessonsAreTranslated(t *testing.T) {
	var sentences []string
	add := func(lines ...string) {
		for _, line := range lines {
			if line != "" && !isVerbatim(line) {
				sentences = append(sentences, line)
			}
		}
	}
	for _, name := range scripts.Lessons() {
		lesson := Bundled(name)
		add(lesson.Title)
		for _, step := range lesson.Steps {
			add(step.Narration...)
			if q := step.Question; q != nil {
				add(q.Text)
				for _, option := range q.Choices {
					add(option.Text)
				}
			}
			add(step.Hint)
		}
		add(lesson.Closing...)
	}
	langtest.Check(t, "lessons", sentences)
}
