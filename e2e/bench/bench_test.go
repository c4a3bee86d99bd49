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

// contenders are in the order of a table's columns.
var contenders = []string{"prevlen", "redis-server", "valkey-server"}

func startServer(b *testing.B, contender string) harness.Server {
	if contender == "prevlen" {
		return harness.Prevlen(b)
	}
	return harness.Peer(b, contender)
}

// A contest holds, for each figure measured, each contender's median.
type contest map[string][]float64

// compete gives each contender a turn in every round.
func compete(turn func(contender string) map[string]float64) contest {
	samples := map[string][3][]float64{}
	for range *rounds {
		for i, contender := range contenders {
			for figure, value := range turn(contender) {
				all := samples[figure]
				all[i] = append(all[i], value)
				samples[figure] = all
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
	return fmt.Sprintf("%.2fx", c[figure][0]/slices.Max(c[figure][1:]))
}

// saving is lead, where less is better.
func (c contest) saving(figure string) string {
	return fmt.Sprintf("%.2fx", slices.Min(c[figure][1:])/c[figure][0])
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
