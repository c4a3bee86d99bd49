package web

import (
	"context"
	"strings"
	"sync"

	"prevlen/engine/encoding"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/lesson"
	"prevlen/repl/shell"
	"prevlen/scripts"
)

// bundled is parsed once, since the menu shows their progress after each request.
var bundled = sync.OnceValue(func() (lessons []*lesson.Lesson) {
	for _, name := range scripts.Lessons() {
		lessons = append(lessons, lesson.Bundled(name))
	}
	return lessons
})

func (a *App) menus() *Menus {
	menus := &Menus{Labels: labels(), Lessons: []Choice{{"", lang.Sprintf("No lesson: your own data")}}}
	for _, l := range bundled() {
		progress, label := l.Progress(store{a}), lang.Text(l.Title)
		if progress.Finished {
			label = "✓ " + label
		}
		menus.Lessons = append(menus.Lessons, Choice{l.Name, strings.TrimSpace(label + " " + l.Status(progress))})
	}
	for _, version := range encoding.Versions {
		menus.Versions = append(menus.Versions, Choice{version.String(), "Redis " + version.String()})
	}
	return menus
}

func versionOf(ctx context.Context, s *shell.Shell) string {
	reply, _ := s.Ask(ctx, "CONFIG", "GET", "encodings") // with no reply, the menu shows none
	return strings.TrimPrefix(strings.Join(backend.Scalars(reply), ""), "encodings")
}

// labels are the page's words, by the names that index.html and page.js use.
func labels() map[string]string {
	return map[string]string{
		"lesson":     lang.Sprintf("Lesson"),
		"lessonFile": lang.Sprintf("A lesson from a file…"),
		"language":   lang.Sprintf("Language"),
		"version":    lang.Sprintf("Whose storage is used"),
		"open":       lang.Sprintf("Open…"),
		"script":     lang.Sprintf("Save data"),
		"share":      lang.Sprintf("Share"),
		"copied":     lang.Sprintf("This link replays what was typed. It has been copied."),
		"notCopied":  lang.Sprintf("This link replays what was typed. Copy it from here."),
		"transcript": lang.Sprintf("Commands and replies"),
		"input":      lang.Sprintf("Type a command. Tab completes it, or moves on if the line is empty."),
		"run":        lang.Sprintf("Run"),
		"stop":       lang.Sprintf("Stop"),
		"hint":       lang.Sprintf("Hint"),
		"back":       lang.Sprintf("Back"),
		"skip":       lang.Sprintf("Skip"),
		"restart":    lang.Sprintf("Start over"),
		"quit":       lang.Sprintf("Leave"),
		"picture":    lang.Sprintf("Picture"),
		"key":        lang.Sprintf("Key"),
		"plain":      lang.Sprintf("Plain"),
		"bytes":      lang.Sprintf("Bytes"),
		"svg":        lang.Sprintf("Save SVG"),
		"crashed":    lang.Sprintf("The engine had to be restarted, and its data is gone. The up arrow has what you typed."),
	}
}
