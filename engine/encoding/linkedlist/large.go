package linkedlist

import "sync"

// freed holds the buffers of large values that have left their lists. Without
// it, a queue of such values would spend most of its time collecting garbage.
var freed sync.Pool

// copyLarge copies value, into a freed buffer if the one at hand is a close fit.
func copyLarge(value []byte) []byte {
	if buffer, ok := freed.Get().(*[]byte); ok && len(value) <= cap(*buffer) && cap(*buffer) <= len(value)+len(value)/4 {
		return append((*buffer)[:0], value...)
	}
	return append([]byte(nil), value...)
}

func freeLarge(buffer []byte) { freed.Put(&buffer) }
