// Package lang says the product's sentences in English or Simplified Chinese.
//
// The English sentence is the key. The files in zh map it to Chinese, so a
// sentence that is reworded loses its translation, and a test says so.
package lang

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Language is named by its two-letter code.
type Language string

// The languages that the product speaks.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// Catalogue holds zh/NAME.json for each package, and for each kind of text
// that is not in Go source, such as the lessons.
//
//go:embed zh/*.json
var Catalogue embed.FS

var speaksChinese atomic.Bool

// Set chooses the language of the whole process. It is English until then.
func Set(l Language) { speaksChinese.Store(l == Chinese) }

// Current returns the language that was set.
func Current() Language {
	if speaksChinese.Load() {
		return Chinese
	}
	return English
}

// Parse reads a language's code or a locale's name, such as zh or zh_CN.UTF-8.
func Parse(name string) (l Language, ok bool) {
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "@", "."), ".")
	base, confidence := language.Make(name).Base()
	if l = Language(base.String()); confidence == language.Exact && (l == English || l == Chinese) {
		return l, true
	}
	return English, false
}

// FromEnv returns the language of the locale's messages, or else English.
func FromEnv() Language {
	l, _ := Parse(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
	return l
}

// chinese is read at its first use, so that English pays nothing for it.
var chinese = sync.OnceValue(func() map[string]string {
	sentences := map[string]string{}
	names, _ := fs.Glob(Catalogue, "zh/*.json")
	for _, name := range names {
		data, _ := Catalogue.ReadFile(name)
		if err := json.Unmarshal(data, &sentences); err != nil {
			panic(name + ": " + err.Error())
		}
	}
	return sentences
})

// Text translates a sentence. One that the catalogue lacks stays as it is.
func Text(sentence string) string {
	if speaksChinese.Load() {
		return cmp.Or(chinese()[sentence], sentence)
	}
	return sentence
}

// Mark returns a sentence unchanged, for a table that is built before the
// language is known. It tells the catalogue's test that Text will be given it.
func Mark(sentence string) string { return sentence }

// Both languages group digits alike.
var printer = sync.OnceValue(func() *message.Printer { return message.NewPrinter(language.English) })

// Sprintf translates a format and fills it in. %d groups digits: 1,263.
func Sprintf(format string, args ...any) string {
	if false {
		_ = fmt.Sprintf(format, args...) // makes go vet check the callers
	}
	return printer().Sprintf(Text(format), args...)
}

// Plural is Sprintf with the format one if n is 1, and otherwise many. Chinese
// has no plural, so only many is translated.
func Plural(n int, one, many string, args ...any) string {
	if n == 1 && Current() == English {
		return printer().Sprintf(one, args...)
	}
	return Sprintf(many, args...)
}

// Errorf is Sprintf for an error, and takes %w. With no arguments it translates
// when the error is printed, so a package may keep the result in a variable.
func Errorf(format string, args ...any) error {
	if len(args) == 0 {
		return sentenceError(format)
	}
	verbs := strings.NewReplacer("%w", "%v", "]w", "]v")
	return &formattedError{printer().Sprintf(verbs.Replace(Text(format)), args...), fmt.Errorf(format, args...)}
}

type sentenceError string

func (e sentenceError) Error() string { return printer().Sprintf(Text(string(e))) }

type formattedError struct {
	message string
	english error
}

func (e *formattedError) Error() string { return e.message }
func (e *formattedError) Unwrap() error { return e.english }
