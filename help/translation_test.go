package help

import (
	"strings"
	"testing"

	"prevlen/help/lang/langtest"
)

func TestTopicsAreTranslated(t *testing.T) {
	var sentences []string
	for _, name := range topics {
		for _, block := range topicBlocks(name) {
			switch {
			case strings.HasPrefix(block, prompt), strings.HasPrefix(block, margin):
			case strings.HasPrefix(block, " "):
				for _, r := range tableRows(block) {
					sentences = append(sentences, r.text)
				}
			default:
				sentences = append(sentences, paragraph(block))
			}
		}
	}
	langtest.Check(t, "topics", sentences)
}
