//go:build compat

package compat

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"prevlen/engine/resp"
)

var seed = flag.Uint64("seed", 1, "the seed of the random commands")

// A generator makes the same commands for the same seeds.
type generator struct {
	*rand.Rand
	words     map[string]func() string
	rules     []rule // each as many times as its weight
	lifetimes int
}

func newGenerator(stream uint64, rules ...[]rule) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(*seed, stream))}
	g.words = g.vocabulary()
	for _, f := range families {
		maps.Copy(g.words, f.words(g))
	}
	for _, r := range slices.Concat(rules...) {
		g.rules = append(g.rules, slices.Repeat([]rule{r}, r.weight)...)
	}
	return g
}

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

// A trial is one command, or a whole transaction, as lines to type.
type trial struct {
	lines []string
	slack slack
}

func (g *generator) trials(count int) []trial {
	trials := make([]trial, count)
	for i := range trials {
		switch n := g.IntN(3000); {
		case n == 0:
			trials[i] = trial{lines: []string{g.line(flushRule)}}
		case n < 60:
			trials[i] = g.transaction()
		default:
			r := pick(g, g.rules)
			trials[i] = trial{[]string{g.line(r)}, r.slack}
		}
	}
	return trials
}

func (g *generator) transaction() trial {
	lines := []string{"MULTI"}
	for range g.IntN(6) {
		if r := pick(g, g.rules); r.slack == exact && !strings.Contains(r.template, "EXEC") {
			lines = append(lines, g.line(r))
		}
	}
	return trial{lines: append(lines, pick(g, []string{"EXEC", "EXEC", "EXEC", "exec", "DISCARD"}))}
}

func (g *generator) line(r rule) string {
	words := g.expand(r.template)
	if r.slack != unordered && g.IntN(20) == 0 { // a SCAN that loses its COUNT is partial
		words = g.damage(words)
	}
	line := pick(g, []string{"", "", "", "", " ", "\t"})
	for _, word := range words {
		line += g.spell(word) + pick(g, []string{" ", " ", " ", " ", " ", "  ", "\t"})
	}
	return line[:len(line)-1]
}

func (g *generator) expand(template string) (words []string) {
	for term := range strings.FieldsSeq(template) {
		times := 1
		if span, marked := repeats[term[len(term)-1]]; marked {
			term, times = term[:len(term)-1], span[0]+g.IntN(span[1]-span[0]+1)
		}
		for range times {
			for word := range strings.SplitSeq(pick(g, strings.Split(term, "|")), ",") {
				words = append(words, g.word(word))
			}
		}
	}
	return words
}

var repeats = map[byte][2]int{'?': {0, 1}, '*': {0, 3}, '+': {1, 6}, '!': {100, 400}}

func (g *generator) word(name string) string {
	switch {
	case name != strings.ToUpper(name):
		return g.words[name]()
	case g.IntN(4) == 0:
		return strings.ToLower(name)
	}
	return name
}

// damage cuts a command short, or puts junk in it.
func (g *generator) damage(words []string) []string {
	at := 1 + g.IntN(len(words))
	switch g.IntN(3) {
	case 0:
		return words[:at]
	case 1:
		return slices.Insert(words, at, pick(g, junk))
	}
	return slices.Replace(words, at, min(at+1, len(words)), pick(g, junk))
}

// spell writes a word in one of the ways that redis-cli reads.
func (g *generator) spell(word string) string {
	oneLine := !strings.ContainsAny(word, "\x00\r\n")
	bare := oneLine && word != "" && !strings.ContainsAny(word, " \t\v\f\"'")
	switch style := g.IntN(20); {
	case style < 14 && bare:
		return word
	case style == 14 && bare: // a quote may open in the middle of a word
		return word[:1] + string(resp.AppendQuoted(nil, []byte(word[1:]), false))
	case style < 17 && oneLine && !strings.HasSuffix(word, `\`):
		return "'" + strings.ReplaceAll(word, "'", `\'`) + "'"
	case style == 17:
		var escaped strings.Builder
		for _, b := range []byte(word) {
			fmt.Fprintf(&escaped, pick(g, []string{`\x%02x`, `\x%02X`}), b)
		}
		return `"` + escaped.String() + `"`
	}
	return string(resp.AppendQuoted(nil, []byte(word), g.IntN(2) == 0))
}

// scrawl makes lines of quotes and escapes, many of which do not split.
func (g *generator) scrawl(count int) []trial {
	pieces := []string{`"`, `"`, `'`, `'`, `\`, `\\`, `\"`, `\'`, `\x`, `\x4`, `\x41`, `\xZZ`, `\n`, `\q`, " ", " ", "\t", "\v", "\f", "a", "b", "#", "é", "\xff"}
	trials := make([]trial, count)
	for i := range trials {
		line := "RPUSH scrawl first "
		for range 1 + g.IntN(7) {
			line += pick(g, pieces)
		}
		trials[i].lines = []string{line, "LPOP scrawl 99"}
	}
	return trials
}
