package commands

import (
	"fmt"
	"testing"

	"prevlen/engine/resp"
)

// The engine reads ahead in a pipeline on a large value, whatever the coming requests turn out to be.
func TestAPipelineOnALargeValueGivesTheRepliesOfSingleCommands(t *testing.T) {
	for _, k := range collections {
		single, pipelined := k.filled(5000), k.filled(5000)
		var batch resp.Batch
		var want, got []byte
		for i := range 200 {
			for _, format := range []string{k.add, k.remove, "HGET k m%d", "SISMEMBER k m%d", "ZRANK k m%d", "ZADD k %d", "HGET %d"} {
				words := request(fmt.Sprintf(format, 37*i))
				batch.Add(words...)
				want = append(want, single.Do(words)...)
			}
		}
		for from, ran := 0, 0; from < batch.Len(); from += ran {
			got, ran = pipelined.Run(got, &batch, from, batch.Len())
		}
		if string(got) != string(want) {
			t.Errorf("after %s, the replies differ", k.add)
		}
	}
}
