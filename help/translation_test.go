package help

import (
	"slices"
	"strings"
	"testing"
	"unicode"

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

func TestCommandsAreTranslated(t *testing.T) {
	var sentences []string
	for _, cmd := range allCommands() {
		sentences = append(sentences, cmd.Summary)
		costs := []string{cmd.Cost}
		for _, cost := range cmd.Costs {
			costs = append(costs, cost.Is)
		}
		sentences = append(sentences, slices.DeleteFunc(costs, isFormula)...)
	}
	langtest.Check(t, "commands", sentences)
}

// isFormula holds for a cost with no words, such as O(N log N).
func isFormula(cost string) bool {
	return !strings.ContainsFunc(strings.ReplaceAll(cost, "log", ""), unicode.IsLower)
}
