package commands

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"prevlen/engine"
	"prevlen/engine/resp"
)

// benchmark runs setup so many times with its number for each #, and then
// repeats the work with one of those numbers at random.
func benchmark(b *testing.B, times int, setup, work string) {
	c := stillEngine().NewClient(engine.Peer{})
	for i := range times {
		do(c, strings.ReplaceAll(setup, "#", fmt.Sprint(i*7919%times)))
	}
	var batch resp.Batch
	for batch.Len() < 100_000 {
		for line := range strings.SplitSeq(strings.ReplaceAll(work, "#", fmt.Sprint(rand.IntN(times))), ";") {
			batch.Add(request(line)...)
		}
	}
	var replies []byte
	b.ReportAllocs()
	b.ResetTimer()
	for done := 0; done < b.N; {
		from, ran := done%batch.Len(), 0
		replies, ran = c.Run(replies[:0], &batch, from, min(from+64, from+b.N-done, batch.Len()))
		done += ran
	}
}

func BenchmarkPushAndPop(b *testing.B) { benchmark(b, 100, "RPUSH k #", "RPUSH k job;LPOP k") }
func BenchmarkEmptyQueue(b *testing.B) { benchmark(b, 1, "PING", "RPUSH k job;LPOP k") }
func BenchmarkRange(b *testing.B)      { benchmark(b, 200, "RPUSH k element#", "LRANGE k 50 149") }
func BenchmarkSetAndGet(b *testing.B)  { benchmark(b, 100, "SET k# v", "set k# v;get k#") }
func BenchmarkLifetimes(b *testing.B) {
	benchmark(b, 100_000, "SET k# v EX 1#", "EXPIRE k# 2#;EXPIRE k# 1#")
}
func BenchmarkSort(b *testing.B)        { benchmark(b, 500, "RPUSH k #", "SORT k") }
func BenchmarkSortAlpha(b *testing.B)   { benchmark(b, 500, "RPUSH k #", "SORT k ALPHA") }
func BenchmarkManyStrings(b *testing.B) { benchmark(b, 500_000, "SET k# value", "GET k#") }

func BenchmarkManyLists(b *testing.B) {
	benchmark(b, 100_000, "RPUSH k# a b c d e", "LMOVE k# k# LEFT RIGHT")
}
