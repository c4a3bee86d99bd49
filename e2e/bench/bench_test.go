//go:build bench

// Package bench measures prevlen beside Redis and Valkey, in turns on the same
// work, and prints the medians and ratios as Markdown tables.
package bench

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

var rounds = flag.Int("rounds", 5, "how many times each contender does each piece of work")

// tables gathers the rows by heading, to be printed when all have run.
var tables []*table

type table struct{ heading, rows string }

func TestMain(m *testing.M) {
	harness.Main(m)
	for _, t := range tables {
		fmt.Printf("\n%s\n%s|\n%s", t.heading, strings.Repeat("|---", strings.Count(t.heading, "|")-1), t.rows)
	}
}

func addRow(heading string, cells ...string) {
	at := slices.IndexFunc(tables, func(t *table) bool { return t.heading == heading })
	if at < 0 {
		at, tables = len(tables), append(tables, &table{heading: heading})
	}
	tables[at].rows += "| " + strings.Join(cells, " | ") + " |\n"
}

// A contender is prevlen under one version's encodings, or a peer's program.
// A lineup has the former first, and then the two peers.
const redis, valkey, peers = "redis-server", "valkey-server", 2

var (
	byDefault     = []string{"3.0", redis, valkey}
	underRedis8   = []string{"8", redis, valkey}
	everyEncoding = []string{"3.0", "6.2", "8", redis, valkey}
)

func isPeer(contender string) bool { return contender == redis || contender == valkey }

func startServer(b *testing.B, contender string) harness.Server {
	if isPeer(contender) {
		return harness.Peer(b, contender)
	}
	return harness.Prevlen(b, "--encodings", contender)
}

// A contest holds, for each figure measured, the medians in the order of the lineup.
type contest map[string][]float64

// compete gives each contender a turn in every round.
func compete(lineup []string, turn func(contender string) map[string]float64) contest {
	samples := map[string][][]float64{}
	for range *rounds {
		for i, contender := range lineup {
			for figure, value := range turn(contender) {
				if samples[figure] == nil {
					samples[figure] = make([][]float64, len(lineup))
				}
				samples[figure][i] = append(samples[figure][i], value)
			}
		}
	}
	medians := contest{}
	for figure, all := range samples {
		for _, values := range all {
			medians[figure] = append(medians[figure], median(values))
		}
	}
	return medians
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// lead is how many times better prevlen is than the better peer, where more is better.
func (c contest) lead(figure string) string {
	return c.ratios(figure, func(ours float64, theirs []float64) float64 { return ours / slices.Max(theirs) })
}

// saving is lead, where less is better.
func (c contest) saving(figure string) string {
	return c.ratios(figure, func(ours float64, theirs []float64) float64 { return slices.Min(theirs) / ours })
}

func (c contest) ratios(figure string, ratio func(ours float64, theirs []float64) float64) string {
	var cells []string
	split := len(c[figure]) - peers
	for _, ours := range c[figure][:split] {
		cells = append(cells, fmt.Sprintf("%.2fx", ratio(ours, c[figure][split:])))
	}
	return strings.Join(cells, " / ")
}

func (c contest) cells(figure string) string {
	var cells []string
	for _, value := range c[figure] {
		cells = append(cells, short(value))
	}
	return strings.Join(cells, " / ")
}

func short(value float64) string {
	switch {
	case value >= 999_500:
		return fmt.Sprintf("%.3gM", value/1e6)
	case value >= 999.5:
		return fmt.Sprintf("%.3gk", value/1e3)
	}
	return fmt.Sprintf("%.3g", value)
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
