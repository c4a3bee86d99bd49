// Package langtest checks a file of the catalogue against the sentences in use.
package langtest

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"prevlen/help/lang"
)

// Speak sets the language until the test ends. Such a test cannot be parallel.
func Speak(t testing.TB, l lang.Language) {
	before := lang.Current()
	lang.Set(l)
	t.Cleanup(func() { lang.Set(before) })
}

// Read returns the translations in zh/NAME.json, or none if there is no such file.
func Read(t testing.TB, name string) (translations map[string]string) {
	t.Helper()
	data, err := lang.Catalogue.ReadFile("zh/" + name + ".json")
	if err != nil {
		return nil
	}
	if err := json.Unmarshal(data, &translations); err != nil {
		t.Fatalf("zh/%s.json: %v", name, err)
	}
	return translations
}

// Check fails unless zh/NAME.json translates exactly these sentences, each with
// the same formatting verbs.
func Check(t testing.TB, name string, sentences []string) {
	t.Helper()
	translations := Read(t, name)
	unused := maps.Clone(translations)
	var missing []string
	for _, sentence := range sentences {
		delete(unused, sentence)
		switch chinese := translations[sentence]; {
		case chinese == "" && !slices.Contains(missing, entry(sentence)):
			missing = append(missing, entry(sentence))
		case chinese != "" && !maps.Equal(verbs(sentence), verbs(chinese)):
			t.Errorf("zh/%s.json: the verbs of %q differ from those of %q", name, chinese, sentence)
		}
	}
	if missing != nil {
		t.Errorf("zh/%s.json lacks:\n%s", name, strings.Join(missing, "\n"))
	}
	for _, sentence := range slices.Sorted(maps.Keys(unused)) {
		t.Errorf("zh/%s.json translates a sentence that is no longer said: %q", name, sentence)
	}
}

// entry spells a sentence as a line to paste into the catalogue.
func entry(sentence string) string {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(sentence) // a string always encodes
	return strings.TrimSpace(line.String()) + `: "",`
}

var verb = regexp.MustCompile(`%%|%[-+#0-9.]*(?:\[(\d+)\])?([a-z])`)

// verbs maps the number of each argument that a format uses to its verb.
func verbs(format string) map[int]string {
	used, n := map[int]string{}, 0
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[0] == "%%" {
			continue
		}
		n++
		if match[1] != "" {
			n, _ = strconv.Atoi(match[1])
		}
		used[n] = match[2]
	}
	return used
}
