package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

// `prevlen check` judges the replies in the docs, and passes over their pictures.
func TestPicturesInTheDocsAreReal(t *testing.T) {
	for _, page := range []string{"../README.md", "../docs/encodings.md", "../docs/pictures.md"} {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		output, err := exec.Command(harness.Binary(), "run", page).Output()
		if err != nil {
			t.Fatal(err)
		}
		pictures := 0
		for block := range strings.SplitSeq(string(text), "```\n") {
			if !strings.HasPrefix(block, "redis> ") {
				continue
			}
			if pictures++; !strings.Contains(string(output), block) {
				t.Errorf("%s has a picture that is not what prevlen draws:\n%s", page, block)
			}
		}
		if pictures == 0 {
			t.Errorf("%s has no picture", page)
		}
	}
}
